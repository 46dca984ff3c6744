package deckfile

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// setTable gives an entry its game in progress. Whether a game can come to it depends on the rules,
// which are not the reader's to know.
func (r *reader) setTable(entry *Entry, p piles, cards []pyramid.Card, isFixed bool) *Error {
	assume := func(format string, args ...any) { entry.Assumed = append(entry.Assumed, fmt.Sprintf(format, args...)) }
	sizes := widths(p.pyramid)
	top, wasteAt := places(p.pyramid), len(cards)-places(p.waste)
	switch {
	case top > pyramid.PyramidSize && p.stock == nil:
		top = pyramid.PyramidSize
	case top < pyramid.PyramidSize && r.Order.Pyramid != pyramid.BaseFirst && rowsAlike(sizes, downwards) == len(sizes):
		assume("the rows below row %d have left", len(sizes))
	case top != pyramid.PyramidSize:
		return faultAt(entry.Line, "the pyramid has %d places, not 28; write -- for each card that has left", top)
	}
	table := &pyramid.Table{Stock: cards[top:wasteAt:wasteAt], Waste: cards[wasteAt:], Pass: 1}
	for place := range table.Pyramid {
		if table.Pyramid[place] = pyramid.Gone; r.Order.Index(place) < top {
			table.Pyramid[place] = cards[r.Order.Index(place)]
		}
	}
	if r.Order.Stock == pyramid.TopLast {
		slices.Reverse(table.Stock)
	}
	hasWaste := indexOfPile(p.all, wasteRole) >= 0
	switch {
	case len(table.Stock) == 0 && indexOfPile(p.all, stockRole) < 0:
		assume("the stock is empty")
	case len(p.stock) > 1 && p.stock[0].pile == noRole && !hasWaste && len(p.stock[0].cards)*len(p.stock) != places(p.stock):
		return faultAt(p.stock[1].line, `the cards below the pyramid may be a stock and a waste; label them "Stock:" and "Waste:"`)
	case len(table.Stock) > 1 && r.Order.Stock == "" && !isFixed && slices.Min(table.Stock) != pyramid.Unseen:
		assume("the stock begins with its top card")
	}

	text := ""
	for _, next := range p.waste {
		text += next.label + next.remark
	}
	said := r.label(text)
	topLast := said.has[topLastWord] > 0
	// In "[7d] 5s" the brackets show the top, and only the first is part of the label.
	topFirst := said.has[topFirstWord] > 0 || !topLast && strings.LastIndex(text, "[") > strings.LastIndex(text, "]")
	switch {
	case !hasWaste:
		if table.Waste = unpaired(cards); table.Waste == nil {
			assume("the waste is empty")
		} else {
			assume("the waste, which was not given, is %s with its top last, for cards of those ranks cannot have left in pairs",
				strings.Trim(fmt.Sprintf("%v", table.Waste), "[]"))
		}
	case topFirst && topLast, said.unknown > int(said.has[topLastWord]):
		return faultAt(p.waste[0].line, `%s is not understood; write "Waste (top last):" or "Waste (top first):"`, quote(strings.TrimSpace(text)))
	case topFirst:
		slices.Reverse(table.Waste)
	case !topLast && !isFixed && len(table.Waste) > 1:
		assume("the top of the waste is its last card, %v", table.Waste[len(table.Waste)-1])
	}

	if at := indexOfPile(p.all, passRole); at >= 0 {
		table.Pass = p.all[at].place
	} else {
		assume("this is the first pass")
	}
	entry.Table = table
	return nil
}

// unpaired gives the fewest of the cards missing from a table that leave the others in pairs.
// If some are unseen, those may be the ones.
func unpaired(table []pyramid.Card) (left []pyramid.Card) {
	var missing [pyramid.King + 1][]pyramid.Card
	for c := range pyramid.Card(pyramid.DeckSize) {
		if !slices.Contains(table, c) && !slices.Contains(table, pyramid.Unseen) {
			missing[c.Rank()] = append(missing[c.Rank()], c)
		}
	}
	for rank := 1; rank < pyramid.King; rank++ {
		left = append(left, missing[rank][min(len(missing[rank]), len(missing[pyramid.King-rank])):]...)
	}
	return left
}
