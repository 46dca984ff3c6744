package solver

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/gametree"
)

var deal = gametree.Deal

func microsoft() pyramid.Rules {
	return pyramid.Rules{Passes: 3, StockTop: true, Goal: pyramid.ClearPyramid}
}

func TestTheFirstDeals(t *testing.T) {
	s, verdicts := New(DefaultLimit), map[Verdict]int{}
	for number := 1; number <= 1536; number++ {
		result, _ := s.Decide(t.Context(), deal(number, pyramid.Standard()))
		verdicts[result.Verdict]++
	}
	if verdicts[Winnable] != 1012 || verdicts[Unwinnable] != 524 {
		t.Errorf("got %v, want 1012 winnable and 524 unwinnable", verdicts)
	}
}

// Each search has closer tests of its own. This one is for the choice among them.
func TestEveryRuleSetAgreesWithGameTrees(t *testing.T) {
	s := New(0)
	for g := range gametree.Each(ruletest.Usual(), 2) {
		for i := 0; i < len(g.Positions); i += 1 + i/20 {
			result, err := s.Shortest(t.Context(), g.Positions[i])
			err = cmp.Or(err, g.Check(i, result.Line))
			if err != nil || (result.Verdict == Winnable) != g.Wins(i) || result.Shortest != g.Wins(i) || len(result.Line) != max(0, g.Distance[i]) {
				t.Fatalf("%s, gives %+v (%v)", g.Describe(i), result, err)
			}
		}
	}
}

// The counts are those of an independent program that tries every move.
func TestTheFirstDealsOfGiza(t *testing.T) {
	s := New(DefaultLimit)
	for overlap, want := range map[bool]int{false: 374, true: 584} {
		rules, _ := pyramid.Preset("giza")
		rules.Overlap = overlap
		if won := winnersAmong(t, s, 1000, rules); won != want {
			t.Errorf("%v: %d deals are won, want %d", rules, won, want)
		}
	}
}

// winnersAmong solves the first deals, replays their lines, and fails unless each is decided.
func winnersAmong(t *testing.T, s *Solver, deals int, rules pyramid.Rules) (won int) {
	t.Helper()
	for number := 1; number <= deals; number++ {
		start := deal(number, rules)
		result, err := s.Solve(t.Context(), start)
		if err != nil || result.Verdict == Unknown || result.Verdict == Winnable && start.Replay(result.Line) != nil {
			t.Fatalf("%v: deal %d gives %+v, %v", rules, number, result, err)
		}
		if result.Verdict == Winnable {
			won++
		}
	}
	return won
}

func TestACellOnlyHelps(t *testing.T) {
	s := New(DefaultLimit)
	for _, name := range []string{"standard", "par"} {
		rules, _ := pyramid.Preset(name)
		without := winnersAmong(t, s, 300, rules)
		rules.Cell = true
		if with := winnersAmong(t, s, 300, rules); with <= without || with == 300 {
			t.Errorf("%s: %d of 300 deals are won with a cell, and %d without", name, with, without)
		}
	}
}

func TestACellAndGizaAtTheLimit(t *testing.T) {
	used := New(0)
	for i, rules := range ruletest.Others() {
		p := deal(i+1, rules)
		want, _ := New(20_000).Solve(t.Context(), p)
		if want.Verdict == Unknown || want.Positions < 2 {
			continue
		}
		if got, _ := used.Brief(t.Context(), p); !reflect.DeepEqual(got, want) {
			t.Errorf("%v: a used solver gives %+v, want %+v", rules, got, want)
		}
		if got, _ := New(want.Positions-1).Solve(t.Context(), p); got.Verdict != Unknown || got.Positions != want.Positions-1 || got.Line != nil {
			t.Errorf("%v: one position short, got %+v", rules, got)
		}
	}
}

func TestACellAndGizaRefuseShortestLinesAndAims(t *testing.T) {
	for _, rules := range ruletest.Others() {
		_, shortest := New(0).Shortest(t.Context(), deal(1, rules))
		_, aim := New(0).Best(t.Context(), deal(1, rules), Challenge{Aim: Score})
		if !errors.Is(shortest, errors.ErrUnsupported) || !errors.Is(aim, errors.ErrUnsupported) {
			t.Errorf("%v: got %v and %v", rules, shortest, aim)
		}
	}
}

func TestResultsDoNotDependOnEarlierSearches(t *testing.T) {
	used := New(DefaultLimit)
	for number := 1; number <= 640; number++ {
		p := deal(number, pyramid.Standard().Variants()[number%32])
		got, _ := used.Solve(t.Context(), p)
		decided, _ := used.Decide(t.Context(), p)
		want, _ := New(DefaultLimit).Solve(t.Context(), p)
		if !reflect.DeepEqual(got, want) || decided.Verdict != want.Verdict || decided.Positions != want.Positions {
			t.Fatalf("deal %d: a used solver gives %+v and %+v, and a new one %+v", number, got, decided, want)
		}
	}
}

func TestLinesHaveNoIdleDraws(t *testing.T) {
	s := New(DefaultLimit)
	for number := 1; number <= 320; number++ {
		start := deal(number, pyramid.Standard().Variants()[number%32])
		result, _ := s.Solve(t.Context(), start)
		if err := start.Replay(result.Line); result.Verdict == Winnable && err != nil {
			t.Fatalf("deal %d: %v", number, err)
		}
		// A turn is idle if the next removal could have been made before it.
		p := start
		for i, move := range result.Line {
			removal := slices.IndexFunc(result.Line[i:], func(m pyramid.Move) bool { return m.Cards() != nil })
			if _, err := p.Play(result.Line[i+removal]); removal > 0 && err == nil {
				t.Fatalf("deal %d: move %d of %v is idle", number, i+1, result.Line)
			}
			p, _ = p.Play(move)
		}
	}
}

func TestTheLimitGivesUnknownAndNeverAWrongVerdict(t *testing.T) {
	exact, unknown := New(0), 0
	for number := 1; number <= 200; number++ {
		p := deal(number, pyramid.Standard())
		want, _ := exact.Solve(t.Context(), p)
		if got, _ := New(want.Positions).Solve(t.Context(), p); !reflect.DeepEqual(got, want) {
			t.Errorf("deal %d: with just enough positions, got %+v, want %+v", number, got, want)
		}
		if limit := want.Positions - 1; limit > 0 {
			unknown++
			if got, _ := New(limit).Solve(t.Context(), p); got.Verdict != Unknown || got.Positions != limit || got.Line != nil {
				t.Errorf("deal %d: one position short, got %+v", number, got)
			}
		}
	}
	if unknown == 0 {
		t.Error("no deal needed a search")
	}
}

// Whole deals have longer wastes than game trees, and are hard enough for the searches to take turns.
func TestFewPassesAgreeWithTheSearchOfMoves(t *testing.T) {
	s, ruleSets := New(0), ruletest.Only(func(r pyramid.Rules) bool { return r.Passes == 1 || r.Passes == 2 })
	for number := 1; number <= 30*len(ruleSets); number++ {
		start := deal(number, ruleSets[number%len(ruleSets)])
		got, _ := s.Solve(t.Context(), start)
		want, _ := s.searchMoves(t.Context(), s.limit, &start, false)
		if got.Verdict != want.Verdict || got.Verdict == Winnable && start.Replay(got.Line) != nil {
			t.Fatalf("%v: deal %d gives %+v, but is %s", start.Rules(), number, got, want.Verdict)
		}
		if limit := got.Positions - 1; limit > 0 && number%7 == 0 {
			if got, _ := New(limit).Solve(t.Context(), start); got.Verdict != Unknown || got.Positions != limit || got.Line != nil {
				t.Errorf("%v: deal %d, one position short, gives %+v", start.Rules(), number, got)
			}
		}
	}
}

func TestAWinSurvivesTheLimitOfTheShortestSearch(t *testing.T) {
	p := deal(1, pyramid.Standard())
	result, err := New(300).Shortest(t.Context(), p)
	if err != nil || result.Verdict != Winnable || result.Shortest || result.Positions != 300 || p.Replay(result.Line) != nil {
		t.Errorf("got %+v, %v; want a win that is not proved shortest", result, err)
	}
}

// longSearch needs tens of thousands of positions.
func longSearch() pyramid.Position {
	return deal(406, pyramid.Rules{Passes: 3, StockTop: true, Goal: pyramid.ClearAll})
}

func TestAnEndedContextStopsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := New(0).Solve(ctx, longSearch()); !errors.Is(err, context.Canceled) || result.Verdict != Unknown {
		t.Errorf("Solve gives %+v, %v", result, err)
	}
	if result, err := New(0).Shortest(ctx, deal(1, pyramid.Standard())); !errors.Is(err, context.Canceled) || result.Shortest {
		t.Errorf("Shortest gives %+v, %v", result, err)
	}
}

func TestAnInvalidPositionGetsNoVerdict(t *testing.T) {
	s := New(DefaultLimit)
	for _, p := range []pyramid.Position{{}, deal(1, pyramid.Rules{}), pyramid.Deal(pyramid.Deck{}, pyramid.Standard())} {
		for _, search := range []func(context.Context, pyramid.Position) (Result, error){s.Decide, s.Solve, s.Shortest} {
			if result, err := search(t.Context(), p); err == nil || result.Verdict != Unknown {
				t.Errorf("got %+v, %v", result, err)
			}
		}
	}
}

// allocationsOf counts what a solver allocates when it does some work a second time. The count includes
// the runtime's rare allocations. A solver's own are the same for each new one, so the least count has them all.
func allocationsOf(work func(*Solver)) float64 {
	count := func() float64 {
		s := New(DefaultLimit)
		return testing.AllocsPerRun(1, func() { work(s) })
	}
	return min(count(), count(), count())
}

func TestDecideDoesNotAllocate(t *testing.T) {
	allocations := allocationsOf(func(s *Solver) {
		for number := 1; number <= 128; number++ {
			_, _ = s.Decide(context.Background(), deal(number, pyramid.Rules{Passes: 2, StockTop: number%2 == 0, Goal: pyramid.ClearPyramid}))
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDecide(b *testing.B) {
	for _, passes := range []pyramid.Passes{3, 2, 1} {
		b.Run("passes="+passes.String(), func(b *testing.B) {
			s := New(DefaultLimit)
			for number := 1; b.Loop(); number++ {
				_, _ = s.Decide(b.Context(), deal(number, pyramid.Rules{Passes: passes, Goal: pyramid.ClearPyramid}))
			}
		})
	}
}

func BenchmarkShortest(b *testing.B) {
	s := New(0)
	for number := 1; b.Loop(); number++ {
		_, _ = s.Shortest(b.Context(), deal(number, microsoft()))
	}
}
