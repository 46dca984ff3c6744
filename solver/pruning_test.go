package solver

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
)

// Each pruning rule is held against the exhaustive search here. scripts/test-mutants.sh breaks
// each in turn, to show that its test then fails.

func wantVerdict(t *rapid.T, s *Solver, g *tree, p pyramid.Position) {
	result, err := s.Solve(context.Background(), p)
	if err != nil || result.Verdict == Unknown || (result.Verdict == Winnable) != g.wins(p) {
		t.Fatalf("%+v is %s (%v), but the exhaustive search says that it wins: %v", identityOf(p), result.Verdict, err, g.wins(p))
	}
	if result.Verdict == Winnable {
		if err := p.Replay(result.Line); err != nil {
			t.Fatalf("%+v: %v: %v", identityOf(p), result.Line, err)
		}
	}
}

// eachPosition shows the tree's positions as the search sees them, in a scrambled order,
// to one solver that keeps all that it learns.
func eachPosition(s *Solver, g *tree, visit func(p position, wins bool)) {
	s.load(context.Background(), &g.positions[0])
	positions, wins := make([]position, len(g.positions)), map[position]bool{}
	for i := range positions {
		positions[i] = s.positionOf(board.TableOf(&g.positions[i]))
		wins[withoutNeeds(positions[i])] = g.distance[i] >= 0
	}
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(positions)) {
		if p := positions[i]; !s.tooFewPartners(p) {
			s.plan.reset()
			visit(p, winsInHindsight(s, wins, withoutNeeds(p)))
		}
	}
}

func withoutNeeds(p position) position { return position{key(p.cards()), p.stock, p.now} }

// winsInHindsight allows what the search does under StockTop: to have paired two neighbours of the waste as they came up.
func winsInHindsight(s *Solver, wins map[position]bool, p position) bool {
	waste := p.stock.Before(p.now.index() + 1)
	for rest := waste; s.game.Rules.StockTop && !wins[p] && rest.Count() > 1; rest &= rest - 1 {
		second := (rest & (rest - 1)).Lowest()
		if pair := rest.Lowest() | second; second&s.frozenIn(p.now) == 0 && s.game.RankAt(pair.First())+s.game.RankAt(pair.Last()) == pyramid.King {
			wins[p] = winsInHindsight(s, wins, position{p.key, p.stock &^ pair, p.now.passStart() + clock((waste &^ pair).Last())})
		}
	}
	return wins[p]
}

// winnersByKey lists the winning positions, which no lesson may apply to.
func winnersByKey(s *Solver, g *tree) map[key][]position {
	winners := map[key][]position{}
	eachPosition(s, g, func(p position, wins bool) {
		if wins {
			winners[p.key] = append(winners[p.key], p)
		}
	})
	return winners
}

func nodesOf(s *Solver) (nodes []*node) {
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

func wantSound(t *rapid.T, l lesson, winners []position) {
	for _, winner := range winners {
		if applies(l, winner) {
			t.Fatalf("the lesson %#x would refute the winning position %+v", l, winner)
		}
	}
}

func TestKingsAtOnce(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		for _, p := range g.positions {
			if moves := p.Moves(); len(moves) > 0 && len(moves[0].Cards()) == 1 {
				if next, _ := p.Play(moves[0]); g.wins(p) != g.wins(next) {
					t.Fatalf("taking %v changes the verdict of %+v", moves[0], identityOf(p))
				}
				wantVerdict(t, s, g, p)
			}
		}
	})
}

func TestClock(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		for _, p := range g.positions {
			wantVerdict(t, s, g, p)
		}
	})
}

func TestOpenStock(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		eachPosition(s, g, func(p position, wins bool) {
			if open := s.clearable(p.key); wins && !open || open && !wins && s.stockIsOpen() {
				t.Fatalf("%+v: clearable is %v, but it wins: %v", p, open, wins)
			}
		})
	})
}

// The search skips the open-stock test where the pairs from before a move still serve.
func TestReservedPairs(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		eachPosition(s, g, func(p position, _ bool) { s.search(p) })
		for _, n := range nodesOf(s) {
			if !s.clearable(n.key) {
				t.Fatalf("%#x has a node, but loses the open game", n.key)
			}
		}
	})
}

func TestSparePairs(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		for _, p := range g.positions {
			if p.Rules().Goal == pyramid.ClearAll {
				wantVerdict(t, s, g, p)
			}
		}
	})
}

func TestLessons(t *testing.T) { forAllTrees(t, wantSoundLessons) }

func wantSoundLessons(t *rapid.T, s *Solver, g *tree) {
	winners := winnersByKey(s, g)
	eachPosition(s, g, func(p position, wins bool) {
		l, end := s.search(p)
		if (end == won) != wins || !wins && !applies(l, p) {
			t.Fatalf("%+v gives %#x, but it wins: %v", p, l, wins)
		}
		if !wins {
			wantSound(t, l, winners[p.key])
		}
	})
}

// With nothing learnt beforehand, the proofs are longer and cut short more often.
func TestSettledCards(t *testing.T) {
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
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
	})
}

// A node must go on wanting every stock card that a winning position with its key can win by taking.
func TestHopelessTakers(t *testing.T) {
	dropped := 0
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		winners := winnersByKey(s, g)
		eachPosition(s, g, func(p position, _ bool) { s.search(p) })
		for _, n := range nodesOf(s) {
			for cards := n.key.cards().Free(); cards != 0; cards &= cards - 1 {
				if cards.Lowest()&n.takers != 0 && s.game.InStock[board.Partner(s.game.RankOf(cards))]&s.dealtStock&^n.wanted == 0 {
					continue
				}
				if dropped++; s.canSpare(n.key, s.game.RankOf(cards)) && len(winners[s.without(n.key, cards.Lowest())]) > 0 {
					t.Fatalf("%#x no longer wants a partner for %#x, but that take can win", n.key, cards.Lowest())
				}
			}
		}
	})
	if dropped == 0 {
		t.Error("no taker was hopeless")
	}
}

// Whole searches from each position, with their lines, and then the lessons of one search for all.
func TestDigs(t *testing.T) {
	withStockTop := slices.DeleteFunc(pyramid.AllRules(), func(rules pyramid.Rules) bool { return !rules.StockTop })
	forTreesOf(t, withStockTop, func(t *rapid.T, s *Solver, g *tree) {
		for i := 0; i < len(g.positions); i += 1 + i/100 {
			wantVerdict(t, s, g, g.positions[i])
		}
		wantSoundLessons(t, s, g)
	})
}

func TestBuriedCards(t *testing.T) {
	pruned := 0
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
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
				wantSound(t, l, winners[p.key])
			}
		})
	})
	if pruned == 0 {
		t.Error("no position had buried cards")
	}
}

func TestShortestLines(t *testing.T) { forAllTrees(t, wantShortestLines) }

func wantShortestLines(t *rapid.T, s *Solver, g *tree) {
	for i := 0; i < len(g.positions); i += 1 + i/50 {
		p := g.positions[i]
		result, err := s.Shortest(context.Background(), p)
		if err != nil || result.Shortest != (g.distance[i] >= 0) || len(result.Line) != max(0, g.distance[i]) {
			t.Fatalf("%+v: %+v (%v), but the nearest win is %d moves away", identityOf(p), result, err, g.distance[i])
		}
		if err := p.Replay(result.Line); result.Shortest && err != nil {
			t.Fatalf("%+v: %v: %v", identityOf(p), result.Line, err)
		}
	}
}

// A game that is dropped must not lead to a win sooner than the one that beat it.
func TestDrawingOn(t *testing.T) {
	dropped := 0
	forAllTrees(t, func(t *rapid.T, s *Solver, g *tree) {
		gameOf := func(i int) *game {
			table := board.TableOf(&g.positions[i])
			return &game{key: key(table.Cards), Piles: table.Piles}
		}
		winnersByCards := map[uint64][]int{}
		for i, p := range g.positions {
			if g.distance[i] >= 0 {
				winnersByCards[p.Left()] = append(winnersByCards[p.Left()], i)
			}
		}
		for old := 0; old < len(g.positions); old += 1 + old/50 {
			s.frontier.reset(0, &board.Game{Rules: g.positions[old].Rules()})
			s.frontier.visit(gameOf(old))
			for _, i := range winnersByCards[g.positions[old].Left()] {
				later := gameOf(i)
				for moves := range pyramid.StockSize {
					if later.moves = uint16(moves); !s.frontier.isBeaten(later) {
						continue
					}
					if dropped++; g.distance[old] < 0 || g.distance[old] > moves+g.distance[i] {
						t.Fatalf("%+v wins in %d, but beats %+v, which is %d moves later and wins in %d",
							identityOf(g.positions[old]), g.distance[old], identityOf(g.positions[i]), moves, g.distance[i])
					}
				}
			}
		}
	})
	if dropped == 0 {
		t.Error("no game was beaten")
	}
}
