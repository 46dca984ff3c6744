package deckfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// A row is a run of cards and what the file says of it. Every form of file is read into rows.
type row struct {
	line  int
	cards []card
	slips string // the words that stand in the place of cards
	// label is the text or the key before the cards, and remark the text after them.
	label, remark string
	// pile is the one that the label begins, which lasts until another does. The pass is a row with no cards.
	pile role
	// place is the number beside the cards, plus 1. It is a guess if nothing says that it is a place.
	place   int
	isGuess bool
	isShown bool // it is the pass as show prints it
	// What stands above it: an empty line, titles, or the rules as show prints them.
	blank  bool
	titles []string
	near   string // the last title, unless an empty line follows it
	rules  string
	// asTitle is the text of a row such as "7" or "Q1", which is a title unless a deck goes on from it.
	asTitle string
}

// places counts the cards of some rows, gaps included.
func places(rows []*row) (total int) {
	for _, next := range rows {
		total += len(next.cards)
	}
	return total
}

func indexOfPile(rows []*row, pile role) int {
	return slices.IndexFunc(rows, func(r *row) bool { return r.pile == pile })
}

// A candidate is a deck that has been read, or its fault, while the file may yet say more of it.
type candidate struct {
	Entry
	fault  *Error
	id     identity
	fields []value
	// key is the one that it stood under. One that is listed takes no id from the object around the list.
	key      *label
	isListed bool
}

// bulk makes a candidate of what quickDeck has read.
func (r *reader) bulk(line int, deck pyramid.Deck) candidate {
	if r.Order.Stock != "" || r.Order.Pyramid != "" {
		deck = r.Order.Deck(deck)
	}
	return candidate{Entry: Entry{Deck: deck, HasDeck: true, Line: line}}
}

// assembleText also takes the id and the rules from the text around the rows.
func (r *reader) assembleText(rows []*row) *candidate {
	first, last := rows[0], rows[len(rows)-1]
	if last.isShown {
		defer r.inOurOrder()()
	}
	c, label := r.assemble(first.line, rows, last.isShown), first.label
	if first.pile != noRole || len(rows) > 1 && rows[1].place > 0 && rows[1].pile == noRole {
		label = "" // it is that of a pile or a row
	}
	c.id, c.Rules = r.identify(first.titles, label), cmp.Or(first.rules, last.rules)
	return c
}

// assemble makes a deck or a game in progress of its rows, whatever form they came from.
// If isFixed, that form says which end of a pile is its top.
func (r *reader) assemble(line int, rows []*row, isFixed bool) *candidate {
	c, t := &candidate{Entry: Entry{Line: line}}, tidy(rows)
	for _, next := range rows {
		r.heed(next.line, next.label)
		r.heed(next.line, next.remark)
	}
	inProgress := t.copies[unseen]+t.copies[gap] > 0 || slices.ContainsFunc(rows, func(r *row) bool {
		return r.pile == wasteRole && r.cards != nil || r.pile == passRole && (r.place != 1 || t.size < pyramid.DeckSize)
	})
	if c.fault = r.checkCards(line, rows, t, inProgress); c.fault != nil {
		return c
	}
	p, fault := r.sortPiles(line, rows)
	switch top := places(p.pyramid); {
	case fault != nil:
		c.fault = fault
	case t.kinds[integerKind] > 0 && (r.Order.Cards == nil || t.copies[firstInteger] == t.copies[lastInteger]):
		c.fault = faultAt(line, "the card ids do not show whether they count from 0 or from 1; write the cards by name")
	case inProgress:
		c.fault = r.setTable(&c.Entry, p, r.realCards(p, t), isFixed)
	case top != pyramid.PyramidSize && top != pyramid.DeckSize:
		c.fault = faultAt(p.stock[0].line, "the pyramid has %d cards and the stock %d, not 28 and 24", top, t.size-top)
	default:
		c.Deck, c.HasDeck = r.Order.Deck(pyramid.Deck(r.realCards(p, t))), true
	}
	return c
}

// A tally counts the cards of some rows.
type tally struct {
	copies       [lastInteger + 1]int
	kinds        [noKind + 1]int
	size, faults int // without gaps
}

func (t *tally) add(cards []card) {
	for _, c := range cards {
		t.size, t.faults = t.size+oneIf(c != gap), t.faults+oneIf(c == slip || t.isFull(c))
		t.copies[c]++
		t.kinds[c.kind()]++
	}
}

func (t *tally) isFull(c card) bool { return t.copies[c] >= copiesOf[c.kind()] }

// isWhole also counts the aces that hide in a "10" of a deck whose ten is 0.
func (t *tally) isWhole() bool {
	isMixed := t.kinds[suitedKind] > 0 && t.kinds[rankKind] > 0
	return t.faults == 0 && !isMixed && t.size+min(t.copies[digitZero], 1)*t.copies[digitsTen] == pyramid.DeckSize
}

// tidy settles what only the whole deck can, and counts it: whether "10" is two cards, and whether
// a dash or a dot is a gap. It is none in a whole deck, or in more places than a pyramid has.
func tidy(rows []*row) *tally {
	var written, t tally
	for _, next := range rows {
		written.add(next.cards)
	}
	hasGaps := written.size < pyramid.DeckSize && written.copies[gap] <= pyramid.PyramidSize+spare
	for _, next := range rows {
		for at, c := range slices.Backward(next.cards) {
			switch {
			case c == digitsTen && written.copies[digitZero] > 0:
				next.cards = slices.Replace(next.cards, at, at+1, bareAce, bareTen)
			case c == digitsTen, c == digitZero:
				next.cards[at] = bareTen
			case c == gap && !hasGaps:
				next.cards = slices.Delete(next.cards, at, at+1)
			}
		}
		t.add(next.cards)
	}
	return &t
}

// realCards lists the cards of the piles, with a card for each rank and each integer.
func (r *reader) realCards(p piles, t *tally) []pyramid.Card {
	var dealt [pyramid.King]card
	cards := make([]pyramid.Card, 0, pyramid.DeckSize)
	for _, next := range slices.Concat(p.pyramid, p.stock, p.waste) {
		for _, c := range next.cards {
			switch c.kind() {
			case integerKind: // they count from 1 if there is a 52
				c = card(r.Order.Cards[c-firstInteger-card(t.copies[lastInteger])])
			case rankKind: // suits never matter to the game, so each rank gets them in turn
				dealt[c-bareAce]++
				c = suits*(c-bareAce) + dealt[c-bareAce] - 1
			}
			cards = append(cards, pyramid.Card(c))
		}
	}
	return cards
}

// checkCards names the cards that are repeated or missing, and the words that may have been meant for them.
func (r *reader) checkCards(line int, rows []*row, t *tally, inProgress bool) *Error {
	most := kind(slices.Index(t.kinds[:noKind], slices.Max(t.kinds[:noKind])))
	switch {
	case r.Order.Cards == nil && t.size > pyramid.Rows && isNumbers(rows):
		return r.unless(ErrCardIDs, fatalAt(line, "bare integers are ambiguous, because programs number cards in different ways"))
	case t.faults == 0 && t.kinds[most]+t.copies[unseen] == t.size && (t.size == pyramid.DeckSize || inProgress):
		return nil
	}
	var unreadable, repeated, missing, faults []string
	var sofar tally
	blamed := 0
	for _, next := range rows {
		if sofar.add(next.cards); next.slips != "" {
			unreadable = append(unreadable, quote(next.slips))
		}
		if sofar.faults > 0 {
			blamed = cmp.Or(blamed, next.line)
		}
	}
	for c := range lastInteger + 1 {
		// Card ids count from 0 unless there is a 52.
		unused := c == digitZero || c == digitsTen || c == lastInteger || c == firstInteger && t.copies[lastInteger] > 0
		switch n := t.copies[c]; {
		case c.kind() == noKind:
		case c.kind() != most && n > 0:
			unreadable = append(unreadable, quote(c.String()))
		case n > copiesOf[most]:
			repeated = append(repeated, c.String())
		case c.kind() == most && !unused && !inProgress && t.size > spare:
			missing = append(missing, slices.Repeat([]string{c.String()}, copiesOf[most]-n)...)
		}
	}
	if t.size > pyramid.DeckSize {
		faults = append(faults, fmt.Sprintf("the deck has %d cards, not 52", t.size))
	} else if t.size < pyramid.DeckSize && !inProgress {
		faults = append(faults, fmt.Sprintf("the deck has %d of 52 cards", t.size))
	}
	for i, cards := range [][]string{unreadable, repeated, missing} {
		if cards != nil {
			faults = append(faults, fmt.Sprintf("%s: %.100s", []string{"unreadable", "repeated", "missing"}[i], strings.Join(cards, " ")))
		}
	}
	cause := cmp.Or(strings.Join(faults, "; "), "some cards are not known")
	if len(rows) > 0 && rows[len(rows)-1].line != line {
		cause += fmt.Sprintf(" (the deck on lines %d to %d)", line, rows[len(rows)-1].line)
	}
	return &Error{Line: cmp.Or(blamed, line), Cause: cause}
}
