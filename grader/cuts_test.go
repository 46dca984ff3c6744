package grader

import (
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func TestTheLevelsOfGradedDealsGiveTheirCutsBack(t *testing.T) {
	var deals []Deal
	for number := uint64(1); number <= 8; number++ {
		deals = append(deals, Deal{Number: number, Deck: shuffle.Series{Method: shuffle.SplitMix}.Deck(number)})
		ratings, cuts, err := Grade(t.Context(), deals, Job{Rules: pyramid.Standard(), Settings: DefaultSettings()})
		if err != nil {
			t.Fatal(err)
		}
		var scores []Score
		var levels []Level
		for i, rating := range ratings {
			scores, levels = append(scores, rating.Score(deals[i].Number)), append(levels, rating.Level)
		}
		if fitted := FitCuts(scores, levels); *fitted != *cuts {
			t.Errorf("%d deals are cut at %v, and their levels give %v", number, cuts, fitted)
		}
	}
}

func TestFitCutsKeepsTheSizesOfLevelsThatDisagree(t *testing.T) {
	scores := []Score{{WinRate: 0.1}, {WinRate: 0.9}, {WinRate: 0.5}, {WinRate: 0.7}}
	cuts := FitCuts(scores, []Level{Medium, Hard, Medium, Medium})
	for i, want := range []Level{Hard, Medium, Medium, Medium} {
		if got := cuts.Level(scores[i]); got != want {
			t.Errorf("a win rate of %v is %s, want %s", scores[i].WinRate, got, want)
		}
	}
}

func TestGradeRefusesAnInvalidJob(t *testing.T) {
	for _, job := range []Job{{Rules: pyramid.Standard()}, {Settings: DefaultSettings()}} {
		if _, _, err := Grade(t.Context(), []Deal{{Number: 1}}, job); err == nil {
			t.Errorf("%+v is accepted", job)
		}
	}
}
