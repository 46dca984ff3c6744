package grader

import (
	"context"

	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
)

// A gizaSum computes the casual player's chance in Giza. That player overlooks nothing, and a deal
// has few positions, so the chance of each is simply the mean of those that its choices lead to.
type gizaSum struct {
	game    tableau.Game
	chances hashtable.Table[float64]
	tooMany bool
}

// maxGizaPositions caps the memory, at 160 MB. Only a cell comes anywhere near it.
const maxGizaPositions = 4_000_000

func (s *gizaSum) rate(ctx context.Context, start pyramid.Position) (float64, error) {
	s.chances.Reset()
	s.tooMany = false
	chance := s.chanceOf(s.game.Load(&start))
	if s.tooMany {
		return 0, ErrTooLarge
	}
	return chance, ctx.Err()
}

func (s *gizaSum) chanceOf(t tableau.Table) float64 {
	g := &s.game
	g.RemoveWhileFree(&t, g.OfRank[pyramid.King])
	if g.Won(&t) {
		return 1
	}
	s.tooMany = s.tooMany || s.chances.Len() == maxGizaPositions
	if s.tooMany {
		return 0
	}
	n, isNew := s.chances.Entry(hashtable.Key{A: uint64(t.Spread), B: uint64(t.Held)})
	if !isNew {
		return *s.chances.At(n)
	}
	var room [tableau.MaxPairs]tableau.Set
	pairs := g.AppendPairs(room[:0], &t, t.Free)
	sum, choices := 0.0, len(pairs)
	for _, pair := range pairs {
		next := t
		g.Remove(&next, pair)
		sum += s.chanceOf(next)
	}
	if len(pairs) == 0 && g.Board.Rules.Cell && t.Held == 0 {
		for free := t.Free & tableau.Pyramid; free != 0; free &= free - 1 {
			next := t
			g.Hold(&next, free.Lowest())
			sum += s.chanceOf(next)
			choices++
		}
	}
	*s.chances.At(n) = sum / float64(max(1, choices))
	return *s.chances.At(n)
}
