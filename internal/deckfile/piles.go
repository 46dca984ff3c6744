package deckfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"pyramidgen/pyramid"
)

// piles are the rows of one deck, sorted out. If the pyramid does not end with a row, it runs on
// into the stock, and stock is nil.
type piles struct{ all, pyramid, stock, waste []*row }

// sortPiles goes by the labels, and where there are none by the shape. It checks both.
func (r *reader) sortPiles(line int, rows []*row) (p piles, fault *Error) {
	var sorted [roles][]*row
	pile := deckRole
	for _, next := range rows {
		if pile = cmp.Or(next.pile, pile); len(next.cards) == 0 {
			continue
		}
		if stock := sorted[stockRole]; next.pile == stockRole && stock != nil && r.label(next.label).series != r.label(stock[0].label).series {
			return p, faultAt(next.line, "%s and %s are the same pile", quote(stock[0].label), quote(next.label))
		}
		sorted[pile] = append(sorted[pile], next)
	}
	p, loose := piles{rows, sorted[pyramidRole], sorted[stockRole], sorted[wasteRole]}, slices.Concat(sorted[deckRole], sorted[passRole])
	fault = cmp.Or(sortByPlace(loose), sortByPlace(p.pyramid), sortByPlace(p.stock))
	switch {
	case fault != nil:
	case len(loose) == 0 && p.pyramid == nil && places(p.stock) < pyramid.DeckSize:
		fault = faultAt(line, `there is no pyramid; label it "Pyramid:"`)
	case len(loose) > 0 && p.pyramid != nil && p.stock != nil:
		fault = faultAt(loose[0].line, "%d cards are in neither the pyramid nor the stock", places(loose))
	case len(loose) > 0 && p.pyramid != nil:
		p.stock = loose
	case len(loose) > 0 && p.stock != nil:
		p.pyramid = loose
	case p.pyramid == nil || p.stock == nil:
		p.pyramid, p.stock, fault = r.split(append(append(loose, p.pyramid...), p.stock...))
	}
	if fault != nil {
		return p, fault
	}
	isTriangle, fault := r.checkShape(p.pyramid)
	// A triangle shows its order. So does a run of all the cards, whose text was heeded as a note.
	onlyNames := isTriangle || p.stock == nil
	if first := p.pyramid[0]; !onlyNames && !r.label(first.label).namesCards() && p.stock[0].label == "" {
		p.pyramid[0].label = "" // it is the deck's title
	}
	return p, cmp.Or(fault, r.checkLabels(p.pyramid, line, ErrPyramidOrder, onlyNames), r.checkLabels(p.stock, line, ErrStockOrder, false))
}

// split parts rows that hold both piles with no label between them.
func (r *reader) split(rows []*row) (pyramidRows, stockRows []*row, fault *Error) {
	sizes, saysStock := widths(rows), rows[0].pile == stockRole
	stockEnd, pyramidEnd := rowAt(sizes, pyramid.StockSize), rowAt(sizes, pyramid.PyramidSize)
	mayBeStock := stockEnd > 0 && places(rows) == pyramid.DeckSize
	switch {
	case mayBeStock && (saysStock || hasTriangle(sizes[stockEnd:])):
		return rows[stockEnd:], rows[:stockEnd], nil
	case mayBeStock && (slices.Equal(r.breaks(rows), []int{stockEnd}) || pyramidEnd < 0 && !runsOn(sizes, stockEnd)):
		fault = faultAt(rows[0].line, `24 cards and then 28 are ambiguous; put the pyramid first, or label them "Stock:" and "Pyramid:"`)
	case saysStock && sizes[0] > 1:
		fault = faultAt(rows[0].line, `the stock comes first, and it is not clear where it ends; label the "Pyramid:" too`)
	case pyramidEnd > 0:
		return rows[:pyramidEnd], rows[pyramidEnd:], nil
	}
	return rows, nil, fault
}

// breaks lists the rows that have an empty line, a title or a new label above them.
func (r *reader) breaks(rows []*row) (at []int) {
	for i := 1; i < len(rows); i++ {
		series := r.label(rows[i].label).series
		if rows[i].blank || rows[i].titles != nil || series != "" && series != r.label(rows[i-1].label).series {
			at = append(at, i)
		}
	}
	return at
}

// checkLabels is the one rule for unknown words: beside a pile, any of them may turn it round.
// With onlyNames, it holds only for what follows a pile's name in parentheses.
func (r *reader) checkLabels(pile []*row, firstLine int, option error, onlyNames bool) *Error {
	for i, next := range pile {
		text := next.label
		if next.line != firstLine && !strings.HasPrefix(next.near, "#") { // above the first, it is the deck's title
			text = spaced(next.near, text)
		}
		unknown := r.label(text + next.remark).unknown
		if unknown == 0 {
			continue
		}
		before, qualifier, _ := strings.Cut(text, "(")
		name := r.label(before)
		if name.mayBeForeignName() && (i == 0 || name.number > 0) && unknown == 1 {
			continue
		}
		isQualified := name.namesCards() && strings.Contains(qualifier, ")") && r.label(qualifier).unknown > 0
		// Words after a whole deck are only a note if punctuation sets them apart.
		wordsFollow := strings.IndexFunc(next.remark, unicode.IsLetter) == 1 && next.remark[0] == ' ' && r.label(next.remark).unknown > 0
		switch {
		case isQualified && name.role == deckRole, wordsFollow && len(next.cards) == pyramid.DeckSize:
			return r.notUnderstood(ErrStockOrder, next.line, text+next.remark)
		case !onlyNames, isQualified && name.opensWithPile:
			return r.notUnderstood(option, next.line, text+next.remark)
		}
	}
	return nil
}

// mayBeForeignName is true of a word such as "Pioche", which may be what another language calls a pile.
func (l *label) mayBeForeignName() bool {
	return l.unknown > 0 && !l.role.holdsCards() && l.weight()+l.has[ruleWord] == 0 && !strings.Contains(l.series, "stock")
}

// sortByPlace puts rows in the places that they state, or refuses them if that would be a guess.
func sortByPlace(rows []*row) *Error {
	inOrder, last, placed, before := true, 0, 0, 0
	for _, next := range rows {
		if next.place > 0 { // the numbers may begin again with the stock, and those of a column with each row
			beginsAgain := before == pyramid.PyramidSize || next.place == rows[0].place && rowAt(downwards, before) > 0
			inOrder, last, placed = inOrder && (next.place >= last || beginsAgain), next.place, placed+1
		}
		before += len(next.cards)
	}
	if inOrder || placed < pyramid.Rows || rowsAlike(widths(rows), downwards) == pyramid.Rows {
		return nil
	}
	sorted := slices.SortedStableFunc(slices.Values(rows), func(a, b *row) int { return cmp.Compare(a.place, b.place) })
	kindsOf := func(same func(a, b *row) bool) int { return len(slices.CompactFunc(slices.Clone(sorted), same)) }
	numbers := kindsOf(func(a, b *row) bool { return a.place == b.place })
	byRank := kindsOf(func(a, b *row) bool { return a.cards[0]/suits == b.cards[0]/suits }) <= pyramid.King
	bySuit := kindsOf(func(a, b *row) bool { return a.cards[0]%suits == b.cards[0]%suits }) <= suits
	switch {
	case placed >= pyramid.StockSize && (byRank || bySuit || rows[0].isGuess && numbers <= pyramid.King+suits):
		// The numbers follow the ranks or the suits, so they say what a card is and not where it lies.
	case numbers == len(rows) && sorted[len(rows)-1].place-sorted[0].place == len(rows)-1 && !rows[0].isGuess:
		copy(rows, sorted)
	default:
		return faultAt(rows[0].line, "the cards state their places, and not in the order in which they stand; list them by place")
	}
	return nil
}
