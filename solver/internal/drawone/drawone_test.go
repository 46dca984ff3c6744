package drawone

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
	"pyramidgen/solver/internal/search"
)

// Each shortcut is held against whole game trees here. scripts/test-mutants.sh breaks each in turn,
// to show that its test then fails.

var ruleSets = ruletest.Only(func(r pyramid.Rules) bool { return r.Draw == pyramid.DrawOne })

func trees() iter.Seq[*gametree.Tree] { return gametree.Each(ruleSets, 30) }

func load(s *Search, start *pyramid.Position) {
	deck := start.Deck()
	s.Game.Load(&deck, start.Rules())
	s.Begin(context.Background(), search.NoLimit, board.TableOf(start))
}

// solve gives a winning line, or nil.
func solve(s *Search, start pyramid.Position) pyramid.Line {
	load(s, &start)
	table := board.TableOf(&start)
	if k, mayWin := s.Game.Wins(table.Cards, table.Stock); !start.Won() && (!mayWin || !s.Wins(k, table)) {
		return nil
	}
	return s.Plan.Line(&s.Game.Game, &start)
}

func wantVerdict(t *testing.T, s *Search, g *gametree.Tree, i int) {
	if err := g.Check(i, solve(s, g.Positions[i])); err != nil {
		t.Fatal(err)
	}
}

// eachPosition shows the tree's positions as the search sees them, in a scrambled order,
// to one search that keeps all that it learns.
func eachPosition(s *Search, g *gametree.Tree, visit func(p position, wins bool)) {
	load(s, &g.Positions[0])
	if labelled[g] == nil {
		labelled[g] = label(s, g)
	}
	for _, l := range labelled[g] {
		s.Plan.Reset()
		visit(l.position, l.wins)
	}
}

type labelledPosition struct {
	position
	wins bool
}

var labelled = map[*gametree.Tree][]labelledPosition{}

// label lists each position once. The tree has several for one, which differ only by Kings.
func label(s *Search, g *gametree.Tree) (list []labelledPosition) {
	wins := map[position]bool{}
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(g.Positions)) {
		table := g.Table(i)
		k, isStranded := s.Game.KeyOf(table.Cards, table.Stock)
		p := s.positionOf(k, table.Piles)
		if _, seen := wins[withoutNeeds(p)]; !seen && !isStranded {
			list = append(list, labelledPosition{position: p})
		}
		wins[withoutNeeds(p)] = g.Wins(i)
	}
	for i := range list {
		list[i].wins = winsInHindsight(s, wins, withoutNeeds(list[i].position))
	}
	return list
}

func withoutNeeds(p position) position { return position{openstock.Key(p.Cards()), p.stock, p.now} }

// winsInHindsight allows what the search does under StockTop: to have paired two neighbours of the waste as they came up.
func winsInHindsight(s *Search, wins map[position]bool, p position) bool {
	waste := p.stock.Before(p.now.index() + 1)
	for rest := waste; s.Game.Rules.StockTop && !wins[p] && rest.Count() > 1; rest &= rest - 1 {
		second := (rest & (rest - 1)).Lowest()
		if pair := rest.Lowest() | second; second&s.frozenIn(p.now) == 0 && s.Game.RankAt(pair.First())+s.Game.RankAt(pair.Last()) == pyramid.King {
			wins[p] = winsInHindsight(s, wins, position{p.Key, p.stock &^ pair, p.now.passStart() + clock((waste &^ pair).Last())})
		}
	}
	return wins[p]
}

// winnersByKey lists the winning positions, which no lesson may apply to.
func winnersByKey(s *Search, g *gametree.Tree) map[openstock.Key][]position {
	winners := map[openstock.Key][]position{}
	eachPosition(s, g, func(p position, wins bool) {
		if wins {
			winners[p.Key] = append(winners[p.Key], p)
		}
	})
	return winners
}

func nodesOf(s *Search) (nodes []*Node) {
	for _, n := range &s.nodes.buckets {
		for ; n != nil; n = n.next {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func applies(l lesson, p position) bool {
	return p.now >= l.since && l.present&^p.stock == 0 && l.absent&p.stock == 0
}

func wantSound(t *testing.T, l lesson, winners []position) {
	for _, winner := range winners {
		if applies(l, winner) {
			t.Fatalf("the lesson %#x would refute the winning position %+v", l, winner)
		}
	}
}

func TestKingsAtOnce(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		for i, p := range g.Positions {
			if moves := p.Moves(); len(moves) > 0 && len(moves[0].Cards()) == 1 {
				if g.Wins(i) != g.Wins(g.Children[i][0]) {
					t.Fatalf("taking %v changes the verdict of %s", moves[0], g.Describe(i))
				}
				wantVerdict(t, s, g, i)
			}
		}
	}
}

// Every position gets a search of its own, which also holds spare pairs and the plan to the trees.
func TestClock(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		for i := range g.Positions {
			wantVerdict(t, s, g, i)
		}
	}
}

func TestOpenStock(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		eachPosition(s, g, func(p position, wins bool) {
			if open := s.Game.Clearable(p.Key); wins && !open || open && !wins && s.Game.IsRealGame() {
				t.Fatalf("%+v: clearable is %v, but it wins: %v", p, open, wins)
			}
		})
	}
}

// The search skips the open-stock test where the pairs from before a move still serve.
func TestReservedPairs(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		eachPosition(s, g, func(p position, _ bool) { s.search(p) })
		for _, n := range nodesOf(s) {
			if !s.Game.Clearable(n.key) {
				t.Fatalf("%#x has a node, but loses the open game", n.key)
			}
		}
	}
}

func TestSparePairs(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		load(s, &g.Positions[0])
		for i := range g.Positions {
			table := g.Table(i)
			_, wins := s.Game.Wins(table.Cards, table.Stock)
			if wins != g.Wins(i) && (!wins || s.Game.IsRealGame()) {
				t.Fatalf("%s, wins the open game: %v", g.Describe(i), wins)
			}
		}
	}
}

func TestLessons(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		wantSoundLessons(t, s, g)
	}
}

func wantSoundLessons(t *testing.T, s *Search, g *gametree.Tree) {
	winners := winnersByKey(s, g)
	eachPosition(s, g, func(p position, wins bool) {
		l, end := s.search(p)
		if (end == won) != wins || !wins && !applies(l, p) {
			t.Fatalf("%+v gives %#x, but it wins: %v", p, l, wins)
		}
		if !wins {
			wantSound(t, l, winners[p.Key])
		}
	})
}

// With nothing learnt beforehand, the proofs are longer and cut short more often.
func TestSettledCards(t *testing.T) {
	s := new(Search)
	for g := range trees() {
		winners := winnersByKey(s, g)
		eachPosition(s, g, func(p position, wins bool) {
			s.nodes.reset()
			if l, end := s.search(p); (end == won) != wins {
				t.Fatalf("%+v gives %#x, but it wins: %v", p, l, wins)
			}
			for _, n := range nodesOf(s) {
				for _, l := range append(n.recent[:], n.older...) {
					wantSound(t, l.unpack(), winners[n.key])
				}
			}
		})
	}
}

// A node must go on wanting every stock card that a winning position with its key can win by taking.
func TestHopelessTakers(t *testing.T) {
	dropped := 0
	s := new(Search)
	for g := range trees() {
		winners := winnersByKey(s, g)
		eachPosition(s, g, func(p position, _ bool) { s.search(p) })
		for _, n := range nodesOf(s) {
			for cards := n.key.Cards().Free(); cards != 0; cards &= cards - 1 {
				if cards.Lowest()&n.takers != 0 && s.Game.InStock[board.Partner(s.Game.RankOf(cards))]&s.dealtStock&^n.wanted == 0 {
					continue
				}
				if dropped++; s.Game.CanSpare(n.key, s.Game.RankOf(cards)) && len(winners[s.Game.Without(n.key, cards.Lowest())]) > 0 {
					t.Fatalf("%#x no longer wants a partner for %#x, but that take can win", n.key, cards.Lowest())
				}
			}
		}
	}
	if dropped == 0 {
		t.Error("no taker was hopeless")
	}
}

// Whole searches from each position, with their lines, and then the lessons of one search for all.
func TestDigs(t *testing.T) {
	withStockTop := slices.DeleteFunc(slices.Clone(ruleSets), func(rules pyramid.Rules) bool { return !rules.StockTop })
	s := new(Search)
	for g := range gametree.Each(withStockTop, 30) {
		for i := 0; i < len(g.Positions); i += 1 + i/100 {
			wantVerdict(t, s, g, i)
		}
		wantSoundLessons(t, s, g)
	}
}

func TestBuriedCards(t *testing.T) {
	pruned := 0
	s := new(Search)
	for g := range trees() {
		winners := winnersByKey(s, g)
		eachPosition(s, g, func(p position, _ bool) {
			if p.now <= s.buriedAfter {
				return
			}
			if f := (proof{position: p}); s.tryBuried(&f) == lost {
				l := f.known
				if pruned++; !applies(l, p) {
					t.Fatalf("the lesson %#x does not apply to its own position %+v", l, p)
				}
				wantSound(t, l, winners[p.Key])
			}
		})
	}
	if pruned == 0 {
		t.Error("no position had buried cards")
	}
}

// With two overlapping pairs of one kind, a card of the one is no mate for the other.
func TestOverlapLinesAreLegal(t *testing.T) {
	s, rules := new(Search), pyramid.Standard()
	rules.Overlap = true
	for number := 1; number <= 3000; number++ {
		start := gametree.Deal(number, rules)
		if line := solve(s, start); line != nil && start.Replay(line) != nil {
			t.Fatalf("deal %d: %v", number, start.Replay(line))
		}
	}
}

func TestAFullMemoryEndsTheSearch(t *testing.T) {
	s, start := new(Search), gametree.Deal(1, pyramid.Standard())
	load(s, &start)
	s.nodes.lessons.inOldBlocks = maxLessons + 1
	k, _ := s.Game.KeyOf(board.Full, board.FullStock)
	if s.Wins(k, board.Dealt()); !s.Budget.GaveUp {
		t.Errorf("the search went on for %d positions", s.Budget.Positions)
	}
}
