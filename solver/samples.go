package solver

import (
	"context"

	"pyramidgen/internal/base/board"
)

// DecideSample is Decide for this module's expert, which asks about one pyramid with many orders
// of the stock. It checks nothing, and keeps the open stock's answers while the pyramid is the same.
// Its arguments are internal types, so it is no part of the public API.
func (s *Solver) DecideSample(ctx context.Context, game *board.Game, start board.Table) (Result, error) {
	if game.InPyramid != s.game.InPyramid || game.Rules != s.game.Rules {
		s.relaxed.reset()
	}
	s.game = *game
	return s.judge(s.begin(ctx, start), false)
}
