package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// An OddsJob counts a file if it is given one, and else a range. With neither, it only joins the files of Include.
type OddsJob struct {
	// Decks are plain decks, which are solved, or solved records. They may also be an odds.json, which is then drawn again.
	Decks Decks
	// RandomSample says that Decks were not picked. They then give all that a range does.
	RandomSample bool

	// Deals is the range to count, under Rules.
	Deals shuffle.Range
	Rules pyramid.Rules
	// State, if set, is a folder that keeps finished blocks of the range.
	State string

	Limit int64
	// AllRules also counts the deals under each of the Variants of their rules.
	AllRules bool
	// Players also grades the deals. Records that are graded already keep their player, unless Regrade is set.
	Players, Regrade bool
	Grading          Grading
	// Expert, unless it is 0, has the expert play so many of the first deals. The casual and
	// tips players play them too. Grading gives their Overlook and PlaySeed.
	Expert uint64
	// Include adds the rows of earlier odds files, as odds.Table.Include does.
	Include []File
	// Dir is the folder to write into. Its odds are joined with the new ones too, unless Replace is set.
	Dir     string
	Replace bool
	Work
}

var errNoDealsToGrade = errors.New("an odds file holds counts alone, so the players have no deals to play: give decks or a range")

// Odds writes odds.json, odds.csv and odds.html.
func Odds(ctx context.Context, job OddsJob) (*Report, error) {
	if err := job.validate(); err != nil {
		return nil, usage.Wrap(err)
	}
	out, err := openFolder(job.Dir, job.Replace, oddsFile)
	if err != nil {
		return nil, err
	}
	if job.hasRange() {
		if err := out.prepare(); err != nil {
			return nil, err
		}
	}
	table, err := CountOdds(ctx, job)
	if err != nil {
		return nil, err
	}
	return out.publish(ctx, publication{odds: table})
}

// CountOdds gives a job's odds, and writes nothing but its State.
func CountOdds(ctx context.Context, job OddsJob) (table *odds.Table, err error) {
	if err := job.validate(); err != nil {
		return nil, usage.Wrap(err)
	}
	included := make([]*odds.Table, len(job.Include))
	for i, file := range job.Include {
		if included[i], err = file.readOdds(); err != nil {
			return nil, err
		}
	}
	table = &odds.Table{}
	if job.Decks.given() {
		table, err = job.fromFile(ctx)
	} else if job.hasRange() {
		table.Rows, err = job.fromRange(ctx)
	}
	if err != nil {
		return nil, err
	}
	if job.AllRules && (job.Players || job.Expert > 0) {
		job.note(fmt.Sprintf("The players played only the first rule set (%v). The others are counted with every card known.", table.Rows[0].Rules))
	}
	for i, more := range included {
		job.noteSetAside(table, more, job.Include[i].name())
		table.Include(more)
	}
	return table, nil
}

func (job OddsJob) hasRange() bool { return job.Deals != shuffle.Range{} }

// ErrNotRandom is the fault of asking picked decks for what only a random sample gives.
var ErrNotRandom = errors.New("only a range or a random sample can be counted under all rules, or be played by the expert")

func (job OddsJob) validate() error {
	if job.Players || job.Expert > 0 {
		if err := job.Grading.Validate(); err != nil {
			return err
		}
	}
	switch fromFile := job.Decks.given(); {
	case job.hasRange() && fromFile:
		return errors.New("the odds are of a file or of a range, not both")
	case job.RandomSample && !fromFile:
		return errRangeIsRandom
	case job.hasRange() && job.Players && job.Deals.Count > MaxDeals:
		return fmt.Errorf("at most %s can be graded; grade a smaller range, and include it in this count", words.Count(MaxDeals, "deal"))
	case job.hasRange():
		return cmp.Or(job.Deals.Validate(), job.Rules.Validate(), Search{Limit: job.Limit}.Validate(), job.checkExpert(job.Deals.Count), job.checkPlayers())
	case job.State != "":
		return errors.New("only a range can keep a state")
	case !job.RandomSample && (job.AllRules || job.Expert > 0):
		return ErrNotRandom
	case !fromFile && job.Include == nil:
		return errors.New("the odds need decks, a range or a file to include")
	case !fromFile && job.Players:
		return errNoDealsToGrade
	}
	return Search{Limit: job.Limit}.Validate()
}

var errRangeIsRandom = errors.New("only a file of decks needs to be called a random sample")

func (job OddsJob) checkExpert(deals uint64) error {
	if job.Expert > deals {
		return usage.Errorf("the expert cannot play %s of %s", words.Count(job.Expert, "deal"), words.Number(deals))
	}
	return nil
}

// noteSetAside tells of each row that Include is about to drop for not being a random sample.
func (job OddsJob) noteSetAside(table, more *odds.Table, name string) {
	for _, theirs := range more.Rows {
		switch mine := table.Row(theirs.Rules); {
		case mine == nil:
		case mine.IsRandomSample() && !theirs.IsRandomSample():
			job.note(fmt.Sprintf("The row of %s for %v is not a random sample, and is left out.", name, theirs.Rules))
		case theirs.IsRandomSample() && !mine.IsRandomSample():
			job.note(fmt.Sprintf("The row of %s for %v replaces one that is not a random sample.", name, theirs.Rules))
		}
	}
}

// checkPlayers refuses, before a long count, the players that the range's rules do not allow.
func (job OddsJob) checkPlayers() error {
	if err := job.Rules.RequireExpert("the expert"); err != nil && job.Expert > 0 {
		return err
	}
	if job.Players && job.Grading.Exact {
		return grader.ValidateExactRules(job.Rules)
	}
	return nil
}
