package pyramid

import "math/bits"

// A Position is a game at one moment. It is a value: playing a move gives a new one,
// and equal positions compare equal with ==.
//
// Cards never change their order, so a position only notes which places of the deck
// are left and where the stock ends and the waste begins.
type Position struct {
	deck  Deck
	rules Rules
	left  uint64 // bit n is set while the card of place n lies there
	held  uint64 // the bit of the place whose card is in the cell, if any
	next  int    // stock places before this one are the waste
	pass  int
}

// nowhere is the place of a card that does not exist, such as the top of an empty pile.
const nowhere = -1

// Deal lays out a deck. If the deck or the rules are not valid, Validate says so, and
// functions that take a position refuse it.
func Deal(deck Deck, rules Rules) Position {
	return Position{deck: deck, rules: rules, left: allPlaces, next: PyramidSize, pass: 1}
}

// Validate returns an error unless the position has a whole deck and valid rules.
func (p Position) Validate() error {
	if err := p.rules.Validate(); err != nil {
		return err
	}
	return p.deck.Validate()
}

// Deck is the deck that was dealt.
func (p Position) Deck() Deck { return p.deck }

// Rules are the rules of this game.
func (p Position) Rules() Rules { return p.rules }

// Pass counts the times through the stock, from 1.
func (p Position) Pass() int { return p.pass }

// Left has bit n set while the card dealt to place n lies there, and so not once it is in the cell.
func (p Position) Left() uint64 { return p.left }

// Next is the place, from 28 to 52, that parts the piles: the stock cards left
// before it are the waste, and those from it on are still to be turned.
func (p Position) Next() int { return p.next }

// Cell gives the place that the card in the cell was dealt to, if the cell holds one.
func (p Position) Cell() (place int, isFull bool) { return firstOf(p.held), p.held != 0 }

// Has reports whether the card dealt to a place still lies there.
func (p Position) Has(place int) bool { return place >= 0 && p.left>>place&1 != 0 }

// Stock lists the cards still to be turned, the top one first.
func (p Position) Stock() []Card { return p.cardsOf(p.stock()) }

// Waste lists the cards that have been turned, the top one last.
func (p Position) Waste() []Card { return p.cardsOf(p.waste()) }

// Columns lists the cards of Giza's columns, each with its free card last. In another layout it is nil.
func (p Position) Columns() (columns [][]Card) {
	const firstColumn = 0x01_01_01 << PyramidSize
	for column := 0; column < GizaColumns && p.rules.Layout == Giza; column++ {
		columns = append(columns, p.cardsOf(p.left&(firstColumn<<column)))
	}
	return columns
}

// Pile says where the card that was dealt to a place is now: "pyramid", "column", "stock", "waste", "cell" or "gone".
func (p Position) Pile(place int) string {
	switch {
	case p.held != 0 && place == firstOf(p.held):
		return "cell"
	case !p.Has(place):
		return "gone"
	case place < PyramidSize:
		return "pyramid"
	case p.rules.Layout == Giza:
		return "column"
	case place < p.next:
		return "waste"
	}
	return "stock"
}

// Free reports whether the card of a place may be played, from there or from the cell.
func (p Position) Free(place int) bool { return p.isFree(place) }

func (p *Position) isFree(place int) bool {
	if place < 0 {
		return false
	}
	switch bit := uint64(1) << place; {
	case p.left&bit == 0:
		return p.held&bit != 0
	case p.rules.Layout.Stock()&bit == 0:
		return p.lyingOn(place) == 0
	default:
		return place == p.wasteTop() || p.rules.StockTop && place == p.stockTop()
	}
}

// Won reports whether the goal is reached.
func (p Position) Won() bool {
	if p.rules.Goal == ClearAll {
		return p.left|p.held == 0
	}
	return p.left&pyramidPlaces|p.held == 0
}

func (p *Position) cardsOf(places uint64) (cards []Card) {
	for ; places != 0; places &= places - 1 {
		cards = append(cards, p.deck[firstOf(places)])
	}
	return cards
}

// These three give sets of places.

func (p *Position) lyingOn(place int) uint64 { return p.left & p.rules.Layout.Covers(place) }
func (p *Position) stock() uint64            { return p.left & p.rules.Layout.Stock() &^ (1<<p.next - 1) }
func (p *Position) waste() uint64            { return p.left & p.rules.Layout.Stock() & (1<<p.next - 1) }

func (p *Position) stockTop() int {
	if p.stock() == 0 {
		return nowhere
	}
	return firstOf(p.stock())
}

func (p *Position) wasteTop() int { return bits.Len64(p.waste()) - 1 } // nowhere, if it is empty
