package census

import (
	"cmp"
	"context"
	"slices"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A judge decides a deck under several rule sets, and searches only where no verdict
// so far implies the answer. It knows a rule set by its index.
type judge struct {
	solver *solver.Solver
	rules  []pyramid.Rules
	order  []int // of searching
	// For each rule set, those that its win or its loss carries over to, itself included.
	looser, stricter [][]int
	verdicts         []solver.Verdict // of the present deck
}

func newJudge(rules []pyramid.Rules, limit int64) *judge {
	n := len(rules)
	j := &judge{solver: solver.New(limit), rules: rules, looser: make([][]int, n), stricter: make([][]int, n), verdicts: make([]solver.Verdict, n)}
	for a := range rules {
		j.order = append(j.order, a)
		for b := range rules {
			if rules[a].Implies(rules[b]) {
				j.looser[a], j.stricter[b] = append(j.looser[a], b), append(j.stricter[b], a)
			}
		}
	}
	// The keys break ties, so the verdicts do not depend on the order in which they were asked for.
	slices.SortFunc(j.order, func(a, b int) int {
		return cmp.Or(cmp.Compare(effort(rules[a]), effort(rules[b])), cmp.Compare(rules[a].Key(), rules[b].Key()))
	})
	return j
}

// effort puts the cheap searches first, so that their verdicts spare the dear ones.
// It is only a guess at the cost, and need not know every rule.
func effort(rules pyramid.Rules) int {
	effort := max(0, slices.Index([]pyramid.Passes{pyramid.Unlimited, 3, 2, 1}, rules.Passes))
	for i, dearer := range []bool{rules.Overlap, rules.Goal == pyramid.ClearAll, rules.StockTop} {
		if dearer {
			effort += 4 << i
		}
	}
	return effort
}

// decide gives a deck's verdict under each rule set. The next call overwrites them.
func (j *judge) decide(ctx context.Context, deck pyramid.Deck) ([]solver.Verdict, error) {
	for i := range j.verdicts {
		j.verdicts[i] = solver.Unknown
	}
	for _, i := range j.order {
		if j.verdicts[i] != solver.Unknown {
			continue
		}
		result, err := j.solver.Decide(ctx, pyramid.Deal(deck, j.rules[i]))
		switch {
		case err != nil:
			return nil, err
		case result.Verdict == solver.Winnable:
			j.settle(j.looser[i], solver.Winnable)
		case result.Verdict == solver.Unwinnable:
			j.settle(j.stricter[i], solver.Unwinnable)
		}
	}
	return j.verdicts, ctx.Err()
}

func (j *judge) settle(ruleSets []int, verdict solver.Verdict) {
	for _, i := range ruleSets {
		j.verdicts[i] = verdict
	}
}
