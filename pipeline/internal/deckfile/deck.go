package deckfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/pyramid"
)

// A draft is a deck as the file has it.
type draft struct {
	line int
	rows []row
	// game holds the piles of a game in progress that stands beside its deal.
	game   []row
	fields []*value
	scope  scope
	// id and name come from a title, a label or a map's key.
	id   catalogue.ID
	name string
	// isListed is set for a deck of a list or a map, which takes no id from the object around that.
	isListed bool
	isRecord bool
	// isTyped is set for text that people type, which does not fix which end of a pile is its top.
	isTyped bool
	// fieldBelowDeck is the line of a field that touches the deck above, and so may be meant for that.
	fieldBelowDeck int
}

func (f *file) entryOf(d *draft) (Entry, *Error) {
	if d.isRecord {
		return f.recordOf(d.line, asFields(d.fields)), nil
	}
	e := Entry{Line: d.line, Rules: d.scope.rules.json(), Level: d.scope.level.json()}
	order, fault := f.orderOf(d)
	if fault = cmp.Or(d.scope.fault, fault); fault != nil {
		return e, fault
	}
	if fault := f.layOut(&e, d.rows, order, d.isTyped); fault != nil {
		return e, fault
	}
	if e.Table == nil && hasPile(d.game, pyramidRole) && isGame(d.game) {
		if fault := f.layOut(&e, d.game, order, d.isTyped); fault != nil {
			return e, fault
		}
	}
	e.ReadAs.Order = order
	e.ReadAs.IsOurs = order == pyramid.DeckOrder() && (d.scope.isOurs || d.scope.isExport || fieldNamed(d.fields, "linebyplace") != nil) // as a CSV export has
	if !d.scope.isOurs {
		e.ReadAs.IDField = cmp.Or(f.IDField, f.Remembered.IDField)
		e.ReadAs.LevelField = cmp.Or(f.LevelField, f.Remembered.LevelField)
	}
	e.Fields = asFields(slices.DeleteFunc(slices.Clone(d.fields), func(field *value) bool {
		return field.isRead || field.key.role == rulesRole || isOrder(field)
	}))
	return e, f.identify(&e, d)
}

func asFields(values []*value) []Field {
	fields := make([]Field, len(values))
	for i, v := range values {
		fields[i] = Field{v.key.text, v.json()}
	}
	return fields
}

// isGame is true of rows that have a gap, an unseen card, a waste or a card in the cell, or are past the first pass.
func isGame(rows []row) bool {
	isShort, pile := size(rows) < pyramid.DeckSize, noRole
	for _, next := range tidy(rows) {
		pile = cmp.Or(next.pile, pile)
		if (pile == wasteRole || pile == cellRole) && len(next.cards) > 0 || next.pile == passRole && (next.place != 1 || isShort) ||
			slices.Contains(next.cards, gap) || slices.Contains(next.cards, unseen) {
			return true
		}
	}
	return false
}

// layOut gives an entry the deal, or the game in progress, that some rows make.
func (r *Reader) layOut(e *Entry, rows []row, order pyramid.Order, isTyped bool) *Error {
	if isPlain(rows) && !strings.Contains(rows[0].label, "(") {
		e.Deck = order.Deck(pyramid.Deck(rows[0].cards))
		return nil
	}
	inProgress := isGame(rows)
	rows = tidy(rows)
	if order.Cards == nil && size(rows) >= pyramid.StockSize && isNumbers(rows) && !inProgress {
		return fatalAt(e.Line, "bare integers are ambiguous, because programs number cards in different ways").of(ErrCardIDs)
	}
	if fault := checkCount(e.Line, rows, inProgress); fault != nil {
		return fault
	}
	p, fault := sortPiles(e.Line, rows)
	if fault != nil {
		return fault
	}
	isTriangle, fault := checkShape(p.pyramid, order.Pyramid)
	if fault = cmp.Or(fault, r.checkLabels(p, order, isTriangle)); fault != nil {
		return fault
	}
	if p.isGiza { // columns show their own order, and the game
		order.Stock, e.Rules = pyramid.TopFirst, cmp.Or(e.Rules, `"giza"`)
	}
	cards := cardsOf(slices.Concat(p.pyramid, p.stock, p.waste, p.cell))
	switch {
	case has(rows, integer) && (order.Cards == nil || !slices.Contains(cards, firstInteger) && !slices.Contains(cards, lastInteger)):
		return faultAt(e.Line, "the card ids do not show whether they count from 0 or from 1; write the cards by name")
	case inProgress:
		return r.setTable(e, rows, p, realCards(cards, order.Cards), order, isTyped)
	case !p.runsOn && size(p.pyramid) != pyramid.PyramidSize:
		return faultAt(e.Line, "the pyramid has %d cards and the stock %d, not 28 and 24", size(p.pyramid), size(p.stock))
	}
	e.Deck = order.Deck(pyramid.Deck(realCards(cards, order.Cards)))
	return nil
}

// realCards puts a card in the place of each rank and each integer.
func realCards(cards []card, ids *pyramid.CardIDs) []card {
	countFromOne := slices.Contains(cards, lastInteger)
	var dealt [pyramid.King]card
	for i, c := range cards {
		switch notationOf(c) {
		case integer:
			if countFromOne {
				c--
			}
			cards[i] = ids[c-firstInteger]
		case rankAlone: // suits never matter to the game, so each rank gets them in turn
			cards[i] = suits*(c-bareAce) + dealt[c-bareAce]
			dealt[c-bareAce]++
		}
	}
	return cards
}

func (e *Entry) assume(format string, args ...any) {
	e.Assumed = append(e.Assumed, fmt.Sprintf(format, args...))
}
