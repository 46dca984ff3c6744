package record

import (
	"encoding/json"
	"strconv"

	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pyramid"
)

// Encode appends the record's line: what json.Marshal would give, and then the fields of other programs. It writes
// the fields that every solved deal has by hand, because json.Marshal takes as long as the search.
func (r *Record) Encode(to []byte) ([]byte, error) {
	e := encoder{line: to}
	e.line = strconv.AppendUint(append(e.line, `{"deal":`...), r.Deal, 10)
	if r.Name != "" {
		e.line = rawjson.AppendQuote(e.key("name"), r.Name)
	}
	if !r.ID.IsZero() {
		e.field("id", r.ID)
	}
	e.line = rawjson.AppendQuote(e.key("shuffle"), string(r.Method))
	e.line = strconv.AppendUint(e.key("seed"), r.Seed, 10)
	if r.Cards != (pyramid.Deck{}) {
		e.line, _ = r.Cards.AppendText(append(e.key("cards"), '"'))
		e.line = append(e.line, '"')
	}
	e.line = append(e.key("rules"), encodeRules(r.Rules)...)
	if !r.ReadAs.IsZero() {
		e.field("read_as", r.ReadAs)
	}
	if r.InProgress != nil {
		e.field("in_progress", r.InProgress)
	}
	if len(r.Assumed) > 0 {
		e.field("assumed", r.Assumed)
	}
	if r.Solution != nil {
		e.solution(r.Solution)
	}
	fieldsOf(&e, r.Attempt)
	fieldsOf(&e, r.Play)
	fieldsOf(&e, r.Settings)
	fieldsOf(&e, r.Rating)
	if r.Last {
		e.line = append(e.key("last"), "true"...)
	}
	if len(r.extra) > 0 {
		fieldsOf(&e, new(r.extra))
	}
	return append(e.line, "}\n"...), e.err
}

type encoder struct {
	line []byte
	err  error // the first
}

// key gives the line with the next field's name.
func (e *encoder) key(name string) []byte {
	return append(append(append(e.line, `,"`...), name...), `":`...)
}

func (e *encoder) marshal(value any) []byte {
	text, err := json.Marshal(value)
	if e.err == nil {
		e.err = err
	}
	return text
}

func (e *encoder) field(name string, value any) { e.line = append(e.key(name), e.marshal(value)...) }

// fieldsOf adds the fields of a part of the record, if it has that part.
func fieldsOf[Part any](e *encoder, part *Part) {
	if part == nil {
		return
	}
	if object := e.marshal(part); len(object) > len("{}") {
		e.line = append(append(e.line, ','), object[1:len(object)-1]...)
	}
}

func (e *encoder) solution(s *Solution) {
	e.line = strconv.AppendInt(e.key("limit"), s.Limit, 10)
	e.line = rawjson.AppendQuote(e.key("verdict"), string(s.Verdict))
	e.line = strconv.AppendInt(e.key("positions"), s.Positions, 10)
	if len(s.Line) > 0 {
		e.line, _ = s.Line.AppendText(append(e.key("line"), '"'))
		e.line = append(e.line, '"')
	}
	if s.LineLength != 0 {
		e.line = strconv.AppendInt(e.key("line_length"), int64(s.LineLength), 10)
	}
	if s.Shortest != nil {
		e.line = strconv.AppendBool(e.key("shortest"), *s.Shortest)
	}
}
