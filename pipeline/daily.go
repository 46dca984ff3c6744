package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
)

// A DailyJob looks up the deal of a date. If that is zero, it is the local date, or that of SOURCE_DATE_EPOCH.
type DailyJob struct {
	Catalogue File
	Date      time.Time
}

// A DailyDeal is a catalogue's entry with its date, and the rules of its level.
type DailyDeal struct {
	Date string `json:"date"`
	*catalogue.Entry
	Rules pyramid.Rules `json:"rules"`
}

// The faults of a date that lies beyond a schedule.
var (
	ErrScheduleEnded = errors.New("its schedule ends")
	ErrNoSchedule    = errors.New("it has no schedule")
)

// Daily gives the deal of a date, once it has checked it. A fault in another deal does not stop it.
func Daily(_ context.Context, job DailyJob) (*DailyDeal, error) {
	c, err := job.Catalogue.readCatalogue()
	if err != nil {
		return nil, err
	}
	if job.Date.IsZero() {
		if job.Date, err = localToday(); err != nil {
			return nil, err
		}
	}
	date := job.Date.Format(time.DateOnly)
	deal, scheduled := c.Daily[date]
	if !scheduled {
		return nil, usage.Errorf("%s has no daily for %s: %w", job.Catalogue.name(), date, whyNoDaily(c.Dates(), date))
	}
	if c.IsCompact() {
		return nil, checkSound(c, job.Catalogue.name())
	}
	for _, fault := range c.Check() {
		if fault.Deal == deal || fault.Deal == 0 {
			return nil, usage.Errorf("%s %w: %v", job.Catalogue.name(), ErrUnsound, fault)
		}
	}
	entry := c.Find(deal)
	return &DailyDeal{date, entry, c.Level(entry.Level).Rules}, nil
}

func localToday() (time.Time, error) {
	if os.Getenv(epochVariable) == "" {
		return time.Now(), nil
	}
	return currentDate()
}

func whyNoDaily(dates []string, date string) error {
	switch {
	case len(dates) == 0:
		return ErrNoSchedule
	case date < dates[0]:
		return fmt.Errorf("its schedule starts on %.10s", dates[0])
	case date < dates[len(dates)-1]:
		return errors.New("its schedule has a gap there")
	}
	return fmt.Errorf("%w on %.10s", ErrScheduleEnded, dates[len(dates)-1])
}
