package advice

import (
	"context"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// passesToWin gives a number of passes that wins a lost position, and whether fewer are proved
// to lose. If no number is known to win, it gives 0, and whether that is proved of every number.
func passesToWin(ctx context.Context, s *solver.Solver, p pyramid.Position) (passes int, proved bool, err error) {
	rules := p.Rules()
	if rules.Passes == pyramid.Unlimited {
		return 0, true, nil
	}
	had := int(rules.Passes)
	rules.Passes = pyramid.Unlimited
	unlimited, err := solveUnder(ctx, s.Solve, p, rules)
	if err != nil || unlimited.Verdict != solver.Winnable {
		return 0, unlimited.Verdict == solver.Unwinnable, err
	}
	enough := p.Pass()
	for _, move := range unlimited.Line {
		if move == pyramid.Redeal() {
			enough++
		}
	}
	proved = true
	for passes = had + 1; passes < enough; passes++ {
		if passes > pyramid.MostPasses {
			return enough, false, nil // no rule set lies between
		}
		rules.Passes = pyramid.Passes(passes)
		result, err := solveUnder(ctx, s.Decide, p, rules)
		if err != nil || result.Verdict == solver.Winnable {
			return passes, proved, err
		}
		proved = result.Verdict == solver.Unwinnable // and then so are all fewer
	}
	return passes, proved, nil
}

// solveUnder searches a table under other rules. It is unknown if those could not have led to it.
func solveUnder(ctx context.Context, search func(context.Context, pyramid.Position) (solver.Result, error), p pyramid.Position, rules pyramid.Rules) (solver.Result, error) {
	if other, err := pyramid.NewPosition(p.Table(), rules); err == nil {
		return search(ctx, other)
	}
	return solver.Result{Verdict: solver.Unknown}, nil
}
