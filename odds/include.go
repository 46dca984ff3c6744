package odds

import (
	"math"
	"slices"

	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
)

// Include adds another table's rows. The headline stays first, and the others are sorted by their rules.
//
// Where both count a rule set, samples of a site's own shuffle that share no deck are added up. Otherwise
// a random sample wins over one that is not, then a site's own shuffle over ours, then the count that leaves
// less doubt, then t's. The larger grading and the expert's larger sample are chosen apart from that.
func (t *Table) Include(other *Table) {
	t.foreign = t.foreign.Or(other.foreign)
	for _, row := range other.Rows {
		if mine := t.Row(row.Rules); mine != nil {
			*mine = join(*mine, row)
		} else {
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) > 0 {
		t.Lead(t.Rows[0].Rules)
	}
}

// Lead makes the row of some rules the headline, if there is one.
func (t *Table) Lead(rules pyramid.Rules) {
	if i := t.index(rules); i >= 0 {
		t.Rows[0], t.Rows[i] = t.Rows[i], t.Rows[0]
		slices.SortFunc(t.Rows[1:], inRulesOrder)
	}
}

func join(mine, other Row) Row {
	joined := mine
	switch {
	case mine.standing() > other.standing():
		return mine
	case mine.standing() < other.standing():
		return other
	case mine.addsTo(other):
		joined.Add(other.Counts)
		joined.Source.Count, joined.Batches = joined.Deals, slices.Concat(other.Batches, mine.Batches)
	case other.doubt() < mine.doubt():
		joined = other
	}
	if joined.IsRandomSample() {
		joined.Grading = larger(mine.Grading, other.Grading, (*Grading).deals)
		joined.Expert = larger(mine.Expert, other.Expert, func(e *Expert) uint64 { return e.Deals })
	}
	return joined
}

// standing orders the kinds of sample, which never mix. A site's own shuffle may have other odds than ours,
// and only the site can count it again.
func (r Row) standing() int {
	switch {
	case !r.IsRandomSample():
		return 0
	case !r.isImported():
		return 1
	}
	return 2
}

// doubt is how wide the interval would be if half of the decided deals were winnable.
// It leaves the share itself out, so that the choice of a row cannot lean either way.
func (c Counts) doubt() float64 {
	unknown, deals := float64(c.Unknown)/float64(c.Deals), float64(c.Deals)
	return unknown + float64((1-unknown)*stats.Z95)/math.Sqrt(deals+stats.Z95*stats.Z95)
}

// larger prefers the first of two equal samples. Either may be nil.
func larger[T any](first, second *T, size func(*T) uint64) *T {
	if first == nil || second != nil && size(second) > size(first) {
		return second
	}
	return first
}
