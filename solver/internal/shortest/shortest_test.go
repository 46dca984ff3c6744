package shortest

import (
	"context"
	"iter"
	"math"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/aim"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

var (
	drawingOne  = ruletest.Only(func(r pyramid.Rules) bool { return r.Draw == pyramid.DrawOne })
	drawingMany = ruletest.Only(func(r pyramid.Rules) bool { return r.Draw != pyramid.DrawOne })
)

func trees() iter.Seq[*gametree.Tree] {
	return func(yield func(*gametree.Tree) bool) {
		for g := range gametree.Each(drawingMany, 10) {
			if !yield(g) {
				return
			}
		}
		gametree.Each(drawingOne, 30)(yield)
	}
}

// find gives the shortest win, or nil.
func find(s *Search, start pyramid.Position, limit int64) (line pyramid.Line, thorough bool) {
	const bound = 400
	var budget search.Budget
	budget.Begin(context.Background(), limit, 0, s)
	return s.Find(start, bound, math.MaxInt, &budget)
}

// The estimate is for states whose free pairs have been passed over, so this takes those that have none.
func TestEstimateAndSunkenCards(t *testing.T) {
	s, sunken := new(Search), 0
	for g := range trees() {
		s.load(&g.Positions[0], 0)
		for i := range g.Positions {
			table := g.Table(i)
			k, _ := s.game.KeyOf(table.Cards, table.Stock)
			if !g.Wins(i) || k.Cards() != table.Cards || len(s.game.AppendPyramidPairs(nil, table.Cards)) > 0 {
				continue
			}
			at := state{Key: k, Piles: table.Piles}
			if estimate := s.estimate(&at, s.openGame(k)); estimate > g.Distance[i] {
				t.Fatalf("%s, has the estimate %d", g.Describe(i), estimate)
			}
			if !s.game.Rules.StockTop {
				sunken += s.sunkenCards(&at).Count()
			}
		}
	}
	if sunken == 0 {
		t.Error("no card was sunken")
	}
}

// Small trees seldom pass a King twice, so whole deals are held against the search for an aim,
// which takes or leaves each King as a player would.
func TestLazyKings(t *testing.T) {
	s, compared := new(Search), 0
	var other aim.Search
	for number := 1; compared < 60; number++ {
		rules := pyramid.Standard()
		rules.Passes, rules.Overlap = []pyramid.Passes{2, 3, pyramid.Unlimited}[number%3], number%2 == 0
		start := gametree.Deal(number, rules)
		for range number % 30 {
			start, _ = start.Play(pyramid.Draw())
		}
		line, _ := find(s, start, 2000)
		if line == nil {
			continue
		}
		compared++
		other.Budget.Begin(t.Context(), search.NoLimit, 0, nil)
		other.Begin(&start, aim.Cards, 0, false)
		other.Raise(start, line, 0)
		other.Shorten()
		if _, shortest := other.Best(); start.Replay(line) != nil || len(shortest) != len(line) {
			t.Fatalf("deal %d, %v: %v is not the shortest win: %v", number, rules, line, shortest)
		}
	}
}

// A state that will find a King gone beats one that must draw it, and never the other way round.
func TestDominanceMindsLazyKings(t *testing.T) {
	king := board.At(5)
	at := func(next, moves int, drawn board.Stock) *state {
		return &state{Piles: board.Piles{Stock: board.FullStock, Next: uint8(next)}, moves: uint16(moves), drawnKings: drawn}
	}
	for _, c := range []struct {
		old, later *state
		beaten     bool
	}{
		{at(2, 0, king), at(3, 1, 0), true},
		{at(2, 0, 0), at(3, 1, king), false},
		{at(2, 0, 0), at(6, 4, king), true},
		{at(2, 0, 0), at(1, 24, king), true},
	} {
		var f frontier
		f.reset(0, &board.Game{Rules: pyramid.Rules{Passes: pyramid.Unlimited}})
		if f.visit(c.old); f.isDominated(c.later) != c.beaten {
			t.Errorf("%+v beats %+v: want %v", c.old, c.later, c.beaten)
		}
	}
}

func TestShortestLines(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		for i := 0; i < len(g.Positions); i += 1 + i/50 {
			if g.Distance[i] <= 0 {
				continue // the solver asks only for a win that it knows of
			}
			line, thorough := find(s, g.Positions[i], search.NoLimit)
			if err := g.Check(i, line); err != nil || !thorough || len(line) != g.Distance[i] {
				t.Fatalf("%s, gets the line %q (%v)", g.Describe(i), line, err)
			}
		}
	}
}

// A state that is dropped must not lead to a win sooner than the one that beat it.
func TestDominance(t *testing.T) {
	dropped := 0
	s := new(Search)
	for g := range trees() {
		stateOf := func(i int) *state {
			table := g.Table(i)
			return &state{Key: openstock.Key(table.Cards), Piles: table.Piles}
		}
		winnersByCards := map[uint64][]int{}
		for i, p := range g.Positions {
			if g.Wins(i) {
				winnersByCards[p.Left()] = append(winnersByCards[p.Left()], i)
			}
		}
		for old := 0; old < len(g.Positions); old += 1 + old/50 {
			s.frontier.reset(0, &board.Game{Rules: g.Positions[old].Rules()})
			s.frontier.visit(stateOf(old))
			for _, i := range winnersByCards[g.Positions[old].Left()] {
				later := stateOf(i)
				for moves := range pyramid.StockSize {
					if later.moves = uint16(moves); !s.frontier.isDominated(later) {
						continue
					}
					if dropped++; !g.Wins(old) || g.Distance[old] > moves+g.Distance[i] {
						t.Fatalf("%s, is said to dominate %s, which is %d moves later", g.Describe(old), g.Describe(i), moves)
					}
				}
			}
		}
	}
	if dropped == 0 {
		t.Error("no state was dominated")
	}
}
