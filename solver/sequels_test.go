package solver

import (
	"math/rand/v2"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
)

func TestSequelsAgreeWithGameTrees(t *testing.T) {
	s, random := New(0), rand.New(rand.NewPCG(5, 6))
	for g := range gametree.Each(ruletest.Usual(), 4) {
		var game board.Game
		start := &g.Positions[0]
		deck := start.Deck()
		game.Load(&deck, start.Rules())
		sequels := s.SequelsOf(&game, board.TableOf(start))
		for range 200 {
			i := random.IntN(len(g.Positions))
			result, err := sequels.Decide(t.Context(), board.TableOf(&g.Positions[i]))
			if err != nil || result.Verdict == Unknown || (result.Verdict == Winnable) != g.Wins(i) {
				t.Fatalf("%s, gives %+v (%v)", g.Describe(i), result, err)
			}
		}
	}
}

func TestEachSequelHasTheWholeLimit(t *testing.T) {
	start := deal(1, pyramid.Standard())
	var game board.Game
	deck := start.Deck()
	game.Load(&deck, pyramid.Standard())
	alone, _ := New(0).decideSample(t.Context(), &game, board.Dealt())
	sequels := New(alone.Positions).SequelsOf(&game, board.Dealt())
	for range 3 {
		if result, err := sequels.Decide(t.Context(), board.Dealt()); result.Verdict != Winnable || err != nil {
			t.Fatalf("got %+v (%v)", result, err)
		}
	}
}
