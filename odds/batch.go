package odds

import (
	"errors"
	"slices"

	"pyramidgen/shuffle"
)

// A Batch is the decks of a site's own shuffle that were counted at one time. It holds enough
// to tell that another batch shares no deck with it.
type Batch struct {
	Deals uint64 `json:"deals"`
	// IDs are the lowest and the highest id, if each deck has a whole number as its id.
	IDs *[2]uint64 `json:"ids,omitempty"`
	// Fingerprint is the least hash of any deck. The same decks under other ids have the same one.
	Fingerprint string `json:"fingerprint"`
}

func (b Batch) mayShareDecksWith(other Batch) bool {
	return b.IDs == nil || other.IDs == nil || b.Fingerprint == other.Fingerprint || b.IDs[0] <= other.IDs[1] && other.IDs[0] <= b.IDs[1]
}

// addsTo reports whether two rows are samples of a site's own shuffle with no deck in common.
func (r Row) addsTo(other Row) bool {
	overlaps := func(b Batch) bool { return slices.ContainsFunc(other.Batches, b.mayShareDecksWith) }
	return r.Batches != nil && other.Batches != nil && !slices.ContainsFunc(r.Batches, overlaps)
}

func (r Row) validateBatches() error {
	if r.Batches == nil {
		return nil
	}
	var sizes []uint64
	for i, batch := range r.Batches {
		if slices.ContainsFunc(r.Batches[:i], batch.mayShareDecksWith) {
			return errors.New("two of its batches may share decks")
		}
		sizes = append(sizes, batch.Deals)
	}
	if r.Source.Method != shuffle.Imported || sum(sizes) != r.Deals {
		return errors.New("its batches must be of imported decks, and add up to its deals")
	}
	return nil
}
