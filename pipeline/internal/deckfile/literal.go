package deckfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"pyramidgen/pipeline/internal/sheet"
)

// The limits that bound the memory of a literal.
const (
	maxString = 1 << 20
	maxDepth  = 64
	// These two bound what is held at once: values that are no decks, or that wait for the object around them to end.
	maxHeld   = 64 << 20
	maxValues = 3_000_000
)

const (
	objectStart = `\{\s*(?:$|[}/]|"[^"]*"?$|(?:"[^"]*"|'[^']*'|[\w$]+)\s*[:=])`
	listStart   = `\[[\[\s]*(?:$|[{/(]|null|\[\w+,|["'][^"']*(?:$|["']\s*(?:[,\]]|$)))`
)

// literalStart leaves to the text such lines as "[5c] [As]", "[[deal]]", {"5c", "As"} and ['5c' 'As'],
// and a variable that is one plain list.
var literalStart = regexp.MustCompile(`^[\s,;]*(` + objectStart + `|` + listStart + `)|` +
	`^[^{"'=#/]*(?:=|default)\s*(` + objectStart + `|\[\s*(?:$|[\[{(/]))|^[^{\["'#/]*(\[?\{"[^"]*":)`)

// startOfLiteral gives the length of any declaration before a literal, or -1 if the line is text.
func startOfLiteral(line string) int {
	if !strings.Contains(line, "{") && !strings.Contains(line, "[") {
		return -1
	}
	at := literalStart.FindStringSubmatchIndex(line[:min(len(line), 200)])
	if at == nil {
		return -1
	}
	return max(at[2], at[4], at[6])
}

// A parser reads one value of JSON, with the quotes, bare words, comments, tuples and last commas
// of JavaScript and Python.
type parser struct {
	*file
	sheet.Line // what is left of the current one
	firstLine  int
	isRecord   bool     // it begins as one of ours, so the next may be on the next line
	isCell     bool     // there are no more lines
	open       []*value // the lists and objects that have begun
	held       int      // bytes since the last part was delivered
	values     int      // and their count
	fault      *Error
}

// peek skips spaces and comments, and gives the next byte. It gives 0 at the end, or after a fault.
func (p *parser) peek() byte {
	for p.fault == nil {
		p.fill()
		switch {
		case p.Text == "":
			if !p.nextLine() {
				return 0
			}
		case p.Text[0] <= ' ':
			p.Text = strings.TrimLeft(p.Text[1:], " ")
		case p.Text[0] == '#', strings.HasPrefix(p.Text, "//"):
			p.Text = ""
		case strings.HasPrefix(p.Text, "/*"):
			p.until("*/", len("/*"))
		default:
			return p.Text[0]
		}
	}
	return 0
}

// fill reads on in a long line, until any token that may follow is whole.
func (p *parser) fill() {
	if len(p.Text) > maxString {
		return
	}
	for p.GoesOn && len(p.Text) <= 2*maxString {
		piece, _ := p.lines.Next()
		p.Text, p.GoesOn = p.Text+piece.Text, piece.GoesOn
	}
}

func (p *parser) nextLine() bool {
	if p.isCell {
		return false
	}
	line, ok := p.lines.Next()
	if ok {
		p.Line = line
	}
	if ok && p.isRecord && p.Number == p.firstLine+1 && strings.HasPrefix(p.Text, recordStart) {
		p.fault = faultAt(p.firstLine, "the record is cut off")
	}
	return ok
}

// until gives the text from an offset up to a closing mark, which may be on a later line.
func (p *parser) until(closing string, offset int) string {
	var text strings.Builder
	p.Text = p.Text[offset:]
	for text.Len() <= maxString {
		inside, rest, found := strings.Cut(p.Text, closing)
		text.WriteString(inside)
		p.Text = rest
		if found || !p.nextLine() {
			return text.String()
		}
		text.WriteByte('\n')
	}
	p.tooLong()
	return ""
}

func (p *parser) tooLong() {
	p.fault = fatalAt(p.Number, "a JSON string is longer than the limit of %d MiB", maxString>>20)
}

// fail sets the fault. One in a record of JSON Lines spoils that line alone.
func (p *parser) fail(line int, format string, args ...any) {
	if p.fault == nil {
		p.fault = faultAt(line, format, args...)
		p.fault.Fatal = p.Number > p.firstLine || p.GoesOn
		p.Text = ""
	}
}

func (p *parser) unexpected(wanted string) {
	switch {
	case p.fault == nil && p.Number == p.firstLine+1 && strings.HasPrefix(p.Text, "{"): // the next record has begun
		p.fault = faultAt(p.firstLine, "the record is cut off")
	case p.Text == "" && p.Number > p.firstLine:
		p.fail(p.Number, "the JSON that begins on line %d is cut off", p.firstLine)
	case p.Text == "":
		p.fail(p.Number, "the record is cut off")
	default:
		p.fail(p.Number, "broken JSON: %s is due, not %.20q", wanted, p.Text)
	}
}

// value reads into v, which is already an item of any open list or object.
func (p *parser) value(v *value) {
	next := p.peek()
	v.line = p.Number
	switch next {
	case '{':
		p.items(v, objectValue, '}')
	case '[':
		p.items(v, listValue, ']')
	case '(':
		p.items(v, listValue, ')')
	default:
		v.kind, v.text = p.scalar()
		if literal, found := literals[v.text]; found && v.kind == bareValue {
			v.text = literal
		} else if v.kind == bareValue && !isJSONNumber(v.text) {
			v.kind = textValue
		}
	}
}

var literals = map[string]string{
	"true": "true", "false": "false", "null": "null", "True": "true", "False": "false", "None": "null", "NaN": "null", "undefined": "null",
}

func isJSONNumber(text string) bool {
	if isNumber(text) {
		return text[0] != '0' || text == "0"
	}
	return text != "" && (text[0] == '-' || isNumber(text[:1])) && json.Valid([]byte(text))
}

func (p *parser) items(v *value, kind valueKind, closing byte) {
	v.kind, v.heldBefore, v.items = kind, p.held, make([]*value, 0, 8)
	p.Text = p.Text[1:]
	p.open = append(p.open, v)
	if len(p.open) > maxDepth {
		p.fault = fatalAt(p.Number, "the JSON is nested deeper than the limit of %d levels", maxDepth)
	}
	for p.peek() != closing && p.fault == nil {
		item := new(value)
		if kind == objectValue {
			item.key = p.key()
		}
		v.items = append(v.items, item)
		p.value(item)
		p.held += len(item.text) + len(",")
		p.values++
		if p.peek() == ',' {
			p.Text = p.Text[1:]
		} else if p.peek() != closing {
			p.unexpected("a comma")
		}
		p.added(v, item)
	}
	if p.fault == nil {
		p.Text = p.Text[1:]
		p.open = p.open[:len(p.open)-1]
		p.checkKeys(v)
	}
}

// checkKeys refuses a key that comes twice, because readers of JSON differ on which of the two counts.
func (p *parser) checkKeys(v *value) {
	keys := make([]string, 0, 32)
	for _, item := range v.items {
		if item.key != nil {
			keys = append(keys, item.key.text)
		}
	}
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			p.fail(v.line, "the key %s comes twice in one object; keep one", quote(keys[i]))
		}
	}
}

func (p *parser) key() *label {
	_, key := p.scalar()
	p.held += len(key)
	if next := p.peek(); next == ':' || next == '=' {
		p.Text = p.Text[1:]
	} else {
		p.unexpected("a colon")
	}
	return p.label(key)
}

// scalar reads a string, or a bare word up to the next punctuation.
func (p *parser) scalar() (valueKind, string) {
	switch mark := p.peek(); mark {
	case '`':
		return textValue, p.until("`", 1)
	case '"', '\'':
		return textValue, p.quoted(mark)
	}
	end := 0
	for end < len(p.Text) && !endsBareWord[p.Text[end]] {
		end++
	}
	if end == 0 {
		p.unexpected("a value")
		return bareValue, "null"
	}
	text := strings.TrimSpace(p.Text[:end])
	p.Text = p.Text[end:]
	return bareValue, text
}

var endsBareWord = [256]bool{',': true, ':': true, '=': true, '{': true, '}': true, '[': true, ']': true, '(': true, ')': true, '"': true, '#': true, '/': true}

// strictEscapes turns the inside of any string into that of a JSON string.
var strictEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\t", `\t`)

func (p *parser) quoted(mark byte) string {
	end := 1 + strings.IndexByte(p.Text[1:], mark)
	hasEscapes := strings.Contains(p.Text[:end], `\`)
	if hasEscapes {
		for end = 1; end < len(p.Text) && p.Text[end] != mark; end++ {
			if p.Text[end] == '\\' {
				end++
			}
		}
	}
	isOpen := end == 0 || end >= len(p.Text)
	if end > maxString || isOpen && len(p.Text) > maxString {
		p.tooLong()
	}
	if isOpen {
		p.Text = ""
		p.unexpected("a quote")
		return ""
	}
	text := p.Text[1:end]
	if hasEscapes && utf8.ValidString(text) && json.Unmarshal([]byte(`"`+strictEscapes.Replace(text)+`"`), &text) != nil {
		p.unexpected("a valid escape")
		return ""
	}
	p.Text = p.Text[end+1:]
	return text
}
