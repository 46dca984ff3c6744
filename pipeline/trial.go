package pipeline

import (
	"context"
	"errors"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
)

// A trial is one worker's way to find out whether deals suit a level. It stops at the first reason
// to leave a deal out, so the cheap tests come first: the verdict, the win rate, the expert's game.
type trial struct {
	level  catalogue.Level
	solve  recordWorker
	play   recordWorker
	raters raters
}

func newTrial(level catalogue.Level) *trial {
	t := &trial{level: level, solve: newSolvingWorker(level.Search), raters: raters{settings: level.Grading.Settings}}
	if level.Aim != "" {
		challenge := level.Challenge()
		challenge.Shortest = level.Search.Shortest
		t.solve = newChallenger(Search{Limit: level.Search.Limit}, challenge)
	}
	if level.Fair && level.Rules.Layout != pyramid.Giza { // Giza hides no card, so every deal is fair
		t.play = newExpertWorker(level.Grading.PlaySeed)
	}
	return t
}

// newWorker makes a worker that tries each deal. One that is listed already needs only its verdict.
func (s *selection) newWorker() recordWorker {
	t, decide := newTrial(s.planned), newSolvingWorker(Search{Limit: s.planned.Search.Limit})
	return func(ctx context.Context, r Record) (Record, error) {
		entry := s.listed[r.Cards.String()]
		switch {
		case entry != nil && wantsShorterLine(s.list, entry, t.level):
			return t.search(ctx, r)
		case (entry != nil || s.oddsOnly) && r.Solution == nil:
			return decide(ctx, r)
		case entry != nil || s.oddsOnly:
			return r, nil
		}
		return t.try(ctx, r)
	}
}

// search solves a record, unless an earlier step has found all that the level needs.
func (t *trial) search(ctx context.Context, r Record) (Record, error) {
	if r.Solution == nil || t.level.Aim == "" && t.level.Search.Shortest && r.Winnable() && r.Shortest == nil {
		return t.solve(ctx, r)
	}
	return r, nil
}

func (t *trial) try(ctx context.Context, r Record) (Record, error) {
	r, err := t.search(ctx, r)
	if err != nil || t.level.Aim != "" || !r.Winnable() {
		return r, err
	}
	if err := t.rate(ctx, &r); err != nil || leftOut(&r, t.level, false) != none {
		return r, err
	}
	return t.playIfFair(ctx, r)
}

// playIfFair has the expert play a winner of a fair level. If it wins, its line replaces the solver's.
func (t *trial) playIfFair(ctx context.Context, r Record) (Record, error) {
	if t.play == nil {
		return r, nil
	}
	r, err := t.play(ctx, r)
	if err == nil && r.Won {
		r.Line = r.Played
	}
	return r, err
}

// rate gives a winner its win rate if that can be had from the deal alone. Simulated thirds are rated
// together later, with more plays near the cuts. But once those are fixed, a floor goes by a deal's
// first plays too, so that running the same job again does not add the deals that it left out.
func (t *trial) rate(ctx context.Context, r *Record) (err error) {
	level, isBounded := t.level, t.level.Floors.WinRate > 0 || t.level.MaxWinRate > 0
	switch {
	case level.Grading.Exact && (r.Rating == nil || r.Rated == ""):
		r.Rating, err = t.rateExactly(ctx, r, isBounded)
	case r.Rating != nil:
	case level.Name != catalogue.Thirds:
		r.Rating = new(t.raters.simulator(r.Rules).Rating(r.Cards))
	case level.Grading.Cuts != nil && isBounded:
		if first := t.raters.simulator(r.Rules).Rating(r.Cards); !level.Lists(first.WinRate) {
			r.Rating = &first
		}
	}
	return err
}

// rateExactly first brackets the rate at a thirtieth of the cost, if the level has bounds. For a deal
// that is plainly outside them it gives just the bracket's nearer end, which is not marked as exact.
func (t *trial) rateExactly(ctx context.Context, r *Record, isBounded bool) (*grader.Rating, error) {
	const coarse, rounding = 1e-3, 1e-6
	calculator, err := t.raters.calculator(r.Rules)
	if err != nil {
		return nil, err
	}
	if isBounded {
		switch low, high, err := calculator.Bounds(ctx, r.Cards, coarse); {
		case errors.Is(err, grader.ErrTooLarge):
		case err != nil:
			return nil, err
		case high+rounding < t.level.Floors.WinRate:
			return &grader.Rating{WinRate: high}, nil
		case t.level.MaxWinRate != 0 && low-rounding > t.level.MaxWinRate:
			return &grader.Rating{WinRate: low}, nil
		}
	}
	rating, err := calculator.Rating(ctx, r.Cards)
	return &rating, err
}

// raters keeps one worker's simulator and calculator for the rules that it last met.
type raters struct {
	settings       grader.Settings
	rules          pyramid.Rules
	lastSimulator  *grader.Simulator
	lastCalculator *grader.Calculator
}

func (r *raters) use(rules pyramid.Rules) {
	if rules != r.rules {
		*r = raters{settings: r.settings, rules: rules}
	}
}

func (r *raters) simulator(rules pyramid.Rules) *grader.Simulator {
	if r.use(rules); r.lastSimulator == nil {
		r.lastSimulator = grader.NewSimulator(rules, r.settings)
	}
	return r.lastSimulator
}

func (r *raters) calculator(rules pyramid.Rules) (_ *grader.Calculator, err error) {
	if r.use(rules); r.lastCalculator == nil {
		r.lastCalculator, err = grader.NewCalculator(rules, r.settings)
	}
	return r.lastCalculator, usage.Wrap(err)
}
