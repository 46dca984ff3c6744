package pipeline

import (
	"context"
	"fmt"
	"slices"

	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/atomicfile"
	"pyramidgen/pipeline/internal/census"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A Shard is every Of-th block of a range, from block Number, which counts from 1.
type Shard = census.Shard

// CountShard counts one share of a job's range into its State, and gives the number of deals and of
// the expert's games in that share.
func CountShard(ctx context.Context, job OddsJob, shard Shard) (deals, games uint64, err error) {
	if !job.hasRange() || job.State == "" || shard.Number < 1 || shard.Number > shard.Of || shard.Of > shuffle.MaxNumber {
		return 0, 0, usage.Errorf("a shard needs a range, a state folder, and a number from 1 to that of the shards")
	}
	if err := job.validate(); err != nil {
		return 0, 0, usage.Wrap(err)
	}
	rows, err := job.count(ctx, shard)
	if err != nil {
		return 0, 0, err
	}
	if rows[0].Expert != nil {
		games = rows[0].Expert.Deals
	}
	return rows[0].Deals, games, nil
}

func (job OddsJob) fromRange(ctx context.Context) ([]odds.Row, error) {
	rows, err := job.count(ctx, Shard{})
	if err != nil || !job.Players {
		return rows, err
	}
	var solved sample
	newWorker := func() recordWorker { return newSolvingWorker(Search{Limit: job.Limit}) }
	err = pool.Ordered(ctx, job.workers(), pool.Each(deal(job.Deals, job.Rules)), newWorker, func(r Record) error {
		return solved.add(r, r.Winnable())
	})
	if err == nil {
		rows[0].Grading, err = job.grade(ctx, &solved)
	}
	return rows, err
}

func (job OddsJob) grade(ctx context.Context, s *sample) (*odds.Grading, error) {
	job.Grading = job.Grading.under(s.first.Rules)
	if err := job.Grading.rate(ctx, job.Work, s.first.Rules, s.winners(), nil); err != nil {
		return nil, err
	}
	job.noteFallbacks(s.winners())
	return s.grading(ctx, job.Work, job.Grading, nil)
}

// count gives the range's verdicts, and the expert's games.
func (job OddsJob) count(ctx context.Context, shard Shard) ([]odds.Row, error) {
	if job.State != "" {
		if err := atomicfile.Prepare(job.State); err != nil {
			return nil, fmt.Errorf("the state folder: %w", err)
		}
	}
	verdicts := census.Job{
		Deals: job.Deals, Rules: append([]pyramid.Rules{job.Rules}, job.otherRules(job.Rules)...), State: job.State, Shard: shard,
		Damaged: func(path string) { job.note(path + " is damaged, and is counted again.") },
	}
	result, err := job.runCensus(ctx, verdicts, "counting", "deal")
	if err != nil {
		return nil, err
	}
	rows := make([]odds.Row, len(verdicts.Rules))
	for i, rules := range verdicts.Rules {
		rows[i] = odds.Row{Rules: rules, Source: job.Deals, Limit: job.Limit, Counts: result.Counts[i]}
	}
	rows[0].Expert, err = job.playExpert(ctx, verdicts)
	return rows, err
}

// otherRules lists the rule sets that the job counts beside some rules.
func (job OddsJob) otherRules(rules pyramid.Rules) []pyramid.Rules {
	if !job.AllRules {
		return nil
	}
	return slices.DeleteFunc(rules.Variants(), func(other pyramid.Rules) bool { return other == rules })
}

// playExpert has the players play the first deals of a count, under its first rules, if the job asks for that.
func (job OddsJob) playExpert(ctx context.Context, games census.Job) (*odds.Expert, error) {
	if job.Expert == 0 {
		return nil, nil
	}
	games.Deals.Count, games.Rules, games.Players = job.Expert, games.Rules[:1], &job.Grading.Settings
	result, err := job.runCensus(ctx, games, "playing", "game")
	if err != nil {
		return nil, err
	}
	return games.Expert(result), nil
}

func (job OddsJob) runCensus(ctx context.Context, count census.Job, step, unit string) (census.Result, error) {
	meter := job.meter(step, unit+"s", int64(count.Size()))
	count.Limit, count.Workers, count.Progress = job.Limit, job.workers(), meter.Add
	result, err := count.Count(ctx)
	meter.Close()
	if err == nil && result.Reused > 0 {
		job.note(fmt.Sprintf("Reused %s from %s.", words.Count(result.Reused, unit), job.State))
	}
	return result, err
}
