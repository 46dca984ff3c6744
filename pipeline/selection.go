package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pyramidgen/catalogue"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A selection is the one step that chooses which deals a level gets. Workers find out what the choice needs
// to know (trial.go), take gathers their records in order, and finish rates and lists the chosen ones.
type selection struct {
	*growth
	// planned is a copy of level for the workers, because a file's first deck may still change that.
	planned catalogue.Level
	sample  sample
	// listed has the catalogue's deals, in any level, by their cards.
	listed map[string]*catalogue.Entry
	// oddsOnly is set if the deals are tried for the odds alone.
	oddsOnly bool
	// chosen has what to call each deal that is chosen so far, by its cards.
	chosen map[pyramid.Deck]string
	// wanted, unless it is 0, is how many deals to choose. The rest are then not tried.
	wanted uint64
	// inOtherLevels counts the deals that were tried, and that another level has.
	inOtherLevels int
	meter         Meter
}

func newSelection(g *growth) *selection {
	s := &selection{growth: g, listed: map[string]*catalogue.Entry{}, chosen: map[pyramid.Deck]string{}, meter: noMeter{}}
	for i, entry := range g.list.Deals {
		s.listed[entry.Cards] = &g.list.Deals[i]
	}
	return s
}

// A reason is why a deal is left out.
type reason int

const (
	none reason = iota
	listedAlready
	cannotBeDone // it cannot be won, or its challenge cannot be met
	expertLost
	outOfBounds
)

// leftOut judges a record by what is known of it so far.
func leftOut(r *Record, level catalogue.Level, isListed bool) reason {
	switch {
	case isListed:
		return listedAlready
	case level.Aim != "" && (r.Attempt == nil || r.Best < level.Target), level.Aim == "" && !r.Winnable():
		return cannotBeDone
	case r.Play != nil && !r.Won && level.Fair:
		return expertLost
	case r.Rating != nil && !level.Lists(r.WinRate):
		return outOfBounds
	}
	return none
}

func (s *selection) leftOut(r *Record) reason {
	return leftOut(r, s.level, s.oddsOnly || s.listed[r.Cards.String()] != nil)
}

// take gathers one record. It gives errEnough once no more are wanted.
func (s *selection) take(r Record) error {
	// hopelessRun is so many deals without a win that only a tiny limit can be the cause.
	const hopelessRun = 100_000
	why := s.leftOut(&r)
	isChosen := why == none
	if why == listedAlready && !s.oddsOnly && !s.list.IsIn(s.listed[r.Cards.String()], s.level.Name) {
		s.inOtherLevels++
	}
	if twin, found := s.chosen[r.Cards]; found {
		return fmt.Errorf("%s has the same cards as %s; leave one out", callDeck(&r), twin)
	}
	// The odds describe every winner under the rules of the thirds. A listed one may have a shorter line.
	keep := isChosen || r.Winnable() && (s.level.Name == catalogue.Thirds || r.Shortest != nil)
	if err := s.sample.add(r, keep); err != nil {
		return err
	}
	if isChosen {
		s.chosen[r.Cards] = callDeck(&r)
	}
	if isChosen || s.wanted == 0 {
		s.meter.Add(1)
	}
	if s.wanted > 0 && (uint64(len(s.chosen)) == s.wanted || s.sample.Unknown == hopelessRun && s.sample.Winnable == 0) {
		return errEnough
	}
	return nil
}

// ErrTooFewWinners ends a run whose deals run out before it has the winners that were asked for.
var ErrTooFewWinners = errors.New("too few winners, so nothing was written")

func (s *selection) shortfall() error {
	if uint64(len(s.chosen)) >= s.wanted {
		return nil
	}
	counts := s.sample.Counts
	return fmt.Errorf("%w: %s of the %s wanted were found in %s, of which %s can be won and %s are unknown", ErrTooFewWinners,
		words.Number(len(s.chosen)), words.Number(s.wanted), words.Count(counts.Deals, "deal"), words.Number(counts.Winnable), words.Number(counts.Unknown))
}

// finish rates the winners, and adds those that are still chosen then to the catalogue.
func (s *selection) finish(ctx context.Context) error {
	if err := s.rate(ctx); err != nil {
		return err
	}
	var entries []catalogue.Entry
	counts := map[reason]int{}
	for i := range s.sample.kept {
		r := &s.sample.kept[i]
		why := s.leftOut(r)
		counts[why]++
		if why == none {
			entries = append(entries, entryOf(r, s.level))
		} else if entry := s.listed[r.Cards.String()]; entry != nil {
			s.improve(entry, r)
		}
	}
	// Drop the grader's levels if there are cuts already, or some winners were left out. Add gives new ones.
	if s.level.Grading.Cuts != nil || len(entries) < len(s.sample.winners()) {
		for i := range entries {
			entries[i].Level = ""
		}
	}
	if !s.oddsOnly && (entries != nil || s.sample.first.Method != shuffle.Imported || s.level.Source.Count == 0) {
		s.level.Source = s.level.Source.With(s.sample.source())
	}
	if err := s.list.Add(s.level, entries); err != nil {
		return s.refusal(err)
	}
	s.explain(counts)
	return nil
}

// rate gives every winner of the thirds its final rating. Published deals keep theirs.
func (s *selection) rate(ctx context.Context) error {
	if s.level.Name != catalogue.Thirds {
		return nil // the workers have rated them; only the thirds need more plays near their cuts
	}
	grading, cuts := gradingOf(s.level), s.level.Grading.Cuts
	if grading.Exact && cuts != nil && cuts.Medium.WinRate == 0 && grading.Overlook > 0 {
		s.note("The catalogue's cuts make a deal hard only if its win rate is 0, which no exact rate is. So no new deal will be hard.")
	}
	var unrated []*Record
	for _, r := range s.sample.winners() {
		if entry := s.listed[r.Cards.String()]; entry != nil && s.list.IsIn(entry, catalogue.Thirds) {
			r.Rating = entry.Rating
		} else if r.Rating == nil || grading.Exact && r.Rated == "" {
			unrated = append(unrated, r)
		}
	}
	return grading.rate(ctx, s.Work, s.level.Rules, unrated, cuts)
}

func entryOf(r *Record, level catalogue.Level) catalogue.Entry {
	entry := catalogue.Entry{Deal: r.Deal, ID: r.ID, Name: r.Name, Cards: r.Cards.String()}
	if level.Aim != "" {
		entry.Line, entry.Shortest = r.BestLine.String(), r.BestShortest
		return entry
	}
	entry.Line, entry.Shortest, entry.Rating, entry.Level = r.Line.String(), r.Shortest, r.Rating, r.Level
	return entry
}

// improve gives a published deal an id that it lacked, and a shorter line if this run looked for one.
func (s *selection) improve(entry *catalogue.Entry, r *Record) {
	if entry.Deal != r.Deal {
		return
	}
	entry.ID = cmp.Or(entry.ID, r.ID)
	if r.Shortest != nil && wantsShorterLine(s.list, entry, s.level) {
		entry.Line, entry.Shortest = r.Line.String(), r.Shortest
	}
}

func wantsShorterLine(c *catalogue.Catalogue, entry *catalogue.Entry, level catalogue.Level) bool {
	isProved := entry.Shortest != nil && *entry.Shortest
	return level.Search.Shortest && level.Aim == "" && c.IsIn(entry, level.Name) && !isProved
}

func (s *selection) explain(counts map[reason]int) {
	if lost := counts[expertLost]; lost > 0 {
		s.note("The expert lost " + words.Count(lost, "winnable deal") + ", which the odds count and the catalogue leaves out.")
	}
	if below := counts[outOfBounds]; below > 0 {
		s.note(fmt.Sprintf("The floor of %v leaves out %s.", s.level.Floors.WinRate, words.Count(below, "winnable deal")))
	}
	if s.inOtherLevels > 0 && s.wanted == 0 {
		s.note("Other levels have " + words.Number(s.inOtherLevels) + " of these deals, and no deal is in two. Try deals beyond theirs.")
	}
	s.noteFallbacks(s.sample.winners())
}
