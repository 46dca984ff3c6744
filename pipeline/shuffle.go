package pipeline

import (
	"cmp"
	"context"
	"iter"

	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A ShuffleJob deals a range.
type ShuffleJob struct {
	Deals shuffle.Range
	// Rules go into each record, for the later steps.
	Rules  pyramid.Rules
	Output Output
}

// Shuffle writes a record for each deal of a range.
func Shuffle(ctx context.Context, job ShuffleJob) (err error) {
	if err := cmp.Or(job.Deals.Validate(), job.Rules.Validate(), job.Output.validate()); err != nil {
		return usage.Wrap(err)
	}
	out := job.Output.printer()
	for r := range deal(job.Deals, job.Rules) {
		if err = cmp.Or(out.print(&r), ctx.Err()); err != nil {
			break
		}
	}
	return cmp.Or(err, out.Flush())
}

// deal gives the records of a valid range.
func deal(deals shuffle.Range, rules pyramid.Rules) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for number, last := deals.First, deals.First+deals.Count-1; number <= last; number++ {
			if !yield(Record{Deal: number, Series: deals.Series, Cards: deals.Deck(number), Rules: rules, Last: number == last}) {
				return
			}
		}
	}
}
