package pipeline

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
)

// A Listing says which catalogue a job adds to, and how. The zero value adds to the thirds of the
// catalogue in the job's folder, with the settings that it was made with, or starts one with the defaults.
type Listing struct {
	// Keep, if given, is grown in place of the folder's catalogue.
	Keep File
	// Level, if set, is the named level to add to.
	Level grader.Level
	// Set, if set, changes the settings that the level remembers, or that a new one would get.
	// A change that published deals rule out is a *catalogue.MismatchError.
	Set func(*catalogue.Level)
	// DailyStart is the first date of a new schedule. If it is zero, that is yesterday.
	DailyStart time.Time
	// Compact also writes catalogue.compact.json. One that is in the folder is always written again.
	Compact bool
	// Replace starts afresh, and is the only way to lose anything. With a Level it starts only that afresh.
	Replace bool
}

// ErrOtherDailyStart is the fault of a DailyStart that would move a published schedule.
var ErrOtherDailyStart = errors.New("that cannot move")

// A growth is a catalogue that a job is adding to.
type growth struct {
	Listing
	Work
	out *folder
	// list begins as a copy of the published catalogue, which errors call by name.
	list *catalogue.Catalogue
	name string
	// level is what the new deals join: the one that Listing.Level names, with its settings.
	level catalogue.Level
}

// open reads the folder, and the catalogue to grow. Others names the job's other output files.
func (l Listing) open(dir string, work Work, others ...string) (_ *growth, err error) {
	g := &growth{Listing: l, Work: work, list: catalogue.New()}
	if g.out, err = openFolder(dir, l.Replace, append(others, catalogueFile)...); err != nil {
		return nil, err
	}
	switch g.name = g.out.paths[catalogueFile]; {
	case l.Keep.given():
		g.name = l.Keep.name()
		g.list, err = l.Keep.readSound()
	case g.out.catalogue != nil && (!l.Replace || l.Level != catalogue.Thirds):
		g.list, err = g.out.catalogue.Clone(), checkSound(g.out.catalogue, g.name)
		if err != nil {
			err = fmt.Errorf("%w; %w", err, ErrNotOurs)
		}
	}
	if err != nil {
		return nil, err
	}
	if l.Replace {
		g.list.Drop(l.Level)
	}
	if dates := g.list.Dates(); !l.DailyStart.IsZero() && len(dates) > 0 && dates[0] != l.DailyStart.Format(time.DateOnly) {
		return nil, usage.Errorf("the schedule of %s starts on %s, and %w", g.name, dates[0], ErrOtherDailyStart)
	}
	return g, nil
}

// ErrFairAndShortest is the fault of a level that is to have both the expert's lines and the shortest.
var ErrFairAndShortest = errors.New("fair deals have the expert's lines, which are not the shortest")

// plan settles the level to add to: as it is remembered, with the caller's changes, and then the job's own.
func (g *growth) plan(own func(*catalogue.Level)) (err error) {
	g.level, err = g.list.Plan(g.Level, func(level *catalogue.Level) {
		if g.Set != nil {
			g.Set(level)
		}
		own(level)
	})
	if err == nil && g.level.Fair && g.level.Search.Shortest {
		err = ErrFairAndShortest
	}
	return g.refusal(err)
}

// refusal marks an error as bad input, and names the catalogue if there is one.
func (g *growth) refusal(err error) error {
	if err != nil && len(g.list.Deals) > 0 {
		err = fmt.Errorf("cannot add to %s: %w", g.name, err)
	}
	return usage.Wrap(err)
}

// held gives the deals that the level has already.
func (g *growth) held() (deals []*catalogue.Entry) {
	for i := range g.list.Deals {
		if g.list.IsIn(&g.list.Deals[i], g.level.Name) {
			deals = append(deals, &g.list.Deals[i])
		}
	}
	return deals
}

// scheduleAndPublish extends the dailies, and hands the catalogue to the gate with the job's other files.
func (g *growth) scheduleAndPublish(ctx context.Context, p publication) (*Report, error) {
	g.list.Schedule(g.DailyStart, g.out.today)
	p.catalogue, p.compact = g.list, g.Compact
	return g.out.publish(ctx, p)
}
