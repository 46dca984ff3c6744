// Package board is the game on bit sets, for the searches and the players.
//
// board.go has the sets of pyramid and stock cards, and where a deal's ranks lie. table.go has the
// legal moves, with no shortcut. A test holds them to package pyramid.
package board

import (
	"math/bits"

	"pyramidgen/pyramid"
)

// A Pyramid is a set of pyramid cards, one byte a row: bit 8*row+column.
// The two cards that cover bit n are therefore bits n+8 and n+9.
type Pyramid uint64

// Full is the pyramid as it is dealt.
const Full Pyramid = 0x7F_3F_1F_0F_07_03_01

// PyramidOf takes the pyramid out of a set of deck places, such as Position.Left.
func PyramidOf(places uint64) Pyramid {
	// Row r has r+1 cards, and moves from bit r(r+1)/2 to bit 8r.
	n := Pyramid(places)
	return n&0x01 | n<<7&(0x03<<8) | n<<13&(0x07<<16) | n<<18&(0x0F<<24) | n<<22&(0x1F<<32) | n<<25&(0x3F<<40) | n<<27&(0x7F<<48)
}

// Free gives the cards that nothing covers.
func (p Pyramid) Free() Pyramid { return p &^ p.Under() }

// Under gives the places that some of the cards lie on, and stray bits outside the pyramid.
func (p Pyramid) Under() Pyramid { return (p | p>>1) >> 8 }

// Without removes cards for as long as any of them is free.
func (p Pyramid) Without(cards Pyramid) Pyramid {
	for free := p.Free() & cards; free != 0; free = p.Free() & cards {
		p ^= free
	}
	return p
}

// FreedBy gives the cards that one free card alone still covers.
func (p Pyramid) FreedBy(card Pyramid) Pyramid { return (p ^ card).Free() & card.Under() }

// Meetings gives, by bit, the places that a card could ever pair with: those that lie neither
// under it nor on it, and with the Overlap rule also those that touch it. It must not be changed.
func Meetings(overlap bool) *[64]Pyramid {
	if overlap {
		return &meetsWithOverlap
	}
	return &meets
}

// Covers gives the places that cannot come free before the card of the lowest bit has left.
func (p Pyramid) Covers() Pyramid { return covers[p.Index()] }

var covers, meets, meetsWithOverlap = func() (covered, apart, orTouching [64]Pyramid) {
	for rest := Full; rest != 0; rest &= rest - 1 {
		card, stacked := rest.Lowest(), Pyramid(0)
		for under, over := card, card; under|over != 0; {
			under, over = under.Under()&Full, (over<<8|over<<9)&Full
			stacked |= under | over
			covered[card.Index()] |= under
		}
		apart[card.Index()] = Full &^ stacked
		orTouching[card.Index()] = Full & (^stacked | card.Under() | card<<8 | card<<9)
	}
	return covered, apart, orTouching
}()

// Lowest keeps only the lowest bit.
func (p Pyramid) Lowest() Pyramid { return p & -p }

// Highest keeps only the highest bit of a set that is not empty.
func (p Pyramid) Highest() Pyramid { return 1 << ((bits.Len64(uint64(p)) - 1) & 63) }

// Index is the number of the lowest bit.
func (p Pyramid) Index() int { return bits.TrailingZeros64(uint64(p)) & 63 }

// Places is the inverse of PyramidOf.
func (p Pyramid) Places() (places uint64) {
	for row := range pyramid.Rows {
		places |= uint64(uint8(p>>(8*row))) << (row * (row + 1) / 2)
	}
	return places
}

// Count is the number of cards.
func (p Pyramid) Count() int { return bits.OnesCount64(uint64(p)) }

// A Stock is a set of the 24 stock cards, waste included. Bit 0 is the first to be turned.
type Stock uint32

// FullStock is the stock as it is dealt.
const FullStock Stock = 1<<pyramid.StockSize - 1

// StockOf takes the stock out of a set of deck places, such as Position.Left.
func StockOf(places uint64) Stock { return Stock(places >> pyramid.PyramidSize) }

// Places is the inverse of StockOf.
func (s Stock) Places() uint64 { return uint64(s) << pyramid.PyramidSize }

// Lowest keeps only the lowest bit.
func (s Stock) Lowest() Stock { return s & -s }

// At is the set of one card.
func At(index int) Stock { return 1 << (index & 31) }

// Before keeps the cards with a lower index.
func (s Stock) Before(index int) Stock { return s & (At(index) - 1) }

// From keeps the cards with this index or a higher one.
func (s Stock) From(index int) Stock { return s & -At(index) }

// First is the lowest index of a set that is not empty.
func (s Stock) First() int { return bits.TrailingZeros32(uint32(s)) & 31 }

// Last is the highest index, or 0 for an empty set.
func (s Stock) Last() int { return bits.Len32(uint32(s >> 1)) }

// End is the index after the highest, or 0 for an empty set.
func (s Stock) End() int { return bits.Len32(uint32(s)) }

// Count is the number of cards.
func (s Stock) Count() int { return bits.OnesCount32(uint32(s)) }

// A Layout says where each rank lies in one deal. Its arrays are padded to powers of two,
// so that a masked index needs no bounds check.
type Layout struct {
	InPyramid   [16]Pyramid
	InStock     [16]Stock
	PyramidRank [64]uint8
	StockRank   [32]uint8
}

// Load reads a deck.
func (l *Layout) Load(deck *pyramid.Deck) {
	l.InPyramid, l.InStock = [16]Pyramid{}, [16]Stock{}
	cards := Full
	for _, card := range deck[:pyramid.PyramidSize] {
		l.PyramidRank[cards.Index()] = uint8(card.Rank())
		l.InPyramid[card.Rank()&15] |= cards.Lowest()
		cards &= cards - 1
	}
	for index, card := range deck[pyramid.PyramidSize:] {
		l.StockRank[index] = uint8(card.Rank())
		l.InStock[card.Rank()&15] |= At(index)
	}
}

// RankOf is the rank of the lowest card of a set.
func (l *Layout) RankOf(cards Pyramid) int { return int(l.PyramidRank[cards.Index()] & 15) }

// RankAt is the rank of a stock card.
func (l *Layout) RankAt(index int) int { return int(l.StockRank[index&31] & 15) }

// KindInPyramid gives the pyramid places of a rank and its partner.
func (l *Layout) KindInPyramid(rank int) Pyramid {
	return l.InPyramid[rank&15] | l.InPyramid[Partner(rank)]
}

// Kinds is the number of kinds. A kind is two ranks that pair, and the ranks 1 to Kinds name them.
const Kinds = 6

// Partner is the rank that pairs with another.
func Partner(rank int) int { return (pyramid.King - rank) & 15 }
