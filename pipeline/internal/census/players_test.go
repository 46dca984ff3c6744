package census

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pyramidgen/advice"
	"pyramidgen/grader"
	"pyramidgen/odds"
	"pyramidgen/pyramid"
)

func newPlayersJob(t *testing.T, first, count uint64, state string) *Job {
	job := newJob(t, first, count, state)
	job.Players = new(grader.DefaultSettings())
	return job
}

func playAll(t *testing.T, job *Job, reused uint64) *odds.Expert {
	t.Helper()
	result, err := job.Count(t.Context())
	if err != nil || result.Reused != reused {
		t.Fatalf("%d games are reused, not %d: %v", result.Reused, reused, err)
	}
	return job.Expert(result)
}

func TestTheGamesAreThoseOfEachPlayerAlone(t *testing.T) {
	job := newPlayersJob(t, 1, 8, "")
	job.Rules[0], job.Players.PlaySeed = pyramid.Standard(), 7
	player, simulator := advice.NewExpert(7), grader.NewSimulator(job.Rules[0], *job.Players)
	var won uint64
	var casualWins int64
	for deal := range job.Deals.Count {
		deck := job.Deals.Deck(1 + deal)
		casualWins += simulator.Play(deck, grader.Tally{}, SimplePlays).Wins
		if _, wins, _ := player.Play(t.Context(), pyramid.Deal(deck, job.Rules[0])); wins {
			won++
		}
	}
	got := playAll(t, job, 0)
	if rate := float64(casualWins) / SimplePlays / float64(got.Winnable); won == 0 || got.Won != won || math.Abs(got.Others[0].WinRate-rate) > 1e-6 {
		t.Errorf("got %+v; alone the expert wins %d, and the casual player at a rate of %v", got, won, rate)
	}
	job.Limit = 1
	if got := playAll(t, job, 0); got.Unknown == 0 || got.Won != won {
		t.Errorf("with no verdicts, got %+v", got)
	}
}

func TestStoredGamesAreReusedOnlyIfSoundAndAlike(t *testing.T) {
	state := t.TempDir()
	want(t, newJob(t, 21, 5, state), 0) // verdicts alone
	playAll(t, newPlayersJob(t, 21, 8, state), 0)
	grown := playAll(t, newPlayersJob(t, 21, 10, state), 8)
	if fresh := playAll(t, newPlayersJob(t, 21, 10, ""), 0); !reflect.DeepEqual(grown, fresh) {
		t.Errorf("grown %+v, fresh %+v", grown, fresh)
	}
	for _, settings := range []grader.Settings{{Overlook: 0.1, PlaySeed: 1}, {Overlook: 0.2}} {
		job := newPlayersJob(t, 21, 5, state)
		job.Players = &settings
		playAll(t, job, 0)
	}

	job, damaged := newPlayersJob(t, 21, 5, state), 0
	job.Damaged = func(string) { damaged++ }
	path := filepath.Join(state, job.blockName(job.Deals, job.Rules[0], false))
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), `"expert_won":`, `"expert_won":1`, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	if playAll(t, job, 0); damaged != 1 {
		t.Errorf("%d blocks were found damaged", damaged)
	}
}
