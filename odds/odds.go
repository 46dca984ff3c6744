// Package odds is the published chance that a deal can be won, and that a player wins it:
// odds.json, and the tables and the page that are drawn from it. docs/formats.md specifies the files.
package odds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Table has a row for each rule set that was counted. The first row is the headline.
type Table struct {
	Rows []Row `json:"rows"`

	foreign jsonfile.Foreign
}

// A Row is the verdicts of some deals under one rule set.
type Row struct {
	Rules  pyramid.Rules `json:"rules"`
	Source shuffle.Range `json:"source"`
	Limit  int64         `json:"limit"`
	Counts
	// Batches is set if the deals are imported decks that were not picked: a sample of a site's own shuffle.
	Batches []Batch `json:"batches,omitempty" since:"3"`
	// Grading is set if deals were graded under these rules, perhaps fewer than were counted.
	Grading *Grading `json:"grading,omitempty"`
	// Expert is set if the expert played under these rules, perhaps fewer deals than were counted.
	Expert *Expert `json:"expert,omitempty"`
}

// IsRandomSample reports whether the row estimates the odds of the game: its deals are a whole range
// of a shuffle, or batches of a site's own. Other decks may have been picked for their verdicts.
func (r Row) IsRandomSample() bool {
	return r.Batches != nil || !r.isImported() && r.Deals >= r.Source.Count
}

func (r Row) isImported() bool { return r.Source.Method == shuffle.Imported }

// Counts are the numbers of deals with each verdict.
type Counts struct {
	Deals      uint64 `json:"deals"`
	Winnable   uint64 `json:"winnable"`
	Unwinnable uint64 `json:"unwinnable"`
	Unknown    uint64 `json:"unknown"`
}

// Add counts some more deals.
func (c *Counts) Add(more Counts) {
	c.Deals += more.Deals
	c.Winnable += more.Winnable
	c.Unwinnable += more.Unwinnable
	c.Unknown += more.Unknown
}

// Count counts one more deal.
func (c *Counts) Count(verdict solver.Verdict) {
	c.Deals++
	switch verdict {
	case solver.Winnable:
		c.Winnable++
	case solver.Unwinnable:
		c.Unwinnable++
	default:
		c.Unknown++
	}
}

// sharePlaces is enough decimal places for a trillion deals.
const sharePlaces = 8

// Share is the part of the deals that is proved winnable, or 0 with no deals. With unknown deals,
// the true part is at least this.
func (c Counts) Share() float64 {
	return stats.Round(float64(c.Winnable)/float64(max(1, c.Deals)), sharePlaces)
}

// Interval is the 95 % Wilson interval of the share. Its upper end counts the unknown deals as winnable.
func (c Counts) Interval() [2]float64 {
	low, _ := stats.Wilson(c.Winnable, c.Deals)
	_, high := stats.Wilson(c.Winnable+c.Unknown, c.Deals)
	return [2]float64{stats.Round(low, sharePlaces), stats.Round(high, sharePlaces)}
}

// Validate returns an error unless the table has a row, no rule set has two, and every row adds up.
// Read and the encoders accept just these tables.
func (t *Table) Validate() error {
	if len(t.Rows) == 0 {
		return errors.New("it has no rows")
	}
	for i, row := range t.Rows {
		if err := row.validate(); err != nil {
			return fmt.Errorf("row %d: %w", i+1, err)
		}
		if first := t.index(row.Rules); first < i {
			return fmt.Errorf("rows %d and %d count the same rules (%v)", first+1, i+1, row.Rules)
		}
	}
	return nil
}

func (r Row) validate() error {
	if max(r.Winnable, r.Unwinnable, r.Unknown) > shuffle.MaxNumber || r.Deals != r.Winnable+r.Unwinnable+r.Unknown {
		return fmt.Errorf("its verdicts do not add up to its %d deals", r.Deals)
	}
	if r.Deals == 0 || r.Deals > r.Source.Count || r.Limit < 0 || r.Limit > shuffle.MaxNumber {
		return errors.New("it needs at least one deal, no more deals than its source, and a limit from 0 to 2^53-1")
	}
	return cmp.Or(r.Rules.Validate(), validateSource(r.Source), r.validateBatches(), r.Grading.validate(), r.Expert.validate())
}

func validateSource(source shuffle.Range) error {
	if source.Method == shuffle.Imported {
		source.Method = shuffle.SplitMix // imported decks are counted within the same bounds
	}
	return source.Validate()
}

func (t *Table) index(rules pyramid.Rules) int {
	return slices.IndexFunc(t.Rows, func(r Row) bool { return r.Rules == rules })
}

// Row gives the row of some rules, or nil.
func (t *Table) Row(rules pyramid.Rules) *Row {
	if i := t.index(rules); i >= 0 {
		return &t.Rows[i]
	}
	return nil
}

// inRulesOrder sorts by the last of pyramid.Options first, which is the order of Rules.Variants.
func inRulesOrder(a, b Row) int {
	for _, option := range slices.Backward(pyramid.Options()) {
		values := option.Values()
		if order := slices.Index(values, option.Value(a.Rules)) - slices.Index(values, option.Value(b.Rules)); order != 0 {
			return order
		}
	}
	return 0
}
