package search

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// Stops is a set of places to which the stock can be turned. Bit 0 stands for an empty waste, and
// bit n for a waste whose top has index n-1. Cards keep their order, so a stop says which of them are free.
//
// A search that uses stops never tries a draw, but jumps to a stop that draws can reach and takes a card
// there. That is safe because a draw changes nothing else. For the same reason a loss is a loss at
// every stop that it can reach. It is one in every later pass too, where the same stop offers the
// same moves and fewer passes.
type Stops uint32

// StopOf is the stop at which some piles stand.
func StopOf(p board.Piles) Stops { return 1 << (p.Waste().End() & 31) }

// WasteTops gives the cards that are the top of the waste at some of the stops.
func (s Stops) WasteTops() board.Stock { return board.Stock(s >> 1) }

// StockTops gives those of some cards that are the top of the stock at some of the stops.
// The sum carries each stop's bit over the gaps, up to the next card.
func (s Stops) StockTops(cards board.Stock) board.Stock { return (board.Stock(s) + ^cards) & cards }

// A Reach is the stops of the rest of this pass, and then those of the next. No pass after that
// has other stops.
type Reach [2]struct {
	Stops Stops
	Pass  uint8
}

// ReachOf gives the stops that draws and redeals take some piles to.
func ReachOf(rules *pyramid.Rules, p board.Piles) Reach {
	reach := Reach{{StopOf(p) | drawnTo(p.Ahead(), rules.Draw), p.Pass}, {0, p.Pass}}
	if int(p.Pass)+1 != int(rules.Passes) {
		reach[1].Stops = 1 | drawnTo(p.Stock, rules.Draw)
		if rules.Passes != pyramid.Unlimited {
			reach[1].Pass++
		}
	}
	return reach
}

// drawnTo gives the stop after each draw that turns some cards. The last draw turns what is left.
func drawnTo(cards board.Stock, draw pyramid.DrawSize) Stops {
	table := &drawsByByte[draw&3]
	low := table[0][uint8(cards)]
	middle := table[low.turned&3][uint8(cards>>8)]
	high := table[middle.turned&3][uint8(cards>>16)]
	return Stops(low.tops)<<1 | Stops(middle.tops)<<9 | Stops(high.tops)<<17 | Stops(1)<<(cards.End()&31)&^1
}

// drawsByByte takes a size of draw, how many cards the present draw has turned, and the next eight places.
// It gives those at which a draw ends, and how many cards the draw after them has turned.
var drawsByByte = func() (table [4][4][256]struct{ tops, turned uint8 }) {
	for _, draw := range []pyramid.DrawSize{pyramid.DrawOne, pyramid.DrawTwo, pyramid.DrawThree} {
		for i := range draw.Cards() << 8 {
			entry := &table[draw][i>>8][uint8(i)]
			entry.turned = uint8(i >> 8)
			for rest := uint8(i); rest != 0; rest &= rest - 1 {
				if entry.turned++; int(entry.turned) == draw.Cards() {
					entry.tops, entry.turned = entry.tops|rest&-rest, 0
				}
			}
		}
	}
	return table
}()

// Losses has the stops at which some cards are known to lose, by pass. Unlimited passes use the first.
type Losses [pyramid.MostPasses]Stops

// Add notes a loss.
func (l *Losses) Add(reach Reach) {
	l[reach[0].Pass] |= reach[0].Stops
	for pass := int(reach[1].Pass); pass < len(l); pass++ {
		l[pass] |= reach[0].Stops | reach[1].Stops
	}
}

// Has reports whether some piles are known to lose.
func (l *Losses) Has(p board.Piles) bool { return l[p.Pass]&StopOf(p) != 0 }

// Untried is what a reach offers that is new: not known to lose, and not on offer in an earlier pass.
type Untried [2]struct {
	Stops Stops
	// Cards are those that are free there. With StockTop, taking the top of the stock leaves the same
	// table as taking that card from the waste.
	Cards board.Stock
	Pass  uint8
}

// Untried gives the part of some cards' reach that is worth searching.
func (r Reach) Untried(lost *Losses, cards board.Stock, stockTop bool) (untried Untried) {
	var old Stops
	for i, round := range r {
		old |= lost[round.Pass]
		free := (round.Stops &^ old).WasteTops()
		if stockTop {
			free = (free | round.Stops.StockTops(cards)) &^ old.WasteTops() &^ old.StockTops(cards)
		}
		untried[i].Stops, untried[i].Cards, untried[i].Pass = round.Stops&^old, free, round.Pass
		old |= round.Stops
	}
	return untried
}
