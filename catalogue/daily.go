package catalogue

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"pyramidgen/grader"
	"pyramidgen/internal/splitmix"
)

const (
	// daysAhead is how far a schedule reaches at least.
	daysAhead = 366
	// lastYear is the last that YYYY-MM-DD can write.
	lastYear = 9999
)

// dateAfter gives the calendar date that lies some days after a time's. Days are counted in UTC,
// where none is short or missing.
func dateAfter(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, time.UTC)
}

func written(day time.Time) string { return day.Format(time.DateOnly) }

// FirstUnseen gives the first date whose daily may still change. Somewhere it is tomorrow already.
func FirstUnseen(today time.Time) time.Time { return dateAfter(today, 2) }

// Dates lists the scheduled dates in order.
func (c *Catalogue) Dates() []string { return slices.Sorted(maps.Keys(c.Daily)) }

// Schedule gives a date to each deal that may be a daily and has none, and then repeats deals
// until the schedule reaches a year past today. No scheduled date changes.
//
// A new schedule begins at start, or if that is zero yesterday, which is still today somewhere.
// A site that was adopted with no schedule gets one only with a start.
func (c *Catalogue) Schedule(start, today time.Time) {
	day, dates := dateAfter(today, -1), c.Dates()
	resumes := false
	switch {
	case len(dates) > 0:
		last, _ := time.Parse(time.DateOnly, dates[len(dates)-1]) // Check reports one that is no date
		if resumes = dateAfter(last, 1).Before(day); !resumes {
			day = dateAfter(last, 1)
		}
	case !start.IsZero():
		day = dateAfter(start, 0)
	case c.Adopted != nil:
		return
	}
	queue, undated := c.dailyQueue()
	if len(queue) == 0 {
		return
	}
	if resumes {
		c.Resumed = written(day)
	}
	for i, end := 0, dateAfter(today, daysAhead); (i < undated || !day.After(end)) && day.Year() <= lastYear; i++ {
		c.Daily[written(day)] = queue[i%len(queue)]
		day = dateAfter(day, 1)
	}
}

// dailyQueue lists the deals that may be dailies: first the undated ones, and then the others by their
// last dates. Going round it keeps each deal's dates as far apart as can be.
func (c *Catalogue) dailyQueue() (queue []uint64, undated int) {
	lastDate := map[uint64]string{}
	for date, deal := range c.Daily {
		lastDate[deal] = max(lastDate[deal], date)
	}
	var dated []uint64
	waiting := map[grader.Level][]uint64{}
	for _, entry := range c.dailyDeals() {
		if lastDate[entry.Deal] == "" {
			waiting[entry.Level] = append(waiting[entry.Level], entry.Deal)
		} else {
			dated = append(dated, entry.Deal)
		}
	}
	slices.SortFunc(dated, func(a, b uint64) int { return cmp.Compare(lastDate[a], lastDate[b]) })
	queue = c.mix(waiting)
	return append(queue, dated...), len(queue)
}

// dailyDeals lists the deals that can be given a new date.
func (c *Catalogue) dailyDeals() (deals []*Entry) {
	for i, entry := range c.Deals {
		level := *c.Level(entry.Level)
		if entry.Retired == "" && level.IsPlain() && entry.WinRate >= c.recipeOf(level).Floors.DailyWinRate {
			deals = append(deals, &c.Deals[i])
		}
	}
	return deals
}

// mix spreads each level evenly over one list, so that levels of one size take turns.
// Within a level the order is scrambled, so that today's number does not give tomorrow's away.
func (c *Catalogue) mix(levels map[grader.Level][]uint64) []uint64 {
	type slot struct {
		deal  uint64
		place float64 // from 0 to 1
	}
	var slots []slot
	for _, level := range c.Levels {
		deals := levels[level.Name]
		slices.SortFunc(deals, func(a, b uint64) int { return cmp.Compare(splitmix.Mix(a), splitmix.Mix(b)) })
		for i, deal := range deals {
			slots = append(slots, slot{deal, float64(2*i+1) / float64(2*len(deals))})
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.place, b.place) })
	mixed := make([]uint64, len(slots))
	for i, s := range slots {
		mixed[i] = s.deal
	}
	return mixed
}

// Refill gives each date whose deal is retired by then, or is not listed, to another deal. It prefers the
// level that the date had, and then the deal whose own dailies are farthest from it: best of all one that has none.
func (c *Catalogue) Refill() error {
	entries, candidates, days := c.byNumber(), c.dailyDeals(), map[uint64][]int64{}
	for date, deal := range c.Daily {
		days[deal] = append(days[deal], dayNumber(date))
	}
	for _, date := range c.Dates() {
		day, old := dayNumber(date), entries[c.Daily[date]]
		if old != nil && !old.retiredBy(date) {
			continue
		}
		if len(candidates) == 0 {
			return errors.New("no deal is left to be the daily of " + date)
		}
		var best uint64
		bestMerit := [3]int64{-1}
		for _, entry := range candidates {
			sameLevel, distance := int64(0), int64(math.MaxInt64)
			if old != nil && entry.Level == old.Level {
				sameLevel = 1
			}
			for _, other := range days[entry.Deal] {
				distance = min(distance, max(other-day, day-other))
			}
			// Ties are scrambled, as in the schedule.
			if merit := [3]int64{sameLevel, distance, int64(splitmix.Mix(entry.Deal))}; slices.Compare(merit[:], bestMerit[:]) > 0 {
				best, bestMerit = entry.Deal, merit
			}
		}
		c.Daily[date], days[best] = best, append(days[best], day)
	}
	return nil
}

func dayNumber(date string) int64 {
	const secondsInADay = 24 * 60 * 60
	day, _ := time.Parse(time.DateOnly, date) // Check reports one that is no date
	return day.Unix() / secondsInADay
}
