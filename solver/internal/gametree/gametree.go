// Package gametree is for tests. It makes games in progress (midgame.go), and explores every position
// that can follow with package pyramid's own moves. The searches are held to the result.
package gametree

import (
	"flag"
	"fmt"
	"hash/crc32"
	"iter"
	"math/rand/v2"
	"slices"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

var (
	firstSeed = flag.Uint64("trees.seed", 2026, "the seed of the game trees")
	times     = flag.Int("trees.times", 1, "how many times the usual number of game trees to check")
)

// A Tree is every position that can follow the first one, each once.
type Tree struct {
	Positions []pyramid.Position
	// Children has the positions that each one's moves lead to.
	Children [][]int
	// Distance is the number of moves to the nearest win, or -1.
	Distance []int
}

// Wins reports whether the position with an index can be won.
func (g *Tree) Wins(i int) bool { return g.Distance[i] >= 0 }

// Table gives the position with an index as bit sets.
func (g *Tree) Table(i int) board.Table { return board.TableOf(&g.Positions[i]) }

// Describe shows the position with an index, for a test's complaint.
func (g *Tree) Describe(i int) string {
	return fmt.Sprintf("%v: %v, whose nearest win is %d moves away", g.Positions[i].Rules(), g.Positions[i].Table(), g.Distance[i])
}

// Explore gives a position's tree.
func Explore(start pyramid.Position) *Tree {
	g := &Tree{}
	var numbers hashtable.Table[struct{}]
	numbers.Reset()
	number := func(p *pyramid.Position) int {
		n, isNew := numbers.Entry(keyOf(p.Left(), heldBy(p), board.TableOf(p).Piles))
		if isNew {
			g.Positions = append(g.Positions, *p)
		}
		return n
	}
	number(&start)
	for i := 0; i < len(g.Positions); i++ {
		moves := g.Positions[i].Moves()
		children := make([]int, len(moves))
		for j, move := range moves {
			next, _ := g.Positions[i].Play(move)
			children[j] = number(&next)
		}
		g.Children = append(g.Children, children)
	}
	g.measure()
	return g
}

func keyOf(left, held uint64, piles board.Piles) hashtable.Key {
	return hashtable.Key{A: left, B: held<<9 | uint64(piles.Next)<<4 | uint64(piles.Pass)}
}

func heldBy(p *pyramid.Position) uint64 {
	if place, isFull := p.Cell(); isFull {
		return 1 << place
	}
	return 0
}

// measure works out the distances. Most moves lead to later positions, so few rounds are needed.
func (g *Tree) measure() {
	g.Distance = slices.Repeat([]int{-1}, len(g.Positions))
	for i := range g.Positions {
		if g.Positions[i].Won() {
			g.Distance[i] = 0
		}
	}
	for changed := true; changed; {
		changed = false
		for i, children := range slices.Backward(g.Children) {
			for _, child := range children {
				if g.Wins(child) && (!g.Wins(i) || g.Distance[child]+1 < g.Distance[i]) {
					g.Distance[i], changed = g.Distance[child]+1, true
				}
			}
		}
	}
}

// Survey counts a position's tree, up to some size, and reports whether it met a win.
// It plays on bit sets, which is far quicker than exploring a tree that is then of no use.
func Survey(start pyramid.Position, most int) (size int, wins bool) {
	var game tableau.Game
	seen.Reset()
	var visit func(t tableau.Table)
	visit = func(t tableau.Table) {
		if _, isNew := seen.Entry(keyOf(uint64(t.Cards()), uint64(t.Held), t.Piles)); !isNew || seen.Len() > most {
			return
		}
		wins = wins || game.Won(&t)
		game.EachMove(&t, visit)
	}
	visit(game.Load(&start))
	return seen.Len(), wins
}

var seen hashtable.Table[struct{}]

// newTree finds a tree in which the moves matter: some lead to a win, and some do not.
// One in eight is taken as it comes.
func newTree(random *rand.Rand, rules pyramid.Rules) *Tree {
	const mostPositions = 2500
	anyWillDo := random.IntN(8) == 0
	for cards := 8 + random.IntN(12); ; {
		start := MidGame(random, rules, cards)
		size, wins := Survey(start, mostPositions)
		if size > mostPositions && (wins || anyWillDo || random.IntN(4) == 0) {
			cards = max(4, cards-3)
		}
		if size > mostPositions || !wins && !anyWillDo {
			continue
		}
		g := Explore(start)
		if anyWillDo || slices.Min(g.Distance) < 0 {
			return g
		}
		cards = min(cards+1, 20)
	}
}

// A package's tests share their trees, because exploring takes far longer than solving.
var explored = map[pyramid.Rules][]*Tree{}

// Each yields some trees under each rule set. They are the same in every run, unless a flag changes them.
func Each(ruleSets []pyramid.Rules, count int) iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		for n := range count * *times {
			for _, rules := range ruleSets {
				if n == len(explored[rules]) {
					stream := uint64(n)<<32 | uint64(crc32.ChecksumIEEE([]byte(rules.Key())))
					explored[rules] = append(explored[rules], newTree(rand.New(rand.NewPCG(*firstSeed, stream)), rules))
				}
				if !yield(explored[rules][n]) {
					return
				}
			}
		}
	}
}

// Deal gives a deal of the default series.
func Deal(number int, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{}.Deck(uint64(number)), rules)
}

// Check returns an error unless a line wins from the position with an index, or is nil and that is lost.
func (g *Tree) Check(i int, line pyramid.Line) error {
	if line == nil && !g.Wins(i) {
		return nil
	}
	if err := g.Positions[i].Replay(line); err != nil {
		return fmt.Errorf("%s, gets the line %q: %w", g.Describe(i), line, err)
	}
	return nil
}
