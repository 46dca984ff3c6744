package deckfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"pyramidgen/internal/base/rawjson"
)

var (
	// opensJSON leaves to the text such lines as "[5c] [As]", "[[deal]]", {"5c", "As"} and ['5c' 'As'].
	opensJSON = regexp.MustCompile(`^\s*\{\s*(?:$|[}/]|"[^"]*"?$|(?:"[^"]*"|'[^']*'|[\w$]+)\s*:)` +
		`|^\s*\[[\[\s]*(?:$|[{/]|null|\[\w+,|["'][^"']*(?:$|["']\s*(?:[,\]]|$)))`)
	declaration = regexp.MustCompile(`^([\w$. ]+(?:=|default)) *(\[*)\{\s*(?:$|["']?[\w$]+["']?\s*:)`)
	call        = regexp.MustCompile(`\w\(`)
)

func isBlank(b byte) bool       { return b == ' ' || b == '\t' || b == '\f' }
func isPunctuation(b byte) bool { return b == '}' || b == ']' || leadsValue(b) }
func leadsValue(b byte) bool    { return b == ',' || b == ':' || b == '\n' || b == '{' || b == '[' }

// startOfJSON is 0, or the length of a declaration such as "const deals =", or -1 if the line is text.
// So is a declaration of one pile, or of something that may be code and no decks.
func (r *reader) startOfJSON(line []byte) int {
	head := line[:min(len(line), maxSearched)]
	if opensJSON.Match(head) {
		return 0
	}
	match := declaration.FindSubmatch(head)
	if match == nil || r.label(string(match[1])).role.isPile() {
		return -1
	}
	opensList := len(match[2]) > 0 && bytes.Count(line, []byte("[")) > bytes.Count(line, []byte("]"))
	if opensList || mayHoldDeck(string(line)) && !call.Match(head) {
		return len(match[1])
	}
	return -1
}

// readJSON reads the values that a line begins or goes on with, and gives the text that is left.
func (r *reader) readJSON(line []byte, goesOn bool) (rest []byte) {
	c := &r.json
	// The next record of JSON Lines shows that this one was cut off, unless it has opened a list of them.
	if len(c.open) > 0 && r.line == c.line+1 && len(c.carried) == 0 && bytes.HasPrefix(line, []byte("{")) && !c.awaitsItem() {
		r.cutOff()
	}
	for len(c.open) > 0 || bytes.IndexByte(line, '{') >= 0 || bytes.IndexByte(line, '[') >= 0 {
		if len(c.open) == 0 {
			isRecord := line[0] == '{' || bytes.HasPrefix(line, []byte(`["`)) || bytes.HasPrefix(line, []byte("[{"))
			if isRecord && bytes.Count(line, []byte("{"))+bytes.Count(line, []byte("[")) <= maxDepth && gjson.ValidBytes(line) {
				r.readValue(value{json: asUTF8(bytes.TrimSpace(line)), line: r.line}, false) // it needs no copy
				return nil
			}
			start := r.startOfJSON(line)
			if start < 0 {
				break
			}
			r.heed(r.line, string(line[:start]))
			line, *c = line[start:], copier{out: c.out[:0], line: r.line} // in is not reused, for line may lie in it
		}
		if line = bytes.TrimLeft(r.copyJSON(line, goesOn), " \t\f,;"); len(line) == 0 || r.stopped {
			return nil
		}
	}
	return line
}

// A copier copies one value as strict JSON, which is then searched, so that fields may come in any order.
// It also takes what JavaScript and Python allow: other quotes, bare words, comments and last commas.
type copier struct {
	in       []byte // what was carried, and the line
	out      []byte
	line     int // on which out begins
	open     []container
	isParted bool
	carried  []byte // the start of a token that the last line did not end
}

// A container is an array or an object that has not ended yet.
type container struct {
	start, item int // in out, of itself and of its latest item
	isParted    bool
}

func (c *copier) awaitsItem() bool {
	return c.out[c.open[len(c.open)-1].start] == '[' && (bytes.HasSuffix(c.out, []byte("},\n")) || !bytes.Contains(c.out, []byte(`"cards":"`)))
}

// cutOff lets the reading go on after a record of JSON Lines.
func (r *reader) cutOff() {
	fault := faultAt(r.json.line, "the record is cut off")
	if bytes.Contains(bytes.TrimSpace(r.json.out), []byte("\n")) {
		fault = fatalAt(r.line, "the JSON that begins on line %d is cut off", r.json.line)
	}
	r.json = copier{}
	r.reject(fault)
}

// copyJSON copies tokens until the value ends, and gives the rest of the line.
func (r *reader) copyJSON(text []byte, goesOn bool) (rest []byte) {
	c := &r.json
	if c.in = append(append(c.in[:0], c.carried...), text...); !goesOn {
		c.in = append(c.in, '\n')
	}
	text = c.in
	for c.carried = nil; len(text) > 0 && !r.stopped && (len(c.open) > 0 || len(c.out) == 0); {
		length := tokenLength(text)
		switch token := text[:max(length, 1)]; {
		case len(c.out) > 2*maxHeld, length < 0 && len(text) > maxRecord:
			r.reject(fatalAt(r.line, "a JSON value is longer than the limit of %d MiB", maxRecord>>20))
		case length < 0 && !goesOn && (text[0] == '"' || text[0] == '\''):
			r.cutOff()
			return nil
		case length < 0 && !goesOn && text[0] == '/' && len(text) > maxSearched: // a long comment is taken in parts
			r.copyComment(text)
			c.carried = []byte("/* ")
			return nil
		case length < 0:
			c.carried = text
			return nil
		case text[0] == '#', text[0] == '/':
			r.copyComment(token)
		case isPunctuation(text[0]):
			r.copyPunctuation(text[0])
		case !isBlank(text[0]):
			c.out = appendScalar(c.out, token, bytes.HasPrefix(text[length:], []byte(":")))
		}
		text = text[max(length, 1):]
	}
	return bytes.TrimSuffix(text, []byte("\n"))
}

// copyComment keeps only the ends of its lines, by which places are told.
func (r *reader) copyComment(text []byte) {
	r.heed(r.line, asUTF8(text))
	r.json.out = append(r.json.out, bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n")))...)
}

// tokenLength gives -1 if the text does not end its first token.
func tokenLength(text []byte) int {
	switch mark := text[0]; {
	case mark == '"', mark == '\'', mark == '`':
		if end := 1 + bytes.IndexByte(text[1:], mark); end > 0 && text[end-1] != '\\' { // it cannot be escaped
			return end + 1
		}
		for end := 1; end < len(text); end++ {
			switch text[end] {
			case mark:
				return end + 1
			case '\\':
				end++
			}
		}
	case isPunctuation(mark):
		return 1
	case isBlank(mark):
		return len(text) - len(bytes.TrimLeft(text[1:], " "))
	case bytes.HasPrefix(text, []byte("/*")):
		if end := bytes.Index(text, []byte("*/")); end >= 0 {
			return end + len("*/")
		}
	case mark == '#', mark == '/':
		return bytes.IndexByte(text, '\n')
	default:
		return slices.IndexFunc(text, func(b byte) bool { return isPunctuation(b) || isBlank(b) || b == '"' || b == '\'' })
	}
	return -1
}

var (
	// strictEscapes turns the inside of any string into that of a JSON string.
	strictEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
	// literals are those of Python and JavaScript. Any other bare word is a string.
	literals = map[string]string{"True": "true", "False": "false", "None": "null", "NaN": "null", "undefined": "null"}
)

func appendScalar(out, token []byte, isKey bool) []byte {
	if !leadsValue(out[len(out)-1]) {
		out = append(out, ' ') // so that 1 2 does not become 12
	}
	switch {
	case token[0] == '"' && bytes.IndexByte(token, '\\') < 0 && bytes.IndexByte(token, '\t') < 0, // as most are
		gjson.ValidBytes(token) && (!isKey || token[0] == '"'):
		return append(out, token...)
	case token[0] == '"', token[0] == '\'', token[0] == '`':
		return append(out, `"`+strictEscapes.Replace(string(token[1:len(token)-1]))+`"`...)
	}
	return append(out, cmp.Or(literals[string(token)], rawjson.Quote(asUTF8(token)))...)
}

func (r *reader) copyPunctuation(b byte) {
	c := &r.json
	switch last := len(c.open) - 1; {
	case b == '{' || b == '[':
		if c.open = append(c.open, container{start: len(c.out), item: len(c.out) + 1}); len(c.open) > maxDepth {
			r.reject(fatalAt(r.line, "the JSON is nested deeper than the limit of %d levels", maxDepth))
		}
	case b == '}' || b == ']':
		c.open = c.open[:last]
		if before := bytes.TrimRight(c.out, "\n"); bytes.HasSuffix(before, []byte(",")) {
			c.out = slices.Delete(c.out, len(before)-1, len(before))
		}
	case b == ':' && c.open[last].isParted && bytes.HasSuffix(bytes.TrimSpace(c.out), []byte(`"rules"`)):
		r.reject(fatalAt(r.line, `"rules" comes after more than %d MiB of decks, which were read without it; put it first`, maxHeld>>20))
	case b == ',' && len(c.out) > maxHeld && len(c.out)-c.open[last].start > maxRecord,
		b == ',' && last == 0 && c.out[0] == '[' && len(c.out) > maxLine: // no rules can follow
		r.sendPart()
		return
	case b == ',':
		c.open[last].item = len(c.out) + 1
	}
	if c.out = append(c.out, b); len(c.open) == 0 {
		r.sendPart()
	}
}

// sendPart closes what is still open, and reads it as a value. The next part opens the same keys, with their rules.
func (r *reader) sendPart() {
	c := &r.json
	c.isParted = c.isParted || len(c.open) > 0
	var next, closing []byte
	for i, open := range c.open {
		bracket, start := c.out[open.start], len(next)
		next, closing = append(next, bracket), slices.Insert(closing, 0, bracket+'}'-'{')
		if rules := gjson.GetBytes(c.out[open.start:open.item], "rules"); rules.Exists() {
			next = append(next, `"rules":`+rules.Raw+","...)
		}
		if c.open[i] = (container{start, len(next), true}); i+1 < len(c.open) {
			next = append(next, bytes.TrimSpace(c.out[open.item:c.open[i+1].start])...)
		}
	}
	// encoding/json is too slow to check every value, but it can name a fault.
	if c.out = append(c.out, closing...); gjson.ValidBytes(c.out) {
		r.readValue(value{json: asUTF8(c.out), line: c.line}, c.isParted)
	} else if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(c.out, new(any))); ok {
		line := c.line + bytes.Count(c.out[:fault.Offset], []byte("\n"))
		r.reject(&Error{Line: line, Cause: "broken JSON: " + fault.Error(), Fatal: r.line > c.line || len(c.open) > 0})
	}
	if len(c.open) > 0 {
		c.out, c.line = append(c.out[:0], next...), r.line
	}
}
