package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

// A value is one of JSON. A row of a table is an object too, with the header's keys.
type value struct {
	key   *label // nil unless it is a field
	json  string // strict JSON, or only the bracket that opens the items
	items []value
	line  int
}

func (v value) isObject() bool { return v.json == "{" }
func (v value) isNested() bool { return v.json == "{" || v.json == "[" }

// isLong is true of an item that is more than one card, or one short row.
func (v value) isLong() bool {
	return len(v.json) >= pyramid.StockSize || v.isNested() || v.json[0] == '-'
}

// field gives the zero value if there is none.
func (v value) field(key string) value {
	for _, item := range v.items {
		if v.isObject() && item.key.text == key {
			return item
		}
	}
	return value{}
}

// whole gives all of the value as JSON.
func (v value) whole() string {
	if !v.isNested() {
		return v.json
	}
	return string(v.appendJSON(make([]byte, 0, 512)))
}

func (v value) appendJSON(b []byte) []byte {
	if b = append(b, v.json...); !v.isNested() {
		return b
	}
	for i, item := range v.items {
		if i > 0 {
			b = append(b, ',')
		}
		if v.isObject() {
			b = append(rawjson.AppendQuote(b, item.key.text), ':')
		}
		b = item.appendJSON(b)
	}
	return append(b, closerOf(v.json))
}

func closerOf(bracket string) byte { return bracket[0] + '}' - '{' }

// text gives what a string holds. The items of an array make one line, with a gap for a null.
func (v value) text() string {
	if v.json != "[" {
		return rawjson.Text(v.json)
	}
	line := make([]byte, 0, 512)
	for _, item := range v.items {
		if line = append(line, ','); item.json == "null" {
			line = append(line, "--"...)
		}
		line = append(line, rawjson.Text(item.json)...)
	}
	return string(line[min(1, len(line)):])
}

// found is what a value holds: whole decks, be they right or wrong, or else some rows of one.
type found struct {
	decks []*candidate
	rows  []*row
}

// readValue sends the decks of a value, or of a part of one. One that holds a few cards is a row of the text around it.
func (r *reader) readValue(v value, isPart bool) {
	switch f := r.find(v); {
	case isPart && len(f.decks) == 1 && !f.decks[0].isListed && (f.decks[0].key == nil || f.decks[0].key.role == deckRole):
		r.reject(fatalAt(v.line, "the record is longer than the limit of %d MiB", maxHeld>>20))
	case isPart && f.decks == nil && f.rows == nil: // other fields, such as the dailies of a catalogue
	case f.decks != nil:
		if r.settle(true); f.decks[0].fields == nil && !f.decks[0].isListed {
			f.decks[0].id = r.identify(r.above.titles, "")
		}
		r.deliverWhole(f.decks...)
	case !v.isObject() && r.parse(v.whole()).isMoves(): // the solution of the deck before it
	case places(f.rows) == 1, places(f.rows) > 1 && !v.isObject():
		r.addRows(f.rows)
	default:
		r.deliverWhole(r.brokenDeck(v, f.rows))
	}
}

// find looks for cards in any value.
func (r *reader) find(v value) (f found) {
	switch {
	case v.isObject():
		return r.object(v)
	case slices.ContainsFunc(v.items, value.isLong):
		f = r.list(v.items)
	default:
		text := v.text()
		if deck, ok := quickDeck(text); ok {
			return found{decks: []*candidate{new(r.bulk(v.line, deck))}}
		}
		f.rows = r.rowsOfText(v.line, text)
	}
	if isDeckSized(f.rows) {
		return found{decks: []*candidate{r.assemble(v.line, f.rows, true)}}
	}
	return f
}

func (r *reader) rowsOfText(number int, text string) (rows []*row) {
	if c, length := rankFirst(text); length > 0 && length == len(text) {
		return []*row{{line: number, cards: []card{c}}}
	}
	for line := range strings.Lines(text) {
		rows = append(rows, r.rowsOf(number, r.parse(line))...)
	}
	return rows
}

// list reads the rows of one deck, or else decks. If some items are decks, all are meant as decks and
// keep their places, but for a deck's id before it and its solution and score after it.
func (r *reader) list(items []value) (all found) {
	each := make([]found, len(items))
	for i, item := range items {
		each[i] = r.find(item)
	}
	hasDecks := slices.ContainsFunc(each, func(f found) bool { return f.decks != nil })
	for i, item := range items {
		switch f := each[i]; {
		case !hasDecks:
			all.rows = append(all.rows, f.rows...)
		case f.decks != nil:
			all.decks = append(all.decks, f.decks...)
		case i == 0 && len(items) <= 3 && len(each[1].decks) == 1 && !item.isLong() && item.json != "null":
			each[1].decks[0].id = cmp.Or(each[1].decks[0].id, identityOfJSON(item.json))
		case !allDigits(item.json) && (item.isObject() || !r.parse(item.whole()).isMoves()):
			all.decks = append(all.decks, r.brokenDeck(item, f.rows))
		}
	}
	for _, c := range all.decks {
		c.isListed = true
	}
	return all
}

// isDeckSized is true of more cards than any part of a deck has. Numbers must be just 52, for they may be anything.
func isDeckSized(rows []*row) bool {
	size := places(rows)
	return size == pyramid.DeckSize || size > pyramid.PyramidSize+pyramid.Rows && !isNumbers(rows)
}

// isNumbers is true of rows with no suit and no court card, which are card ids or no cards at all.
func isNumbers(rows []*row) bool {
	isLettered := func(c card) bool { return c.kind() == suitedKind || bareTen < c && c < digitZero }
	return !slices.ContainsFunc(rows, func(r *row) bool { return slices.ContainsFunc(r.cards, isLettered) })
}

// brokenDeck is the fault of a value that should have been a deck.
func (r *reader) brokenDeck(v value, rows []*row) *candidate {
	noDeck := faultAt(v.line, `the record has no deck; give it a field "cards" with 52 cards`)
	if v.isObject() && rows == nil {
		return &candidate{fault: noDeck}
	}
	return &candidate{fault: cmp.Or(r.checkCards(v.line, rows, tidy(rows), false), noDeck)}
}
