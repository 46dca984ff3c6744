package drawone

import (
	"math/bits"

	"pyramidgen/internal/board"
)

// A clock is a time in the game: the pass, from 0, and the stock index of the top of the waste.
// Cards from that index on can be reached in this pass, and the others in the next.
//
// The clock rule: the search never tries a draw, but jumps to the time of the card that it
// takes. That is safe because a draw changes nothing else. For the same reason an earlier clock
// is at least as good as a later one with the same cards: the player can draw until it is later.
type clock uint32

const (
	indexBits       = 5
	onePass   clock = 1 << indexBits
	never     clock = 1<<clockBits - 1
	clockBits       = 9 // enough for the end of the last of pyramid.MostPasses
)

func at(pass, index int) clock { return clock(pass<<indexBits | index) }

func (c clock) index() int { return int(c % onePass) }

// passStart is the time at which c's pass began.
func (c clock) passStart() clock { return c &^ (onePass - 1) }

// A queue is a set of times after some clock, and so holds stock cards in the order in which they come up.
// Bit n stands for the time n after the start of that clock's pass, so the low half
// is this pass and the high half is the next.
type queue uint64

// The times at which the two passes of a queue start.
const thisPass, nextPass queue = 1, 1 << onePass

// window has the times at which cards first come up from c on, and before a deadline.
func (c clock) window(deadline clock) queue {
	const wholePass, lastBit = queue(1<<onePass - 1), 63
	end := min(max(deadline, c)-c.passStart(), lastBit)
	return wholePass << c.index() & (1<<(end&lastBit) - 1)
}

// of keeps the times at which some cards come up.
func (q queue) of(cards board.Stock) queue { return q & (queue(cards) | queue(cards)<<onePass) }

// firstTime is when the first card comes up, in a queue that was made at some clock.
func (q queue) firstTime(made clock) clock {
	return made.passStart() + clock(bits.TrailingZeros64(uint64(q)))
}

func (q queue) cards() board.Stock { return board.Stock(q) | board.Stock(q>>onePass) }

// tooLate is the earliest clock from which none of the cards comes up before a deadline.
func tooLate(cards board.Stock, deadline clock) clock {
	// The times at which they come up in the pass before the deadline's, and in that pass before it.
	times := uint64(cards) | uint64(cards.Before(deadline.index()))<<onePass
	after := int32(deadline.passStart()-onePass) + int32(bits.Len64(times))
	if cards == 0 {
		after = 0
	}
	return clock(max(after, 0))
}
