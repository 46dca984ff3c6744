package expert

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

var everyRuleSet = ruletest.Usual()

func passes(n pyramid.Passes) pyramid.Rules {
	return pyramid.Rules{Passes: n, Goal: pyramid.ClearPyramid}
}

func dealOf(deal int, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{Method: shuffle.SplitMix, Seed: 7}.Deck(uint64(deal)), rules)
}

func isWinnable(t testing.TB, s *solver.Solver, p pyramid.Position) bool {
	t.Helper()
	result, err := s.Decide(t.Context(), p)
	if err != nil || result.Verdict == solver.Unknown {
		t.Fatal(result, err)
	}
	return result.Verdict == solver.Winnable
}

func play(t testing.TB, e *Expert, p pyramid.Position) (pyramid.Line, bool) {
	t.Helper()
	played, won, err := e.Play(t.Context(), p)
	if end, illegal := p.PlayLine(played); err != nil || illegal != nil || won != end.Won() {
		t.Fatalf("%v, %v: %v, won %v (%v, %v)", p.Rules(), p.Table(), played, won, err, illegal)
	}
	return played, won
}

// lateIn gives a position of a deal that can still be won, with few enough cards left to be quick.
func lateIn(t testing.TB, s *solver.Solver, rules pyramid.Rules, deal *int) pyramid.Position {
	for {
		*deal++
		p := dealOf(*deal, pyramid.Rules{Passes: 1, Goal: pyramid.ClearPyramid, StockTop: rules.StockTop, Overlap: rules.Overlap})
		result, _ := s.Solve(t.Context(), p)
		for _, move := range result.Line {
			if p, _ = p.Play(move); len(p.Stock()) == 12 {
				if late, err := pyramid.NewPosition(p.Table(), rules); err == nil {
					return late
				}
			}
		}
	}
}

func TestNoMoveDependsOnAnUnseenCard(t *testing.T) {
	s, random, deal := solver.New(0), rand.New(rand.NewPCG(1, 2)), 0
	// The second expert is new each time, so nothing may carry over from game to game either.
	veteran := New(0, NoHurry)
	for _, rules := range everyRuleSet {
		a := lateIn(t, s, rules, &deal)
		played, _ := play(t, veteran, a)
		fork := random.IntN(min(len(played), 8))
		b, _ := a.PlayLine(played[:fork])
		b = pyramid.Deal(b.View().Guess(random.Uint64N).Deck(), rules)
		table := a.Table()
		deck := b.Deck()
		table.Stock = deck[a.Next():]
		if b, _ = pyramid.NewPosition(table, rules); b.View() != a.View() {
			t.Fatalf("%v: the two games do not begin alike", rules)
		}
		other, _ := play(t, New(0, NoHurry), b)
		for i := 0; a.View() == b.View() && a.View().Unseen() > 0 && i < len(played); i++ {
			if played[i] != other[i] {
				t.Fatalf("%v: move %d is %v or %v, by the unseen cards", rules, i+1, played[i], other[i])
			}
			a, _ = a.Play(played[i])
			b, _ = b.Play(other[i])
		}
	}
}

func TestWinRates(t *testing.T) {
	s, e := solver.New(0), New(0, NoHurry)
	tut, _ := pyramid.Preset("tut")
	for _, test := range []struct {
		rules       pyramid.Rules
		games, wins int
	}{
		{pyramid.Standard(), 50, 47},
		{passes(2), 12, 7},
		{passes(1), 30, 7},
		{passes(pyramid.Unlimited), 200, 200},
		{pyramid.Rules{Passes: pyramid.Unlimited, StockTop: true, Goal: pyramid.ClearAll}, 30, 30},
		{tut, 30, 30},
	} {
		wins := 0
		for deal, games := 1, 0; games < test.games; deal++ {
			if p := dealOf(deal, test.rules); isWinnable(t, s, p) {
				if _, won := play(t, e, p); won {
					wins++
				}
				games++
			}
		}
		if wins < test.wins {
			t.Errorf("%v: it wins %d of %d winnable deals, want at least %d", test.rules, wins, test.games, test.wins)
		}
	}
}

// A stage that is never cleared must be lost, because the expert drops every plan that leads to one.
// And what the quick policy wins must be winnable, because the solver is not asked.
func TestTheShortcutsAgreeWithTheSolver(t *testing.T) {
	s, e, random, deal := solver.New(0), New(0, NoHurry), rand.New(rand.NewPCG(3, 4)), 0
	lostStages, quickWins := 0, 0
	for _, rules := range everyRuleSet {
		for range 4 {
			for p := lateIn(t, s, rules, &deal); len(p.Moves()) > 0 && p.View().Unseen() > 0; {
				e.look(p.View())
				guess := pyramid.Deal(e.sample.deck, rules).Deck()
				table := p.Table()
				table.Stock = slices.DeleteFunc(guess[p.Next():], func(c pyramid.Card) bool { return !slices.Contains(p.Stock(), c) })
				sampled, err := pyramid.NewPosition(table, rules)
				if err != nil {
					t.Fatal(err)
				}
				stage := e.stageOf(e.sample.table)
				isLost := e.waits.waitOf(stage) == forever
				wins := !isLost && e.winsQuickly(e.finishPass(playout{stage, e.sample.table.Stock}, e.sample.table.Next), 0)
				if (isLost || wins) && wins != isWinnable(t, s, sampled) {
					t.Fatalf("%v, %v: lost for certain %v, won quickly %v", rules, table, isLost, wins)
				}
				if isLost {
					lostStages++
					break
				} else if wins {
					quickWins++
				}
				p, _ = p.Play(p.Moves()[random.IntN(len(p.Moves()))])
			}
		}
	}
	if lostStages < 30 || quickWins < 300 {
		t.Errorf("only %d lost stages and %d quick wins were tried", lostStages, quickWins)
	}
}

func TestJumpsEndAPassAsStepsDo(t *testing.T) {
	e := New(0, NoHurry)
	for deal := 1; deal <= 100; deal++ {
		e.look(dealOf(deal, pyramid.Standard()).View())
		for next := range uint8(pyramid.StockSize) {
			e.shuffle()
			start := playout{e.stageOf(e.sample.table), e.sample.table.Stock}
			start.stock &^= e.sample.game.InStock[pyramid.King].Before(int(next))
			if jumps, steps := e.jumpThroughPass(start, next), e.stepThroughPass(start, next); jumps != steps {
				t.Fatalf("deal %d, from card %d: jumps end in %v, and steps in %v", deal, next, jumps, steps)
			}
		}
	}
}

func aThousand(c Chances, _ int64) bool { return c.Orders == 1000 }

func TestChancesAreTheShareOfOrders(t *testing.T) {
	s, e, uncertain := solver.New(0), New(0, NoHurry), 0
	for deal := 1; uncertain < 6; deal++ {
		view, ok := endgameOf(t, s, dealOf(deal, passes(1)))
		if !ok {
			continue
		}
		chances, err := e.Chances(t.Context(), view, aThousand)
		if err != nil || len(chances.Choices) != len(view.Moves()) {
			t.Fatal(chances, err)
		}
		for _, choice := range chances.Choices {
			orders, want := ordersOf(view), 0.0
			for _, p := range orders {
				if next, _ := p.Play(choice.Move); isWinnable(t, s, next) {
					want += 1 / float64(len(orders))
				}
			}
			if got := chances.Share(choice.Wins); math.Abs(got-want) > 0.06 || choice.Wins > chances.Wins {
				t.Errorf("%v: %v has a chance of %v, want %v", view.Table(), choice.Move, got, want)
			}
			if want > 0.1 && want < 0.9 {
				uncertain++
			}
		}
	}
}

// A pasted table with gaps does not say which cards the unseen ones are.
func TestAVagueViewIsSampledOverEveryCardThatItLacks(t *testing.T) {
	s, e, random, deal := solver.New(0), New(0, NoHurry), rand.New(rand.NewPCG(5, 6)), 0
	for _, rules := range []pyramid.Rules{passes(1), passes(2), {Passes: 3, Goal: pyramid.ClearAll}, passes(pyramid.Unlimited)} {
		view, err := pyramid.NewView(lateIn(t, s, rules, &deal).View().Table(), rules)
		if err != nil || len(view.Absent()) == view.Unseen() {
			t.Fatal(view, err)
		}
		const guesses = 600
		want := 0.0
		for range guesses {
			if isWinnable(t, s, view.Guess(random.Uint64N)) {
				want += 1.0 / guesses
			}
		}
		chances, _ := e.Chances(t.Context(), view, aThousand)
		line, err := e.AppendMoves(t.Context(), nil, view)
		if got := chances.Share(chances.Wins); err != nil || math.Abs(got-want) > 0.08 || !slices.Contains(view.Moves(), line[0]) {
			t.Errorf("%v: %v with a chance of %v (%v), want %v", rules, line, got, err, want)
		}
	}
}

// People also forget cards under the waste's top, and in later passes.
func TestAnyViewGetsALegalMove(t *testing.T) {
	s, e, random, deal := solver.New(0), New(0, 60_000), rand.New(rand.NewPCG(7, 8)), 0
	for _, rules := range everyRuleSet {
		table := lateIn(t, s, rules, &deal).Table()
		table.Pass = 1 + random.IntN(max(1, int(rules.Passes)))
		for _, covered := range [][]pyramid.Card{table.Stock[1:], table.Waste[:max(0, len(table.Waste)-1)]} {
			for i := 0; i < len(covered); i += 1 + random.IntN(3) {
				covered[i] = pyramid.Unseen
			}
		}
		view, err := pyramid.NewView(table, rules)
		if err != nil {
			t.Fatal(err)
		}
		if line, err := e.AppendMoves(t.Context(), nil, view); err != nil || len(line) == 0 || !slices.Contains(view.Moves(), line[0]) {
			t.Errorf("%v, %v: %v (%v)", rules, table, line, err)
		}
	}
}

func TestAChoiceDoesNotAllocate(t *testing.T) {
	e, s, line := New(0, NoHurry), solver.New(0), make(pyramid.Line, 0, 32)
	p := dealOf(1, pyramid.Standard())
	for deal := 2; !isWinnable(t, s, p); deal++ {
		p = dealOf(deal, pyramid.Standard())
	}
	for len(e.plans) < 2 {
		moves, _ := e.AppendMoves(t.Context(), nil, p.View())
		if len(e.plans) < 2 {
			p, _ = p.PlayLine(moves)
		}
	}
	if n := testing.AllocsPerRun(3, func() { line, _ = e.AppendMoves(t.Context(), line[:0], p.View()) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestFaultsAreReported(t *testing.T) {
	if _, _, err := New(0, NoHurry).Play(t.Context(), pyramid.Position{}); err == nil {
		t.Error("the zero position is played")
	}
	if _, err := New(0, NoHurry).Chances(t.Context(), pyramid.View{}, aThousand); err == nil {
		t.Error("the zero view has chances")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := New(0, NoHurry).Play(ctx, dealOf(1, pyramid.Standard())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

// BenchmarkPlay is over all deals, winnable or not.
func BenchmarkPlay(b *testing.B) {
	e, deal := New(0, NoHurry), 0
	for b.Loop() {
		deal++
		play(b, e, dealOf(deal, pyramid.Standard()))
	}
}

// Stored counts are keyed by Edition, so its choices must never change, on any platform.
// Only the first pass counts: the rest is the solver's line, which may change and still wins.
func TestAnEditionKeepsItsChoices(t *testing.T) {
	tight := pyramid.Rules{Passes: 3, StockTop: true, Goal: pyramid.ClearPyramid, Draw: pyramid.DrawThree}
	e, sum := New(0, NoHurry), fnv.New64()
	for i, rules := range []pyramid.Rules{pyramid.Standard(), passes(1), passes(2), tight} {
		for deal := 1; deal <= []int{12, 12, 3, 2}[i]; deal++ {
			for p := dealOf(deal, rules); p.View().Unseen() > 0 && !p.Won(); {
				moves, _ := e.AppendMoves(t.Context(), nil, p.View())
				p, _ = p.PlayLine(moves)
				sum.Write([]byte(moves.String()))
			}
		}
	}
	if want := map[int]uint64{1: 0xce1e2197d8d3e72e}[Edition]; sum.Sum64() != want {
		t.Errorf("the choices sum to %#x, not %#x: raise Edition if the change is meant", sum.Sum64(), want)
	}
}
