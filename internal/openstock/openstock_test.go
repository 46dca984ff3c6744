package openstock

import (
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// winsOpenly plays the open game out, with the plain table's moves and no needs.
func winsOpenly(g *board.Game, t board.Table, lost map[uint64]bool) bool {
	if t.Cards = t.Cards.Without(g.InPyramid[pyramid.King]); t.Cards == 0 || lost[t.Cards.Places()|t.Stock.Places()] {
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
	lost[t.Cards.Places()|t.Stock.Places()] = true
	return false
}

// Whole pyramids need several pairs at once, which the small game trees seldom do.
func TestOpenStockOfWholeDeals(t *testing.T) {
	g, verdicts := new(Game), map[bool]int{}
	for number := 1; number <= 4000; number++ {
		rules := pyramid.Standard()
		rules.Overlap = number%2 == 0
		deck := shuffle.Series{}.Deck(uint64(number))
		g.Load(&deck, rules)
		_, got := g.Wins(board.Full, board.FullStock)
		if want := winsOpenly(&g.Game, board.Dealt(), map[uint64]bool{}); got != want {
			t.Fatalf("deal %d, %v: the open game is won: %v", number, rules, got)
		}
		verdicts[got]++
	}
	if len(verdicts) != 2 {
		t.Errorf("every deal had the same verdict: %v", verdicts)
	}
}
