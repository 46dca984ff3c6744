package advice

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A player who follows one hint after another wins, also from off the line.
func TestHintsWinWithACellAndInGiza(t *testing.T) {
	adviser, followed := New(solver.New(20_000), NewExpert(0)), 0
	for i, rules := range ruletest.Others() {
		g := NewGame(deal(uint64(6+i), rules))
		if moves := g.now.Moves(); len(moves) > 0 {
			g, _ = g.Play(moves[len(moves)-1:])
		}
		if hint, _ := adviser.Hint(t.Context(), g, HintOptions{}); hint.Verdict != solver.Winnable {
			continue
		}
		for followed++; !g.now.Won(); {
			hint, err := adviser.Hint(t.Context(), g, HintOptions{})
			if err != nil || len(hint.Line) == 0 || len(g.moves) > 1000 {
				t.Fatalf("%v: after %v the hint is %+v (%v)", rules, g.moves, hint, err)
			}
			g, _ = g.Play(hint.Line[:1])
		}
	}
	if followed < 12 {
		t.Errorf("only %d games could be won", followed)
	}
}

// Giza's blockers must be short of partners by what covers what, and passes are blamed only if more would win.
func TestReasonsWithACellAndInGizaAreTrue(t *testing.T) {
	s, random := solver.New(20_000), rand.New(rand.NewPCG(1, 2))
	causes := map[string]int{"never leave": 0, "cover each other": 0, "one cell": 0, "It needs": 0}
	for _, rules := range ruletest.Others() {
		for n := uint64(1); n <= 40; n++ {
			p := deal(n, rules)
			if rules.Layout != pyramid.Giza {
				p = smallTable(random, rules)
			}
			if result, _ := s.Decide(t.Context(), p); result.Verdict != solver.Unwinnable {
				continue
			}
			loss, err := lossOf(t.Context(), s, p)
			speaksOfStock := strings.Contains(loss.Reason, "stock") || strings.Contains(loss.Reason, "pass")
			if err != nil || loss.MostCards != 0 || rules.Layout == pyramid.Giza && speaksOfStock || rules.Cell && loss.Blockers != nil {
				t.Fatalf("%v, deal %d: got %+v, %v", rules, n, loss, err)
			}
			if loss.Blockers != nil && partnersInReach(p, loss.Blockers) >= len(loss.Blockers) {
				t.Errorf("%v, deal %d: %v have enough partners, but: %s", rules, n, loss.Blockers, loss.Reason)
			}
			if rules.Layout != pyramid.Giza {
				if passes, _ := explore(t, p); loss.Passes != passes {
					t.Errorf("%v, %v: got %+v, want %d passes", rules, p.Table(), loss, passes)
				}
			}
			for cause := range causes {
				if strings.Contains(loss.Reason, cause) {
					causes[cause]++
				}
			}
		}
	}
	for cause, count := range causes {
		if count == 0 {
			t.Errorf("no reason said %q", cause)
		}
	}
}

// partnersInReach counts the partners that are not stacked with every one of some cards.
func partnersInReach(p pyramid.Position, cards []pyramid.Card) int {
	var g tableau.Game
	g.Load(&p)
	deck, partners := p.Deck(), tableau.Set(0)
	for _, card := range cards {
		place := tableau.Set(1) << slices.Index(deck[:], card)
		stacked := g.Above(place) | g.Below(place)
		if p.Rules().Overlap {
			stacked &^= g.On(place) | g.Under(place)
		}
		partners |= g.Partners(place) &^ stacked
	}
	return partners.Count()
}

func TestAReviewOfGizaFindsTheSlip(t *testing.T) {
	giza, _ := pyramid.Preset("giza")
	adviser, g := New(solver.New(0), NewExpert(0)), NewGame(deal(6, giza))
	for moves := g.now.Moves(); len(moves) > 0; moves = g.now.Moves() {
		g, _ = g.Play(moves[:1])
	}
	review, err := adviser.Review(t.Context(), g)
	if slip := review.Slip; err != nil || slip == nil || slip.Cause != Mistake || slip.Chance != 0 || slip.BetterChance != 1 {
		t.Errorf("got %+v, %v", review, err)
	}
}
