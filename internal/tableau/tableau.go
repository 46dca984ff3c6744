// Package tableau is the game on bit sets under any rules, a cell and Giza included. It reads from
// pyramid.Layout which places cover which. Package board is faster, but knows only the pyramid and the stock.
//
// The spread is the cards that are dealt face up: the pyramid, and Giza's columns.
package tableau

import (
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A Set has bit n set for the card that was dealt to place n of the deck.
type Set uint64

// Pyramid has the places of the pyramid.
const Pyramid Set = 1<<pyramid.PyramidSize - 1

// SetOf gives the places of some stock cards.
func SetOf(stock board.Stock) Set { return Set(stock.Places()) }

// Stock undoes SetOf.
func (s Set) Stock() board.Stock { return board.StockOf(uint64(s)) }

// First is the lowest place of a set that is not empty.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) & 63 }

// Lowest keeps only the lowest place.
func (s Set) Lowest() Set { return s & -s }

// Count is the number of cards.
func (s Set) Count() int { return bits.OnesCount64(uint64(s)) }

// A Table is what changes as a game is played.
type Table struct {
	Spread Set // those of its cards that still lie there
	Held   Set // the card in the cell, or none
	Free   Set // the uncovered cards of the spread, and the held one
	board.Piles
}

// Cards gives every card on the table.
func (t *Table) Cards() Set { return t.Spread | t.Held | SetOf(t.Stock) }

// A Game is what stays the same while a deal is played.
type Game struct {
	// Board has the rules, and turns the stock.
	Board board.Game
	// OfRank has the places of each rank.
	OfRank [16]Set
	// Goal has the places that must be cleared.
	Goal Set
	deck pyramid.Deck
	rank [64]uint8
	*shape
}

// A shape is a layout as data.
type shape struct {
	stock        Set
	on           [64]Set // the places that lie directly on each one
	under        [64]Set // and those that it lies directly on
	above, below [64]Set // the same, directly or by way of others
}

var shapes = [...]*shape{pyramid.StockLayout: shapeOf(pyramid.StockLayout), pyramid.Giza: shapeOf(pyramid.Giza)}

func shapeOf(layout pyramid.Layout) *shape {
	s := &shape{stock: Set(layout.Stock())}
	for place := pyramid.DeckSize - 1; place >= 0; place-- { // a card lies only on earlier places
		s.on[place] = Set(layout.Covers(place))
		for rest := s.on[place]; rest != 0; rest &= rest - 1 {
			s.under[rest.First()] |= 1 << place
			s.above[place] |= rest.Lowest() | s.above[rest.First()]
		}
		for rest := s.above[place]; rest != 0; rest &= rest - 1 {
			s.below[rest.First()] |= 1 << place
		}
	}
	return s
}

// Load begins a deal, and gives a position's table. The position must be valid.
func (g *Game) Load(p *pyramid.Position) Table {
	g.deck, g.shape, g.OfRank = p.Deck(), shapes[p.Rules().Layout], [16]Set{}
	g.Board.Load(&g.deck, p.Rules())
	for place, card := range g.deck {
		g.rank[place] = uint8(card.Rank())
		g.OfRank[card.Rank()] |= 1 << place
	}
	g.Goal = Pyramid
	if g.Board.ClearAll {
		g.Goal = 1<<pyramid.DeckSize - 1
	}
	return g.TableOf(p)
}

// TableOf gives the table of a position of the loaded deal.
func (g *Game) TableOf(p *pyramid.Position) Table {
	t := Table{Spread: Set(p.Left()) &^ g.stock, Piles: board.TableOf(p).Piles}
	t.Stock &= g.stock.Stock()
	if place, isFull := p.Cell(); isFull {
		t.Held = 1 << place
	}
	t.Free = t.Held | g.uncovered(t.Spread, t.Spread)
	return t
}

func (g *Game) uncovered(some, spread Set) (free Set) {
	for ; some != 0; some &= some - 1 {
		if g.on[some.First()]&spread == 0 {
			free |= some.Lowest()
		}
	}
	return free
}

// RankOf is the rank of the lowest card of a set.
func (g *Game) RankOf(cards Set) int { return int(g.rank[cards.First()] & 15) }

// Partners gives the places of the rank that pairs with the lowest card of a set.
func (g *Game) Partners(cards Set) Set { return g.OfRank[board.Partner(g.RankOf(cards))] }

// Under gives the places that the lowest card of a set was dealt directly onto.
func (g *Game) Under(cards Set) Set { return g.under[cards.First()] }

// On gives the places that were dealt directly onto the lowest card of a set.
func (g *Game) On(cards Set) Set { return g.on[cards.First()] }

// Above gives the places that must be cleared before the lowest card of a set is free.
func (g *Game) Above(cards Set) Set { return g.above[cards.First()] }

// Below gives the places that are not free before the lowest card of a set has gone.
func (g *Game) Below(cards Set) Set { return g.below[cards.First()] }

// Won reports whether the goal is reached.
func (g *Game) Won(t *Table) bool { return t.Cards()&g.Goal|t.Held == 0 }

// AllFree gives the free cards, those of the stock and the waste included.
func (g *Game) AllFree(t *Table) Set { return t.Free | SetOf(g.Board.FreeStock(t.Piles)) }

// Remove takes some cards off the table.
func (g *Game) Remove(t *Table, cards Set) {
	var under Set
	for rest := cards & t.Spread; rest != 0; rest &= rest - 1 {
		under |= g.Under(rest)
	}
	t.Spread &^= cards
	t.Held &^= cards
	t.Stock &^= cards.Stock()
	t.Free = t.Free&^cards | g.uncovered(under&t.Spread, t.Spread)
}

// RemoveWhileFree removes cards of the spread and the cell for as long as any of them is free.
func (g *Game) RemoveWhileFree(t *Table, cards Set) {
	for t.Free&cards != 0 {
		g.Remove(t, t.Free&cards)
	}
}

// Hold puts a card into the empty cell.
func (g *Game) Hold(t *Table, card Set) {
	g.Remove(t, card)
	t.Held = card
	t.Free |= card
}

// MaxPairs is more pairs and Kings than can be legal at once. The most are two kinds of eight free cards,
// which make 32 pairs, and a few more by Overlap.
const MaxPairs = 64

// AppendPairs adds to a list the legal pairs among some free cards, and under Overlap those of
// one of them with a card that it alone covers.
func (g *Game) AppendPairs(list []Set, t *Table, free Set) []Set {
	for rest := free; rest != 0; rest &= rest - 1 {
		card, candidates := rest.Lowest(), rest
		if g.Board.Rules.Overlap && card&t.Spread != 0 {
			candidates |= g.uncovered(g.Under(card)&g.Partners(card)&t.Spread, t.Spread&^card)
		}
		for mates := candidates & g.Partners(card); mates != 0; mates &= mates - 1 {
			list = append(list, card|mates.Lowest())
		}
	}
	return list
}

// EachMove visits the table after each legal move: Kings, pairs, a turn of the stock, and then holds.
func (g *Game) EachMove(t *Table, visit func(next Table)) {
	if g.Won(t) {
		return
	}
	var room [MaxPairs]Set
	free, removals := g.AllFree(t), room[:0]
	for kings := free & g.OfRank[pyramid.King]; kings != 0; kings &= kings - 1 {
		removals = append(removals, kings.Lowest())
	}
	for _, cards := range g.AppendPairs(removals, t, free) {
		next := *t
		g.Remove(&next, cards)
		visit(next)
	}
	if piles, turned := g.Board.Turn(t.Piles); turned {
		next := *t
		next.Piles = piles
		visit(next)
	}
	for ; free != 0 && g.Board.Rules.Cell && t.Held == 0; free &= free - 1 {
		next := *t
		g.Hold(&next, free.Lowest())
		visit(next)
	}
}

// Removal names the move that removes a King or a pair.
func (g *Game) Removal(cards Set) pyramid.Move {
	first, other := g.deck[cards.First()], cards&(cards-1)
	if other == 0 {
		return pyramid.Single(first)
	}
	return pyramid.Pair(first, g.deck[other.First()])
}

// Holding names the move that puts a card into the cell.
func (g *Game) Holding(card Set) pyramid.Move { return pyramid.Hold(g.deck[card.First()]) }
