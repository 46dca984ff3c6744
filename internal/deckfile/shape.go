package deckfile

import (
	"cmp"
	"slices"

	"pyramidgen/pyramid"
)

// runsOn reports whether the break before a row is only where one long line was wrapped.
// Two piles that are each wrapped have their shortest row before the break.
func runsOn(sizes []int, at int) bool {
	others := slices.Delete(slices.Clone(sizes[:len(sizes)-1]), at-1, at)
	slack := 1 + oneIf(len(others) > 1 && slices.Max(sizes[at:]) <= slices.Max(sizes[:at])+1)
	return isWrapped(sizes, slack) && (len(others) < 2 || sizes[at-1] >= slices.Min(others))
}

// isWrapped reports whether rows have the sizes of one line that was wrapped, give or take slack.
func isWrapped(sizes []int, slack int) bool {
	full, last := sizes[:len(sizes)-1], sizes[len(sizes)-1]
	return len(full) == 0 || slices.Max(full)-slices.Min(full) <= slack && last <= slices.Max(full)+slack
}

func widths(rows []*row) []int {
	sizes := make([]int, len(rows))
	for i, next := range rows {
		sizes[i] = len(next.cards)
	}
	return sizes
}

// The rows of a triangle, either way up.
var downwards, upwards = []int{1, 2, 3, 4, 5, 6, 7}, []int{7, 6, 5, 4, 3, 2, 1}

// rowsAlike counts the first rows that have the sizes of a shape.
func rowsAlike(sizes, shape []int) (n int) {
	for n < min(len(sizes), len(shape)) && sizes[n] == shape[n] {
		n++
	}
	return n
}

func hasTriangle(sizes []int) bool {
	return len(sizes) > 0 && (max(rowsAlike(sizes, downwards), rowsAlike(sizes, upwards)) == pyramid.Rows || hasTriangle(sizes[1:]))
}

// rowAt gives the row that begins after so many cards, or -1 if none does.
func rowAt(sizes []int, cards int) int {
	for i, size := range sizes {
		if cards -= size; cards == 0 && i+1 < len(sizes) {
			return i + 1
		}
	}
	return -1
}

// checkShape refuses a pyramid whose rows are neither a triangle nor a wrapped line.
func (r *reader) checkShape(rows []*row) (isTriangle bool, fault *Error) {
	sizes, line, want, other := widths(rows), rows[0].line, downwards, upwards
	if r.Order.Pyramid == pyramid.BaseFirst {
		want, other = upwards, downwards
	}
	switch n := rowsAlike(sizes, want); {
	case columnNames[r.label(rows[0].label).series] > 0 && len(rows) == pyramid.Rows:
		return false, faultAt(line, "the pyramid is given by columns; write it row by row")
	case n >= min(len(sizes), pyramid.Rows), n == pyramid.Rows-1 && sizes[n] == want[n]+pyramid.StockSize:
		return true, nil
	case n >= 3:
		return false, faultAt(rows[n].line, "row %d of the pyramid has %d cards, not %d", n+1, sizes[n], want[n])
	case rowsAlike(sizes, other) >= pyramid.Rows-1:
		belied := faultAt(line, "the pyramid is declared %s, but its first row has %d cards", r.Order.Pyramid, sizes[0])
		return false, cmp.Or(r.unless(ErrPyramidOrder, faultAt(line, "the triangle is upside down")), belied)
	case !isWrapped(sizes, 1+slices.Max(sizes)/4):
		return false, r.unless(ErrPyramidOrder, faultAt(line, "rows of %v cards are not a pyramid", sizes[:min(len(sizes), pyramid.Rows+1)]))
	}
	return false, nil
}
