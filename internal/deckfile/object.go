package deckfile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

// object reads a record of one deck, a map of decks, one card, or what wraps any of those.
// Each field is a fact about the deck, some of its cards, or a note.
func (r *reader) object(fields []value, line int) (all found) {
	if c := r.ownRecord(fields, line); c != nil {
		return found{decks: []*candidate{c}}
	}
	if slices.ContainsFunc(fields, func(f value) bool { return f.key.text == PositionField || f.key.text == "legal_moves" }) {
		defer r.inOurOrder()() // show or hint wrote it
	}
	var about facts
	notes := make([]value, 0, 8)
	for _, field := range fields {
		if about.take(field); field.key.role < rulesRole && !r.takeCards(&all, field, len(fields)) {
			notes = append(notes, field)
		}
	}
	if all.decks == nil && places(all.rows) == 0 {
		if rows := r.rowsOfText(line, about.card()); places(rows) == 1 {
			r.placeCard(rows[0], fields)
			return found{rows: rows}
		}
	}
	for _, note := range notes {
		r.heedField(note, all.rows)
	}
	if isDeckSized(all.rows) || isGame(all.rows) {
		all.decks = append(all.decks, r.assemble(line, all.rows, true))
	}
	if c := r.chooseDeck(all.decks); c != nil {
		// A deck that is an object with an id stays the record, though it be wrapped as in {"data": {...}}.
		if id := about.identity(); c.fields == nil || c.id.own.IsZero() && id != (identity{}) {
			c.Line, c.id, c.fields = line, cmp.Or(id, c.id), fields
		}
		all.decks = append(all.decks[:0], c)
	}
	for _, c := range all.decks {
		isInMap := !c.isListed && c.key != nil && (len(all.decks) > 1 || c.key.role == noRole && c.key.number > 0)
		if isInMap && c.id.own.IsZero() {
			c.id = c.id.or(parseID(c.key.text))
		}
		c.isListed = c.isListed || len(all.decks) > 1
		c.Rules, c.Level = cmp.Or(c.Rules, about[rulesRole]), cmp.Or(c.Level, about[levelRole])
	}
	return all
}

// isGame is true of piles that are named as those of a game in progress are, however few their cards.
func isGame(rows []*row) bool {
	return places(rows) > 0 && indexOfPile(rows, pyramidRole) >= 0 && slices.ContainsFunc(rows, func(r *row) bool { return r.pile > pyramidRole })
}

// heedField takes a field as a note. Beside "pioche", which may be the stock, "pioche_sens" speaks of the stock.
func (r *reader) heedField(field value, piles []*row) {
	key, text := field.key.text, "..." // the fields inside have been heeded
	if !field.isNested() {
		text = field.text()
	} else if field.isTexts() && field.key.role != movesRole {
		for _, item := range r.itemsOf(field) {
			r.heedField(value{field.key, item.json, item.line}, piles)
		}
		return
	}
	if isDigest(text) {
		text = "digest"
	}
	for _, pile := range piles {
		if rest, follows := strings.CutPrefix(key, pile.label); follows && pile.label != "" && r.label(pile.label).role == noRole {
			key = "stock " + rest
		}
	}
	if text != "" && !strings.HasPrefix(text, "http") {
		r.heed(field.line, key+": "+text)
	}
}

// mayHoldPile spares a field of any other name the search for cards, if it is short or is prose.
func mayHoldPile(text string) bool {
	const longest = pyramid.PyramidSize * len("queen of diamonds, ")
	return len(text) >= pyramid.StockSize && !isDigest(text) && (len(text) <= longest || mayHoldDeck(text))
}

// isDigest is true of a hash or a UUID. It has no letter for a heart or a king, and too few dashes to part card ids.
func isDigest(text string) bool {
	return len(text) >= pyramid.StockSize && strings.TrimLeft(text, digits+"abcdef-") == "" && strings.Count(text, "-") <= 4
}

// takeCards reports whether a field holds decks, or rows that its key labels.
func (r *reader) takeCards(all *found, field value, fields int) bool {
	key := field.key
	isNamed := key.role.holdsCards() || key.role == cardRole && field.isObject() || key.number > 0 && fields >= pyramid.DeckSize
	// "stock": 24 is a size and "draw": 3 a rule, but "stock1": 3 and "row1": 3 are cards.
	isCount := key.number == 0 && len(field.json) <= len(`"24"`) && allDigits(field.text())
	switch {
	case key.series == "pass" && isCount:
		pass, _ := strconv.Atoi(field.text())
		all.rows = append(all.rows, &row{line: field.line, pile: passRole, place: pass})
		return true
	case key.role == movesRole && strings.Contains(field.json, "draw"):
		return true
	case !isNamed && isSolution(field.text()):
		r.heed(field.line, key.text+": ...")
		return true
	case isCount, !isNamed && (field.isOtherNumbers() || !field.isNested() && !mayHoldPile(field.text())):
		return false
	}
	f := r.find(field)
	size := places(f.rows)
	isPile := size > 0 && (r.isLabelledPile(field, f.rows) || size >= pyramid.StockSize && !isNumbers(f.rows) && key.role != movesRole)
	switch {
	case f.decks != nil:
		r.takeDecks(all, key, field.line, f.decks)
		return true
	case size == 0 && key.role.holdsCards() && key.unknown == 0: // an empty pile
		f.rows = []*row{{line: field.line}}
	case size == 0, !isNamed && !isPile:
		return false
	}
	first := f.rows[0]
	first.label, first.place = spaced(key.text, first.label), cmp.Or(first.place, key.number)
	if first.pile = cmp.Or(first.pile, deckRole); key.role.isPile() {
		first.pile = key.role
	}
	all.rows = append(all.rows, f.rows...)
	return size > 0
}

// isLabelledPile tells the text "Stock: 5s 7d" from "Pyramid 2345" and from a link that ends in "/pyramid/2345".
func (r *reader) isLabelledPile(field value, rows []*row) bool {
	label := r.label(rows[0].label)
	return rows[0].pile.isPile() && (field.isNested() || label.opensWithPile && (strings.Contains(label.text, ":") || !isNumbers(rows)))
}

func (r *reader) takeDecks(all *found, key *label, line int, decks []*candidate) {
	r.heed(line, key.text)
	for _, c := range decks {
		// "cards_rev" qualifies the cards, where "deck_order" and "daily_deck" only name them.
		isQualified := (key.opensWithPile || strings.Contains(key.text, "(")) && key.unknown > 0 && key.number == 0 && !strings.HasSuffix(key.series, "order")
		if c.key = key; isQualified && !c.isListed {
			c.fault = cmp.Or(c.fault, r.notUnderstood(ErrStockOrder, line, key.text))
		}
		if c.isListed && (key.series == "easy" || key.series == "medium" || key.series == "hard") {
			c.Level = cmp.Or(c.Level, rawjson.Quote(key.text))
		}
	}
	all.decks = append(all.decks, decks...)
}

// chooseDeck gives the deck of an object that is a record, or nil if it is a map of decks.
// The deck is under "cards" or "deck", or else in piles. Piles beside it may be its game in progress.
func (r *reader) chooseDeck(decks []*candidate) *candidate {
	isMain := func(c *candidate) bool {
		return !c.isListed && c.key != nil && c.key.number == 0 && (c.key.series == "cards" || c.key.series == "deck")
	}
	at := slices.IndexFunc(decks, isMain)
	if at < 0 {
		at = slices.IndexFunc(decks, func(c *candidate) bool { return c.key == nil })
	}
	isAlone := len(decks) == 1 || len(decks) == 2 && at < 0 && decks[1].key.series == "solution"
	if at < 0 && (!isAlone || decks[0].isListed) {
		return nil
	}
	chosen := decks[max(at, 0)]
	for _, other := range decks {
		switch {
		case other.Table != nil && chosen.Table == nil:
			chosen.Table, chosen.Assumed = other.Table, other.Assumed
		case other == chosen, other.HasDeck && other.Deck == chosen.Deck, other.fault != nil && errors.Is(other.fault, ErrCardIDs):
		case isMain(other) && other.HasDeck:
			chosen.fault = faultAt(chosen.Line, "the record holds two different decks")
		default:
			r.passOver(other.Line, quote(cmp.Or(other.key, r.label("pyramid")).text))
		}
	}
	return chosen
}
