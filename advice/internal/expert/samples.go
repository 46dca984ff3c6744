package expert

import (
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// A sample is a view with its unseen cards dealt in some order.
type sample struct {
	view   pyramid.View
	table  board.Table
	deck   pyramid.Deck // names the cards in sight
	game   board.Game   // has the order
	random splitmix.Stream

	// byRanks has the stock places of each set of the ranks 1 to 4, 5 to 8, and 9 to 12.
	byRanks [3][16]board.Stock

	unseen []uint8 // stock indices
	// vague is set if the view does not say which cards the unseen ones are, so that samples differ in that too.
	vague bool
}

func (s *sample) load(view pyramid.View, random splitmix.Stream) {
	s.view, s.random, s.unseen, s.vague = view, random, s.unseen[:0], false
	for place, card := range view.Deck() {
		if card == pyramid.Unseen {
			s.unseen = append(s.unseen, uint8(place-pyramid.PyramidSize))
		}
		s.vague = s.vague || card == pyramid.Gone
	}
	s.guess()
}

func (s *sample) guess() {
	p := s.view.Guess(s.below)
	s.deck, s.table = p.Deck(), board.TableOf(&p)
	s.game.Load(&s.deck, p.Rules())
	if s.vague {
		s.forgetGaps()
	}
	s.sortByRanks()
}

// forgetGaps takes the pyramid's removed cards out of the game. Each guess has other cards there,
// and would pass for a new pyramid, of which nothing is known yet.
func (s *sample) forgetGaps() {
	for rank := range s.game.InPyramid {
		s.game.InPyramid[rank] &= s.table.Cards
	}
}

// shuffle deals the unseen cards afresh.
func (s *sample) shuffle() {
	if s.vague {
		s.guess()
		return
	}
	ranks, places := &s.game.StockRank, &s.game.InStock
	for i := len(s.unseen) - 1; i > 0; i-- {
		a, b := s.unseen[i]&31, s.unseen[s.below(uint64(i+1))]&31
		both := board.At(int(a)) ^ board.At(int(b))
		places[ranks[a]&15] ^= both
		places[ranks[b]&15] ^= both
		ranks[a], ranks[b] = ranks[b], ranks[a]
	}
	s.sortByRanks()
}

func (s *sample) sortByRanks() {
	for i := range s.byRanks {
		a, b, c, d := s.game.InStock[4*i+1], s.game.InStock[4*i+2], s.game.InStock[4*i+3], s.game.InStock[4*i+4]
		for j, high := range [...]board.Stock{0, c, d, c | d} {
			sets := s.byRanks[i][4*j:]
			sets[0], sets[1], sets[2], sets[3] = high, high|a, high|b, high|a|b
		}
	}
}

// ofRanks gives the stock places of a set of ranks with no King.
func (s *sample) ofRanks(ranks uint16) board.Stock {
	return s.byRanks[0][ranks>>1&15] | s.byRanks[1][ranks>>5&15] | s.byRanks[2][ranks>>9&15]
}

func (s *sample) below(n uint64) uint64 {
	high, _ := bits.Mul64(s.random.Next(), n)
	return high
}
