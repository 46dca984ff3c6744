package cell

import (
	"iter"
	"math/rand/v2"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

// Each shortcut is held against whole game trees here, and scripts/test-mutants.sh breaks each in turn.

// The search takes any rules, so that a new one needs no search of its own.
var ruleSets = append(ruletest.Others(), ruletest.Only(func(r pyramid.Rules) bool { return r.Passes == 2 && !r.Overlap && r.Goal == pyramid.ClearAll })...)

func trees() iter.Seq[*gametree.Tree] { return gametree.Each(ruleSets, 30) }

// Every position gets a search of its own, and its line is replayed.
func TestVerdicts(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		for i := 0; i < len(g.Positions); i += 1 + i/100 {
			var line pyramid.Line
			if s.Wins(t.Context(), search.NoLimit, &g.Positions[i]) {
				line = s.Line(&g.Positions[i])
			}
			if err := g.Check(i, line); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// One search is shown all of a tree in a scrambled order, so that each stored loss meets many positions.
func TestStoredLosses(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		s.begin(t.Context(), search.NoLimit, &g.Positions[0])
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(g.Positions)) {
			if s.wins(position{Table: s.game.TableOf(&g.Positions[i])}) != g.Wins(i) {
				t.Fatalf("%s, is judged wrongly", g.Describe(i))
			}
		}
	}
}

// Drawing one with unlimited passes, every stock card is in reach, so the open game is the real one.
func TestOpenStock(t *testing.T) {
	s, refuted := new(Search), 0
	for g := range trees() {
		rules := g.Positions[0].Rules()
		if rules.Layout == pyramid.Giza {
			continue
		}
		isReal := rules.Passes == pyramid.Unlimited && rules.Draw == pyramid.DrawOne
		s.begin(t.Context(), search.NoLimit, &g.Positions[0])
		for i := range g.Positions {
			wins := s.winsOpenly(s.game.TableOf(&g.Positions[i]))
			if wins != g.Wins(i) && (!wins || isReal) {
				t.Fatalf("%s, wins the open game: %v", g.Describe(i), wins)
			}
			if !wins {
				refuted++
			}
		}
	}
	if refuted == 0 {
		t.Error("the open game refuted nothing")
	}
}
