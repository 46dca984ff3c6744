package deckfile

import (
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// Text does not say where a deck ends, and a broken one must take no cards from its neighbour.

const (
	nearlyWhole = pyramid.DeckSize - pyramid.Rows + 1 // a deck that lacks less than the base of its pyramid
	spare       = 2                                   // cards too many, or too few, that still make one deck or one pile
)

// settle delivers the pending decks whose ends are known. If ended, no more rows will join them.
func (r *reader) settle(ended bool) {
	for len(r.pending) > 0 && (ended || max(places(r.pending), len(r.pending)) >= pyramid.DeckSize) {
		n := firstDeck(r.pending, ended)
		if n == 0 {
			return
		}
		first, last, below := r.pending[0], r.pending[n-1], &r.above
		if n < len(r.pending) {
			below = r.pending[n]
		}
		followsRanks := r.ranksEnd > 0 && first.line == r.ranksEnd+1
		if followsRanks || n > 1 && slices.ContainsFunc(last.cards, func(c card) bool { return c.kind() == rankKind }) {
			r.ranksEnd = last.line
		}
		if n == 1 && first.asTitle != "" && (!followsRanks || !isLeftOver(first, below)) {
			r.heed(first.line, first.asTitle)
			below.titles = slices.Concat(first.titles, []string{first.asTitle}, below.titles)
		} else {
			c := r.assembleText(r.pending[:n])
			isColumn := n > pyramid.StockSize && len(last.cards) <= spare && len(below.cards) == 1 && !isApex(r.pending[n:])
			if r.deliver(c); c.fault != nil && isColumn && !isSetApart(last, below) {
				const cause = "cannot tell where the deck after a broken one begins; put an empty line between decks"
				r.deliver(&candidate{fault: fatalAt(below.line, cause)})
			}
		}
		r.pending = slices.Delete(r.pending, 0, n)
	}
}

// isLeftOver tells cards too many, right below rows of ranks, from a date or from the number of a deck that follows.
func isLeftOver(r, below *row) bool {
	isLast := below.cards == nil || isSetApart(r, below) || below.pile == noRole && dress(below) != ""
	isLetter := len(r.cards) == 1 && !hasAny(r.asTitle, digits)
	return dress(r) == "" && !hasAny(r.asTitle, "-/:.") && (isLast || isLetter)
}

// firstDeck counts the rows of the first deck, or gives 0 if that depends on rows yet to come.
func firstDeck(rows []*row, ended bool) int {
	if len(rows) > 1 && rows[0].asTitle != "" && goesOn(rows) && !isApex(rows) {
		if n, isSettled := titleOrRanks(rows, ended); isSettled {
			return n
		}
	}
	var t tally
	for i := range rows {
		if i > 0 && !ended && len(rows[i].cards) == 1 && len(rows[i-1].cards) > spare && i+2 >= len(rows) {
			return 0 // it may be the next apex
		}
		if i > 0 && beginsDeck(rows, i, &t) {
			return i
		}
		t.add(rows[i].cards)
	}
	// A stock that is labelled may be followed by its waste, or by the pass.
	if ended || len(rows) == 1 || t.isWhole() && indexOfPile(rows, stockRole) < 0 {
		return len(rows)
	}
	return 0
}

// titleOrRanks answers for firstDeck if the first row may be ranks or a title, such as "(7)" or "a.txt", and 52 cards
// stand below it. It is a title if it is written otherwise than they are, and else there are cards too many.
func titleOrRanks(rows []*row, ended bool) (n int, isSettled bool) {
	first, next := rows[0], rows[1]
	_, afterLabel, _ := strings.Cut(first.asTitle, ":")
	isLabelled := first.pile != noRole || strings.HasSuffix(dress(first), ":") && !hasAny(afterLabel, "/.")
	isAlike := len(first.cards) == len(next.cards) && (isLabelled || dress(first) == dress(next))
	switch end, below := block(rows[1:]); {
	case end+1 == len(rows) && !ended && below.size <= pyramid.DeckSize:
		return 0, true
	case isAlike && below.size == pyramid.DeckSize:
		return end + 1, true
	default:
		return 1, below.isWhole()
	}
}

// block counts the first rows that stand together and are written alike, and their cards.
func block(rows []*row) (n int, t tally) {
	for ; n < min(len(rows), pyramid.DeckSize+1) && (n == 0 || dress(rows[n]) == dress(rows[0]) && !isSetApart(rows[n-1], rows[n])); n++ {
		t.add(rows[n].cards)
	}
	return n, t
}

// dress is the text around a row's cards, but for the commas that end lines and the spaces that align them.
func dress(r *row) string { return strings.Trim(r.label, " \t") + strings.Trim(r.remark, " \t,") }

// beginsDeck reports whether rows[i] cannot belong with the rows before it, which t has counted.
func beginsDeck(rows []*row, i int, t *tally) bool {
	last, next := rows[i-1], rows[i]
	size := count(next.cards, func(c card) bool { return c != gap })
	pileComesAgain := next.pile != noRole && next.pile != deckRole && next.pile != last.pile && indexOfPile(rows[:i], next.pile) >= 0
	switch {
	case i == 1 && last.asTitle != "" && !goesOn(rows), pileComesAgain, i > 2*pyramid.DeckSize:
		return true
	case next.cards == nil:
		return false
	case t.isWhole(), t.size+size > pyramid.DeckSize+spare, size >= nearlyWhole && next.line != last.line:
		return true
	case isApex(rows[i:]):
		// About 24 cards above a triangle are its stock, unless it goes on to repeat them.
		both := *t
		for _, below := range rows[i:min(i+pyramid.Rows, len(rows))] {
			both.add(below.cards)
		}
		isStock := rows[0].pile > pyramidRole || pyramid.StockSize-spare <= t.size && t.size <= pyramid.StockSize+spare
		return !isStock || both.faults > 2*spare
	case t.size >= nearlyWhole && next.pile == noRole:
		isNumber := allDigits(next.asTitle) && t.kinds[suitedKind] > 0
		completes := t.faults+count(next.cards, t.isFull) == 0 && t.size+size == pyramid.DeckSize
		isBrokenApex := len(last.cards) >= pyramid.StockSize-spare && size <= spare && !completes && t.copies[gap] == 0
		if isSetApart(last, next) || isNumber || isBrokenApex {
			return true
		}
	}
	return count(next.cards, t.isFull) > max(spare, (size-1)/3)
}

// goesOn reports whether a first row that may be a title is rather the beginning of a deck of ranks.
func goesOn(rows []*row) bool {
	first, next := rows[0], rows[1]
	isAlike := max(len(first.cards), len(next.cards))-min(len(first.cards), len(next.cards)) <= spare
	own := slices.Max(first.cards).kind()
	isOther := func(c card) bool { return c.kind() != noKind && c.kind() != own }
	differs := func(r *row) bool { return slices.ContainsFunc(r.cards, isOther) }
	return isAlike && len(rows) > 3 && !slices.ContainsFunc(rows[1:4], differs) && next.titles == nil && !isApex(rows[1:])
}

func isApex(rows []*row) bool {
	return len(rows) >= 3 && len(rows[0].cards) == 1 && len(rows[1].cards) == 2 && len(rows[2].cards) == 3
}

// isSetApart is true of a title, or of an empty line in a file that is not double spaced.
func isSetApart(last, next *row) bool { return next.titles != nil || next.blank && !last.blank }
