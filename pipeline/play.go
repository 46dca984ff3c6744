package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pyramidgen/advice"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/pyramid"
)

// Expert is the player who plays well without seeing the stock; docs/hints.md describes it.
// It overlooks nothing, and is too slow to grade with.
const Expert grader.Player = "expert"

// Players lists those who can play a PlayJob.
func Players() []grader.Player { return append(grader.Players(), Expert) }

// A PlayJob plays each deck of a file once.
type PlayJob struct {
	Decks Decks
	// Settings may name any of Players.
	Settings grader.Settings
	Output   Output
	Work
}

// Play writes a record for each deck, with the moves that were played and whether they won.
// Its memory does not grow with the file.
func Play(ctx context.Context, job PlayJob) error {
	newWorker, err := job.newSimpleWorker, job.Settings.Validate()
	switch player := job.Settings.Player; {
	case player == Expert:
		newWorker, err = func() recordWorker { return newExpertWorker(job.Settings.PlaySeed) }, nil
	case !slices.Contains(Players(), player):
		err = fmt.Errorf("the player must be one of %v, not %.40q", Players(), player)
	}
	if err := cmp.Or(err, job.Output.validate()); err != nil {
		return usage.Wrap(err)
	}
	job.Decks.keep = record.AllStages
	return stream(ctx, job.Decks, job.Output, job.Work, "playing", newWorker)
}

func (job PlayJob) newSimpleWorker() recordWorker {
	by := record.PlayedBy{Player: string(job.Settings.Player), Overlook: &job.Settings.Overlook, PlaySeed: job.Settings.PlaySeed}
	var simulator *grader.Simulator
	var rules pyramid.Rules
	return func(_ context.Context, r Record) (Record, error) {
		if r.Rules != rules {
			simulator, rules = grader.NewSimulator(r.Rules, job.Settings), r.Rules
		}
		played, won := simulator.PlayOnce(r.Cards)
		r.SetPlay(&record.Play{PlayedBy: by, Won: won, Played: played})
		return r, nil
	}
}

func newExpertWorker(playSeed uint64) recordWorker {
	player, by := advice.NewExpert(playSeed), record.PlayedBy{Player: string(Expert), Edition: advice.ExpertEdition, PlaySeed: playSeed}
	return func(ctx context.Context, r Record) (Record, error) {
		played, won, err := player.Play(ctx, pyramid.Deal(r.Cards, r.Rules))
		r.SetPlay(&record.Play{PlayedBy: by, Won: won, Played: played})
		return r, err
	}
}
