package solver

import (
	"testing"

	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
)

// winsOpenly plays the open game out, with the plain table's moves and no needs.
func winsOpenly(g *board.Game, t board.Table, lost map[board.Table]bool) bool {
	if t.Cards = t.Cards.Without(g.InPyramid[pyramid.King]); t.Cards == 0 || lost[t] {
		return t.Cards == 0
	}
	moves := g.AppendPyramidPairs(nil, t.Cards)
	for free := t.Cards.Free(); free != 0; free &= free - 1 {
		if partners := t.Stock & g.InStock[board.Partner(g.RankOf(free))]; partners != 0 {
			moves = append(moves, board.Removal{Cards: free.Lowest(), Stock: partners.Lowest()})
		}
	}
	for _, move := range moves {
		if winsOpenly(g, t.Without(move), lost) {
			return true
		}
	}
	lost[t] = true
	return false
}

// Whole pyramids need several pairs at once, which the small game trees seldom do.
func TestOpenStockOfWholeDeals(t *testing.T) {
	s, verdicts := New(0), map[bool]int{}
	for number := 1; number <= 4000; number++ {
		rules := pyramid.Standard()
		rules.Overlap = number%2 == 0
		start := deal(number, rules)
		got := s.clearable(s.load(t.Context(), &start).key)
		if want := winsOpenly(&s.game, board.Dealt(), map[board.Table]bool{}); got != want {
			t.Fatalf("deal %d, %v: clearable is %v", number, rules, got)
		}
		verdicts[got]++
	}
	if len(verdicts) != 2 {
		t.Errorf("every deal had the same verdict: %v", verdicts)
	}
}
