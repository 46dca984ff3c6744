package aim

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

// The shortcuts are held against whole game trees. The names that start with a capital are
// for best_test.go, which asks through package solver.

// A graph is a tree, and a measure to weigh its positions by.
type graph struct {
	*gametree.Tree
	measure Measure
	worths  []int
}

// PlainWorth reads the definitions off a position, card by card.
func PlainWorth(measure Measure, p pyramid.Position) (worth int) {
	halfRemovals := 0
	for place, card := range p.Deck() {
		switch {
		case p.Has(place):
		case measure == Cards && place < pyramid.PyramidSize, int(measure) == card.Rank():
			worth++
		case card.Rank() == pyramid.King:
			halfRemovals += 2
		default:
			halfRemovals++
		}
	}
	if measure != Score {
		return worth
	}
	for row, bonus := range []int{500, 250, 150, 100, 75, 50, 25} {
		if p.Left()>>(row*(row+1)/2)&(1<<(row+1)-1) == 0 {
			worth += bonus
		}
	}
	return worth + 5*halfRemovals/2
}

// bestByMoves gives the most that a position is worth after at most 0, 1, 2... moves. The last is the most of all.
func (g *graph) bestByMoves(from int) (best []int) {
	seen, worth := make([]bool, len(g.Positions)), 0
	for layer := []int{from}; len(layer) > 0; {
		var next []int
		for _, i := range layer {
			worth = max(worth, g.worths[i])
			for _, child := range g.Children[i] {
				if !seen[child] {
					seen[child], next = true, append(next, child)
				}
			}
		}
		best, layer = append(best, worth), next
	}
	return best
}

// MovesTo is the fewest moves to a worth, or -1.
func MovesTo(best []int, worth int) int {
	return slices.IndexFunc(best, func(w int) bool { return w >= worth })
}

// A Start is a position with its true answers: the most that it is worth after at most 0, 1, 2... moves.
type Start struct {
	Position pyramid.Position
	Measure  Measure
	Best     []int
}

func (s Start) String() string {
	return fmt.Sprintf("%v: %v, measure %d, whose best by moves is %v", s.Position.Rules(), s.Position.Table(), s.Measure, s.Best)
}

// Starts has positions of games won and lost under every rule set, each with the three kinds of measure.
var Starts = sync.OnceValue(func() (starts []Start) {
	const gamesPerRuleSet = 4
	random := rand.New(rand.NewPCG(2026, 17))
	for _, rules := range ruletest.Usual() {
		for games, cards := 0, 16; games < gamesPerRuleSet; {
			first := gametree.MidGame(random, rules, cards)
			if size, _ := gametree.Survey(first, 1200); size < 100 || size > 1200 {
				cards = 3 + random.IntN(14)
				continue
			}
			games++
			place := random.IntN(pyramid.DeckSize)
			for !first.Has(place) {
				place = random.IntN(pyramid.DeckSize)
			}
			tree := gametree.Explore(first)
			for _, measure := range []Measure{Score, Cards, Measure(first.Deck()[place].Rank())} {
				g := graph{Tree: tree, measure: measure}
				for _, p := range g.Positions {
					g.worths = append(g.worths, PlainWorth(measure, p))
				}
				for i := 0; i < len(g.Positions); i += 1 + i/2 {
					starts = append(starts, Start{g.Positions[i], measure, g.bestByMoves(i)})
				}
			}
		}
	}
	return starts
})

// searchAt readies a search with no help from the solver.
func searchAt(a *Search, start pyramid.Position, measure Measure) {
	a.Budget.Begin(context.Background(), search.NoLimit, 0, nil)
	a.Begin(&start, measure, 0, false)
}

func TestOpenBound(t *testing.T) {
	var a Search
	for _, known := range Starts() {
		start, best := known.Position, known.Best
		searchAt(&a, start, known.Measure)
		rules := start.Rules()
		isOpen := rules.Passes == pyramid.Unlimited && rules.Draw == pyramid.DrawOne && known.Measure == Cards
		if most := slices.Max(best); a.ceiling < most || isOpen && a.ceiling != most {
			t.Fatalf("%v, has the ceiling %d", known, a.ceiling)
		}
	}
}

func TestWantedCards(t *testing.T) {
	var a Search
	for _, known := range Starts() {
		start, best := known.Position, known.Best
		searchAt(&a, start, known.Measure)
		for _, target := range slices.Compact(slices.Clone(best))[1:] {
			a.pose(target, 0)
			demand := a.open.demand(a.open.keyOf(a.root))
			if _, fewest := a.fewestMoves(a.root, best[0], &demand); fewest > MovesTo(best, target) {
				t.Fatalf("%v, is said to take %d moves to %d", known, fewest, target)
			}
		}
	}
}

func TestTheWall(t *testing.T) {
	var a Search
	walled := 0
	for _, known := range Starts() {
		start, best := known.Position, known.Best
		searchAt(&a, start, known.Measure)
		if a.pose(a.ceiling, anyMoves); !start.Won() && a.walled && !a.hasWall(a.root) {
			if walled++; slices.Max(best) == a.ceiling {
				t.Fatalf("%v, is said to have no card that can wait", known)
			}
		}
	}
	if walled == 0 {
		t.Error("no position was stopped by a wall")
	}

	// With Overlap the apex can leave with the card on it, and then no stock card has to wait.
	table := pyramid.Table{Pass: 1}
	for place := range table.Pyramid {
		table.Pyramid[place] = pyramid.Gone
	}
	table.Pyramid[0], _ = pyramid.ParseCard("6c")
	table.Pyramid[1], _ = pyramid.ParseCard("7c")
	start, err := pyramid.NewPosition(table, pyramid.Rules{Passes: 3, StockTop: true, Overlap: true, Goal: pyramid.ClearPyramid})
	if searchAt(&a, start, Score); err != nil || !a.ask(1290, anyMoves) {
		t.Errorf("6c under 7c does not reach 1,290 (%v)", err)
	}
}

// A failure must cover exactly the tables that turning alone leads to, in time, and their later passes.
func TestDominance(t *testing.T) {
	const moves = 20
	for _, rules := range ruletest.Usual() {
		game := board.Game{Rules: rules}
		for size := range 9 {
			stock, f := board.FullStock.Before(size), failures{}
			for waste := range size + 1 {
				failed := board.Table{Cards: apex, Piles: board.Piles{Stock: stock, Next: uint8(waste)}}
				f.reset(&game)
				f.add(failed, moves)
				for other := range uint8(size + 1) {
					for pass := range uint8(max(1, int(rules.Passes))) {
						asked := board.Table{Cards: apex, Piles: board.Piles{Stock: stock, Next: other, Pass: pass}}
						turns := 0
						for p := failed.Piles; turns <= moves && (p.Next != other || p.Pass > pass); turns++ {
							p, _ = game.Turn(p)
						}
						if f.cover(asked, moves-turns+1) || turns <= moves && !f.cover(asked, moves-turns) {
							t.Fatalf("%v: %+v is %d turns after %+v, which the failures do not see", rules, asked, turns, failed)
						}
					}
				}
			}
		}
	}
}

func TestFailuresSurviveGrowing(t *testing.T) {
	const count = 20 * fewestBuckets
	var f failures
	f.reset(&board.Game{Rules: pyramid.Standard()})
	table := func(n int) board.Table { return board.Table{Cards: apex, Piles: board.Piles{Stock: board.Stock(n)}} }
	for n := range count {
		f.add(table(2*n), anyMoves)
	}
	kept := 0
	for n := range count {
		if f.cover(table(2*n+1), anyMoves) {
			t.Fatalf("stock %d never failed", 2*n+1)
		}
		if f.cover(table(2*n), anyMoves) {
			kept++
		}
	}
	if kept < count*9/10 {
		t.Errorf("only %d of %d failures are remembered", kept, count)
	}
}
