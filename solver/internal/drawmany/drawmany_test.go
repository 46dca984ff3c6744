package drawmany

import (
	"context"
	"iter"
	"math/rand/v2"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/drawone"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

var ruleSets = ruletest.Only(func(r pyramid.Rules) bool { return r.Draw != pyramid.DrawOne })

func trees() iter.Seq[*gametree.Tree] { return gametree.Each(ruleSets, 10) }

var single drawone.Search

func load(s *Search, start *pyramid.Position, limit int64) {
	deck := start.Deck()
	single.Game.Load(&deck, start.Rules())
	s.Begin(context.Background(), limit, &single, board.TableOf(start))
}

// eachPosition shows the tree's positions in a scrambled order to one search, which keeps
// all that it learns and tries its relaxations from the start.
func eachPosition(s *Search, g *gametree.Tree, visit func(p position, wins bool)) {
	load(s, &g.Positions[0], search.NoLimit)
	s.relaxAfter = 0
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(g.Positions)) {
		table := g.Table(i)
		if k, isStranded := s.Game.KeyOf(table.Cards, table.Stock); !isStranded {
			s.Plan.Reset()
			visit(positionOf(k, table), g.Wins(i))
		}
	}
}

func TestVerdicts(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		for i := 0; i < len(g.Positions); i += 1 + i/100 {
			load(s, &g.Positions[i], search.NoLimit)
			var line pyramid.Line
			table := g.Table(i)
			if k, mayWin := s.Game.Wins(table.Cards, table.Stock); mayWin && s.Wins(k, table) {
				line = s.Plan.Line(&s.Game.Game, &g.Positions[i])
			}
			if err := g.Check(i, line); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestStops(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		eachPosition(s, g, func(p position, wins bool) {
			if s.wins(p) != wins {
				t.Fatalf("%+v is judged wrongly; it wins: %v", p, wins)
			}
		})
	}
}

// The trees have few stock cards left, so every cut is tried and not only the search's own.
func TestShortStock(t *testing.T) {
	pruned := 0
	s := new(Search)
	for g := range trees() {
		cut := uint8(0)
		eachPosition(s, g, func(p position, wins bool) {
			s.relaxAfter, cut = search.NoLimit, (cut+1)%uncut
			if node := s.NodeOf(p.Key, p.Stock); node != nil {
				s.Refutes(node, p.Piles) // what this teaches the nodes must not mislead a short stock
			}
			if s.wins(s.shortStock(p, cut)) {
				return
			}
			if wins {
				t.Fatalf("%+v wins, but not with the stock cut at %d", p, cut)
			}
			if s.Game.Clearable(p.Key) {
				pruned++
			}
		})
	}
	if pruned == 0 {
		t.Error("no short stock refuted more than the open stock does")
	}
}

func TestDrawingOne(t *testing.T) {
	pruned := 0
	s := new(Search)
	for g := range trees() {
		eachPosition(s, g, func(p position, wins bool) {
			node := s.NodeOf(p.Key, p.Stock)
			if node == nil || !s.Recalls(node, p.Piles) && !s.Refutes(node, p.Piles) {
				return
			}
			if pruned++; wins {
				t.Fatalf("%+v wins, but not by drawing one", p)
			}
		})
	}
	if pruned == 0 {
		t.Error("drawing one refuted nothing")
	}
}

// Whole deals have longer stocks than the trees, and so reach the cuts as the search makes them.
func TestRelaxationsKeepWholeVerdicts(t *testing.T) {
	s, compared := new(Search), 0
	for number := 1; number <= 256; number++ {
		start := gametree.Deal(number, ruleSets[number%len(ruleSets)])
		var verdicts []bool
		for _, relaxAfter := range []int64{0, search.NoLimit} {
			load(s, &start, 5000)
			s.relaxAfter = relaxAfter
			k, _ := s.Game.KeyOf(board.Full, board.FullStock)
			if wins := s.Wins(k, board.Dealt()); !s.Budget.GaveUp {
				verdicts = append(verdicts, wins)
			}
		}
		if len(verdicts) == 2 {
			if compared++; verdicts[0] != verdicts[1] {
				t.Errorf("deal %d under %v: the relaxations change the verdict", number, start.Rules())
			}
		}
	}
	if compared < 128 {
		t.Errorf("only %d deals were compared", compared)
	}
}

func TestAFullMemoryEndsTheSearch(t *testing.T) {
	s, start := new(Search), gametree.Deal(1, ruleSets[0])
	load(s, &start, search.NoLimit)
	defer func(usual int) { maxEntries = usual }(maxEntries)
	maxEntries = 0
	k, _ := s.Game.KeyOf(board.Full, board.FullStock)
	if s.Wins(k, board.Dealt()); !s.Budget.GaveUp {
		t.Errorf("the search went on for %d positions", s.Budget.Positions)
	}
}
