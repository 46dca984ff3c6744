package grader

import (
	"math"
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/pyramid"
)

// This file has a family's stocks: as they flow (sequence), and as they are gathered (stockTable).

// A sequence is the ranks of the waste and then of the stock, in the order in which they are turned.
// Its length is the family's. A card's place, from 1, is the size of the waste when it is the top.
// Each half of a word has one of the four bits of every rank, by place.
//
// Blanks: a card that has no partner left can only be in the way, whatever its rank. So it gets the
// rank blank, and stocks that differ only in such cards are one sequence. An empty place is blank too.
type sequence struct{ low, high uint64 }

const (
	blank      = 0
	bothHalves = 1<<32 | 1
)

// only gives, by rank, the sequence that has it at every place.
var only = func() (sequences [16]sequence) {
	halves := [...]uint64{0, 0xFFFF_FFFF, 0xFFFF_FFFF << 32, math.MaxUint64}
	for rank := range sequences {
		sequences[rank] = sequence{halves[rank&3], halves[rank>>2]}
	}
	return sequences
}()

func sequenceOf(layout *board.Layout, stock board.Stock) (s sequence) {
	for place := uint64(bothHalves << 1); stock != 0; stock, place = stock&(stock-1), place<<1 {
		rank := only[layout.RankAt(stock.First())]
		s.low, s.high = s.low|rank.low&place, s.high|rank.high&place
	}
	return s
}

func (s sequence) rankAt(place int) int {
	rank := s.low>>(place&31)&bothHalves | s.high>>(place&31)&bothHalves<<2
	return int(rank|rank>>31) & 15
}

func (s sequence) placesOf(rank int) uint32 {
	differs := (s.low ^ only[rank&15].low) | (s.high ^ only[rank&15].high)
	return ^uint32(differs | differs>>32)
}

// without takes out the card at a place.
func (s sequence) without(place int) sequence {
	earlier := (uint64(1)<<(place&31) - 1) * bothHalves
	return sequence{s.low&earlier | s.low>>1&^earlier, s.high&earlier | s.high>>1&^earlier}
}

// blanked makes every card of a rank a blank.
func (s sequence) blanked(rank int) sequence {
	cards := uint64(s.placesOf(rank)) * bothHalves
	return sequence{s.low &^ cards, s.high &^ cards}
}

// A spread is a sequence with its stops: the sizes of the waste at which a removal may be in sight,
// and one past the last for the end of the pass.
type spread struct {
	sequence
	stops uint32
}

func spreadOf(stock sequence, e *exits) spread {
	stops := e.alwaysStops
	for ranks := e.wanted; ranks != 0; ranks &= ranks - 1 {
		stops |= stock.placesOf(bits.TrailingZeros32(ranks))
	}
	return spread{stock, stops}
}

// nextStop gives the first stop from a size of the waste on.
func (s *spread) nextStop(waste int) int {
	return bits.TrailingZeros32(s.stops&-(1<<(waste&31))) & 31
}

// deadline gives the least size of the waste at which the last pass is lost.
//
// Buried cards: the waste's lowest cards may have more of a rank than the pyramid can do without.
// They never come up again once more cards of some rank lie on them than can ever leave.
func (s *spread) deadline(e *exits) (waste int) {
	for spare := e.spare; waste <= e.size && !spare.isOverdrawn(); {
		waste++
		spare -= oneOfRank(s.rankAt(waste)) &^ oneOfRank(blank) // any number of blanks are spare
	}
	for mayLeave := e.mayLeave; waste <= e.size && !mayLeave.isOverdrawn(); {
		waste++
		mayLeave -= oneOfRank(s.rankAt(waste))
	}
	return waste
}

// rankCounts has four bits for each rank and for blank. They hold a count plus 8, so the top one clears when it falls below 0.
type rankCounts uint64

const noneOfAnyRank rankCounts = 0x88_8888_8888_8888

func oneOfRank(rank int) rankCounts { return 1 << (4 * rank & 63) }

func (c rankCounts) isOverdrawn() bool { return c&noneOfAnyRank != noneOfAnyRank }

// A timeline has one stock's chances in one pass, by the size of the waste.
type timeline struct {
	reached uint32                         // the sizes that have a chance
	chances [pyramid.StockSize + 2]float64 // the last size is the end of the pass
}

func (t *timeline) add(waste int, chance float64) {
	t.reached |= 1 << (waste & 31)
	t.chances[waste] += chance
}

// A stockTable sorts one family's arrivals by their stock. A hashtable.Table would be slower,
// because it cannot be sized for the arrivals beforehand.
type stockTable struct {
	stocks    []spread
	timelines []timeline               // one for each pass of each stock; empty between families
	slots     [1 << maxSlotBits]uint16 // indexes into stocks, plus one
}

// A family has the most stocks if six ranks each have two of their four copies left: 6^6, which is 46,656.
const maxSlotBits = 17

func (t *stockTable) gather(f *family, passes int, e *exits) {
	slotBits := min(bits.Len(f.arrivals)+1, maxSlotBits)
	slots, stocks := t.slots[:1<<slotBits], t.stocks[:0]
	clear(slots)
	for p, used := f.inflow, (f.arrivals-1)%perPage+1; p != nil; p, used = p.older, perPage {
		for i := range p.arrivals[:used] {
			stock, pass, waste := p.arrivals[i].unpack()
			slot := int(hashtable.Key{A: stock.low, B: stock.high}.Hash() >> ((64 - slotBits) & 63))
			for slots[slot] != 0 && stocks[slots[slot]-1].sequence != stock {
				slot = (slot + 1) & (len(slots) - 1)
			}
			if slots[slot] == 0 {
				stocks = append(stocks, spreadOf(stock, e))
				slots[slot] = uint16(len(stocks))
				if len(t.timelines) < len(stocks)*passes {
					t.timelines = append(t.timelines, make([]timeline, passes)...)
				}
			}
			n := int(slots[slot] - 1)
			t.timelines[n*passes+pass].add(stocks[n].nextStop(waste), p.arrivals[i].chance)
		}
	}
	t.stocks = stocks
}
