package engine

import (
	"cmp"
	"context"
	"errors"

	"pyramidgen/advice"
	"pyramidgen/pyramid"
)

func (e *Engine) adviserFor(options *fields) *advice.Adviser {
	if e.expert == nil {
		e.expert = advice.NewHurriedExpert(0)
	}
	return advice.New(e.solverFor(options), e.expert)
}

func (e *Engine) hint(subject any, options *fields) (any, error) {
	adviser, asked := e.adviserFor(options), advice.HintOptions{Shortest: options.flag("shortest")}
	g, _, err := knownGame(subject, options)
	if err != nil {
		return nil, err
	}
	var hint advice.Hint
	if g.challenge != nil {
		hint, err = g.challengeHint(adviser, asked.Shortest)
	} else {
		hint, err = adviser.Hint(context.Background(), g.Game, asked)
	}
	return Object{
		"verdict": string(hint.Verdict), "move": moveOrNull(hint.Move()), "line": texts(hint.Line),
		"shortest": hint.Shortest, "reason": hint.Reason,
		"undo": max(hint.Undo, hint.UndoAtMost), // at most one is set, and either leads back to a win
	}, err
}

// expertsRefusal says why the game can have neither advice nor a review, or is nil.
func (g game) expertsRefusal() error {
	if g.challenge != nil {
		return errors.New("game.challenge: the expert plays only to win, so ask for a hint")
	}
	return g.start.View().Rules().RequireExpert("the expert, who gives advice and reviews,")
}

func (e *Engine) advise(subject any, options *fields) (any, error) {
	adviser := e.adviserFor(options)
	g, err := readGame(subject, options)
	if err := cmp.Or(err, g.expertsRefusal()); err != nil {
		return nil, err
	}
	found, err := adviser.Advise(context.Background(), g.Game)
	choices := make([]any, len(found.Choices))
	for i, choice := range found.Choices {
		choices[i] = Object{"move": choice.Move.String(), "chance": choice.Chance}
	}
	return Object{
		"move": moveOrNull(found.Move()), "chance": found.Chance, "ci95": []any{found.Low, found.High}, "choices": choices,
		"unseen": found.Unseen, "orders": found.Orders,
	}, err
}

func (e *Engine) review(subject any, options *fields) (any, error) {
	adviser := e.adviserFor(options)
	g, _, err := knownGame(subject, options)
	if err := cmp.Or(err, g.expertsRefusal()); err != nil {
		return nil, err
	}
	review, err := adviser.Review(context.Background(), g.Game)
	slip := review.Slip
	if slip == nil {
		return nil, err
	}
	return Object{
		"index": slip.Index, "move": slip.Move.String(), "chance": slip.Chance,
		"better": slip.Better.String(), "betterChance": slip.BetterChance, "unseen": slip.Unseen,
		"cause": string(slip.Cause), "mistake": slip.Cause == advice.Mistake, "winning": slip.Winning.String(),
	}, err
}

func moveOrNull(move pyramid.Move, ok bool) any {
	if !ok {
		return nil
	}
	return move.String()
}
