package deckfile

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// setTable gives an entry its game in progress. Whether a game can come to it depends on the rules,
// which are not the reader's to know. The cards are those of the pyramid, the stock, the waste and the cell.
func (r *Reader) setTable(e *Entry, rows []row, p piles, cards []card, order pyramid.Order, isTyped bool) *Error {
	places, sizes := size(p.pyramid), widths(p.pyramid)
	switch {
	case p.runsOn:
		places = pyramid.PyramidSize
	case places < pyramid.PyramidSize && order.Pyramid != pyramid.BaseFirst && rowsAlike(sizes, downwards) == len(sizes):
		e.assume("the rows below row %d have left", len(sizes))
	case places != pyramid.PyramidSize:
		return faultAt(e.Line, "the pyramid has %d places, not 28; write -- for each card that has left", places)
	}
	cellAt := len(cards) - size(p.cell)
	wasteAt := cellAt - size(p.waste)
	e.Table = &pyramid.Table{Stock: cards[places:wasteAt:wasteAt], Waste: cards[wasteAt:cellAt:cellAt], Cell: cards[cellAt:], Pass: 1}
	for place := range e.Table.Pyramid {
		e.Table.Pyramid[place] = gap
		if order.Index(place) < places {
			e.Table.Pyramid[place] = cards[order.Index(place)]
		}
	}

	if p.isGiza {
		return e.standColumns()
	}
	stock, stockRows := e.Table.Stock, widths(p.stock)
	if order.Stock == pyramid.TopLast {
		slices.Reverse(stock)
	}
	switch isLabelled := hasPile(rows, stockRole); {
	case len(stock) == 0 && !isLabelled:
		e.assume("the stock is empty")
	case len(stockRows) > 1 && !isLabelled && p.waste == nil && slices.Min(stockRows) != slices.Max(stockRows):
		return faultAt(p.stock[1].line, `the cards below the pyramid may be a stock and a waste; label them "Stock:" and "Waste:"`)
	case len(stock) > 1 && order.Stock == "" && isTyped && slices.Min(stock) != unseen:
		e.assume("the stock begins with its top card")
	}

	if p.waste == nil {
		e.guessWaste(cards)
	} else if fault := r.turnWaste(e, p.waste, isTyped); fault != nil {
		return fault
	}

	if at := slices.IndexFunc(rows, func(r row) bool { return r.pile == passRole }); at >= 0 {
		e.Table.Pass = rows[at].place
	} else {
		e.assume("this is the first pass")
	}
	return nil
}

// standColumns makes Giza's columns of the rows that were read in the place of the stock.
func (e *Entry) standColumns() *Error {
	columns := make([][]card, pyramid.GizaColumns)
	for place, c := range e.Table.Stock {
		column, depth := place%len(columns), place/len(columns)
		if c == gap {
			continue
		}
		if len(columns[column]) < depth {
			return faultAt(e.Line, "a card of column %d cannot have left, for %v still covers it", column+1, c)
		}
		columns[column] = append(columns[column], c)
	}
	e.Table.Stock, e.Table.Columns = nil, columns
	return nil
}

// turnWaste puts the top of the waste last, going by its label or by a card in brackets.
func (r *Reader) turnWaste(e *Entry, rows []row, isTyped bool) *Error {
	text := ""
	for _, next := range rows {
		text += next.label + " " + next.remark + " "
	}
	said, waste := r.label(text), e.Table.Waste
	// In "[7d] 5s" the brackets show the top, and only the opening one is beside the cards.
	opensBracket := strings.LastIndex(text, "[") > strings.LastIndex(text, "]")
	switch {
	case said.extra > 0:
		return faultAt(rows[0].line, `%s is not understood; write "Waste (top last):" or "Waste (top first):"`, quote(strings.TrimSpace(text)))
	case said.order.Stock == pyramid.TopFirst, said.order.Stock == "" && opensBracket:
		slices.Reverse(waste)
	case said.order.Stock == "" && isTyped && len(waste) > 1:
		e.assume("the top of the waste is its last card, %v", waste[len(waste)-1])
	}
	return nil
}

// guessWaste fills a waste that was not given with the fewest of the missing cards that leave the others in pairs.
// If some cards are unseen, those may be the ones.
func (e *Entry) guessWaste(cards []card) {
	var missing [pyramid.King + 1][]card
	for c := range card(pyramid.DeckSize) {
		if !slices.Contains(cards, c) && !slices.Contains(cards, unseen) {
			missing[c.Rank()] = append(missing[c.Rank()], c)
		}
	}
	var waste []card
	for rank := 1; rank < pyramid.King; rank++ {
		paired := min(len(missing[rank]), len(missing[pyramid.King-rank]))
		waste = append(waste, missing[rank][paired:]...)
	}
	e.Table.Waste = waste
	if waste == nil {
		e.assume("the waste is empty")
		return
	}
	e.assume("the waste, which was not given, is %s with its top last, for cards of those ranks cannot have left in pairs",
		strings.Trim(fmt.Sprintf("%v", waste), "[]"))
}
