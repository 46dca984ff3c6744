package openstock

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A Key is a pyramid with the needs of its six kinds. The needs take three bits each,
// in places that a board.Pyramid leaves unused.
type Key uint64

const needMask = 7

// needShift places each rank's need. The two ranks of a kind share one.
var needShift = [16]uint8{1: 1, 12: 1, 2: 4, 11: 4, 3: 10, 10: 10, 4: 13, 9: 13, 5: 19, 8: 19, 6: 28, 7: 28}

// Cards is the pyramid.
func (k Key) Cards() board.Pyramid { return board.Pyramid(k) & board.Full }

// Needs is the key without its pyramid.
func (k Key) Needs() Key { return k &^ Key(board.Full) }

// Need is the need of a rank's kind.
func (k Key) Need(rank int) int { return int(k >> (needShift[rank&15] & 63) & needMask) }

// OneNeed is what one more need of a rank's kind adds to a key.
func OneNeed(rank int) Key { return 1 << (needShift[rank&15] & 63) }

// NeedBits gives the bits of a key that hold the need of a rank's kind.
func NeedBits(rank int) Key { return needBits[rank&15] }

// AfterPair has one need fewer of a rank's kind, if it had any.
func (k Key) AfterPair(rank int) Key { return k - min(OneNeed(rank), k&NeedBits(rank)) }

// firstNeedy gives the lowest rank with a need, of a key that has one.
func (k Key) firstNeedy() int { return int(rankOfNeedBit[board.Pyramid(k.Needs()).Index()] & 15) }

var needBits, rankOfNeedBit = func() (bits [16]Key, ranks [64]uint8) {
	for rank := 1; rank <= board.Kinds; rank++ {
		bits[rank] = needMask * OneNeed(rank)
		bits[board.Partner(rank)] = bits[rank]
		for rest := board.Pyramid(bits[rank]); rest != 0; rest &= rest - 1 {
			ranks[rest.Index()] = uint8(rank)
		}
	}
	return bits, ranks
}()

// KeyOf gives the key of some cards, once the free Kings have left the pyramid.
//
// Spare pairs: without StockTop, a stock card leaves only with a pyramid card. So a pair inside
// the pyramid beyond the need leaves two stock cards with no partner. If all cards must go,
// that has lost the game, and isStranded says so.
func (g *Game) KeyOf(cards board.Pyramid, stock board.Stock) (k Key, isStranded bool) {
	k = g.Without(Key(cards), 0)
	for rank := 1; rank <= board.Kinds; rank++ {
		shortfall := g.Shortfall(cards, stock, rank)
		k += Key(max(0, shortfall)) * OneNeed(rank)
		isStranded = isStranded || g.PyramidTakesAll() && shortfall < 0
	}
	return k, isStranded
}

// PyramidTakesAll reports whether every stock card must leave with a pyramid card.
func (g *Game) PyramidTakesAll() bool { return g.ClearAll && !g.Rules.StockTop }

// IsSparePair reports whether a pair of a rank inside the pyramid would strand stock cards; see KeyOf.
func (g *Game) IsSparePair(k Key, rank int) bool { return g.PyramidTakesAll() && k.Need(rank) == 0 }

// Without takes cards out of a key's pyramid, and then the Kings that come free.
//
// Kings at once: a King pairs with nothing, so taking it only uncovers cards.
func (g *Game) Without(k Key, cards board.Pyramid) Key {
	// The needs can stay: shifted as if they were cards, their bits cover no place of the pyramid.
	return Key((board.Pyramid(k) &^ cards).Without(g.InPyramid[pyramid.King]))
}

// Shortfall is how many more pyramid cards a rank has than partners in the stock.
// Cards leave in pairs, so both ranks of a kind have the same shortfall.
func (g *Game) Shortfall(cards board.Pyramid, stock board.Stock, rank int) int {
	return (cards & g.InPyramid[rank&15]).Count() - (stock & g.InStock[board.Partner(rank)]).Count()
}

// AfterStockPair is the key once two cards of a stock have paired with each other.
func (g *Game) AfterStockPair(k Key, stock board.Stock, rank int) Key {
	if g.Shortfall(k.Cards(), stock, rank) >= 0 {
		return k + OneNeed(rank)
	}
	return k
}

// CanSpare reports whether a pyramid card of a rank can go with a stock card, and leave enough for the need.
func (g *Game) CanSpare(k Key, rank int) bool {
	return (k.Cards() & g.InPyramid[rank&15]).Count() > k.Need(rank)
}
