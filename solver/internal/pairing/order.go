package pairing

import (
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// An order has, for each place, the cards that must leave before it and those that must leave after it,
// directly or by way of others. The two cards of a chosen pair have the same sets.
type order struct {
	before, after [pyramid.DeckSize + 1]tableau.Set
	taken         [mostPasses]tableau.Set // the stock cards of the chosen pairs, by the pass in which they leave
}

// redeal has a place in the order, as if it were a card that leaves between the two passes.
const redeal tableau.Set = 1 << pyramid.DeckSize

// link makes some cards leave before others.
func (o *order) link(earlier, later tableau.Set) {
	for rest := earlier; rest != 0; rest &= rest - 1 {
		o.after[rest.First()] |= later
	}
	for rest := later; rest != 0; rest &= rest - 1 {
		o.before[rest.First()] |= earlier
	}
}

// join makes a pair leave together, in some pass if it has a stock card. It gives the cards that
// have to go because of that, or false if it closes a ring.
func (s *Search) join(o *order, pair tableau.Set, pass int) (waitedFor tableau.Set, ok bool) {
	a, b := pair.First(), (pair & (pair - 1)).First()
	s.pairOf[a], s.pairOf[b], s.passOf[a], s.passOf[b] = pair, pair, uint8(pass), uint8(pass)
	before, after := (o.before[a]|o.before[b])&^pair, (o.after[a]|o.after[b])&^pair
	o.taken[pass] |= pair & s.stock.cards
	switch {
	case pair&s.stock.cards == 0:
	case pass == 0:
		after |= redeal | o.after[pyramid.DeckSize]
	default:
		before |= redeal | o.before[pyramid.DeckSize]
	}
	o.link(before, pair|after)
	o.link(pair, after)
	dug, ok := s.dig(o, pair|after)
	return before | dug, ok
}

// dig makes each taken stock card among some wait for the cards that lie on it, and gives those.
// One round is enough: if one of those waits for a card that is turned later still, it brings all between along.
func (s *Search) dig(o *order, changed tableau.Set) (dug tableau.Set, ok bool) {
	taken := o.taken[0] | o.taken[1]
	for changed &= taken; changed != 0; changed &= changed - 1 {
		place := changed.First()
		pair, pass := s.pairOf[place], s.passOf[place]&1
		earlier := s.stock.lyingOn(pair, o.before[place]&o.taken[pass], pass) &^ o.before[place]
		if earlier == 0 {
			continue
		}
		for rest := earlier & taken; rest != 0; rest &= rest - 1 {
			earlier |= s.pairOf[rest.First()] | o.before[rest.First()]
		}
		later := pair | o.after[place]
		if earlier&later != 0 {
			return 0, false
		}
		o.link(earlier, later)
		dug |= earlier
	}
	return dug, true
}

// A stock is what the order needs to know of the piles at the start.
type stock struct {
	cards     tableau.Set // but for the Kings, each of which is free whenever it is in the way
	waste     tableau.Set // whose cards cannot pair with each other in the first pass
	hasRedeal bool
	// stops has the cards to which the stock can be turned in each pass. Where draws of several cards
	// end depends on which were taken, so unless that is known it has them all.
	stops [mostPasses]tableau.Set
}

func stockOf(g *tableau.Game, p board.Piles) stock {
	stops := p.Ahead() | p.WasteTop()
	if !g.Board.Rules.StockTop {
		stops = search.ReachOf(&g.Board.Rules, p)[0].Stops.WasteTops()
	}
	all := tableau.SetOf(p.Stock)
	return stock{all &^ g.OfRank[pyramid.King], tableau.SetOf(p.Waste()), !g.Board.IsLastPass(p), [...]tableau.Set{tableau.SetOf(stops), all}}
}

// lyingOn gives the stock cards that must go before a pair that leaves in some pass, if it waits for
// some stock cards of the same pass. By then the stock has been turned to the last of all those,
// so every card up to that one has come to lie on the pair's first stock card.
func (s *stock) lyingOn(pair, waitsFor tableau.Set, pass uint8) tableau.Set {
	stops := s.stops[pass&1] & -(1 << ((bits.Len64(uint64(pair|waitsFor)) - 1) & 63))
	return s.cards &^ pair & -(pair & s.cards).Lowest() & (stops ^ (stops - 1))
}
