// Package expert plays Pyramid well without seeing the stock. It chooses from a pyramid.View,
// which does not hold the unseen order, so it cannot peek.
//
// Once every card has been in sight it follows the solver. Until then, at each card that it could take:
//
//   - It lists its plans (plans.go): turn the stock, or take the card in one of the ways that it can.
//   - It deals the unseen cards in random orders (samples.go), the same for every plan.
//   - In each order it plays each plan out with a greedy "quick policy" that does not peek (playout.go),
//     and asks the solver only if that fails. The policy's heuristic is the "wait": the passes that a
//     pyramid is expected to need (waits.go).
//   - It drops a plan once more orders are unlikely to make it the best (race.go).
//
// This is Monte Carlo search by determinization, with rollouts and racing. The choices rest on the
// solver's verdicts alone, so a faster solver changes none of them.
package expert

import (
	"cmp"
	"context"
	"math"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// Edition goes up whenever the expert's choices change, so that stored counts of two are never mixed.
const Edition = 1

// An Expert plays one game at a time, and keeps its memory for the next. Give each worker its own.
type Expert struct {
	solver   *solver.Solver
	playSeed uint64
	patience int64
	searched int64 // positions, since the last look

	sample sample
	waits  waitTable
	plans  []plan
	shapes []shape

	sequels  solver.Sequels        // of the sample
	passEnds hashtable.Table[bool] // whether each that this race has met may win
}

// New makes an expert. Its choices depend on the play seed and on what it sees, and on nothing else.
// It begins no more samples for a choice after patience positions; the edition's choices need NoHurry.
func New(playSeed uint64, patience int64) *Expert {
	return &Expert{solver: solver.New(solver.DefaultLimit), playSeed: playSeed, patience: patience}
}

// NoHurry is the patience of an expert that never cuts a choice short.
const NoHurry = math.MaxInt64

// Play plays a game to its end, and never undoes. It fails only if the position is not valid or ctx ends.
func (e *Expert) Play(ctx context.Context, start pyramid.Position) (played pyramid.Line, won bool, err error) {
	if err := cmp.Or(start.Validate(), refuseCell(start.Rules())); err != nil {
		return nil, false, err
	}
	const usualLength = 96
	played = make(pyramid.Line, 0, usualLength)
	for p := start; ; {
		view, before := p.View(), len(played)
		if played, err = e.AppendMoves(ctx, played, view); err != nil {
			return nil, false, err
		}
		if p, err = p.PlayLine(played[before:]); err != nil {
			return nil, false, err
		}
		if view.Unseen() == 0 || len(played) == before {
			return played, p.Won(), nil
		}
	}
}

// AppendMoves adds to a line the moves that the expert makes before it looks again. If every card is
// known, that is the rest of the game. It adds none if the game is over.
func (e *Expert) AppendMoves(ctx context.Context, line pyramid.Line, view pyramid.View) (pyramid.Line, error) {
	if p, known := view.Position(); known {
		result, err := e.solver.Solve(ctx, p)
		if err != nil {
			return nil, err
		}
		if result.Verdict == solver.Winnable {
			return append(line, result.Line...), nil
		}
		return appendLostGame(line, p), nil
	}
	if err := cmp.Or(ctx.Err(), refuseCell(view.Rules())); err != nil || view.Won() {
		return line, err
	}
	e.look(view)
	if king := e.harmlessKing(); king != (board.Removal{}) {
		return append(line, king.Move(&e.sample.deck)), nil
	}
	e.listPlans()
	if len(e.plans) == 0 {
		return appendFirst(line, view.Moves()), nil
	}
	best, err := e.race(ctx)
	if err != nil {
		return nil, err
	}
	return e.appendPlan(line, best), nil
}

// look prepares to sample a view. The random numbers are seeded by the cards that have been seen,
// so the expert makes the same choice however it came to that view.
func (e *Expert) look(view pyramid.View) {
	seed := splitmix.Mix(e.playSeed)
	for _, card := range view.Deck() {
		seed = splitmix.Mix(seed + splitmix.Step + uint64(card))
	}
	e.sample.load(view, splitmix.Stream(seed))
	e.waits.load(&e.sample.game)
	e.searched = 0
}

// shuffle begins the next sample.
func (e *Expert) shuffle() {
	e.sample.shuffle()
	if e.sample.vague {
		e.waits.trim()
	}
	e.sequels = e.solver.SequelsOf(&e.sample.game, e.sample.table)
}

// harmlessKing gives a free King that can only help by leaving. Under draw three a stock King
// is a choice, because taking it shifts the threes of the next pass.
func (e *Expert) harmlessKing() board.Removal {
	king := e.sample.game.FreeKing(e.sample.table)
	if e.sample.game.Rules.Draw != pyramid.DrawOne {
		king.Stock = 0
	}
	return king
}

// appendLostGame takes whatever it can, until no move is left or a whole pass removes nothing.
func appendLostGame(line pyramid.Line, p pyramid.Position) pyramid.Line {
	for atRedeal, moves := uint64(0), p.Moves(); len(moves) > 0; moves = p.Moves() {
		if moves[0] == pyramid.Redeal() {
			if p.Left() == atRedeal {
				break
			}
			atRedeal = p.Left()
		}
		line = append(line, moves[0])
		p, _ = p.Play(moves[0])
	}
	return line
}

func appendFirst(line pyramid.Line, moves []pyramid.Move) pyramid.Line {
	return append(line, moves[:min(1, len(moves))]...)
}

func refuseCell(rules pyramid.Rules) error { return rules.RequireExpert("the expert") }
