package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// The aims and their prunings are held against whole game graphs, made with pyramid's own moves.

// A graph is every position that can follow the first, and an aim to weigh them by.
type graph struct {
	positions []pyramid.Position
	children  [][]int
	aim       Aim
	worths    []int
}

// plainWorth reads the aims' definitions off a position, card by card.
func plainWorth(aim Aim, p pyramid.Position) (worth int) {
	halfRemovals := 0
	for place, card := range p.Deck() {
		switch {
		case p.Has(place):
		case aim == Cards && place < pyramid.PyramidSize, string(aim) == "rank:"+card.String()[:1]:
			worth++
		case card.Rank() == pyramid.King:
			halfRemovals += 2
		default:
			halfRemovals++
		}
	}
	if aim != Score {
		return worth
	}
	for row, bonus := range []int{500, 250, 150, 100, 75, 50, 25} {
		if p.Left()>>(row*(row+1)/2)&(1<<(row+1)-1) == 0 {
			worth += bonus
		}
	}
	return worth + 5*halfRemovals/2
}

// newGraph gives nil if there are too many positions.
func newGraph(start pyramid.Position, most int) *graph {
	g, numbers := &graph{positions: []pyramid.Position{start}}, map[identity]int{identityOf(start): 0}
	for i := 0; i < len(g.positions); i++ {
		if len(g.positions) > most {
			return nil
		}
		var children []int
		for _, move := range g.positions[i].Moves() {
			next, _ := g.positions[i].Play(move)
			if _, seen := numbers[identityOf(next)]; !seen {
				numbers[identityOf(next)], g.positions = len(g.positions), append(g.positions, next)
			}
			children = append(children, numbers[identityOf(next)])
		}
		g.children = append(g.children, children)
	}
	return g
}

// bestByMoves gives the most that a position is worth after at most 0, 1, 2... moves. The last is the most of all.
func (g *graph) bestByMoves(from int) (best []int) {
	seen, worth := make([]bool, len(g.positions)), 0
	for layer := []int{from}; len(layer) > 0; {
		var next []int
		for _, i := range layer {
			worth = max(worth, g.worths[i])
			for _, child := range g.children[i] {
				if !seen[child] {
					seen[child], next = true, append(next, child)
				}
			}
		}
		best, layer = append(best, worth), next
	}
	return best
}

// movesTo is the fewest moves to a worth, or -1.
func movesTo(best []int, worth int) int {
	return slices.IndexFunc(best, func(w int) bool { return w >= worth })
}

// endGame lays the table of a game that drew single cards out again under any rules.
func endGame(random *rand.Rand, rules pyramid.Rules, pyramidCards int) pyramid.Position {
	drawOne := rules
	drawOne.Draw = pyramid.DrawOne
	for {
		// Some of these tables cannot arise when three cards are drawn.
		if p, err := pyramid.NewPosition(midGame(random, drawOne, pyramidCards).Table(), rules); err == nil {
			return p
		}
	}
}

// aimGraphs has games won and lost under every rule set, each with the three kinds of aim.
var aimGraphs = sync.OnceValue(func() (graphs []graph) {
	const gamesPerRuleSet = 4
	random := rand.New(rand.NewPCG(2026, 17))
	for _, rules := range pyramid.EveryRuleSet() {
		for games, size := 0, 16; games < gamesPerRuleSet; {
			g := newGraph(endGame(random, rules, size), 1200)
			if g == nil || len(g.positions) < 100 {
				size = 3 + random.IntN(14)
				continue
			}
			games++
			start := g.positions[0]
			place := random.IntN(pyramid.DeckSize)
			for !start.Has(place) {
				place = random.IntN(pyramid.DeckSize)
			}
			for _, g.aim = range []Aim{Score, Cards, Aim("rank:" + start.Deck()[place].String()[:1])} {
				g.worths = make([]int, len(g.positions))
				for i, p := range g.positions {
					g.worths[i] = plainWorth(g.aim, p)
				}
				graphs = append(graphs, *g)
			}
		}
	}
	return graphs
})

// forAimStarts visits some positions of every graph, mostly early ones, with their true answers.
func forAimStarts(visit func(g *graph, start pyramid.Position, best []int)) {
	for _, g := range aimGraphs() {
		for i := 0; i < len(g.positions); i += 1 + i/2 {
			visit(&g, g.positions[i], g.bestByMoves(i))
		}
	}
}

// attemptOf gives a finished attempt whose line is legal and worth what it says.
func attemptOf(t *testing.T, s *Solver, start pyramid.Position, c Challenge) Attempt {
	t.Helper()
	got, err := s.Best(context.Background(), start, c)
	if err != nil || !got.Proved || got.Shortest != c.Shortest {
		t.Fatalf("%v; %v %+v: %+v gives %+v, %v", start.Deck(), start.Rules(), identityOf(start), c, got, err)
	}
	if end, err := start.PlayLine(got.Line); err != nil || plainWorth(c.Aim, end) != got.Worth || c.Aim.Worth(end) != got.Worth {
		t.Fatalf("%v; %v %+v: %+v gives %+v, but the line is worth %d (%v)", start.Deck(), start.Rules(), identityOf(start), c, got, plainWorth(c.Aim, end), err)
	}
	return got
}

func TestBestWorth(t *testing.T) {
	s := New(0)
	forAimStarts(func(g *graph, start pyramid.Position, best []int) {
		if got := attemptOf(t, s, start, Challenge{Aim: g.aim}); got.Worth != slices.Max(best) {
			t.Fatalf("%v; %v %+v: %s reaches %d, not %d", start.Deck(), start.Rules(), identityOf(start), g.aim, slices.Max(best), got.Worth)
		}
	})
}

func TestBestInFewestMoves(t *testing.T) {
	s, random := New(0), rand.New(rand.NewPCG(1, 2))
	forAimStarts(func(g *graph, start pyramid.Position, best []int) {
		target, moves := min(best[random.IntN(len(best))]+random.IntN(2), g.aim.scale(&board.Layout{}).worth(0, 0)), 1+random.IntN(len(best))
		for _, c := range []Challenge{{g.aim, 0, 0, true}, {g.aim, target, 0, true}, {g.aim, 0, moves, false}, {g.aim, target, moves, random.IntN(2) == 0}} {
			within := best
			if c.MaxMoves != 0 {
				within = best[:min(len(best), c.MaxMoves+1)]
			}
			want := slices.Max(within)
			if c.Target != 0 {
				want = min(want, c.Target)
			}
			got := attemptOf(t, s, start, c)
			if got.Worth < want || c.MaxMoves != 0 && len(got.Line) > c.MaxMoves || c.Shortest && len(got.Line) != movesTo(best, want) {
				t.Fatalf("%v; %v %+v: %+v gives %+v, but by moves the best is %v", start.Deck(), start.Rules(), identityOf(start), c, got, best)
			}
		}
	})
}

// searchAt readies a search with no help from the solver.
func searchAt(a *aimSearch, start pyramid.Position, aim Aim) {
	a.begin(context.Background(), 1<<62, &start, Challenge{Aim: aim}, Result{Verdict: Unknown})
}

func TestOpenBound(t *testing.T) {
	var a aimSearch
	forAimStarts(func(g *graph, start pyramid.Position, best []int) {
		searchAt(&a, start, g.aim)
		rules := start.Rules()
		isOpen := rules.Passes == pyramid.Unlimited && rules.Draw == pyramid.DrawOne && g.aim == Cards
		if most := slices.Max(best); a.ceiling < most || isOpen && a.ceiling != most {
			t.Fatalf("%v; %v %+v: the ceiling of %s is %d, and the best is %d", start.Deck(), rules, identityOf(start), g.aim, a.ceiling, most)
		}
	})
}

func TestWantedCards(t *testing.T) {
	var a aimSearch
	forAimStarts(func(g *graph, start pyramid.Position, best []int) {
		searchAt(&a, start, g.aim)
		for _, target := range slices.Compact(slices.Clone(best))[1:] {
			a.pose(target, 0)
			demand := a.open.demand(a.open.keyOf(a.root))
			if _, fewest := a.fewestMoves(a.root, best[0], &demand); fewest > movesTo(best, target) {
				t.Fatalf("%v; %v %+v: %s %d is said to take %d moves, but by moves the best is %v", start.Deck(), start.Rules(), identityOf(start), g.aim, target, fewest, best)
			}
		}
	})
}

func TestTheWall(t *testing.T) {
	var a aimSearch
	walled := 0
	forAimStarts(func(g *graph, start pyramid.Position, best []int) {
		searchAt(&a, start, g.aim)
		if a.pose(a.ceiling, anyMoves); !start.Won() && a.walled && !a.hasWall(a.root) {
			if walled++; slices.Max(best) == a.ceiling {
				t.Fatalf("%v; %v %+v: no card is said to be able to wait, but the score reaches %d", start.Deck(), start.Rules(), identityOf(start), a.ceiling)
			}
		}
	})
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
	if searchAt(&a, start, Score); err != nil || a.ask(1290, anyMoves) != reached {
		t.Errorf("6c under 7c does not reach 1,290 (%v)", err)
	}
}

// A failure must cover exactly the tables that turning alone leads to, in time, and their later passes.
func TestTurningOn(t *testing.T) {
	const moves = 20
	for _, rules := range pyramid.EveryRuleSet() {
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

func TestBestAtTheLimit(t *testing.T) {
	rules := pyramid.Standard()
	rules.Passes = 1
	start := pyramid.Deal(shuffle.Series{}.Deck(1), rules)
	full := attemptOf(t, New(0), start, Challenge{Aim: Score, Shortest: true})
	for _, limit := range []int64{1, full.Positions / 4, full.Positions - 1} {
		got, err := New(limit).Best(context.Background(), start, Challenge{Aim: Score, Shortest: true})
		end, illegal := start.PlayLine(got.Line)
		if err != nil || illegal != nil || got.Shortest || got.Positions > limit || Score.Worth(end) != got.Worth ||
			got.Proved && got.Worth != full.Worth || limit == 1 && got.Proved {
			t.Errorf("limit %d gives %+v, %v, %v; no limit gives %+v", limit, got, err, illegal, full)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := New(0).Best(ctx, start, Challenge{Aim: Score}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func TestChallengesAreChecked(t *testing.T) {
	for text, want := range map[string]Aim{"score": Score, "Cards": Cards, "rank:a": "rank:A", "RANK:10": "rank:T", "rank:K": "rank:K",
		"": "", "rank": "", "rank:": "", "rank:1": "", "rank:A2": "", "rank:13": "", "points": ""} {
		if got, err := ParseAim(text); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseAim(%q) = %q, %v", text, got, err)
		}
	}
	start := pyramid.Deal(shuffle.Series{}.Deck(1), pyramid.Standard())
	for _, c := range []Challenge{{}, {Aim: "rank:a"}, {Aim: Score, Target: 1291}, {Aim: Cards, Target: 29}, {Aim: "rank:A", Target: 5}, {Aim: Score, Target: -1}, {Aim: Score, MaxMoves: -1}} {
		if _, err := New(0).Best(context.Background(), start, c); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
	if _, err := New(0).Best(context.Background(), pyramid.Position{}, Challenge{Aim: Score}); err == nil {
		t.Error("the zero position is accepted")
	}
}
