package grader

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

func winners(t *testing.T, deals int) (found []Deal) {
	s := solver.New(0)
	for deal := 1; deal <= deals; deal++ {
		if result, _ := s.Decide(t.Context(), pyramid.Deal(deckOf(deal), pyramid.Standard())); result.Verdict == solver.Winnable {
			found = append(found, Deal{uint64(deal), deckOf(deal)})
		}
	}
	return found
}

func job(playSeed uint64, workers int) Job {
	return Job{Rules: pyramid.Standard(), Settings: Settings{Casual, 0.1, playSeed}, Workers: workers}
}

func TestLevelsHoldUnderAnotherPlaySeed(t *testing.T) {
	t.Parallel()
	deals := winners(t, 1536)
	first, _, _ := Grade(t.Context(), deals, job(0, 2))
	second, _, _ := Grade(t.Context(), deals, job(7, 2))
	moved, plays, leastPlayed := 0, int64(0), 0
	for i, r := range first {
		if plays += r.Plays; r.Level != second[i].Level {
			moved++
		}
		if r.Plays == FirstPlays {
			leastPlayed++
		}
		if r.CI95[0] > r.WinRate || r.WinRate > r.CI95[1] || r.Plays < FirstPlays {
			t.Errorf("deal %d: %+v", deals[i].Number, r)
		}
	}
	if moved > len(deals)/100 || plays > MeanPlays*int64(len(deals)) || leastPlayed < len(deals)/2 {
		t.Errorf("of %d deals, %d moved and %d got no extra plays; %d plays in all", len(deals), moved, leastPlayed, plays)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	deals := winners(t, 40)
	one, _, _ := Grade(t.Context(), deals, job(0, 1))
	if many, _, _ := Grade(t.Context(), deals, job(0, 7)); !reflect.DeepEqual(one, many) {
		t.Error("the ratings differ")
	}
}

func TestStoredCutsSetTheLevels(t *testing.T) {
	kept := job(0, 2)
	kept.Cuts = &Cuts{Score{WinRate: 0.9}, Score{WinRate: 0.8}}
	ratings, _, _ := Grade(t.Context(), winners(t, 30), kept)
	for _, r := range ratings {
		if (r.Level == Hard) != (r.WinRate < 0.8) {
			t.Errorf("%+v", r)
		}
	}
}

func TestThirdsBreakTiesByClearedThenByDeal(t *testing.T) {
	easiestFirst := []Score{{0.5, 1, 9}, {0, 20, 8}, {0, 10, 3}, {0, 10, 4}, {0, 10, 5}, {0, 9, 1}, {0, 8, 2}}
	for n, want := range []string{"", "e", "em", "emh", "eemh", "eemmh", "eemmhh", "eeemmhh"} {
		scores := slices.Clone(easiestFirst[:n])
		slices.Reverse(scores)
		cuts, got := Thirds(scores), ""
		for _, score := range easiestFirst[:n] {
			got += string(cuts.Level(score)[0])
		}
		if got != want {
			t.Errorf("%d scores get the levels %q, want %q", n, got, want)
		}
	}
}

func TestAnEndedContextStopsGrading(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	interrupted := job(0, 2)
	interrupted.Progress = func(int64) { cancel() }
	if _, _, err := Grade(ctx, winners(t, 100), interrupted); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
