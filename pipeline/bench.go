package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline/internal/bench"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// mostBenched bounds memory: every deck is held, so that shuffling is not timed.
const mostBenched = 10_000_000

// A BenchJob times the solver and the grader, on Decks if it is given them, and else on Deals under Rules.
type BenchJob struct {
	Decks Decks
	Deals shuffle.Range
	Rules pyramid.Rules

	Search Search
	// Lines times winning lines, and not verdicts alone.
	Lines bool
	// Challenge, unless it is nil, is timed in place of winning.
	Challenge *solver.Challenge
	Player    grader.Settings
	// Baseline is how many of the deals to give to the unpruned search too.
	Baseline int
	// Repeat is how many times to measure, at least once.
	Repeat int
	Work
}

// A BenchReport is one measurement.
type BenchReport = bench.Report

// Bench calls visit with each measurement.
func Bench(ctx context.Context, job BenchJob, visit func(*BenchReport) error) error {
	timed := bench.Job{
		Rules: job.Rules, Limit: job.Search.Limit, Mode: bench.Verdicts, Challenge: job.Challenge,
		Workers: job.workers(), Player: job.Player, Sample: job.Baseline,
	}
	if job.Search.Shortest {
		timed.Mode = bench.Shortest
	} else if job.Lines {
		timed.Mode = bench.Lines
	}
	if err := cmp.Or(job.Search.Validate(), job.Player.Validate()); err != nil {
		return usage.Wrap(err)
	}
	if err := job.load(ctx, &timed); err != nil {
		return err
	}
	job.note("Timing " + words.Count(len(timed.Deals), "deal") + ". Leave the machine idle meanwhile.")
	for range max(1, job.Repeat) {
		report, err := timed.Run(ctx)
		if err == nil {
			err = visit(report)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (job BenchJob) load(ctx context.Context, timed *bench.Job) error {
	tooMany := fmt.Errorf("at most %s can be timed; pyramidgen odds counts any number", words.Count(mostBenched, "deal"))
	add := func(r Record) error {
		switch {
		case len(timed.Deals) == mostBenched:
			return tooMany
		case len(timed.Deals) > 0 && r.Rules != timed.Rules:
			return fmt.Errorf("this deck has other rules than those before it, and %w", ErrRules)
		}
		timed.Rules, timed.Deals = r.Rules, append(timed.Deals, grader.Deal{Number: r.Deal, Deck: r.Cards})
		return nil
	}
	if job.Decks.given() {
		err := job.Decks.Each(ctx, add)
		if err == nil && timed.Deals == nil {
			err = job.Decks.errNoWholeDeck()
		}
		return err
	}
	if job.Deals.Count > mostBenched {
		return usage.Wrap(tooMany)
	}
	if err := cmp.Or(job.Deals.Validate(), job.Rules.Validate()); err != nil {
		return usage.Wrap(err)
	}
	timed.Deals = make([]grader.Deal, job.Deals.Count)
	for i := range job.Deals.Count {
		timed.Deals[i] = grader.Deal{Number: job.Deals.First + i, Deck: job.Deals.Deck(job.Deals.First + i)}
	}
	return nil
}
