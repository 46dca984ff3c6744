package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

// A value is one of JSON, or a cell of a table.
type value struct {
	key  *label // blank unless it is a field
	json string
	line int
}

func (v value) isObject() bool { return v.json[0] == '{' }
func (v value) isNested() bool { return v.json[0] == '{' || v.json[0] == '[' }
func (v value) text() string   { return rawjson.Text(v.json) }

// isTexts is true of an array that has strings and no object.
func (v value) isTexts() bool { return hasAny(v.json, `"`) && !hasAny(v.json, "{") }

// isOtherNumbers is true of an array of numbers, such as scores, that is too short or long for a deck with an id and a score.
func (v value) isOtherNumbers() bool {
	if v.json[0] != '[' || strings.TrimLeft(v.json[1:], digits+", \n") != "]" {
		return false
	}
	extra := strings.Count(v.json, ",") + 1 - pyramid.DeckSize
	return extra < 0 || extra > 2
}

// isLong is true of an item that is more than one card, or one short row.
func (v value) isLong() bool { return len(v.json) >= pyramid.StockSize || v.isNested() }

// itemsOf gives the fields of an object, or the items of an array.
func (r *reader) itemsOf(v value) []value {
	items := make([]value, 0, min(strings.Count(v.json, ",")+1, pyramid.DeckSize))
	counted, isOneLine := 0, !strings.Contains(v.json, "\n")
	gjson.Parse(v.json).ForEach(func(key, item gjson.Result) bool {
		if !isOneLine {
			v.line, counted = v.line+strings.Count(v.json[counted:item.Index], "\n"), item.Index
		}
		items = append(items, value{r.label(key.Str), item.Raw, v.line})
		return true
	})
	return items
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
	case !v.isObject() && r.parse(v.json).isMoves(): // the solution of the deck before it
	case places(f.rows) == 1, places(f.rows) > 1 && !v.isObject():
		r.addRows(f.rows)
	default:
		r.deliverWhole(r.brokenDeck(v, f.rows))
	}
}

// find looks for cards in any value. A string is read as lines of text, and an array of short items as one line.
func (r *reader) find(v value) (f found) {
	text := v.text()
	if v.isNested() {
		switch items := r.itemsOf(v); {
		case v.isObject():
			return r.object(items, v.line)
		case slices.ContainsFunc(items, value.isLong):
			f, text = r.list(items), ""
		default:
			text = asLine(items)
		}
	}
	if deck, ok := quickDeck(text); ok {
		return found{decks: []*candidate{new(r.bulk(v.line, deck))}}
	}
	if f.rows = append(f.rows, r.rowsOfText(v.line, text)...); isDeckSized(f.rows) {
		return found{decks: []*candidate{r.assemble(v.line, f.rows, true)}}
	}
	return f
}

func asLine(items []value) string {
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i] = item.text(); item.json == "null" {
			texts[i] = "--" // a gap
		}
	}
	return strings.Join(texts, ",")
}

func (r *reader) rowsOfText(number int, text string) (rows []*row) {
	if c, isOne := oneCard(text); isOne {
		return []*row{{line: number, cards: []card{c}}}
	}
	for line := range strings.Lines(text) {
		rows = append(rows, r.rowsOf(number, r.parse(line), false)...)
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
		case !allDigits(item.json) && (item.isObject() || !r.parse(item.json).isMoves()):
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
