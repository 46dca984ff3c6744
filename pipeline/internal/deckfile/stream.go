package deckfile

import (
	"encoding/json"
	"slices"
	"strings"

	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// Fields may come in any order, so decks wait for the objects around them to end, unless there are more than this.
const (
	maxWaiting       = 4 << 20
	maxWaitingInList = 256 << 10 // with no object around it
)

// readLiteral reads the literal that begins on a line, and then the rest of the line that it ends on.
func (f *file) readLiteral(line sheet.Line, start int) {
	for start >= 0 && !f.stopped {
		declaration := strings.Trim(line.Text[:start], " \t\f,;=")
		line.Text = line.Text[start:]
		p, v := parser{file: f, Line: line, firstLine: line.Number, isRecord: strings.HasPrefix(line.Text, recordStart)}, new(value)
		p.value(v)
		switch {
		case f.lines.Err() != nil:
			return
		case p.fault != nil:
			f.endText()
			f.reject(p.fault)
		default:
			f.takeLiteral(v, declaration)
		}
		line = p.Line
		start = startOfLiteral(line.Text)
	}
	if !f.stopped && (line.GoesOn || len(line.Text) >= pyramid.DeckSize) {
		f.readLine(line)
	}
}

// takeLiteral delivers the decks of a value. A list of cards counts as a line of text, so it may be one pile, or have a title.
func (f *file) takeLiteral(v *value, declaration string) {
	v.key = f.label(declaration)
	switch rows := f.rowsIn(v, f.settings); {
	case isDeckSized(rows):
		f.endDeck()
		f.pending.rows = rows
		f.endDeck()
		return
	case size(rows) > 0 && declaration == "":
		f.addRows(rows)
		return
	case size(rows) > 0 && v.key.role.holdsCards():
		f.addRows(f.labelledRows(v, f.settings))
		return
	}
	decks := f.decksIn(v, f.settings)
	if decks == nil && declaration == "" && v.kind == objectValue && !v.isParted {
		decks = []*draft{f.brokenDeck(v, f.settings)}
	}
	if decks != nil || v.isParted {
		f.deliverAround(v, decks)
	}
}

func (f *file) deliverAll(decks []*draft) {
	f.endText()
	for _, d := range decks {
		f.deliver(d)
	}
}

// deliverAround delivers the decks inside an outermost value, after any other fields that it has.
func (f *file) deliverAround(v *value, decks []*draft) {
	f.endText()
	isReadable := decks == nil || decks[0].isListed && (decks[0].scope.fault == nil || !decks[0].scope.fault.Fatal)
	if f.Around != nil && v.kind == objectValue && isReadable && !f.stopped {
		fields := map[string]json.RawMessage{}
		for _, field := range v.items {
			if !field.isRead {
				fields[field.key.text] = field.appendJSON(nil)
			}
		}
		if err := f.Around(f.name, fields); err != nil {
			f.stop(err)
		}
	}
	f.deliverAll(decks)
}

// added is called after each item of a list or an object. If that has grown long with decks, they are
// delivered and forgotten, so that memory does not grow with the file.
func (p *parser) added(v, item *value) {
	limit := maxWaiting
	if len(p.open) == 1 && v.kind == listValue {
		limit = maxWaitingInList
	}
	switch {
	case p.fault != nil, p.isCell:
	case v.isParted && item.key != nil && (item.key.role == rulesRole || item.key.role == levelRole || isOrder(item) || isLevelList(item)):
		p.fault = fatalAt(item.line, "%s comes after more decks than can wait for it, so they were read without it; put it first", quote(item.key.text))
	case p.held > maxHeld, p.values > maxValues:
		p.fault = fatalAt(p.Number, "the JSON has more than the limit of %d MiB or %d values beside its decks", maxHeld>>20, maxValues)
	case p.held-v.heldBefore > limit && len(v.items) > pyramid.DeckSize && p.decksIn(item, scope{}) != nil:
		p.deliverPart()
	}
}

func (p *parser) deliverPart() {
	for _, open := range p.open {
		open.isParted, open.heldBefore = true, 0
	}
	p.deliverAround(p.open[0], p.decksIn(p.open[0], p.settings))
	p.held, p.values = 0, 0
	for _, open := range p.open {
		open.items = slices.DeleteFunc(open.items, func(item *value) bool {
			return (item.isRead || open.kind == listValue) && !slices.Contains(p.open, item)
		})
	}
	if p.stopped {
		p.fault = fatalAt(p.Number, "the reading has ended")
	}
}
