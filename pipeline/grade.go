package pipeline

import (
	"cmp"
	"context"
	"slices"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

// Grading says how to rate deals.
type Grading struct {
	grader.Settings
	// Exact computes the casual player's chance in place of simulating it.
	Exact bool
}

// Validate returns an error unless deals can be rated so.
func (g Grading) Validate() error {
	if g.Exact {
		return g.ValidateExact()
	}
	return g.Settings.Validate()
}

// under gives the grading that some rules get: in Giza, the casual player's rates are always exact.
func (g Grading) under(rules pyramid.Rules) Grading {
	g.Exact = g.Exact || g.NeedsExact(rules)
	return g
}

func gradingOf(level catalogue.Level) Grading {
	return Grading{Settings: level.Grading.Settings, Exact: level.Grading.Exact}
}

// mostHeld bounds the bytes of the records that Grade reads, because it holds them all.
const mostHeld = 1 << 30

// A GradeJob rates a stream of solved records.
type GradeJob struct {
	Records File
	Grading Grading
	Output  Output
	Work
}

// Grade rates the winnable records and cuts them into thirds. It reads every record before it writes one.
func Grade(ctx context.Context, job GradeJob) error {
	if err := cmp.Or(job.Grading.Validate(), job.Output.validate()); err != nil {
		return usage.Wrap(err)
	}
	var records []*Record
	var read sample
	// A cut stream passes on as it is, for the last step to refuse.
	err := Records{File: job.Records, Partial: true}.eachWithin(ctx, mostHeld, func(r Record) error {
		r.Settings, r.Rating = &job.Grading.Settings, nil
		records = append(records, &r)
		solved := r
		solved.Settings = nil
		return read.add(solved, false)
	})
	if err != nil {
		return err
	}
	winners := slices.DeleteFunc(slices.Clone(records), func(r *Record) bool { return !r.Winnable() })
	if err := job.Grading.under(read.first.Rules).rate(ctx, job.Work, read.first.Rules, winners, nil); err != nil {
		return err
	}
	job.noteFallbacks(winners)
	out := job.Output.printer()
	for i := 0; i < len(records) && err == nil; i++ {
		err = cmp.Or(out.print(records[i]), ctx.Err())
	}
	return cmp.Or(err, out.Flush())
}

// rate gives each of some winners a rating. The levels are by the given cuts, or else thirds.
func (g Grading) rate(ctx context.Context, work Work, rules pyramid.Rules, winners []*Record, cuts *grader.Cuts) error {
	deals := make([]grader.Deal, len(winners))
	for i, r := range winners {
		deals[i] = grader.Deal{Number: r.Deal, Deck: r.Cards}
	}
	unit, total := "plays", int64(len(deals))*grader.MeanPlays
	if g.Exact {
		unit, total = "deals", int64(len(deals))
	}
	meter := work.meter("grading", unit, total)
	defer meter.Close()
	ratings, _, err := grader.Grade(ctx, deals, grader.Job{
		Rules: rules, Settings: g.Settings, Exact: g.Exact, Cuts: cuts, Workers: work.workers(), Progress: meter.Add,
	})
	for i := range ratings {
		winners[i].Rating = &ratings[i]
	}
	return err
}

func (w Work) noteFallbacks(winners []*Record) {
	fallbacks := 0
	for _, r := range winners {
		if r.Rating != nil && r.Rated == grader.ByFallback {
			fallbacks++
		}
	}
	if fallbacks > 0 {
		w.note(`The exact sum was too large for ` + words.Count(fallbacks, "deal") + `, so those marked "rated": "fallback" were simulated.`)
	}
}
