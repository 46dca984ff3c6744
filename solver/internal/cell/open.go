package cell

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// winsOpenly reports whether a table's pyramid and cell could be cleared if any stock card could be
// taken at any time.
//
// The open stock: that game allows every real move that takes a card from the pyramid or the cell, so
// what it loses is lost. It is package openstock's game with a cell, and the held card counts towards
// the needs as a pyramid card does. A kind with no need has a stock partner for each of its cards,
// so those leave as soon as they are free.
func (s *Search) winsOpenly(t tableau.Table) bool {
	g := &s.game
	easy, needs := g.OfRank[pyramid.King], uint64(0)
	for rank := 1; rank <= board.Kinds; rank++ {
		partner := board.Partner(rank)
		need := ((t.Spread | t.Held) & g.OfRank[rank]).Count() - (t.Stock & g.Board.InStock[partner]).Count()
		if need <= 0 {
			easy |= g.OfRank[rank] | g.OfRank[partner]
		}
		needs = needs<<3 | uint64(max(need, 0))
	}
	if needs == 0 {
		return true
	}
	g.RemoveWhileFree(&t, easy)
	n, isNew := s.open.Entry(hashtable.Key{A: needs<<pyramid.PyramidSize | uint64(t.Spread), B: s.heldRank(&t)})
	if isNew {
		wins := !s.Budget.Spend() || s.someMoveWins(&position{t, true}, search.Untried{})
		*s.open.At(n) = wins
	}
	return *s.open.At(n)
}

// openTakeWins tries one stock card of each rank. In the open game the others are no different.
func (s *Search) openTakeWins(p *position) bool {
	for rest := tableau.SetOf(p.Stock); rest != 0; rest &^= s.game.OfRank[s.game.RankOf(rest)] {
		if s.takeWins(p, rest.Lowest()) {
			return true
		}
	}
	return false
}
