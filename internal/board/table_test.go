package board

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func TestTheTablePlaysAsPyramidDoes(t *testing.T) {
	random, wins := rand.New(rand.NewPCG(1, 2)), 0
	for _, rules := range ruletest.Usual() {
		for range 20 {
			deck := shuffle.Series{Method: shuffle.SplitMix}.Deck(1 + random.Uint64N(1e6))
			var g Game
			g.Load(&deck, rules)
			p, table := pyramid.Deal(deck, rules), Dealt()
			for range 200 {
				if table != TableOf(&p) || g.Won(table.Cards, table.Stock) != p.Won() {
					t.Fatalf("%v, %v: the table is %+v, want %+v", rules, deck, table, TableOf(&p))
				}
				if p.Won() {
					wins++
					break
				}
				after, moves := successors(&g, &deck, table), p.Moves()
				hasKing := slices.ContainsFunc(moves, func(m pyramid.Move) bool { return len(m.Cards()) == 1 })
				if len(after) != len(moves) || hasKing != (g.FreeKing(table) != Removal{}) {
					t.Fatalf("%v, %v: %+v has the moves %v, want %v", rules, deck, table, after, moves)
				}
				if len(moves) == 0 {
					break
				}
				move := moves[random.IntN(max(1, len(moves)-random.IntN(2)))] // mostly a removal
				p, _ = p.Play(move)
				table = after[move]
			}
		}
	}
	if wins == 0 {
		t.Error("no game was won")
	}
}

func successors(g *Game, deck *pyramid.Deck, table Table) map[pyramid.Move]Table {
	after := map[pyramid.Move]Table{}
	for _, removal := range g.AppendRemovals(nil, table) {
		after[removal.Move(deck)] = table.Without(removal)
	}
	if piles, ok := g.Turn(table.Piles); ok {
		after[table.TurnMove()] = Table{table.Cards, piles}
	}
	return after
}
