package pipeline

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/shuffle"
)

// DefaultCount is how many deals a new catalogue tries.
const DefaultCount = 1536

// A RunJob takes deals from their numbers, or from a file of decks, to the published files. Start from DefaultRun.
type RunJob struct {
	// Deals are the numbered deals to try. If it is zero, those are the level's own last ones,
	// or for a new level DefaultCount that no other has tried.
	Deals Span
	// Decks, if given, are tried in place of Deals.
	Decks Decks
	// RandomSample says that Decks were not picked, so that they give odds.
	RandomSample bool
	// Winners, unless it is 0, stops the dealing when the level holds so many deals in all, or over
	// Decks when it has so many new ones. Without a Count it tries at most MaxDeals.
	Winners uint64
	Listing Listing
	// Dir is the folder to write into.
	Dir string
	Work
}

// DefaultRun is the job of pyramidgen run with no flags.
func DefaultRun() RunJob { return RunJob{Dir: "out"} }

// The faults of a RunJob whose numbers cannot work.
var (
	ErrTooManyDeals = errors.New("one run lists at most " + words.Count(MaxDeals, "deal") + ", which it holds in memory")
	ErrTooFewDeals  = errors.New("the range has fewer deals than the winners wanted")
	// ErrFloorNeedsExact is there because the simulated rates of the thirds are known only once all the deals are in.
	ErrFloorNeedsExact = errors.New("only exact win rates can count the winners above a floor")
)

// Run shuffles, solves and grades. It adds the winners to catalogue.json and extends its dailies,
// and joins its counts with odds.json, odds.csv and odds.html. It loses nothing unless told to replace.
func Run(ctx context.Context, job RunJob) (*Report, error) {
	if listed := cmp.Or(job.Winners, job.Deals.Count); listed > MaxDeals {
		return nil, usage.Errorf("%s are too many: %w", words.Count(listed, "deal"), ErrTooManyDeals)
	}
	g, err := job.Listing.open(job.Dir, job.Work, oddsFile)
	if err != nil {
		return nil, err
	}
	s := newSelection(g)
	if job.Decks.given() {
		err = job.fromDecks(ctx, s)
	} else {
		err = job.fromRange(ctx, s)
	}
	s.meter.Close()
	if err = cmp.Or(err, s.shortfall()); err != nil {
		return nil, err
	}
	if s.sample.Deals == 0 {
		return s.publishAgain(ctx)
	}
	keptCuts := s.level.Grading.Cuts
	if err := s.finish(ctx); err != nil {
		return nil, err
	}
	row, err := s.sample.row(job.RandomSample)
	if err == nil && g.Level == catalogue.Thirds {
		row.Grading, err = s.sample.grading(ctx, job.Work, gradingOf(s.level), keptCuts)
	}
	if err != nil {
		return nil, err
	}
	return g.scheduleAndPublish(ctx, publication{odds: &odds.Table{Rows: []odds.Row{row}}, sideOdds: g.Level != catalogue.Thirds})
}

// makeUnordered keeps a job that lists deals in no order out of a campaign's level.
func makeUnordered(level *catalogue.Level) { level.Ordered = false }

func (job RunJob) fromDecks(ctx context.Context, s *selection) error {
	if job.Deals != (Span{}) {
		return usage.Errorf("a run takes a range or a file of decks, not both")
	}
	if err := s.plan(makeUnordered); err != nil {
		return err
	}
	if err := s.start(job.Winners, unknownTotal); err != nil {
		return err
	}
	return s.tryDecks(ctx, job.Decks, makeUnordered, s.newWorker, s.take)
}

func (job RunJob) fromRange(ctx context.Context, s *selection) error {
	if job.RandomSample {
		return usage.Wrap(errRangeIsRandom)
	}
	isPlain := job.Deals == Span{} && job.Winners == 0
	if isPlain && s.Level == catalogue.Thirds && len(s.list.Deals) > 0 && (s.list.Source.Method == shuffle.Imported || !s.list.HasThirds()) {
		return s.plan(makeUnordered) // there is no range to deal again, but the dailies go on
	}
	if err := s.planRange(makeUnordered); err != nil {
		return err
	}
	deals, wanted, err := job.choose(s)
	if err != nil || deals.Count == 0 {
		return err
	}
	if err := s.start(wanted, int64(deals.Count)); err != nil {
		return err
	}
	return s.tryRange(ctx, deals, s.newWorker, s.take)
}

// choose gives the range to deal and the winners to stop at, or no deals if there is nothing to do.
func (job RunJob) choose(s *selection) (deals shuffle.Range, wanted uint64, err error) {
	source, first := s.level.Source, s.list.FirstUntried()
	switch {
	case job.Winners > 0:
		held := uint64(len(slices.DeleteFunc(s.held(), func(e *catalogue.Entry) bool { return e.Retired != "" })))
		if held >= job.Winners {
			return deals, 0, nil
		}
		if s.Level == catalogue.Thirds && s.list.HasThirds() {
			first = source.First // so that the odds are of one whole range
		}
		deals, err = job.Deals.of(source.Series, first, MaxDeals)
		if err == nil && deals.Count < job.Winners-held {
			err = usage.Wrap(ErrTooFewDeals)
		}
		return deals, job.Winners - held, err
	case job.Deals == Span{} && source.Count > 0:
		// With the same settings the same range has nothing to add, and deals that were filtered out stay out.
		remembered, _ := s.list.Plan(s.Level, nil)
		s.oddsOnly = reflect.DeepEqual(remembered, s.level)
		if s.oddsOnly && s.out.hasOddsOf(s.level) {
			return deals, 0, nil
		}
		return source.Range, 0, nil
	}
	deals, err = job.Deals.of(source.Series, first, DefaultCount)
	return deals, 0, err
}

// hasOddsOf reports whether the folder's odds have all that a level's last range would give them.
func (f *folder) hasOddsOf(level catalogue.Level) bool {
	if f.odds == nil || f.replace {
		return false
	}
	row := f.odds.Row(level.Rules)
	return row != nil && row.Deals >= level.Source.Count && (row.Grading != nil || level.Name != catalogue.Thirds)
}

// start readies a selection for its workers, once the level is planned.
func (s *selection) start(wanted uint64, deals int64) error {
	if wanted > 0 && s.level.Name == catalogue.Thirds && !s.level.Lists(0) && !s.level.Grading.Exact {
		return usage.Wrap(ErrFloorNeedsExact)
	}
	s.planned, s.wanted = s.level, wanted
	if wanted > 0 {
		s.meter = s.Work.meter("solving", "winners", int64(wanted))
	} else {
		s.meter = s.Work.meter("solving", "deals", deals)
	}
	return nil
}

// publishAgain ends a run that dealt nothing. It still remembers changed settings, extends the dailies,
// and puts the odds of the thirds first.
func (s *selection) publishAgain(ctx context.Context) (*Report, error) {
	var p publication
	if len(s.held()) > 0 {
		if err := s.list.Add(s.level, nil); err != nil {
			return nil, s.refusal(err)
		}
	}
	if published := s.out.odds; published != nil && s.Level == catalogue.Thirds && s.list.HasThirds() && published.Row(s.level.Rules) != nil {
		p.odds = &odds.Table{}
		p.odds.Include(published)
		p.odds.Lead(s.level.Rules)
	}
	return s.scheduleAndPublish(ctx, p)
}
