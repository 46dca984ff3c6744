package deckfile

import (
	"strings"

	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pipeline/internal/sheet"
)

type valueKind uint8

const (
	bareValue valueKind = iota // a number, true, false or null
	textValue
	listValue
	objectValue
)

// A value is part of a literal, or a cell of a table.
type value struct {
	key   *label // nil unless it is a field
	kind  valueKind
	text  string
	items []*value
	line  int
	// isRead is set once its cards have been taken, so that it does not pass on.
	isRead bool
	// A long list or object is read in parts (stream.go), of which these keep track.
	isParted   bool
	heldBefore int
}

func (v *value) isNested() bool { return v.kind >= listValue }

func (v *value) isBlank() bool {
	return v == nil || v.kind == bareValue && v.text == "null" || v.kind == textValue && strings.TrimSpace(v.text) == ""
}

// field gives the field with a key as sheet.Key spells it, or nil.
func (v *value) field(key string) *value { return fieldNamed(v.items, key) }

func fieldNamed(fields []*value, key string) *value {
	for _, field := range fields {
		if field.key != nil && field.key.key == key {
			return field
		}
	}
	return nil
}

// String gives the text of a value, which may be missing or null.
func (v *value) String() string {
	if v.isBlank() {
		return ""
	}
	return v.text
}

// json writes the value as strict JSON, or gives "" for nil.
func (v *value) json() string {
	switch {
	case v == nil:
		return ""
	case v.kind == bareValue:
		return v.text
	}
	return string(v.appendJSON(make([]byte, 0, 128)))
}

func (v *value) appendJSON(text []byte) []byte {
	brackets := "[]"
	switch v.kind {
	case bareValue:
		return append(text, v.text...)
	case textValue:
		return rawjson.AppendQuote(text, v.text)
	case objectValue:
		brackets = "{}"
	}
	text = append(text, brackets[0])
	for i, item := range v.items {
		if i > 0 {
			text = append(text, ',')
		}
		if item.key != nil {
			text = append(rawjson.AppendQuote(text, item.key.text), ':')
		}
		text = item.appendJSON(text)
	}
	return append(text, brackets[1])
}

// valueOfCell reads a cell as a number, as text or, if it may hold cards or rules, as a literal.
func (f *file) valueOfCell(key *label, cell sheet.Cell, line int) *value {
	const exactDigits = 15 // that any number of JavaScript holds
	v := &value{key: key, kind: textValue, text: cell.Text(), line: line}
	isMarked := v.text != strings.TrimSpace(string(cell))
	switch {
	case key.role == idRole || key.role == seedRole || f.isChosenField(key):
		if written, _ := cell.ID().MarshalJSON(); written[0] != '"' {
			v.kind = bareValue
		}
	case isMarked, key.role == nameRole:
	case v.text == "true", v.text == "false", len(v.text) <= exactDigits && isJSONNumber(v.text):
		v.kind = bareValue
	case (key.role.holdsCards() || key.role.isSetting()) && startOfLiteral(v.text) == 0:
		p, parsed := parser{file: f, Line: sheet.Line{Text: v.text, Number: line}, isCell: true}, &value{key: key}
		p.value(parsed)
		if p.peek() == 0 && p.fault == nil {
			return parsed
		}
	}
	return v
}
