// Package drawmany decides games in which a draw turns several cards, by depth-first search.
//
// Package drawone's clock does not hold here, because an earlier place in the stock turns up other
// cards than a later one. Nor can a stock King be dropped: taking it shifts the draws of the next pass,
// so it is a choice like any other. Kings at once in the pyramid, the open stock and spare pairs
// (package openstock) still hold. There are three more shortcuts:
//
//   - Stops (package search): a draw is not a move. The search jumps to any place in the stock that draws
//     can reach, and a loss stands for all of those.
//   - The short stock (relax.go): what is lost even if only the stock's first cards keep their
//     order is lost.
//   - Drawing one (package drawone): what is lost even if single cards could be drawn is lost. Its nodes also
//     keep the moves of each pyramid for this search.
package drawmany

import (
	"context"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/drawone"
	"pyramidgen/solver/internal/search"
)

// A Search decides one game at a time, and keeps its memory for the next.
type Search struct {
	// The search for single cards is a relaxation of this one. They share its Game, Budget and Plan.
	*drawone.Search
	known      hashtable.Table[entry]
	relaxAfter int64 // the count of positions from which the last two shortcuts are tried
}

// An entry is what is known of one pyramid and stock.
type entry struct {
	lost search.Losses
	// hopeful has the stops at which a short stock was won, in any pass. To take it for a win
	// in another pass can only cost a shortcut.
	hopeful search.Stops
}

// maxEntries caps the memory. It is a little below a size at which the table would grow.
var maxEntries = 4_000_000

// A position is a game as this search sees it, with no suits and no free King in the pyramid.
type position struct {
	openstock.Key
	board.Piles
	cut uint8 // the stock cards from this index on are open; in the real game, none
}

// ordered gives the stock cards that must be drawn to be taken.
func (p position) ordered() board.Stock { return p.Stock.Before(int(p.cut)) }

// Begin forgets the last search, and readies one that starts from a table of single's Game.
func (s *Search) Begin(ctx context.Context, limit int64, single *drawone.Search, start board.Table) {
	// Many deals are settled within so many positions, sooner than a relaxation would pay.
	const quickSearch = 50
	s.Search, s.relaxAfter = single, quickSearch
	s.Search.Begin(ctx, limit, start)
	s.Budget.Begin(ctx, limit, 0, s)
	s.known.Reset()
}

// Wins reports whether a table is won, and if so adds the steps to the Plan. k is the table's key.
func (s *Search) Wins(k openstock.Key, t board.Table) bool { return s.wins(positionOf(k, t)) }

func positionOf(k openstock.Key, t board.Table) position {
	return position{k, t.Piles, uncut}
}

// Full reports whether the search's memory has reached its cap.
func (s *Search) Full() bool { return s.known.Len() > maxEntries || s.Search.Full() }

// wins reports whether p can be won. If p is of the real game, it adds the steps to the plan.
func (s *Search) wins(p position) bool {
	if s.Game.Won(p.Cards(), p.ordered()) {
		return true
	}
	node := s.NodeOf(p.Key, p.Stock)
	if node == nil || p.cut == uncut && s.Recalls(node, p.Piles) {
		return false
	}
	piles := board.Piles{Stock: p.ordered(), Next: p.Next, Pass: p.Pass}
	n, _ := s.known.Entry(hashtable.Key{A: uint64(p.Key), B: uint64(p.Stock) | uint64(p.cut)<<pyramid.StockSize})
	known := s.known.At(n)
	if known.lost.Has(piles) {
		return false
	}
	ahead := search.ReachOf(&s.Game.Rules, piles)
	if known.hopeful&(ahead[0].Stops|ahead[1].Stops) != 0 || !s.Budget.Spend() {
		return true
	}
	if s.relaxationLoses(p, node) || !s.someMoveWins(p, node, ahead.Untried(&s.known.At(n).lost, piles.Stock, s.Game.Rules.StockTop)) {
		s.known.At(n).lost.Add(ahead)
		return false
	}
	if p.cut != uncut {
		s.known.At(n).hopeful |= search.StopOf(piles)
	}
	return true
}

// someMoveWins tries first the moves that are likelier to win. To clear all cards, those are
// the ones that use up the stock.
func (s *Search) someMoveWins(p position, node *drawone.Node, ahead search.Untried) bool {
	if s.Game.ClearAll {
		return s.stockWins(p, node, ahead) || s.openCardWins(p) || s.pairWins(p, node.Paired())
	}
	return s.pairWins(p, node.Paired()) || s.stockWins(p, node, ahead) || s.openCardWins(p)
}

// winsAfter searches what a removal leads to. The caller has set next's needs, waste and pass.
func (s *Search) winsAfter(taken board.Removal, next position) bool {
	next.Key, next.Stock = s.Game.Without(next.Key, taken.Cards), next.Stock&^taken.Stock
	if !s.wins(next) {
		return false
	}
	if next.cut == uncut {
		s.Plan.Note(taken)
	}
	return true
}

// pairWins tries the pairs among some cards of the pyramid.
func (s *Search) pairWins(p position, paired board.Pyramid) bool {
	for rest := p.Cards().Free() & paired; rest != 0; rest &= rest - 1 {
		for mates := s.Game.Mates(p.Cards(), rest.Lowest(), rest) & paired; mates != 0; mates &= mates - 1 {
			next := p
			next.Key = p.AfterPair(s.Game.RankOf(rest))
			if s.winsAfter(board.Removal{Cards: rest.Lowest() | mates.Lowest()}, next) {
				return true
			}
		}
	}
	return false
}

// stockWins tries the stock cards as they come up.
func (s *Search) stockWins(p position, node *drawone.Node, ahead search.Untried) bool {
	takers, wanted := node.Takes()
	wanted |= s.Game.InStock[pyramid.King]
	for _, round := range ahead {
		takes, pairs := round.Cards&wanted, board.Stock(0)
		if s.Game.Rules.StockTop {
			pairs = round.Stops.WasteTops()
		}
		for rest := takes | pairs; rest != 0; rest &= rest - 1 {
			card := rest.Lowest()
			p.Next, p.Pass = uint8(card.First()), round.Pass
			if card&pairs != 0 && s.neighboursWin(p, card) || card&takes != 0 && s.takeWins(p, card, takers) {
				return true
			}
		}
	}
	return false
}

// takeWins tries each way to take a stock card alone or with a pyramid card.
// The caller has set the waste and the pass that this leaves.
func (s *Search) takeWins(p position, card board.Stock, takers board.Pyramid) bool {
	rank := s.Game.RankAt(card.First())
	if rank == pyramid.King {
		return s.winsAfter(board.Removal{Stock: card}, p)
	}
	for takers &= s.Game.InPyramid[board.Partner(rank)]; takers != 0; takers ^= takers.Highest() {
		if s.winsAfter(board.Removal{Cards: takers.Highest(), Stock: card}, p) {
			return true
		}
	}
	return false
}

// neighboursWin tries the top of the waste with the top of the stock.
// The caller has set the waste and the pass that this leaves.
func (s *Search) neighboursWin(p position, wasteTop board.Stock) bool {
	rank, stockTop := s.Game.RankAt(wasteTop.First()), p.ordered().From(wasteTop.First()+1).Lowest()
	if stockTop == 0 {
		stockTop = s.openCard(p, board.Partner(rank))
	}
	if stockTop&s.Game.InStock[board.Partner(rank)] == 0 {
		return false
	}
	p.Key = s.Game.AfterStockPair(p.Key, p.Stock, rank)
	return s.winsAfter(board.Removal{Stock: wasteTop | stockTop}, p)
}
