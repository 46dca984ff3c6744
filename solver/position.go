package solver

import (
	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
)

// A position is a game as the search sees it, with no suits and no King that could be taken.
//
// Kings at once: a King pairs with nothing, so taking it only uncovers cards. A stock King is
// free whenever it is in the way, so it is left out from the start.
type position struct {
	key
	stock board.Stock
	now   clock
}

// A key is the pyramid with its needs. A kind is two ranks that pair, and its need is how many
// of its pairs must be made inside the pyramid because the stock has too few partners.
// The six needs sit in bits that the pyramid leaves unused, three bits each.
type key uint64

const needMask = 7

// needShift places each rank's need. The two ranks of a kind share one.
var needShift = [16]uint8{1: 1, 12: 1, 2: 4, 11: 4, 3: 10, 10: 10, 4: 13, 9: 13, 5: 19, 8: 19, 6: 28, 7: 28}

// kinds is the number of kinds. The ranks 1 to kinds name them.
const kinds = 6

func (k key) cards() board.Pyramid { return board.Pyramid(k) & board.Full }
func (k key) needs() key           { return k &^ key(board.Full) }
func (k key) need(rank int) int    { return int(k >> (needShift[rank&15] & 63) & needMask) }

// needsOf gives the bits of a key that hold the need of a rank's kind.
func needsOf(rank int) key { return needBits[rank&15] }

// firstNeedy gives the lowest rank with a need, of a key that has one.
func (k key) firstNeedy() int { return int(rankOfNeedBit[board.Pyramid(k.needs()).Index()] & 15) }

var needBits, rankOfNeedBit = func() (bits [16]key, ranks [64]uint8) {
	for rank := 1; rank <= kinds; rank++ {
		bits[rank], bits[board.Partner(rank)] = needMask*oneNeed(rank), needMask*oneNeed(rank)
		for rest := board.Pyramid(bits[rank]); rest != 0; rest &= rest - 1 {
			ranks[rest.Index()] = uint8(rank)
		}
	}
	return bits, ranks
}()

// oneNeed is what one more need of a rank's kind adds to a key.
func oneNeed(rank int) key { return 1 << (needShift[rank&15] & 63) }

// afterPair has one need fewer of a rank's kind, if it had any.
func (k key) afterPair(rank int) key { return k - min(oneNeed(rank), k&needsOf(rank)) }

// without takes cards out of the pyramid, and then the Kings that come free.
func (s *Solver) without(k key, cards board.Pyramid) key {
	// The needs can stay: shifted as if they were cards, their bits cover no place of the pyramid.
	return key((board.Pyramid(k) &^ cards).Without(s.game.InPyramid[pyramid.King]))
}

// shortfall is how many more pyramid cards a rank has than partners in the stock.
// Cards leave in pairs, so both ranks of a kind have the same shortfall.
func (s *Solver) shortfall(cards board.Pyramid, stock board.Stock, rank int) int {
	return (cards & s.game.InPyramid[rank&15]).Count() - (stock & s.game.InStock[board.Partner(rank)]).Count()
}

func (s *Solver) positionOf(t board.Table) position {
	p := position{key: s.without(key(t.Cards), 0), stock: t.Stock &^ s.game.InStock[pyramid.King]}
	for rank := 1; rank <= kinds; rank++ {
		p.key += key(max(0, s.shortfall(t.Cards, t.Stock, rank))) * oneNeed(rank)
	}
	p.now = at(int(t.Pass), p.stock.Before(int(t.Next)).Last()) & s.clockMask
	return p
}

// canSpare reports whether a pyramid card of a rank can go with a stock card, and leave enough for the need.
func (s *Solver) canSpare(k key, rank int) bool {
	return (k.cards() & s.game.InPyramid[rank&15]).Count() > k.need(rank)
}

// mates gives the places of a rank that the lowest of some pyramid cards could ever pair with.
func (s *Solver) mates(card board.Pyramid, rank int) board.Pyramid {
	return s.game.InPyramid[rank&15] & s.meets[card.Index()]
}

// kindInPyramid gives the pyramid places of a rank and its partner.
func (s *Solver) kindInPyramid(rank int) board.Pyramid {
	return s.game.InPyramid[rank&15] | s.game.InPyramid[board.Partner(rank)]
}
