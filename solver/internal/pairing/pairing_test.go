package pairing

import (
	"slices"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

// checkTrees holds each position that the search can judge to its game tree, and replays its line.
func checkTrees(t *testing.T, ruleSets []pyramid.Rules, count int) {
	t.Helper()
	s := new(Search)
	for g := range gametree.Each(ruleSets, count) {
		for i := range g.Positions {
			start := &g.Positions[i]
			if !IsGiza(start.Rules()) && !HasFewPasses(start) {
				continue
			}
			wins := s.Wins(t.Context(), search.NoLimit, start)
			if wins != g.Wins(i) {
				t.Fatalf("%s, is judged wrongly", g.Describe(i))
			}
			if wins && i%8 == 0 {
				if err := start.Replay(s.Line(start)); err != nil {
					t.Fatalf("%s: %v", g.Describe(i), err)
				}
			}
		}
	}
}

func fewPasses(drawsOne bool) []pyramid.Rules {
	return ruletest.Only(func(r pyramid.Rules) bool {
		return (r.Draw == pyramid.DrawOne) == drawsOne && r.Passes != pyramid.Unlimited && r.Passes <= mostPasses+1
	})
}

func TestGiza(t *testing.T) {
	checkTrees(t, slices.DeleteFunc(ruletest.Others(), func(r pyramid.Rules) bool { return !IsGiza(r) }), 100)
}

func TestDrawingOne(t *testing.T) { checkTrees(t, fewPasses(true), 8) }

// Only a loss is certain, but in the last pass without StockTop every stop is known, and so is a win.
func TestDrawingSeveral(t *testing.T) {
	s := new(Search)
	for g := range gametree.Each(fewPasses(false), 4) {
		for i := range g.Positions {
			start := &g.Positions[i]
			if !HasFewPasses(start) {
				continue
			}
			isExact := !start.Rules().StockTop && start.Pass() == int(start.Rules().Passes)
			if wins := s.Wins(t.Context(), search.NoLimit, start); wins != g.Wins(i) && (!wins || isExact) {
				t.Fatalf("%s, is judged wrongly", g.Describe(i))
			}
		}
	}
}
