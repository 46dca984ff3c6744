package pyramid

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
)

// These two stand in a Table where there is no card to name.
const (
	// Unseen is a card of the stock or the waste that the player does not know. It is written "??".
	Unseen Card = DeckSize + iota
	// Gone is a gap in the pyramid.
	Gone
)

// A Table is a game in progress as it lies, with no word of the moves that led to it.
type Table struct {
	// Pyramid runs row by row from the apex, with Gone for each gap.
	Pyramid [PyramidSize]Card
	// Waste has its top card last, and Stock has its top card first.
	Waste, Stock []Card
	// Pass counts from 1. In Giza it is 1.
	Pass int
	// Columns take the place of the stock and the waste in Giza. There are eight, each with its free card last.
	Columns [][]Card
	// Cell has the card in the cell, or none.
	Cell []Card
}

// NewPosition sets up a game in progress. The error says why no game could have come to
// that table, or that it has Unseen cards that cannot be deduced, which need NewView.
//
// The position's Deck has the removed cards in the gaps and under the waste, in no special order.
func NewPosition(table Table, rules Rules) (Position, error) {
	view, err := NewView(table, rules)
	if err != nil {
		return Position{}, err
	}
	p, known := view.Position()
	if !known {
		return Position{}, errors.New(strconv.Itoa(view.Unseen()) + " cards are unseen (??), and a position needs every card")
	}
	return p, nil
}

// Table gives the cards as they lie. NewPosition reads it back.
func (p Position) Table() Table {
	table := Table{Waste: p.Waste(), Stock: p.Stock(), Pass: p.pass, Columns: p.Columns(), Cell: p.cardsOf(p.held)}
	for place := range table.Pyramid {
		if table.Pyramid[place] = Gone; p.Has(place) {
			table.Pyramid[place] = p.deck[place]
		}
	}
	return table
}

// layOut puts each card in a place of the deck, and Gone in the places of the removed cards.
// It refuses what is wrong whichever cards those were.
func (t Table) layOut(rules Rules) (Position, error) {
	if err := rules.Validate(); err != nil {
		return Position{}, err
	}
	if err := cmp.Or(t.checkParts(rules), t.checkPiles(rules)); err != nil {
		return Position{}, err
	}
	p := Position{rules: rules, next: DeckSize - len(t.Stock), pass: t.Pass}
	for place := range p.deck {
		p.deck[place] = Gone
	}
	copy(p.deck[:], t.Pyramid[:])
	copy(p.deck[p.next-len(t.Waste):], t.Waste)
	copy(p.deck[p.next:], t.Stock)
	for column, cards := range t.Columns {
		p.next = PyramidSize
		for depth, card := range cards {
			p.deck[PyramidSize+column+depth*GizaColumns] = card
		}
	}
	for place, card := range p.deck {
		switch {
		case card == Gone:
			continue
		case card > Gone:
			return Position{}, errors.New("there is no card number " + strconv.Itoa(int(card)))
		case card == Unseen && place < PyramidSize:
			return Position{}, errors.New("the pyramid lies face up, so it has no unseen card, but " + p.nameOf(place) + " is ??")
		case card == Unseen && rules.Layout == Giza:
			return Position{}, errors.New("the columns lie face up, so they have no unseen card, but " + p.nameOf(place) + " has ??")
		case card != Unseen && p.placeOf(card) != place:
			return Position{}, errors.New(card.String() + " is there twice: in " + p.nameOf(p.placeOf(card)) + " and in " + p.nameOf(place))
		}
		p.left |= 1 << place
	}
	if len(t.Cell) == 1 {
		if err := p.fillCell(t.Cell[0]); err != nil {
			return Position{}, err
		}
	}
	return p, p.checkGaps()
}

// fillCell gives the card in the cell an empty place to have come from. It does not matter which.
func (p *Position) fillCell(card Card) error {
	place := p.placeOf(Gone)
	switch {
	case card >= DeckSize:
		return errors.New("the card in the cell lies face up, so it must be named")
	case p.placeOf(card) != nowhere:
		return errors.New(card.String() + " is there twice: in " + p.nameOf(p.placeOf(card)) + " and in the cell")
	case place == nowhere:
		return errors.New("the cell holds " + card.String() + ", but no card has left its place")
	}
	p.deck[place], p.held = card, 1<<place
	return nil
}

// checkParts refuses a cell, columns or a stock that the rules do not have.
func (t Table) checkParts(rules Rules) error {
	const depth = StockSize / GizaColumns
	isGiza := rules.Layout == Giza
	switch {
	case len(t.Cell) > 0 && !rules.Cell:
		return errors.New("the table has a card in a cell, but these rules have no cell")
	case len(t.Cell) > 1:
		return errors.New("the cell holds one card, not " + strconv.Itoa(len(t.Cell)))
	case !isGiza && len(t.Columns) > 0:
		return errors.New("the table has columns, but these rules are not Giza")
	case isGiza && (len(t.Stock)+len(t.Waste) > 0 || t.Pass > 1):
		return errors.New("there is no stock, waste or second pass in Giza")
	case isGiza && len(t.Columns) != GizaColumns:
		return errors.New("there are 8 columns in Giza, empty ones included, but the table has " + strconv.Itoa(len(t.Columns)))
	}
	for column, cards := range t.Columns {
		if len(cards) > depth {
			return errors.New("column " + strconv.Itoa(column+1) + " has " + strconv.Itoa(len(cards)) + " cards, and only 3 were dealt to it")
		}
	}
	return nil
}

func (t Table) checkPiles(rules Rules) error {
	if slices.Contains(slices.Concat(t.Waste, t.Stock, slices.Concat(t.Columns...)), Gone) {
		return errors.New("only the pyramid has gaps: leave removed cards out of the other piles")
	}
	switch cards := len(t.Waste) + len(t.Stock); {
	case cards > StockSize:
		return errors.New("the stock and the waste have " + strconv.Itoa(cards) + " cards, and only 24 were dealt to them")
	case t.Pass < 1:
		return errors.New("the pass counts from 1, so it cannot be " + strconv.Itoa(t.Pass))
	case rules.Passes != Unlimited && t.Pass > int(rules.Passes):
		return errors.New("this is pass " + strconv.Itoa(t.Pass) + ", but the rules allow only " + rules.Passes.String())
	case t.Pass == 1 && !rules.StockTop && len(t.Stock)%rules.Draw.Cards() != 0:
		return errors.New("the first pass turns the 24 cards " + rules.Draw.String() + " at a time, so the stock cannot have " + strconv.Itoa(len(t.Stock)) + " left")
	}
	return nil
}

func (p Position) checkGaps() error {
	for place := range PyramidSize {
		if on := p.lyingOn(place); on != 0 && !p.Has(place) {
			return errors.New("the card of " + p.nameOf(place) + " cannot have left, for " + p.deck[firstOf(on)].String() + " still covers it")
		}
	}
	return nil
}

// nameOf says where a place is, such as "row 3, place 2" or "the stock".
func (p Position) nameOf(place int) string {
	switch {
	case place >= PyramidSize && p.rules.Layout == Giza:
		return "column " + strconv.Itoa((place-PyramidSize)%GizaColumns+1)
	case place >= p.next:
		return "the stock"
	case place >= PyramidSize:
		return "the waste"
	}
	row := 1
	for ; place >= row; row++ {
		place -= row
	}
	return "row " + strconv.Itoa(row) + ", place " + strconv.Itoa(place+1)
}
