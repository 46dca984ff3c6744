package engine

import (
	"context"
	"errors"
	"sort"
	"strconv"

	"pyramidgen/advice"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// readChallenge takes any level of a catalogue, and gives nil for one that has no aim.
func readChallenge(game *fields, rules pyramid.Rules, movesMade int) (*solver.Challenge, error) {
	value, _ := game.get("challenge")
	f := fieldsOf("game.challenge", value)
	c := solver.Challenge{Aim: solver.Aim(f.text("aim", "")), Target: int(f.whole("target", 0)), MaxMoves: int(f.whole("max_moves", 0))}
	if f.err != nil || c == (solver.Challenge{}) {
		return nil, f.err
	}
	game.fail("challenge", c.Validate())
	game.fail("challenge", rules.RequireTraditional("a challenge"))
	if c.Target == 0 {
		game.fail("challenge", errors.New("give a target"))
	}
	if c.MaxMoves != 0 && movesMade > c.MaxMoves {
		game.fail("moves", errors.New("the challenge allows "+strconv.Itoa(c.MaxMoves)+", not "+strconv.Itoa(movesMade)))
	}
	return &c, game.err
}

func (g game) isOutOfMoves() bool {
	return g.challenge != nil && g.challenge.MaxMoves != 0 && len(g.Moves()) == g.challenge.MaxMoves
}

// meet looks for a line that meets the game's challenge in the moves that are left. That counts as a win.
func (g game) meet(adviser *advice.Adviser, shortest bool) (solver.Result, error) {
	switch {
	case g.isWon():
		return solver.Result{Verdict: solver.Winnable, Shortest: true}, nil
	case g.isStuck():
		return solver.Result{Verdict: solver.Unwinnable}, nil
	}
	rest := *g.challenge
	rest.Shortest = shortest
	rest.MaxMoves = max(0, rest.MaxMoves-len(g.Moves()))
	now, _ := g.Position()
	hint, err := adviser.Hint(context.Background(), advice.NewGame(now), advice.HintOptions{Challenge: &rest})
	if err != nil {
		return solver.Result{}, err
	}
	attempt := hint.Attempt
	result := solver.Result{Verdict: solver.Unknown, Positions: attempt.Positions}
	switch {
	case attempt.Worth >= rest.Target:
		result.Verdict, result.Line, result.Shortest = solver.Winnable, attempt.Line, attempt.Shortest
	case attempt.Proved:
		result.Verdict = solver.Unwinnable
	}
	return result, nil
}

// challengeHint gives a line that meets the challenge, or else how far to undo to find one.
func (g game) challengeHint(adviser *advice.Adviser, shortest bool) (advice.Hint, error) {
	result, err := g.meet(adviser, shortest)
	hint := advice.Hint{Verdict: result.Verdict, Line: result.Line, Shortest: result.Shortest}
	if err != nil || hint.Verdict == solver.Winnable {
		return hint, err
	}
	played := g.Moves()
	firstLost := sort.Search(len(played), func(made int) bool {
		earlier := g
		earlier.Game, _ = g.start.Play(played[:made]) // they were legal when they were played
		then, _ := earlier.meet(adviser, false)       // it would have failed above
		return then.Verdict != solver.Winnable
	})
	if firstLost > 0 {
		hint.UndoAtMost = len(played) - firstLost + 1
	}
	return hint, nil
}
