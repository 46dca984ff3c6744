package catalogue

import (
	"maps"
	"strings"
	"testing"
	"time"

	"pyramidgen/grader"
)

func day(n int) time.Time { return time.Date(2026, time.January, n, 12, 0, 0, 0, time.UTC) }

// withDeals adds deals that have no cards, ten to each level in turn. Every eleventh is never won.
func withDeals(t *testing.T, c *Catalogue, count int) *Catalogue {
	level, err := c.Plan(Thirds, func(l *Level) { l.Floors.DailyWinRate = 0.01 })
	var deals []Entry
	for n := len(c.Deals); n < len(c.Deals)+count; n++ {
		deals = append(deals, Entry{Deal: uint64(n + 1), Level: grader.Levels()[n/11%3], Rating: &grader.Rating{WinRate: float64(n%11) / 20}})
	}
	if err != nil || c.Add(level, deals) != nil {
		t.Fatal(err)
	}
	return c
}

func TestAScheduleRunsFromYesterdayToAYearAhead(t *testing.T) {
	c := withDeals(t, New(), 33)
	c.Schedule(time.Time{}, day(2))
	dates := c.Dates()
	if dates[0] != "2026-01-01" || dates[len(dates)-1] != "2027-01-03" || len(dates) != 368 {
		t.Fatalf("%d dates from %s to %s", len(dates), dates[0], dates[len(dates)-1])
	}
	for i, date := range dates {
		entry := c.Find(c.Daily[date])
		if entry.Level != grader.Levels()[i%3] || entry.WinRate == 0 || entry.Deal != c.Daily[dates[i%30]] {
			t.Errorf("%s has %+v", date, entry)
		}
	}
}

func TestNewDatesGoToNewDealsAndThenToTheLongestUnseen(t *testing.T) {
	c := withDeals(t, New(), 33)
	c.Schedule(time.Time{}, day(2))
	before := c.Clone()
	withDeals(t, c, 11).Schedule(time.Time{}, day(2+40))
	dates := c.Dates()
	for i, date := range dates[368:] {
		if deal := c.Daily[date]; i < 10 && deal <= 33 || i >= 10 && deal != c.Daily[dates[368+i-40]] {
			t.Errorf("%s has deal %d", date, deal)
		}
	}
	if changes := Diff(before, c, day(42)); len(changes.Breaks) > 0 || changes.AddedDates != 40 {
		t.Errorf("got %v", changes)
	}
}

func TestAScheduleThatRanOutResumesYesterday(t *testing.T) {
	c, _ := fixture(t)
	c.Schedule(time.Time{}, day(1000))
	if c.Daily[written(day(998))] != 0 || c.Daily[written(day(999))] == 0 || c.Daily[written(day(1366))] == 0 || c.Check() != nil {
		t.Errorf("it has the faults %v and the dates %v", c.Check(), c.Dates())
	}
	delete(c.Daily, written(day(1001)))
	if faults := c.Check(); len(faults) != 1 {
		t.Errorf("a gap after that gives %v", faults)
	}
}

func TestASiteWithNoScheduleGetsOneOnlyIfItAsks(t *testing.T) {
	c := withDeals(t, New(), 5)
	c.Adopted = &Adoption{}
	if c.Schedule(time.Time{}, day(2)); len(c.Daily) > 0 {
		t.Errorf("it got %d dates", len(c.Daily))
	}
	farWest := time.Date(2028, 2, 20, 23, 0, 0, 0, time.FixedZone("far west", -11*3600))
	if c.Schedule(farWest, day(2)); len(c.Daily) != 4 || c.Dates()[0] != "2028-02-20" {
		t.Errorf("it got %v", c.Daily)
	}
}

func TestAScheduleEndsWithTheCalendar(t *testing.T) {
	c := withDeals(t, New(), 5)
	if c.Schedule(time.Date(9999, 12, 30, 0, 0, 0, 0, time.UTC), day(1)); len(c.Daily) != 2 {
		t.Errorf("got %v", c.Daily)
	}
}

func TestTheDailyFloorGivesWayToALowEasyCut(t *testing.T) {
	for best, want := range map[float64]float64{0.5: 0.01, 0.004: 0.004} {
		c := New()
		level, _ := c.Plan(Thirds, nil)
		err := c.Add(level, []Entry{{Deal: 1, Rating: &grader.Rating{WinRate: best}}, {Deal: 2, Rating: &grader.Rating{}}})
		if err != nil || c.Floors.DailyWinRate != want {
			t.Errorf("with a cut at %v the floor is %v (%v)", best, c.Floors.DailyWinRate, err)
		}
	}
}

func TestRefillTakesTheFarthestDealOfTheLevel(t *testing.T) {
	c, _ := fixture(t)
	c.Floors.DailyWinRate = 0
	dates, next := c.Dates(), c.Clone()
	retiring := next.Find(c.Daily["2026-01-01"])
	retiring.Retire(day(1))
	retiring.Retire(day(9))
	want := maps.Clone(c.Daily)
	for _, date := range dates[1:] {
		if c.Find(c.Daily[date]).Level == retiring.Level {
			want[dates[0]] = c.Daily[date]
		}
	}
	if err := next.Refill(); err != nil || !maps.Equal(next.Daily, want) || retiring.Retired != "2026-01-01" {
		t.Errorf("got %v (%v), want %v", next.Daily, err, want)
	}
	for today, want := range map[int]string{-1: "1 date refilled, nothing else changed", 0: "1 date changed or gone"} {
		if changes := Diff(c, next, day(today)); !strings.Contains(changes.String(), want) {
			t.Errorf("%d days before, got %v", 1-today, changes)
		}
	}
	for i := range next.Deals {
		next.Deals[i].Retire(day(2))
	}
	if err := next.Refill(); err == nil || !strings.Contains(err.Error(), "no deal is left") {
		t.Errorf("retiring every deal gives %v", err)
	}
}

func TestTheIDOrNumberWinsOverANameAndDoubtIsRefused(t *testing.T) {
	c := &Catalogue{Deals: []Entry{
		{Deal: 1, Name: "3"}, {Deal: 3}, {Deal: 4, ID: ParseID("0"), Name: "twin"}, {Deal: 5, ID: ParseID("x"), Name: "twin"}, {Deal: 6, Name: "5"}, {Deal: 7, Name: "Monday"},
	}}
	for text, want := range map[string]uint64{"3": 3, "0": 4, "x": 5, "Monday": 7, "4": 0, "twin": 0, "5": 0, "": 0} {
		if entry, err := c.Called(text); want == 0 && err == nil || want != 0 && (err != nil || entry.Deal != want) {
			t.Errorf("%q gives %+v, %v", text, entry, err)
		}
	}
}
