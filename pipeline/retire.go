package pipeline

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
)

// A RetireJob stops some deals being dealt.
type RetireJob struct {
	// Catalogue is the path of the file to change.
	Catalogue string
	// IDs name the deals: by a site's id where a deal has one, and else by number.
	IDs []string
	// From is the first date on which their dailies go to other deals. If it is zero, that is the day after tomorrow.
	From time.Time
}

// ErrSeenDaily is the fault of a retirement that would change a daily that players may have seen.
var ErrSeenDaily = errors.New("no daily up to tomorrow can change")

// Retire marks deals as no longer dealt, and gives their later dailies to others. It changes the catalogue
// in place, and if that is catalogue.json, a compact file beside it too.
func Retire(ctx context.Context, job RetireJob) (*Report, error) {
	if len(job.IDs) == 0 {
		return nil, usage.Errorf("retiring needs a deal")
	}
	out, err := openPaths(map[string]string{catalogueFile: job.Catalogue}, false)
	if err != nil {
		return nil, err
	}
	published := out.catalogue
	if published == nil { // reading it says what is wrong
		if published, err = (File{Name: job.Catalogue}).readCatalogue(); err != nil {
			return nil, err
		}
	}
	if err := checkSound(published, job.Catalogue); err != nil {
		return nil, err
	}
	c := published.Clone()
	for _, id := range job.IDs {
		entry, err := c.Called(id)
		if err != nil {
			return nil, usage.Errorf("cannot change %s: %w", job.Catalogue, err)
		}
		entry.Retire(cmp.Or(job.From, catalogue.FirstUnseen(out.today)))
	}
	if err := c.Refill(); err != nil {
		return nil, usage.Errorf("cannot change %s: %w", job.Catalogue, err)
	}
	if breaks := catalogue.Diff(published, c, out.today).Breaks; len(breaks) > 0 {
		return nil, usage.Errorf("cannot change %s: deal %s is the daily of %s, and %w", job.Catalogue, breaks[0].Old, breaks[0].Date, ErrSeenDaily)
	}
	return out.publish(ctx, publication{catalogue: c})
}
