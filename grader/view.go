package grader

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
)

// A view is all that a player is given to choose by. It has the pyramid, and how many cards of
// each rank the stock and the waste hold, but nothing of their order. So no player can peek.
type view struct {
	layout   board.Layout // of the pyramid alone
	overlap  bool
	cards    board.Pyramid
	inPiles  [16]int8 // by rank; Kings are not counted down
	wasteTop int      // its rank
	lastPass bool

	random splitmix.Stream
	// missAll[n] is the chance of overlooking all of n pairs, out of 2^32.
	missAll [tableau.MaxPairs]uint32
}

const suits = pyramid.DeckSize / pyramid.King

// load shows the player a new deal's pyramid.
func (v *view) load(game *board.Game) {
	v.layout = board.Layout{InPyramid: game.InPyramid, PyramidRank: game.PyramidRank}
	v.overlap = game.Rules.Overlap
}

// deal begins a play. Whatever the pyramid lacks is in the stock.
func (v *view) deal(random splitmix.Stream) {
	for rank := 1; rank < pyramid.King; rank++ {
		v.inPiles[rank] = int8(suits - v.layout.InPyramid[rank].Count())
	}
	v.random = random
}

// rankIn gives the rank of one card of a pair.
func (v *view) rankIn(pair board.Removal) int {
	if pair.Cards == 0 {
		return v.wasteTop & 15
	}
	return v.layout.RankOf(pair.Cards)
}

// fromPiles counts the cards of a rank that a pair takes from the stock and the waste.
// The rank must be one of the pair's two.
func (v *view) fromPiles(pair board.Removal, rank int) int8 {
	if pair.Cards&v.layout.InPyramid[rank&15] != 0 {
		return 0
	}
	return 1
}

// countDown notes that a pair has left.
func (v *view) countDown(pair board.Removal) {
	rank := v.rankIn(pair)
	v.inPiles[rank] -= v.fromPiles(pair, rank)
	v.inPiles[board.Partner(rank)] -= v.fromPiles(pair, board.Partner(rank))
}
