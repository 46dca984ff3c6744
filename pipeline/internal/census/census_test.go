package census

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pyramidgen/odds"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// newJob counts under unlimited passes, which is quickest.
func newJob(t *testing.T, first, count uint64, state string) *Job {
	return &Job{
		Deals: shuffle.Range{Series: shuffle.Series{Method: shuffle.SplitMix}, First: first, Count: count},
		Rules: []pyramid.Rules{{Passes: pyramid.Unlimited, Goal: pyramid.ClearPyramid}},
		Limit: solver.DefaultLimit, Workers: 3, State: state,
		Progress: func(int64) {}, Damaged: func(path string) { t.Errorf("%s is damaged", path) },
	}
}

// want checks a job against the same job with no state.
func want(t *testing.T, job *Job, reused uint64) {
	t.Helper()
	got, err := job.Count(t.Context())
	fresh := *job
	fresh.State = ""
	if whole, _ := fresh.Count(t.Context()); err != nil || got.Reused != reused || !slices.Equal(got.Counts, whole.Counts) || got.Counts[0].Deals != job.Deals.Count {
		t.Errorf("got %+v, %v; want %+v with %d reused", got, err, whole.Counts, reused)
	}
}

func TestSharedWorkGivesEachRuleSetItsOwnVerdicts(t *testing.T) {
	const deals = 20
	job := newJob(t, 9991, deals, "")
	// Both draws, and some rule sets twice, so that there are more than a machine word has bits.
	drawThree := pyramid.Standard()
	drawThree.Draw = pyramid.DrawThree
	job.Rules = slices.Concat(pyramid.Standard().Variants(), drawThree.Variants(), pyramid.Standard().Variants()[:4])
	shared, _ := job.Count(t.Context())
	s := solver.New(0)
	for i, rules := range job.Rules {
		alone := odds.Counts{Deals: deals}
		for deal := range uint64(deals) {
			if result, _ := s.Decide(t.Context(), pyramid.Deal(job.Deals.Deck(9991+deal), rules)); result.Verdict == solver.Winnable {
				alone.Winnable++
			} else {
				alone.Unwinnable++
			}
		}
		if shared.Counts[i] != alone {
			t.Errorf("%v: %+v shared, %+v alone", rules, shared.Counts[i], alone)
		}
	}
}

func TestACountResumesAndGrows(t *testing.T) {
	state := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	job, done := newJob(t, 1, 45_000, state), int64(0)
	job.Progress = func(deals int64) {
		if done += deals; done > 25_000 {
			cancel()
		}
	}
	if _, err := job.Count(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	want(t, newJob(t, 1, 45_000, state), 20_000)
	want(t, newJob(t, 1, 45_000, state), 45_000)
	want(t, newJob(t, 1, 47_000, state), 45_000)
	want(t, newJob(t, 5001, 60_000, state), 37_000)
	want(t, newJob(t, 1, 50_000, state), 50_000)
}

func TestShardsAtOnceCoverTheRange(t *testing.T) {
	state := t.TempDir()
	var shards sync.WaitGroup
	for _, number := range []uint64{1, 2, 2, 3} {
		shards.Go(func() {
			job := newJob(t, 15_000, 50_000, state)
			job.Shard = Shard{number, 3}
			if result, err := job.Count(t.Context()); err != nil || result.Counts[0].Deals > 20_000 {
				t.Errorf("shard %d: %+v, %v", number, result, err)
			}
		})
	}
	shards.Wait()
	want(t, newJob(t, 15_000, 50_000, state), 50_000)
}

func TestDamagedBlocksAreRedone(t *testing.T) {
	state := t.TempDir()
	want(t, newJob(t, 1, 50_000, state), 0)
	paths, _ := filepath.Glob(filepath.Join(state, "*"))
	neighbour, _ := os.ReadFile(paths[4])
	for i, spoil := range []func(string) string{
		func(string) string { return "" },
		func(text string) string { return text[:len(text)/2] },
		strings.NewReplacer(`"winnable":6`, `"winnable":5`, `"unwinnable":3`, `"unwinnable":4`).Replace,
		func(string) string { return string(neighbour) },
	} {
		text, _ := os.ReadFile(paths[i])
		if err := os.WriteFile(paths[i], []byte(spoil(string(text))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	job, damaged := newJob(t, 1, 50_000, state), 0
	job.Damaged = func(string) { damaged++ }
	if want(t, job, 10_000); damaged != 4 {
		t.Errorf("%d blocks were found damaged", damaged)
	}
	want(t, newJob(t, 1, 50_000, state), 50_000)
}

func TestANewerBlockIsLeftAlone(t *testing.T) {
	job := newJob(t, 1, 10, t.TempDir())
	path := filepath.Join(job.State, job.blockName(job.Deals, job.Rules[0], false))
	if err := os.WriteFile(path, []byte(`{"format":2}`), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := job.Count(t.Context()); err == nil || !strings.Contains(err.Error(), "use a newer pyramidgen") {
		t.Errorf("got %v", err)
	}
}

func TestOtherSettingsAreNeverMixedIn(t *testing.T) {
	state := t.TempDir()
	job := newJob(t, 1, 500, state)
	want(t, job, 0)
	job.Deals.Seed = 1
	want(t, job, 0)
	job.Deals.Series = shuffle.Series{Method: shuffle.Microsoft}
	want(t, job, 0)
	job.Rules, job.Limit = []pyramid.Rules{pyramid.Standard()}, 20
	want(t, job, 0)
	want(t, job, 500)
	job.Limit = 30
	want(t, job, 0)
	job.Limit = 0
	want(t, job, 0)
	job.Limit = solver.DefaultLimit // no unknowns, so any limit will do
	want(t, job, 500)
}

// The folder was written by a release. Never regenerate it.
func TestFormat1StateIsReused(t *testing.T) {
	state := t.TempDir()
	if err := os.CopyFS(state, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	job := newJob(t, 1, 20_000, state)
	job.Rules = []pyramid.Rules{pyramid.Standard()}
	want(t, job, 20_000)
	job.Deals.Count, job.Limit = 100, 20
	if result, err := job.Count(t.Context()); err != nil || result.Reused != 100 || result.Counts[0].Unknown == 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}
