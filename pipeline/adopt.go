package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// An AdoptJob lists a site's deals as they stand.
type AdoptJob struct {
	Site Site
	// Daily, if given, is the site's schedule: a table with a date and an id on each line.
	Daily File
	// DropUnwinnable leaves out the deals that are proved lost, and gives their dailies to others.
	DropUnwinnable bool
	// Listing has no Level, for the site gives the levels. A DailyStart asks for a schedule where the site has none.
	Listing Listing
	// Dir is the folder to write into.
	Dir string
	Work
}

// The faults of a site's deals that stop an AdoptJob.
var (
	ErrUnwinnable = errors.New("cannot be won, so nothing was written")
	ErrUndecided  = errors.New("could not be decided, so nothing was written")
	ErrNoIDs      = errors.New("the decks have no ids for the dailies to name")
)

// An adoption is a site's deals on their way into a catalogue.
type adoption struct {
	*growth
	deals   *siteDeals
	history *history
	// firstUntried is the first place that no earlier file had. A lower one may be the id of a deal that was dropped.
	firstUntried uint64
}

// Adopt adds a site's deals to catalogue.json, with its ids, levels and dailies, and our lines and win rates.
// From a file that Export wrote it also takes the levels' settings, the deal numbers, the dailies and the retirements.
func Adopt(ctx context.Context, job AdoptJob) (*Report, error) {
	if job.Listing.Level != catalogue.Thirds {
		return nil, usage.Errorf("the site's own file gives the levels of the deals that are adopted")
	}
	g, err := job.Listing.open(job.Dir, job.Work)
	if err != nil {
		return nil, err
	}
	a := &adoption{growth: g, history: newHistory(), firstUntried: g.list.FirstUntried()}
	if err := a.read(ctx, job); err != nil {
		return nil, err
	}
	if err := a.deals.solve(ctx, job.Work); err != nil {
		return nil, err
	}
	lost := with(solver.Unwinnable, a.deals.list)
	switch unknown := with(solver.Unknown, a.deals.list); {
	case len(lost) > 0 && !job.DropUnwinnable:
		return nil, fmt.Errorf("%s (%s) %w", words.Count(len(lost), "deal"), someIDs(lost), ErrUnwinnable)
	case len(unknown) > 0:
		return nil, fmt.Errorf("%s (%s) %w", words.Count(len(unknown), "deal"), someIDs(unknown), ErrUndecided)
	case len(lost) == len(a.deals.list):
		return nil, errors.New("no deal can be won, so nothing was written; pyramidgen audit looks for the cause")
	}
	if err := cmp.Or(g.out.prepare(), a.listAll(ctx)); err != nil {
		return nil, err
	}
	report, err := g.out.publish(ctx, publication{catalogue: g.list, compact: g.Compact})
	if err != nil {
		return nil, err
	}
	report.Dropped = idsOf(lost)
	a.explain()
	return report, nil
}

// read gives the site's deals their numbers and levels, and gathers a history that names only those deals.
func (a *adoption) read(ctx context.Context, job AdoptJob) (err error) {
	// The decks are read by the rules of the thirds unless they state their own.
	if a.level, err = a.list.Plan(catalogue.Thirds, a.Set); err != nil {
		return a.refusal(err)
	}
	site := job.Site
	if site.Decks, err = a.readAsRemembered(site.Decks); err != nil {
		return err
	}
	if job.Daily.given() {
		if err := a.history.readDailies(job.Daily, site.Decks.Options); err != nil {
			return err
		}
	}
	levels, err := newSiteLevels(site.LevelNames, a.list)
	if err != nil {
		return err
	}
	numbers := newRoll(a.list)
	site.Decks.Options.Around = a.history.readDailyMap
	a.deals, err = site.read(ctx, a.Work, levels, func(d *deck, deal, namesake *siteDeal) error {
		if namesake != nil {
			return errRepeatedID(namesake)
		}
		a.list.ReadAs = a.list.ReadAs.Or(levels.recalled) // before an export's own order can be taken for the site's
		if err := cmp.Or(a.checkOrder(&d.Record, d.imported, site.Decks.Options.Order), numbers.enterID(d.ID)); err != nil {
			return err
		}
		deal.Series, deal.Deal = shuffle.Series{Method: shuffle.Imported}, cmp.Or(exportedNumber(d), d.Deal)
		d.ID = deal.ID
		return cmp.Or(numbers.adopt(deal), a.history.readBeside(d))
	})
	if err != nil {
		return err
	}
	names := catalogue.Reading{LevelNames: levels.declared}
	if err := a.list.ReadAs.Admits(names); err != nil {
		return a.refusal(err)
	}
	a.list.ReadAs = a.list.ReadAs.Or(names)
	if err := a.history.end(); err != nil {
		return usage.Wrap(err)
	}
	switch {
	case a.history.namesIDs && !a.deals.list[0].hasID:
		return usage.Errorf("%s: %w", site.Decks.name(), ErrNoIDs)
	case len(a.history.dailies) > 0 && !a.DailyStart.IsZero():
		return usage.Errorf("the site has a schedule of its own, and %w", ErrOtherDailyStart)
	}
	if err := a.history.check(a.deals, site.Decks.name()); err != nil {
		return err
	}
	return a.refusal(levels.group(a.deals.list, a.list, a.Set))
}

// listAll adds the winners to the catalogue. What the site's file says of a deal that is listed already is
// written over it, so that the gate refuses a change that players would notice.
func (a *adoption) listAll(ctx context.Context) error {
	c := a.list
	if c.Adopted == nil {
		c.Adopted = &catalogue.Adoption{}
	}
	for _, group := range a.deals.levels.groups {
		if err := a.add(ctx, group); err != nil {
			return err
		}
	}
	for i := range c.Deals {
		if from, err := time.Parse(time.DateOnly, a.history.retired[c.Deals[i].Key().String()]); err == nil {
			c.Deals[i].Retire(from)
		}
	}
	for _, day := range a.history.dailies {
		c.Adopted.LastDaily = max(c.Adopted.LastDaily, day.date)
		if deal := a.deals.byID[day.id]; deal.verdict() == solver.Winnable || c.Daily[day.date] == 0 {
			c.Daily[day.date] = deal.Deal
		}
	}
	c.NoteRepeats()
	if err := c.Refill(); err != nil {
		return usage.Wrap(err)
	}
	if !a.DailyStart.IsZero() {
		c.Schedule(a.DailyStart, a.out.today)
	}
	return nil
}

func (a *adoption) add(ctx context.Context, group *siteLevel) error {
	c, level := a.list, group.plan
	listed := map[uint64]*catalogue.Entry{}
	for i := range c.Deals {
		listed[c.Deals[i].Deal] = &c.Deals[i]
	}
	var fresh []*siteDeal
	for _, deal := range with(solver.Winnable, group.deals) {
		if entry := listed[deal.Deal]; entry == nil {
			if !deal.hasID && deal.Deal < a.firstUntried {
				return usage.Errorf("%s: %w", deal.place, errPlaceTaken(deal))
			}
			fresh = append(fresh, deal)
		} else if deal.level != "" && deal.level != entry.Level {
			entry.Level, entry.SiteLevel = deal.level, true
		}
	}
	if fresh == nil {
		return nil
	}
	if err := a.rate(ctx, level, recordsOf(fresh)); err != nil {
		return err
	}
	entries := make([]catalogue.Entry, len(fresh))
	for i, deal := range fresh {
		entries[i] = entryOf(&deal.Record, level)
		entries[i].Level, entries[i].SiteLevel = deal.level, deal.level != ""
		if level.Ordered {
			entries[i].Step = deal.step
		}
	}
	level.Source = level.Source.With(shuffle.Range{Series: level.Source.Series, First: 1, Count: uint64(len(group.deals))})
	return a.refusal(c.Add(level, entries))
}

func (a *adoption) rate(ctx context.Context, level catalogue.Level, winners []*Record) error {
	if level.Aim != "" {
		return nil
	}
	err := gradingOf(level).rate(ctx, a.Work, level.Rules, winners, level.Grading.Cuts)
	a.noteFallbacks(winners)
	return err
}

// explain notes each way in which the catalogue is not just what the site had.
func (a *adoption) explain() {
	c, winners := a.list, with(solver.Winnable, a.deals.list)
	unlevelled := slices.DeleteFunc(slices.Clone(winners), func(d *siteDeal) bool { return d.level != "" })
	if len(unlevelled) == len(winners) {
		a.note("No deal has a level of the site's, so the levels are our thirds.")
	} else if len(unlevelled) > 0 {
		a.note("These have no level of the site's, so ours is used: " + someIDs(unlevelled) + ".")
	}
	repeats := slices.DeleteFunc(winners, func(d *siteDeal) bool {
		_, found := slices.BinarySearch(c.Adopted.Repeats, d.Deal)
		return !found
	})
	if len(repeats) > 0 {
		a.note("These have the same cards as another deal, and are listed as they stand: " + someIDs(repeats) + ".")
	}
	if len(c.Daily) == 0 {
		a.note("No schedule was found, so the site has no dailies.")
	}
	for _, day := range a.history.dailies {
		if a.deals.byID[day.id].verdict() != solver.Winnable {
			a.note(fmt.Sprintf("The daily of %s was %s, which is dropped, and is now %s.", day.date, day.id, c.Find(c.Daily[day.date]).Key()))
		}
	}
}
