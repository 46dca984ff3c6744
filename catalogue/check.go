package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A Fault is something wrong in a published file.
type Fault struct {
	// Deal is 0 for a fault of the whole file. Step is set for a step of a campaign's file.
	Deal  uint64 `json:"deal,omitempty"`
	Step  int    `json:"step,omitempty"`
	Cause string `json:"cause"`
}

func (f Fault) String() string {
	switch {
	case f.Step != 0:
		return fmt.Sprintf("step %d: %s", f.Step, f.Cause)
	case f.Deal != 0:
		return fmt.Sprintf("deal %d: %s", f.Deal, f.Cause)
	}
	return f.Cause
}

type checker struct {
	*Catalogue
	faults []Fault
}

func (c *checker) fault(deal uint64, format string, args ...any) {
	c.faults = append(c.faults, Fault{Deal: deal, Cause: fmt.Sprintf(format, args...)})
}

// Check lists every fault. It deals each deck again and replays each line, and searches nothing.
func (c *Catalogue) Check() []Fault {
	faults := c.checkValues()
	if c.utf16 {
		faults = append(faults, Fault{Cause: "the file is UTF-16, which a browser does not read as JSON: save it as UTF-8"})
	}
	return faults
}

// Validate gives the first fault in the catalogue's values, with the number of others, or nil.
func (c *Catalogue) Validate() error {
	switch faults := c.checkValues(); len(faults) {
	case 0:
		return nil
	case 1:
		return errors.New(faults[0].String())
	default:
		return fmt.Errorf("%v (and %d more faults)", faults[0], len(faults)-1)
	}
}

func (c *Catalogue) checkValues() []Fault {
	check := checker{Catalogue: c}
	// The deals cannot be held to settings that are wrong.
	if check.settings(); check.faults == nil {
		check.list()
		check.steps()
		check.daily()
	}
	return check.faults
}

func (c *checker) settings() {
	if err := cmp.Or(c.Rules.Validate(), c.ReadAs.Validate()); err != nil {
		c.fault(0, "%v", err)
	}
	if c.Adopted != nil && c.Source.Method != shuffle.Imported {
		c.fault(0, "it says that it was adopted, but its decks are not imported")
	}
	if !c.compact {
		if err := cmp.Or(c.validateStored(), c.validateCuts()); err != nil {
			c.fault(0, "%v", err)
		}
	}
	for i, level := range c.Levels {
		if err := cmp.Or(validateName(level.Name), level.validate(), c.validatePlace(level, c.Levels[:i])); err != nil {
			c.fault(0, "the level %.40q: %v", level.Name, err)
		}
	}
}

func (r *Recipe) validateStored() error {
	if r.Floors.DailyWinRate == undecided {
		return errors.New("the daily floor must be at least 0")
	}
	return r.validate()
}

// validatePlace holds a level to the catalogue, and to the levels before it.
func (c *checker) validatePlace(level Level, earlier []Level) error {
	isMissing := func(third grader.Level) bool { return c.Level(third) == nil }
	switch {
	case slices.ContainsFunc(earlier, func(other Level) bool { return alike(other.Name, level.Name) }):
		return errors.New("another has the same name, but for case or spacing")
	case c.compact:
		return nil
	case level.Recipe != nil && level.Source.Series != c.Source.Series:
		return errors.New("its shuffle or seed is not the catalogue's")
	case level.Recipe != nil:
		return level.validateStored()
	case !slices.Contains(grader.Levels(), level.Name) || !level.IsPlain():
		return errors.New("it lacks its source, search and grading")
	case level.Rules != c.Rules:
		return errors.New("it is one of the thirds, but its rules are not the catalogue's")
	case slices.ContainsFunc(grader.Levels(), isMissing):
		return errors.New("it is one of the thirds, but not all three are listed")
	}
	return nil
}

func (c *checker) validateCuts() error {
	cuts := c.Grading.Cuts
	if cuts == nil {
		return nil
	}
	for _, cut := range []grader.Score{cuts.Easy, cuts.Medium} {
		if !within(cut.WinRate, 0, 1) || !within(cut.Cleared, 0, pyramid.DeckSize) || !isCount(cut.Deal) {
			return fmt.Errorf("a cut needs a win rate from 0 to 1, at most 52 cards cleared and a deal number, not %v, %v and %d", cut.WinRate, cut.Cleared, cut.Deal)
		}
	}
	if cuts.Easy.Compare(cuts.Medium) > 0 {
		return errors.New("the easy cut lies below the medium cut")
	}
	return nil
}

func within(value, least, most float64) bool { return value >= least && value <= most }

// list checks that no number, id or deck comes twice, and then each deal by itself.
func (c *checker) list() {
	numbers, ids, decks, mayRepeat := map[uint64]bool{}, map[string]uint64{}, map[string]uint64{}, map[uint64]bool{}
	if c.Adopted != nil {
		for _, deal := range c.Adopted.Repeats {
			mayRepeat[deal] = true
		}
	}
	previous := uint64(0)
	for i := range c.Deals {
		entry := &c.Deals[i]
		if entry.Deal < 1 || entry.Deal > c.Source.MaxDeal() {
			c.fault(entry.Deal, "entry %d of the list needs a deal number from 1 to %d", i+1, c.Source.MaxDeal())
			continue
		}
		switch {
		case numbers[entry.Deal]:
			c.fault(entry.Deal, "it is listed twice")
		case decks[entry.Cards] != 0 && !mayRepeat[entry.Deal] && !c.compact:
			c.fault(entry.Deal, "it has the same cards as deal %d", decks[entry.Cards])
		case entry.Deal < previous:
			c.fault(entry.Deal, "it is listed after deal %d, out of order", previous)
		}
		id := entry.ID.String()
		if id != "" && cmp.Or(ids[id], entry.Deal) != entry.Deal {
			c.fault(entry.Deal, "it has the same id as deal %d, %.40q", ids[id], id)
		}
		numbers[entry.Deal], ids[id], decks[entry.Cards], previous = true, entry.Deal, entry.Deal, entry.Deal
		c.entry(entry)
	}
}

// steps checks that each ordered level counts from 1, and never gets easier.
func (c *checker) steps() {
	for _, level := range c.Levels {
		if !level.Ordered {
			continue
		}
		deals := c.DealsOf(level.Name)
		if !c.compact && len(deals) != level.Curve.Length {
			c.fault(0, "the curve of %.40q has %d steps, and the list %d", level.Name, level.Curve.Length, len(deals))
		}
		for i, entry := range deals {
			if entry.Step != i+1 {
				c.fault(entry.Deal, "it is step %d of %.40q, where step %d is due", entry.Step, level.Name, i+1)
				break
			}
			if i > 0 && entry.Rating != nil && deals[i-1].Rating != nil && entry.WinRate > deals[i-1].WinRate {
				c.fault(entry.Deal, "it is easier than the step before")
			}
		}
	}
}

// daily checks the schedule. It has no gap, but among a site's own dates and before it last resumed.
func (c *checker) daily() {
	mayLackUntil := c.Resumed
	if c.Adopted != nil {
		mayLackUntil = max(mayLackUntil, c.Adopted.LastDaily)
	}
	if mayLackUntil != "" && !isDate(mayLackUntil) {
		c.fault(0, "the schedule is said to go on from %.40q, which is not a date written YYYY-MM-DD", mayLackUntil)
	}
	entries, due := c.byNumber(), ""
	for _, date := range c.Dates() {
		deal := c.Daily[date]
		day, err := time.Parse(time.DateOnly, date)
		if err != nil {
			c.fault(deal, "it is the daily of %.40q, which is not a date written YYYY-MM-DD", date)
			continue
		}
		if due != "" && date != due && date > mayLackUntil && !c.compact {
			c.fault(0, "the schedule has no daily for %s", due)
		}
		switch entry := entries[deal]; {
		case entry == nil:
			c.fault(deal, "it is the daily of %s, but is not in the catalogue", date)
		case entry.retiredBy(date):
			c.fault(deal, "it is the daily of %s, but is retired by then", date)
		case c.Level(entry.Level) != nil && !c.Level(entry.Level).IsPlain():
			c.fault(deal, "it is the daily of %s, but is a step or a challenge", date)
		}
		due = written(dateAfter(day, 1))
	}
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}
