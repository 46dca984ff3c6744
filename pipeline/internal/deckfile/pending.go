package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// addRows adds to the pending deck, and delivers it once nothing more can belong to it. A waste or a cell may
// follow a labelled stock or columns, and a rank too many may follow short lines of ranks.
func (f *file) addRows(rows []row) {
	if f.afterBlank && size(f.pending.rows) == 0 {
		f.refuseFieldBelowDeck()
	}
	for _, next := range rows {
		next.afterBlank, f.afterBlank = f.afterBlank, false
		if beginsDeck(f.pending.rows, next) {
			f.endDeck()
		}
		f.pending.rows = append(f.pending.rows, next)
		all := f.pending.rows
		if !hasPile(all, stockRole) && !hasPile(all, columnsRole) && (len(next.cards) >= pyramid.StockSize || !has(all, rankAlone)) && isWhole(all) {
			f.endDeck()
		}
	}
}

// refuseFieldBelowDeck is called when no deck follows the pending fields directly. If they were meant for
// the deck above, each would go to the wrong one.
func (f *file) refuseFieldBelowDeck() {
	if line := f.pending.fieldBelowDeck; line > 0 {
		f.reject(fatalAt(line, "this field stands below a deck; in text, put each deck's id and level above its cards"))
	}
}

// spare is how many cards too many still make one broken deck.
const spare = 2

// beginsDeck reports whether a row cannot belong with those above it. Text does not say where
// a deck ends, and a broken one must take no cards from the next.
func beginsDeck(above []row, next row) bool {
	const mostRows = 200
	if len(above) == 0 || len(above) > mostRows {
		return len(above) > 0
	}
	last, cards := above[len(above)-1], withoutGaps(above)
	isApart := next.afterBlank && !last.afterBlank
	switch {
	case size(above) == 0:
		// A heading above a whole deck was only a title, unless it is such as "Deck (reversed):".
		return len(next.cards) >= nearlyWhole && last.pile != passRole && !strings.Contains(last.label, "(")
	case next.pile != noRole && hasPile(above, next.pile) && (next.pile != last.pile || next.place == 0):
		return true // a pile comes again, and not as "p2" after "p1"
	case next.cards == nil:
		return false
	case cards+withoutGaps([]row{next}) > pyramid.DeckSize+spare, len(last.cards) >= nearlyWhole:
		return true
	case next.pile.isPile(), last.cards == nil && last.pile != passRole:
		return false
	}
	return cards >= nearlyWhole && isApart || isNextApex(above, next, isApart)
}

// isNextApex is true of one card below a triangle and its piles, or of two if they cannot be part of those.
func isNextApex(above []row, next row, isApart bool) bool {
	last, sizes, cards := above[len(above)-1], widths(above), withoutGaps(above)
	if sizes[0] > spare || slices.Max(sizes) < pyramid.Rows || size(above) <= pyramid.PyramidSize {
		return false
	}
	pileHasEnded := isApart || len(last.cards) > shownWidth || last.pile != noRole && len(last.cards) != shownWidth
	mayBelong := cards+len(next.cards) == pyramid.DeckSize || cards < size(above) // a game's waste may lack a label
	return pileHasEnded && (len(next.cards) == 1 || len(next.cards) == spare && !mayBelong)
}

// shownWidth is the number of cards after which show wraps a pile.
const shownWidth = 12

func withoutGaps(rows []row) (cards int) {
	for i := range rows {
		cards += count(rows[i].cards, func(c card) bool { return c != gap })
	}
	return cards
}

func (f *file) endDeckAtTitle() {
	if size(f.pending.rows) > pyramid.PyramidSize {
		f.endDeck()
	}
}

// endText delivers the pending deck, and forgets any title.
func (f *file) endText() {
	f.endDeck()
	f.pending = draft{}
}

// endDeck delivers the pending deck, if it has any cards.
func (f *file) endDeck() {
	if size(f.pending.rows) == 0 {
		f.pending.rows = nil
		return
	}
	d := f.pending
	f.pending = draft{}
	own := d.scope
	d.scope = f.with(f.settings, d.fields...)
	d.scope.rules = cmp.Or(own.rules, d.scope.rules)
	d.scope.isOurs = own.isOurs
	d.isTyped = !own.isOurs
	d.nameByLabel()
	f.deliver(&d)
}
