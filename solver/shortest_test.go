package solver

import (
	"testing"

	"pyramidgen/pyramid"
)

func TestBriefLines(t *testing.T) {
	s, narrowed := New(0), 0
	for number := 1; number <= 40; number++ {
		start := deal(number, pyramid.Standard())
		exact, _ := s.Shortest(t.Context(), start)
		got, err := s.Brief(t.Context(), start)
		if err != nil || got.Verdict != exact.Verdict || got.Shortest && len(got.Line) != len(exact.Line) ||
			got.Verdict == Winnable && start.Replay(got.Line) != nil {
			t.Fatalf("deal %d: got %+v, %v; the shortest is %+v", number, got, err, exact)
		}
		if len(got.Line) > len(exact.Line) {
			narrowed++
		}
	}
	if narrowed == 0 {
		t.Error("the beam never missed a shortest line, so nothing tests that it then says so")
	}
}
