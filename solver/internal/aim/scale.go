package aim

import (
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A Measure is what is counted: Score, Cards, or the cards of a rank from 1 to 13.
type Measure int

// The measures that are not a rank.
const (
	Score Measure = -1
	Cards Measure = 0
)

const (
	suits        = 4
	removalScore = 5
)

// rowScores holds what the rows score in all, by how many of them are left.
var rowScores = [pyramid.Rows + 1]int{1150, 650, 400, 250, 150, 75, 25, 0}

// rowScore is what the cleared rows score. A row is a byte, and rows are cleared from the highest.
func rowScore(cards board.Pyramid) int { return rowScores[(bits.Len64(uint64(cards))+7)/8] }

// Worth is what a table of a deal is worth.
func (m Measure) Worth(layout *board.Layout, t board.Table) int {
	return m.scale(layout).worth(t.Cards, t.Stock)
}

// A scale weighs the tables of one deal by a measure.
type scale struct {
	Measure
	// The cards that are counted apart: those of the measure's rank, or else the Kings.
	inPyramid board.Pyramid
	inStock   board.Stock
}

func (m Measure) scale(layout *board.Layout) scale {
	rank := int(m)
	if m == Score {
		rank = pyramid.King
	}
	return scale{m, layout.InPyramid[rank], layout.InStock[rank]}
}

func (s scale) worth(cards board.Pyramid, stock board.Stock) int {
	if s.Measure == Cards {
		return pyramid.PyramidSize - cards.Count()
	}
	gone := suits - (cards & s.inPyramid).Count() - (stock & s.inStock).Count()
	if s.Measure != Score {
		return gone
	}
	removals := (pyramid.DeckSize - cards.Count() - stock.Count() + gone) / 2
	return removalScore*removals + rowScore(cards)
}

// step is the least by which a worth can rise.
func (m Measure) step() int {
	if m == Score {
		return removalScore
	}
	return 1
}

// counts reports whether a removal of a rank is worth a step, wherever its cards lie.
func (m Measure) counts(rank int) bool {
	return m == Score || int(m) == rank || m != Cards && int(m) == board.Partner(rank)
}
