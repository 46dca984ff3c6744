package aim_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/solver"
	"pyramidgen/solver/internal/aim"
)

func aimOf(measure aim.Measure) solver.Aim {
	switch measure {
	case aim.Score:
		return solver.Score
	case aim.Cards:
		return solver.Cards
	}
	return solver.Aim("rank:" + string("A23456789TJQK"[measure-1]))
}

// attemptOf gives a finished attempt whose line is legal and worth what it says.
func attemptOf(t *testing.T, s *solver.Solver, known aim.Start, c solver.Challenge) solver.Attempt {
	t.Helper()
	start := known.Position
	got, err := s.Best(context.Background(), start, c)
	if err != nil || !got.Proved || got.Shortest != c.Shortest {
		t.Fatalf("%v: %+v gives %+v, %v", known, c, got, err)
	}
	if end, err := start.PlayLine(got.Line); err != nil || aim.PlainWorth(known.Measure, end) != got.Worth || c.Aim.Worth(end) != got.Worth {
		t.Fatalf("%v: %+v gives %+v, but the line is worth %d (%v)", known, c, got, aim.PlainWorth(known.Measure, end), err)
	}
	return got
}

func TestBestWorth(t *testing.T) {
	s := solver.New(0)
	for _, known := range aim.Starts() {
		best, asked := known.Best, aimOf(known.Measure)
		if got := attemptOf(t, s, known, solver.Challenge{Aim: asked}); got.Worth != slices.Max(best) {
			t.Fatalf("%v, reaches %d", known, got.Worth)
		}
	}
}

func TestBestInFewestMoves(t *testing.T) {
	s, random := solver.New(0), rand.New(rand.NewPCG(1, 2))
	for _, known := range aim.Starts() {
		best, asked := known.Best, aimOf(known.Measure)
		target, moves := min(best[random.IntN(len(best))]+random.IntN(2), known.Measure.Worth(&board.Layout{}, board.Table{})), 1+random.IntN(len(best))
		for _, c := range []solver.Challenge{
			{Aim: asked, Shortest: true},
			{Aim: asked, Target: target, Shortest: true},
			{Aim: asked, MaxMoves: moves},
			{Aim: asked, Target: target, MaxMoves: moves, Shortest: random.IntN(2) == 0},
		} {
			within := best
			if c.MaxMoves != 0 {
				within = best[:min(len(best), c.MaxMoves+1)]
			}
			want := slices.Max(within)
			if c.Target != 0 {
				want = min(want, c.Target)
			}
			got := attemptOf(t, s, known, c)
			if got.Worth < want || c.MaxMoves != 0 && len(got.Line) > c.MaxMoves || c.Shortest && len(got.Line) != aim.MovesTo(best, want) {
				t.Fatalf("%v: %+v gives %+v", known, c, got)
			}
		}
	}
}
