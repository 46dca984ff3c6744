package drawone

import "pyramidgen/internal/board"

// A lesson is a loss with its causes: a clock, the stock cards that
// must be present, and those that must be absent. It belongs to a key, and says that every position
// with that key is lost if it meets the three conditions, whatever else its stock holds.
//
// That is safe because a lesson is built as a proof. It has a condition for every move that any
// such position could have: the move is out of reach, or leads into a lesson of the next key.
//
// The lesson also holds for higher needs. The proof uses a need only to rule out a take from the
// stock or to fail the open stock, and a higher one does both too; and each move leaves a higher
// need no lower than it leaves this one. The exception is spare pairs, which
// a higher need would allow.
type lesson struct {
	since           clock
	present, absent board.Stock
}

// isHopeless reports whether a lesson has no conditions, as the zero value has not.
func (l lesson) isHopeless() bool { return board.Stock(l.since)|l.present|l.absent == 0 }

// exactly asks that some places hold just the cards that a stock has there.
func exactly(stock, places board.Stock) lesson {
	return lesson{present: places & stock, absent: places &^ stock}
}

// from also asks that the clock has reached c.
func (l lesson) from(c clock) lesson { return lesson{max(l.since, c), l.present, l.absent} }

// and has the conditions of both lessons.
func (l lesson) and(other lesson) lesson {
	return lesson{max(l.since, other.since), l.present | other.present, l.absent | other.absent}
}

// blockers lists the ways to make sure that the clock stays at l.since or later when stock cards leave.
//
// Taking the top of the waste winds the clock back to the card below it. A card that stays stops
// that, and so does the start of a pass. Either is a blocker if it lies at l.since or later.
// Cheap blockers are those that narrow a lesson least, and if there are any it gives those alone.
func (l lesson) blockers(staying, cheap board.Stock, now clock) queue {
	passStarts := thisPass
	if l.since < now.passStart() {
		passStarts = thisPass | nextPass
	}
	late := ^queue(0) << (l.since % onePass)
	all, best := queue(staying)&late, (queue(staying&(cheap|l.present))|passStarts)&late
	if best == 0 {
		return all
	}
	return best
}

// withBlocker moves l's clock on to the first of its blockers, and asks for that to be present.
func (l lesson) withBlocker(blockers queue) lesson {
	return lesson{blockers.firstTime(l.since), l.present | board.Stock(blockers&-blockers&^thisPass), l.absent}
}

// beforeTaking turns the lesson of the position after a stock move into what the position
// before it must meet for that move to lose. The move took cards from a stock at some time.
func (l lesson) beforeTaking(taken, stock board.Stock, time clock, cheap board.Stock) lesson {
	// There is always a blocker: the new top of the waste.
	l = l.withBlocker(l.blockers(stock.Before(time.index()), cheap, time))
	return lesson{tooLate(board.At(time.index()), l.since.passStart()), l.present, l.absent &^ taken}
}
