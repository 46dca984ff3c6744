// Package drawone decides games that draw one card at a time. It is a depth-first search with
// nogood learning: each loss is stored with its causes, and then refutes many other positions.
//
// Every shortcut keeps the verdict, and has its argument where it is defined.
//
//   - The clock (clock.go): a draw is not a move. The search jumps to the card that it takes.
//     A clock is a pass and a place in the stock.
//   - Kings at once, the open stock and spare pairs: see package openstock. Reserved pairs (nodes.go)
//     spare most of its tests.
//   - Lessons (lesson.go) are the nogoods. A node (nodes.go) holds those of one pyramid (memory.go).
//   - Settled cards (settled.go): if a free card can get no new partner in the pyramid, and its loss
//     did not depend on which partner it took, no other move is tried.
//   - Hopeless takers and later partners (takes.go) skip takes that must lose as an earlier one did.
//     A take pairs a stock card with a free pyramid card, its taker.
//   - Digs (digs.go, cancel.go): two stock cards are paired only in hindsight, to reach a card below them.
//   - Buried cards (buried.go): in the last pass, a waste card that cannot leave hides all below it.
//
// search.go has the recursion, which tries the pairs inside the pyramid (pairs.go), the takes and the digs.
// relaxation.go offers the search to games that draw several cards.
package drawone

import (
	"context"

	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// A Search decides one game at a time, and keeps its memory for the next.
type Search struct {
	// Game is the deal, which the caller loads.
	Game   openstock.Game
	Budget search.Budget
	Plan   search.Plan

	loners      loners      // under StockTop
	dealtStock  board.Stock // the stock at the start of the search, without its Kings
	firstPass   clock       // the pass in which the search starts
	firstWaste  board.Stock // the cards that have come up in that pass already
	end         clock       // the first time at which no move can be made
	buriedAfter clock       // the time after which buried cards are looked for, or never
	clockMask   clock       // zero under unlimited passes, where time does not matter
	nodes       nodeTable
}

// A position is a game as the search sees it, with no suits and no King that could be taken.
// A stock King is free whenever it is in the way, so it is left out from the start.
type position struct {
	openstock.Key
	stock board.Stock
	now   clock
}

// Begin forgets the last search, and readies one that starts from a table.
func (s *Search) Begin(ctx context.Context, limit int64, start board.Table) {
	s.Budget.Begin(ctx, limit, 0, s)
	s.Plan.Reset()
	s.nodes.reset()

	if s.Game.Rules.Passes == pyramid.Unlimited {
		s.end, s.clockMask, s.firstWaste = onePass, 0, 0
	} else {
		s.end, s.clockMask, s.firstWaste = at(int(s.Game.Rules.Passes), 0), never, start.Waste()
	}
	s.dealtStock = start.Stock &^ s.Game.InStock[pyramid.King]
	s.firstPass = at(int(start.Pass), 0)
	s.buriedAfter = never
	if s.looksForBuried(start) {
		s.buriedAfter = s.firstPass
	}
	if s.Game.Rules.StockTop {
		s.findLoners()
	}
}

// Wins reports whether the start, or a table that can follow it, is won by drawing single cards.
// If so, it adds the steps to the Plan. k is the table's key, and its stock must not be stranded.
// With the stock top only a loss is sure for a later table, because a dig in hindsight may go back before it.
func (s *Search) Wins(k openstock.Key, t board.Table) bool {
	_, end := s.search(s.positionOf(k, t.Piles))
	return end == won
}

// Full reports whether the search's memory has reached its cap.
func (s *Search) Full() bool { return s.nodes.full() }

func (s *Search) positionOf(k openstock.Key, t board.Piles) position {
	stock := t.Stock &^ s.Game.InStock[pyramid.King]
	return position{k, stock, at(int(t.Pass), stock.Before(int(t.Next)).Last()) & s.clockMask}
}
