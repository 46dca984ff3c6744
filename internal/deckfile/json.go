package deckfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"pyramidgen/internal/base/rawjson"
)

var (
	// opensJSON leaves to the text such lines as "[5c] [As]", "[[deal]]", {"5c", "As"} and ['5c' 'As'].
	opensJSON = regexp.MustCompile(`^\s*\{\s*(?:$|[}/]|"[^"]*"?$|(?:"[^"]*"|'[^']*'|[\w$]+)\s*:)` +
		`|^\s*\[[\[\s]*(?:$|[{/]|null|\[\w+,|["'][^"']*(?:$|["']\s*(?:[,\]]|$)))`)
	// declaration is "const deals =" before a list of objects, or before an object that begins on its line.
	declaration = regexp.MustCompile(`^([\w$. ]+(?:=|default) *)(?:\[+\{|\{.*:.*[\]}])`)
)

// readJSON reads the values that a line begins with, and gives the text that is left, if any is.
func (r *reader) readJSON(line []byte) (rest []byte, isLeft bool) {
	for p := &r.parser; bytes.IndexByte(line, '{') >= 0 || bytes.IndexByte(line, '[') >= 0; {
		head, declared := line[:min(len(line), maxSearched)], ""
		if !isStrictJSON(line) && !opensJSON.Match(head) {
			match := declaration.FindSubmatch(head)
			if match == nil {
				break
			}
			declared = string(match[1])
		}
		p.reader, p.rest, p.first, p.fault = r, string(line[len(declared):])+r.lineEnd(), r.line, nil
		p.held, p.isParted = 0, false
		whole := p.value(nil, p.token())
		if p.fault != nil && declared != "" && r.line == p.first && !p.isParted {
			break // it is code, whose cards may still be read as text
		} else if p.fault != nil {
			r.reject(p.fault)
			return nil, false
		}
		if declared != "" {
			r.heed(p.first, declared)
		}
		r.readValue(whole, p.isParted)
		if line = []byte(strings.TrimLeft(strings.TrimSuffix(p.rest, "\n"), " \t,;")); len(line) == 0 || r.stopped {
			return nil, false
		}
	}
	return line, true
}

// isStrictJSON spares the usual lines the regular expressions.
func isStrictJSON(line []byte) bool {
	key, _, isField := bytes.Cut(line, []byte(`":`))
	return isField && bytes.LastIndexByte(key, '"') == 1 && line[0] == '{' || bytes.HasPrefix(line, []byte(`["`)) && json.Valid(line)
}

// A parser reads one value, from as many lines as it takes. Unlike encoding/json it knows the line of each
// field, holds only part of a long list, and allows what JavaScript and Python do: other quotes, bare words,
// comments and last commas.
type parser struct {
	*reader
	rest  string // of the line
	first int    // the line on which the value begins
	fault *Error
	// open has the arrays and objects that have not ended, down to depth. Of those, parted have been sent in part.
	open          [maxDepth]value
	depth, parted int
	held          int // bytes, since the last part was sent
	isParted      bool
}

// fail keeps the first fault. Reading can go on only after a whole line of JSON Lines.
func (p *parser) fail(fault *Error) {
	fault.Fatal = fault.Fatal || p.line > p.first || p.goesOn
	p.fault = cmp.Or(p.fault, fault)
}

func (p *parser) broken(token string) {
	fault := faultAt(p.line, "broken JSON at %s", quote(token))
	fault.Fatal = !bytes.HasSuffix(p.raw, []byte("}")) && !bytes.HasSuffix(p.raw, []byte("]"))
	p.fail(fault)
}

// value reads the value that a token begins.
func (p *parser) value(key *label, token string) value {
	if token != "{" && token != "[" {
		return value{key: key, line: p.line, json: p.scalar(token)}
	} else if p.depth == maxDepth {
		p.fail(fatalAt(p.line, "the JSON is nested deeper than the limit of %d levels", maxDepth))
		return value{}
	}
	v, closer, heldBefore := &p.open[p.depth], closerOf(token), p.held
	*v, p.depth = value{key: key, line: p.line, json: token, items: v.items[:0]}, p.depth+1
	for token = p.token(); token[0] != closer && p.fault == nil; token = p.token() {
		item := p.item(v, token)
		v.items = append(v.items, item)
		if token = p.token(); token[0] == closer {
			break
		} else if token != "," {
			p.broken(token)
		} else if p.isPartDue(heldBefore) {
			p.sendPart()
			heldBefore = 0
		}
	}
	p.depth--
	p.parted = min(p.parted, p.depth)
	return value{key: key, line: v.line, json: v.json, items: slices.Clone(v.items)}
}

func (p *parser) item(of *value, token string) value {
	if !of.isObject() {
		return p.value(nil, token)
	}
	key := p.label(rawjson.Text(p.scalar(token)))
	if token = p.token(); token != ":" {
		p.broken(token)
	} else if key.text == "rules" && p.depth <= p.parted {
		p.fail(fatalAt(p.line, `"rules" comes after more than %d MiB of decks, which were read without it; put it first`, maxHeld>>20))
	}
	return p.value(key, p.token())
}

// isPartDue lets an outermost list go early, for no rules can follow it. It never parts one deck's object.
func (p *parser) isPartDue(heldBefore int) bool {
	return p.held > maxLine && p.depth == 1 && !p.open[0].isObject() || p.held > maxHeld && p.held-heldBefore > maxRecord
}

// sendPart reads what is held as if every bracket closed here. Only the rules are kept for the next part.
func (p *parser) sendPart() {
	var inner []value
	for i := p.depth - 1; i >= 0; i-- {
		v, rules := &p.open[i], p.open[i].field("rules")
		inner = []value{{key: v.key, line: v.line, json: v.json, items: append(v.items, inner...)}}
		if v.items = nil; rules.json != "" {
			v.items = []value{{key: rules.key, line: rules.line, json: rules.whole()}}
		}
	}
	p.readValue(inner[0], true)
	p.held, p.parted, p.isParted = 0, p.depth, true
}

// token gives the next token that is no comment, or after a fault a space.
func (p *parser) token() string {
	for p.fault == nil {
		for p.rest != "" && (p.rest[0] == ' ' || p.rest[0] == '\n' || p.rest[0] == '\t') {
			p.rest = p.rest[1:]
		}
		length := tokenLength(p.rest)
		if length < 0 {
			p.pull()
			continue
		}
		token := p.rest[:length]
		if p.rest, p.held = p.rest[length:], p.held+length; token[0] != '#' && token[0] != '/' {
			return token
		}
		p.heed(p.line, asUTF8([]byte(token)))
	}
	return " "
}

// pull adds the next line to a token that has not ended.
func (p *parser) pull() {
	isComment := strings.HasPrefix(p.rest, "/*")
	spansLines := isComment || strings.HasPrefix(p.rest, "`") && strings.Count(p.rest, "\n") < maxSpan
	if isComment && len(p.rest) > maxSearched && !p.goesOn { // so that a long one is not copied for each line
		p.heed(p.line, asUTF8([]byte(p.rest)))
		p.rest = "/* "
	}
	switch {
	case len(p.rest) > maxRecord, p.held > 2*maxHeld:
		p.fail(fatalAt(p.line, "a JSON value is longer than the limit of %d MiB", maxRecord>>20))
	case p.rest != "" && !spansLines && !p.goesOn, !p.nextLine():
		p.cutOff(p.line)
	case p.rest == "" && p.line == p.first+1 && bytes.HasPrefix(p.raw, []byte("{")) && !p.awaitsObject():
		p.again = true // it is the next record of JSON Lines
		p.cutOff(p.first)
	default:
		p.rest = p.rest + string(p.raw) + p.lineEnd()
	}
}

func (p *parser) cutOff(last int) {
	if p.fault = faultAt(p.first, "the record is cut off"); last > p.first {
		p.fault = fatalAt(last, "the JSON that begins on line %d is cut off", p.first)
	}
}

// awaitsObject is true in a list of decks, and not in a list that is a field of one deck.
func (p *parser) awaitsObject() bool {
	list := p.open[p.depth-1]
	return !list.isObject() && (slices.ContainsFunc(list.items, value.isObject) || p.open[0].field("cards").json == "")
}

// tokenLength gives -1 if the text does not end its first token.
func tokenLength(text string) int {
	if text == "" {
		return -1
	}
	switch mark := text[0]; mark {
	case '{', '}', '[', ']', ',', ':':
		return 1
	case '"', '\'', '`':
		for end := 1; ; end++ {
			next := strings.IndexByte(text[end:], mark)
			if next < 0 {
				return -1
			}
			end += next
			if backslashes := end - len(strings.TrimRight(text[:end], `\`)); backslashes%2 == 0 {
				return end + 1
			}
		}
	case '#', '/':
		if !strings.HasPrefix(text, "/*") {
			return strings.IndexByte(text, '\n')
		} else if end := strings.Index(text, "*/"); end >= 0 {
			return end + len("*/")
		}
		return -1
	}
	return strings.IndexAny(text, " \t\n{}[],:\"'")
}

var (
	// strictEscapes turns the inside of any string into that of a JSON string.
	strictEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
	// literals are those of JSON, Python and JavaScript. Any other bare word is a number or a string.
	literals = map[string]string{"true": "true", "false": "false", "null": "null",
		"True": "true", "False": "false", "None": "null", "NaN": "null", "undefined": "null"}
)

// scalar gives a token as strict JSON.
func (p *parser) scalar(token string) string {
	switch mark := token[0]; {
	case mark == '"' && isPlainASCII(token), isPlainNumber(token):
		return token
	case mark == '"', mark == '\'', mark == '`':
		if strict := `"` + strictEscapes.Replace(asUTF8([]byte(token[1:len(token)-1]))) + `"`; json.Valid([]byte(strict)) {
			return strict
		}
	case literals[token] != "":
		return literals[token]
	case json.Valid([]byte(token)):
		return token
	case !strings.Contains("{}[],: ", token):
		return rawjson.Quote(asUTF8([]byte(token)))
	}
	p.broken(token)
	return "null"
}

func isPlainNumber(text string) bool { return allDigits(text) && (text[0] != '0' || text == "0") }

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' || text[i] == '\\' {
			return false
		}
	}
	return true
}
