package pipeline

import (
	"context"
	"errors"

	"pyramidgen/catalogue"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/campaign"
)

// A VerifyJob checks a catalogue, a campaign or an odds file.
type VerifyJob struct {
	File File
	Work
}

// A Verification is a file and its faults. One of its three parts is set, unless it is an odds file with a fault.
type Verification struct {
	Kind      string
	Catalogue *catalogue.Catalogue
	Campaign  *CampaignFile
	Odds      *odds.Table
	Faults    []catalogue.Fault
}

// Verify lists the faults of a file, without the solver. It fails if the file cannot be read as one of ours.
func Verify(ctx context.Context, job VerifyJob) (*Verification, error) {
	v, err := readAs(job.File, "a file of pyramidgen's", func(loaded *jsonfile.File) (v *Verification, err error) {
		switch v = (&Verification{Kind: loaded.Kind}); v.Kind {
		case campaign.Kind:
			v.Campaign, err = campaign.Decode(loaded)
		case odds.Kind:
			v.Odds, err = odds.Decode(loaded)
		default:
			v.Catalogue, err = catalogue.Decode(loaded)
		}
		if fault, ok := errors.AsType[odds.UnsoundError](err); ok {
			v.Faults, err = []catalogue.Fault{{Cause: fault.Error()}}, nil
		}
		return v, err
	})
	switch {
	case err != nil:
		return nil, err
	case v.Catalogue != nil:
		v.Faults = v.Catalogue.Check()
	case v.Campaign != nil:
		v.Faults, err = v.Campaign.Check(ctx, job.workers())
	}
	return v, err
}

// A DiffJob compares a published catalogue or campaign with the one that is to replace it. Either may be compact.
type DiffJob struct{ Published, Next File }

// A Comparison is what a change means for players, and what is wrong with each file.
type Comparison struct {
	catalogue.Changes
	PublishedFaults, NextFaults []catalogue.Fault `json:"-"`
}

// Diff says what players would notice today. The gate refuses the same breaks.
func Diff(_ context.Context, job DiffJob) (*Comparison, error) {
	today, err := currentDate()
	if err != nil {
		return nil, err
	}
	published, err := job.Published.readDeals()
	if err != nil {
		return nil, err
	}
	next, err := job.Next.readDeals()
	if err != nil {
		return nil, err
	}
	return &Comparison{catalogue.Diff(published, next, today), published.Check(), next.Check()}, nil
}
