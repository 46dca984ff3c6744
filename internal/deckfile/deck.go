package deckfile

import (
	"cmp"
	"slices"

	"pyramidgen/pyramid"
)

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
	label := first.label // before assemble, which clears one that is a title
	if first.pile != noRole || len(rows) > 1 && rows[1].place > 0 && rows[1].pile == noRole {
		label = "" // it is that of a pile or a row
	}
	c := r.assemble(first.line, rows, last.isShown)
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
