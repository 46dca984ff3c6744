package shortest

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// Lazy Kings: to take a King from the waste costs one move, and so does drawing it again in the next
// pass. So the search need not choose. It leaves a King where it is until it wants the
// card below, or until the King is to be drawn again. Then it counts one move, and the King is gone:
// the line takes it right after its first draw. A King that is never in the way again costs nothing.

// hasLazyKings reports whether the rules allow that. With StockTop, passing Kings do the job.
// Drawing several, a King's going shifts the draws; and to clear all cards, every King must go.
func (s *Search) hasLazyKings() bool {
	return !s.game.Rules.StockTop && s.game.Rules.Draw == pyramid.DrawOne && !s.game.ClearAll
}

// lazyOffers gives the topmost waste card that is not a King. A King that lay in the waste
// at the start has had no first draw, so when it is on top it is offered too.
func (s *Search) lazyOffers(g *state) board.Stock {
	others := g.Waste() &^ s.game.InStock[pyramid.King]
	return others.From(others.Last()) | g.WasteTop()&^g.drawnKings
}

// strideTo turns the stock up to the next of some cards. It reports false if a round of the stock has none.
func (s *Search) strideTo(g *state, cards board.Stock) bool {
	for {
		next := (g.Ahead() & cards).Lowest()
		passed := g.Ahead() & (next<<1 - 1) // all that are left, if there is no next
		gone := passed & g.drawnKings
		g.Stock, g.drawnKings = g.Stock&^gone, g.drawnKings|passed&s.game.InStock[pyramid.King]
		g.moves, g.turns = g.moves+uint16(passed.Count()), g.turns+uint8((passed&^gone).Count())
		g.Next = max(g.Next, uint8(passed.End()))
		if next != 0 {
			return int(g.turns) <= g.Stock.Count()+1
		}
		piles, turned := s.game.Turn(g.Piles)
		if !turned || g.Stock&cards == 0 {
			return false
		}
		g.Piles, g.moves, g.turns = piles, g.moves+1, g.turns+1
	}
}

// hasDrawnKingsOf reports whether a state that draws on to another will by then have drawn every
// King that the other has. If not, the other can still be rid of a King for less.
func (g *state) hasDrawnKingsOf(other *state) bool {
	onTheWay := other.Waste() &^ g.Waste()
	if other.Waste() < g.Waste() {
		onTheWay = g.Ahead() | other.Waste()
	}
	return other.drawnKings&other.Stock&^g.drawnKings&^onTheWay == 0
}
