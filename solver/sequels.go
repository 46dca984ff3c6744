package solver

import (
	"context"

	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// Sequels decides tables that can all follow one start. They have most of their futures in common,
// so each search keeps the losses that the earlier ones proved. It is for this
// module's expert and checks nothing.
type Sequels struct {
	solver *Solver
	game   *board.Game
	start  board.Table
	begun  bool
}

// SequelsOf costs nothing until the first question. Until the last, the game must not change
// and the solver must do nothing else.
func (s *Solver) SequelsOf(game *board.Game, start board.Table) Sequels {
	return Sequels{solver: s, game: game, start: start}
}

// Decide is decideSample for a table that some moves lead to from the start.
func (q *Sequels) Decide(ctx context.Context, t board.Table) (Result, error) {
	s, drawsOne := q.solver, q.game.Rules.Draw == pyramid.DrawOne
	// A dig pairs stock cards in hindsight, as far back as the start, which is too late for t.
	// With unlimited passes and no digs there is no search to share.
	if drawsOne && (q.game.Rules.StockTop || q.game.Rules.Passes == pyramid.Unlimited) || q.game.Won(t.Cards, t.Stock) {
		return s.decideSample(ctx, q.game, t)
	}
	var searcher interface {
		search.Memory
		Wins(openstock.Key, board.Table) bool
	} = &s.drawOne
	if !drawsOne {
		searcher = &s.drawMany
	}
	if !q.begun {
		s.drawOne.Game.Switch(q.game)
		s.drawMany.Begin(ctx, s.limit, &s.drawOne, q.start) // which begins drawOne too
	}
	s.drawOne.Budget.Begin(ctx, s.limit, 0, searcher)
	s.drawOne.Plan.Reset()
	key, winsOpenly := s.drawOne.Game.Wins(t.Cards, t.Stock)
	result, err := resultOf(winsOpenly && searcher.Wins(key, t), &s.drawOne.Budget)
	q.begun = result.Verdict != Unknown // if not, the memory may be full
	return result, err
}
