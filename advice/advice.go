// Package advice helps a player from any point of a game. An Adviser answers three questions about a Game:
//
//   - Hint knows the order of the stock. It gives a winning line (hint.go), how far to undo
//     (history.go), or why the deal never could be won (reason.go).
//   - Advise does not peek. It gives the Expert's move, and the chance of each move (nopeek.go).
//   - Review finds the move that lost a game, and judges it by what the player had seen (review.go).
//
// The package imports neither fmt nor encoding/json, which keeps the WebAssembly build small.
package advice

import (
	"context"

	"pyramidgen/advice/internal/expert"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// An Adviser answers one question at a time. Give each worker its own.
type Adviser struct {
	solver *solver.Solver
	expert *Expert
}

// New makes an adviser. The solver's limit bounds the searches in which every card is known.
func New(s *solver.Solver, e *Expert) *Adviser { return &Adviser{solver: s, expert: e} }

// ExpertEdition goes up whenever the expert's choices change, so that the results of two editions are never mixed.
const ExpertEdition = expert.Edition

// An Expert plays well without seeing the stock, one game at a time. Give each worker its own.
type Expert struct {
	player *expert.Expert
	effort effort
}

// NewExpert makes an expert. Its choices depend only on the rules, on what it has seen and on the play seed.
func NewExpert(playSeed uint64) *Expert {
	return &Expert{expert.New(playSeed, expert.NoHurry), fullEffort}
}

// NewHurriedExpert makes an expert for a player who is waiting. It cuts its longest searches short,
// so its chances may rest on fewer orders, and once in a while its move is another.
func NewHurriedExpert(playSeed uint64) *Expert {
	return &Expert{expert.New(playSeed, hurriedEffort.most), hurriedEffort}
}

// Play plays a game to its end, and never undoes. It fails only if the position is not valid or ctx ends.
func (e *Expert) Play(ctx context.Context, start pyramid.Position) (played pyramid.Line, won bool, err error) {
	return e.player.Play(ctx, start)
}
