package solver

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"pyramidgen/pyramid"
)

var threeRules = pyramid.Rules{Draw: pyramid.DrawThree}.Variants()

func tut() pyramid.Rules {
	return pyramid.Rules{Passes: pyramid.Unlimited, Overlap: true, Goal: pyramid.ClearPyramid, Draw: pyramid.DrawThree}
}

func TestTheFirstTutDeals(t *testing.T) {
	s, verdicts := New(DefaultLimit), map[Verdict]int{}
	for number := 1; number <= 1000; number++ {
		start := deal(number, tut())
		result, _ := s.Solve(t.Context(), start)
		if verdicts[result.Verdict]++; result.Verdict == Winnable && start.Replay(result.Line) != nil {
			t.Errorf("deal %d: %v does not win", number, result.Line)
		}
	}
	if verdicts[Winnable] != 713 || verdicts[Unwinnable] != 287 {
		t.Errorf("got %v, want 713 winnable and 287 unwinnable", verdicts)
	}
}

func TestThreesAtTheLimit(t *testing.T) {
	used := New(0)
	for number := 1; number <= 96; number++ {
		p := deal(number, threeRules[number%32])
		want, _ := used.Solve(t.Context(), p)
		if got, _ := New(want.Positions).Solve(t.Context(), p); !reflect.DeepEqual(got, want) {
			t.Errorf("deal %d: a new solver with just enough positions gives %+v, want %+v", number, got, want)
		}
		if limit := want.Positions - 1; limit > 0 {
			if got, _ := New(limit).Solve(t.Context(), p); got.Verdict != Unknown || got.Positions != limit || got.Line != nil {
				t.Errorf("deal %d: one position short, got %+v", number, got)
			}
		}
	}
	p := deal(1, tut())
	if got, err := New(1000).Shortest(t.Context(), p); err != nil || got.Shortest || got.Positions != 1000 || p.Replay(got.Line) != nil {
		t.Errorf("got %+v, %v; want a win that is not proved shortest", got, err)
	}
}

func TestThreesStopWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s, long := New(0), deal(93, tut())
	if result, err := s.Solve(ctx, long); !errors.Is(err, context.Canceled) || result.Verdict != Unknown {
		t.Errorf("Solve gives %+v, %v", result, err)
	}
}

func TestThreesDoNotAllocate(t *testing.T) {
	allocations := allocationsOf(func(s *Solver) {
		for number := 1; number <= 64; number++ {
			_, _ = s.Decide(context.Background(), deal(number, threeRules[number%32]))
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDecideTut(b *testing.B) {
	s := New(DefaultLimit)
	for number := 1; b.Loop(); number++ {
		_, _ = s.Decide(b.Context(), deal(number, tut()))
	}
}
