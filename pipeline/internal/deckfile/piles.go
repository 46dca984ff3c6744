package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// piles are the rows of one deck, sorted out.
type piles struct {
	pyramid, stock, waste, cell []row
	// isGiza is set if the stock's place is taken by columns, as three rows of eight.
	isGiza bool
	// runsOn is set if the pyramid ends within a row, so that no label is a pile's own.
	runsOn bool
}

// sortPiles goes by the labels, and where there are none by the shape.
func sortPiles(line int, rows []row) (p piles, fault *Error) {
	var sorted [passRole + 1][]row
	pile := deckRole
	for _, next := range rows {
		sorted[cmp.Or(next.pile, pile)] = append(sorted[cmp.Or(next.pile, pile)], next)
		if next.pile != passRole {
			pile = cmp.Or(next.pile, pile)
		}
	}
	p = piles{pyramid: sorted[pyramidRole], stock: sorted[stockRole], waste: sorted[wasteRole], cell: sorted[cellRole]}
	if columns := sorted[columnsRole]; size(columns) > 0 {
		if size(p.stock)+size(p.waste) > 0 || !slices.Equal(widths(columns), gizaRows) {
			return p, faultAt(columns[0].line, "columns take the place of the stock in Giza: give three rows of eight cards, or in JSON eight lists")
		}
		p.stock, p.isGiza = columns, true
	}
	loose := sorted[deckRole]
	fault = cmp.Or(sortByPlace(loose), sortByPlace(p.pyramid), sortByPlace(p.stock), sortByPlace(p.waste))
	switch hasPyramid, hasStock := size(p.pyramid) > 0, p.stock != nil; {
	case fault != nil:
	case count(p.stock, func(r row) bool { return r.pile == stockRole && r.place == 0 && len(r.cards) > 1 }) > 1:
		fault = faultAt(line, "two piles are named as the stock")
	case size(loose) > 0 && hasPyramid && hasStock:
		fault = faultAt(loose[0].line, "%d cards are in neither the pyramid nor the stock", size(loose))
	case size(loose) > 0 && hasPyramid:
		p.stock = loose
	case size(loose) > 0 && hasStock:
		p.pyramid = loose
	case !hasPyramid || !hasStock:
		fault = p.split(slices.Concat(loose, p.pyramid, p.stock), hasStock)
	}
	if fault == nil && size(p.pyramid) == 0 {
		fault = faultAt(line, `there is no pyramid; label it "Pyramid:"`)
	}
	return p, fault
}

// split parts rows that hold both piles with no label between them. The pyramid comes first, unless a triangle follows 24 cards.
func (p *piles) split(rows []row, saysStock bool) *Error {
	stockEnd, pyramidEnd := rowAt(rows, pyramid.StockSize), rowAt(rows, pyramid.PyramidSize)
	mayBeStock := stockEnd > 0 && size(rows) == pyramid.DeckSize
	switch {
	case mayBeStock && (saysStock || hasTriangle(widths(rows[stockEnd:]))):
		p.stock, p.pyramid = rows[:stockEnd], rows[stockEnd:]
	case saysStock: // and there is no pyramid
	case mayBeStock && (slices.Equal(breaks(rows), []int{stockEnd}) || pyramidEnd < 0 && !isWrapped(widths(rows), 0)):
		return faultAt(rows[0].line, `24 cards and then 28 are ambiguous; put the pyramid first, or label them "Stock:" and "Pyramid:"`)
	case pyramidEnd > 0:
		p.pyramid, p.stock = rows[:pyramidEnd], rows[pyramidEnd:]
	default:
		p.pyramid, p.runsOn = rows, size(rows) > pyramid.PyramidSize
	}
	return nil
}

// breaks lists the rows that have an empty line, a title or a new label above them.
func breaks(rows []row) (at []int) {
	for i := 1; i < len(rows); i++ {
		if rows[i].afterBlank || rows[i].label != "" && rows[i].label != rows[i-1].label {
			at = append(at, i)
		}
	}
	return at
}

// isWrapped reports whether rows have the sizes of one line that was wrapped, give or take some slack.
func isWrapped(sizes []int, slack int) bool {
	full, last := sizes[:len(sizes)-1], sizes[len(sizes)-1]
	return len(full) == 0 || slices.Max(full)-slices.Min(full) <= slack && last <= slices.Max(full)+slack
}

// widths gives the size of each row that has cards.
func widths(rows []row) (sizes []int) {
	for i := range rows {
		if len(rows[i].cards) > 0 {
			sizes = append(sizes, len(rows[i].cards))
		}
	}
	return sizes
}

// rowAt gives the index of the row that begins after so many cards, or -1 if none does.
func rowAt(rows []row, cards int) int {
	for i := range rows {
		cards -= len(rows[i].cards)
		if cards == 0 && size(rows[i+1:]) > 0 {
			return i + 1
		}
	}
	return -1
}

// The rows of a triangle, either way up.
var downwards, upwards = []int{1, 2, 3, 4, 5, 6, 7}, []int{7, 6, 5, 4, 3, 2, 1}

var gizaRows = slices.Repeat([]int{pyramid.GizaColumns}, pyramid.StockSize/pyramid.GizaColumns)

// rowsAlike counts the first rows that have the sizes of a shape.
func rowsAlike(sizes, shape []int) (n int) {
	for n < min(len(sizes), len(shape)) && sizes[n] == shape[n] {
		n++
	}
	return n
}

func hasTriangle(sizes []int) bool {
	for i := range sizes {
		if max(rowsAlike(sizes[i:], downwards), rowsAlike(sizes[i:], upwards)) == pyramid.Rows {
			return true
		}
	}
	return false
}

// checkShape refuses a pyramid whose rows are neither a triangle nor a wrapped line.
func checkShape(rows []row, declared pyramid.RowOrder) (isTriangle bool, fault *Error) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(r.cards) == 0 })
	sizes, line := widths(rows), rows[0].line
	want, other := downwards, upwards
	if declared == pyramid.BaseFirst {
		want, other = upwards, downwards
	}
	isUpsideDown := rowsAlike(sizes, other) >= pyramid.Rows-1
	switch n := rowsAlike(sizes, want); {
	case n >= min(len(sizes), pyramid.Rows), n == pyramid.Rows-1 && sizes[n] == want[n]+pyramid.StockSize:
		return true, nil
	case n >= 3:
		return false, faultAt(rows[n].line, "row %d of the pyramid has %d cards, not %d", n+1, sizes[n], want[n])
	case isUpsideDown && declared != "":
		return false, faultAt(line, "the pyramid is declared %s, but its first row has %d cards", declared, sizes[0])
	case isUpsideDown:
		return false, faultAt(line, "the triangle is upside down").of(ErrPyramidOrder)
	case declared == "" && !isWrapped(sizes, 1+slices.Max(sizes)/4):
		return false, faultAt(line, "rows of %v cards are not a pyramid", sizes[:min(len(sizes), pyramid.Rows+1)]).of(ErrPyramidOrder)
	}
	return false, nil
}

// checkLabels refuses a pile whose label or remark has more than its name, until its order is declared.
// Those words may turn it round, and no list of them would be complete.
func (r *Reader) checkLabels(p piles, order pyramid.Order, isTriangle bool) *Error {
	for i, next := range slices.Concat(p.pyramid, p.stock) {
		l, inPyramid := r.label(next.label), i < len(p.pyramid)
		kind, isDeclared := ErrStockOrder, order.Stock != ""
		if inPyramid && (!p.runsOn || l.role == pyramidRole) {
			kind, isDeclared = ErrPyramidOrder, order.Pyramid != ""
		}
		// One word that we do not know may be the pile's name, as in "Pioche:".
		labelSaysMore := l.extra > 1 || l.extra == 1 && l.role.holdsCards()
		remark := r.label(next.remark)
		remarkSaysMore := remark.extra > 0 || remark.hasNumber() && len(next.cards) > pyramid.Rows
		// The text before a triangle or a whole deck may be its title, so only "Pyramid (mirrored)" counts there.
		if inPyramid && (isTriangle || p.runsOn || i == 0 && l.pile() == noRole) {
			labelSaysMore = labelSaysMore && strings.Contains(next.label, "(") && (l.role.holdsCards() || !isTriangle && !p.runsOn)
			remarkSaysMore = remarkSaysMore && !isTriangle && !p.runsOn
		}
		if !isDeclared && (labelSaysMore || remarkSaysMore) {
			text := strings.TrimSpace(next.label + next.remark)
			return fatalAt(next.line, "%s has more than the pile's name, and may speak of another order", quote(text)).of(kind)
		}
	}
	return nil
}

// sortByPlace puts rows in the places that they state, or refuses them if that would be a guess.
func sortByPlace(all []row) *Error {
	rows := all[max(0, slices.IndexFunc(all, func(r row) bool { return len(r.cards) > 0 })):]
	isInOrder := true
	for i := 1; i < len(rows); i++ {
		// The numbers may begin again with the stock, or with each row of the pyramid.
		beginsAgain := rows[i].place == rows[0].place && slices.Contains([]int{1, 3, 6, 10, 15, 21, 28}, i)
		isInOrder = isInOrder && (rows[i].place >= rows[i-1].place || rows[i].place == 0 || beginsAgain)
	}
	if isInOrder || rowsAlike(widths(rows), downwards) == pyramid.Rows {
		return nil
	}
	sorted := slices.SortedStableFunc(slices.Values(rows), func(a, b row) int { return cmp.Compare(a.place, b.place) })
	// Numbers that sort the cards by rank or by suit say what each card is, and not where it lies.
	byRank := slices.CompactFunc(cardsOf(sorted), func(a, b card) bool { return a/suits == b/suits })
	bySuit := slices.CompactFunc(cardsOf(sorted), func(a, b card) bool { return a%suits == b%suits })
	numbers := slices.CompactFunc(slices.Clone(sorted), func(a, b row) bool { return a.place == b.place })
	if len(rows) >= pyramid.StockSize && (len(byRank) <= pyramid.King || len(bySuit) <= suits || rows[0].isGuess && len(numbers) <= pyramid.King) {
		return nil
	}
	for i, next := range sorted {
		if next.place != sorted[0].place+i || next.isGuess {
			return faultAt(rows[0].line, "the cards state their places, and not in the order in which they stand; list them by place")
		}
	}
	copy(rows, sorted)
	return nil
}
