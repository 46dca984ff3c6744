package advice

import (
	"context"
	"slices"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Hint is what is proved about a game in progress.
type Hint struct {
	// Verdict is that of the position after the moves.
	Verdict solver.Verdict
	// Line wins from there. It is empty if the game is won.
	Line pyramid.Line
	// Shortest reports that no winning line from there has fewer moves.
	Shortest bool
	// Attempt answers the challenge, if one was given.
	Attempt *solver.Attempt

	// The other fields are set only when Verdict is Unwinnable.

	// Deal is the verdict before any move. Only Unwinnable says that it never could be won.
	Deal solver.Verdict
	// Undo is the fewest moves to take back, or 0 if there is no such number or it is not proved.
	Undo int
	// UndoAtMost stands in for Undo when a search gave up: this many are enough, and fewer may be.
	UndoAtMost int
	// Loss is set if the deal never could be won.
	Loss
}

// Move is the move to make: toward the challenge if there is one, and else toward a win.
// There is none if the game is won or nothing more can be gained.
func (h Hint) Move() (move pyramid.Move, ok bool) {
	if h.Attempt != nil {
		return first(h.Attempt.Line)
	}
	return first(h.Line)
}

func first(line pyramid.Line) (move pyramid.Move, ok bool) {
	if len(line) == 0 {
		return pyramid.Move{}, false
	}
	return line[0], true
}

// HintOptions say what a hint is to find. The zero value asks for a win in nearly the fewest moves.
type HintOptions struct {
	// Shortest asks for a win in the fewest moves.
	Shortest bool
	// Challenge, unless it is nil, also asks for the best attempt at it from the game's position.
	Challenge *solver.Challenge
}

// Hint searches from where a game stands. Following one hint after another never leads round in circles.
// It fails if the game has unseen cards (ErrUnseen), if it or the challenge is not valid, or if ctx ends.
func (a *Adviser) Hint(ctx context.Context, g Game, options HintOptions) (Hint, error) {
	if g.unseen != nil {
		return Hint{}, ErrUnseen
	}
	solve := a.solver.Brief
	if options.Shortest {
		solve = a.solver.Shortest
	}
	hint, err := a.towardWin(ctx, solve, g)
	if err != nil || options.Challenge == nil {
		return hint, err
	}
	attempt, err := a.towardAim(ctx, g.now, *options.Challenge)
	hint.Attempt = &attempt
	return hint, err
}

type search func(context.Context, pyramid.Position) (solver.Result, error)

func (a *Adviser) towardWin(ctx context.Context, solve search, g Game) (Hint, error) {
	if err := g.now.Validate(); err != nil {
		return Hint{}, err
	}
	if g.now.Won() {
		return Hint{Verdict: solver.Winnable, Shortest: true}, nil
	}
	past := historyOf(g)
	// If the search gives up here, an earlier position may still settle the matter: a loss
	// stays a loss, and a player who has kept to a winning line can go on with it.
	for played := len(g.moves); played >= 0; played-- {
		result, err := solve.steadily(ctx, past[played])
		if err != nil {
			return Hint{}, err
		}
		if result.Verdict == solver.Unwinnable {
			return past.rescue(ctx, a.solver, played)
		}
		if since := g.moves[played:]; result.Verdict == solver.Winnable {
			if len(since) > len(result.Line) || !slices.Equal(result.Line[:len(since)], since) {
				break
			}
			return Hint{Verdict: solver.Winnable, Line: result.Line[len(since):], Shortest: result.Shortest}, nil
		}
	}
	return Hint{Verdict: solver.Unknown}, nil
}

// steadily is the search, with a line that cannot lead round in circles.
func (solve search) steadily(ctx context.Context, p pyramid.Position) (solver.Result, error) {
	result, err := solve(ctx, p)
	if err != nil {
		return result, err
	}
	line, err := steady(p, result.Line, func(other pyramid.Position) (pyramid.Line, error) {
		found, err := solve(ctx, other)
		return found.Line, err
	})
	result.Line, result.Shortest = line, result.Shortest && len(line) == len(result.Line)
	return result, err
}

func (a *Adviser) towardAim(ctx context.Context, p pyramid.Position, c solver.Challenge) (solver.Attempt, error) {
	attempt, err := a.solver.Best(ctx, p, c)
	if err != nil || attempt.Shortest {
		return attempt, err
	}
	attempt.Line, err = steady(p, attempt.Line, func(other pyramid.Position) (pyramid.Line, error) {
		found, err := a.solver.Best(ctx, other, c)
		if found.Worth < attempt.Worth && (c.Target == 0 || found.Worth < c.Target) {
			return nil, err
		}
		return found.Line, err
	})
	end, _ := p.PlayLine(attempt.Line)
	attempt.Worth = c.Aim.Worth(end)
	return attempt, err
}
