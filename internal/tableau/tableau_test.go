package tableau

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func TestTheTablePlaysAsPyramidDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range pyramid.EveryRuleSet() {
		var g Game
		p := pyramid.Deal(shuffle.Series{}.Deck(1+random.Uint64N(1e6)), rules)
		table := g.Load(&p)
		for range 200 {
			moves, want := p.Moves(), map[Table]bool{}
			for _, move := range moves {
				next, _ := p.Play(move)
				want[g.TableOf(&next)] = true
			}
			var got []Table
			g.EachMove(&table, func(next Table) { got = append(got, next) })
			if len(got) != len(moves) || slices.ContainsFunc(got, func(next Table) bool { return !want[next] }) || g.Won(&table) != p.Won() {
				t.Fatalf("%v, %v: the moves lead to %v, want %v", rules, p.Table(), got, want)
			}
			if len(moves) == 0 {
				break
			}
			p, _ = p.Play(moves[random.IntN(1+random.IntN(len(moves)))]) // mostly a removal
			table = g.TableOf(&p)
		}
	}
}
