package solver

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func deal(number int, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{Method: shuffle.SplitMix}.Deck(uint64(number)), rules)
}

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

func TestResultsDoNotDependOnEarlierSearches(t *testing.T) {
	used := New(DefaultLimit)
	for number := 1; number <= 640; number++ {
		p := deal(number, pyramid.AllRules()[number%32])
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
		start := deal(number, pyramid.AllRules()[number%32])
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

// With two overlapping pairs of one kind, a card of the one is no mate for the other.
func TestOverlapLinesAreLegal(t *testing.T) {
	s, rules := New(DefaultLimit), pyramid.Standard()
	rules.Overlap = true
	for number := 1; number <= 3000; number++ {
		start := deal(number, rules)
		result, _ := s.Solve(t.Context(), start)
		if err := start.Replay(result.Line); result.Verdict == Winnable && err != nil {
			t.Fatalf("deal %d: %v", number, err)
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

func TestAFullTableGivesUnknown(t *testing.T) {
	s := New(0)
	start := longSearch()
	root := s.load(t.Context(), &start)
	s.nodes.lessons.inOldBlocks = maxLessons + 1
	if _, got := s.search(root); got != stopped {
		t.Errorf("got %#x after %d positions, want stopped", got, s.positions)
	}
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

func TestDecideDoesNotAllocate(t *testing.T) {
	s := New(DefaultLimit)
	allocations := testing.AllocsPerRun(1, func() {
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
