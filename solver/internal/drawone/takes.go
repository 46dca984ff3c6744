package drawone

import "pyramidgen/internal/board"

// tryTakes searches the takes in the order in which their stock cards come up. Of several takers,
// the one nearest the base goes first, for it holds up the most cards.
func (s *Search) tryTakes(f *proof) outcome {
	for q := f.window.of(f.open & f.stock); q != 0; q = f.window.of(f.open & f.stock) {
		m := &f.trying
		m.time = q.firstTime(f.now)
		m.rank = s.Game.RankAt(m.time.index())
		m.partners = s.Game.InStock[m.rank]
		refuted := board.FullStock
		next := s.afterTaking(f.position, board.At(m.time.index()), m.time)
		// An open card always has a taker.
		for takers := f.node.takers & s.Game.InPyramid[board.Partner(m.rank)]; ; {
			m.cards = takers.Highest()
			next.Key = s.Game.Without(f.Key, m.cards)
			l, end := s.searchAfter(f, next)
			if end == won {
				s.Plan.Note(board.Removal{Cards: m.cards, Stock: board.At(m.time.index())})
				return won
			}
			refuted &= s.refuteTake(f, l)
			if takers ^= m.cards; takers == 0 || m.time >= f.deadline {
				break
			}
		}
		if f.deadline <= f.now {
			return lost
		}
		f.open &^= refuted
	}
	// The other cards do no harm only if they come up too late.
	f.known = f.known.from(tooLate(f.open&f.stock, f.deadline))
	// A wanted card that is gone here could win for a stock that has it.
	f.known.absent |= f.known.since.window(f.deadline).cards() & f.open &^ f.stock
	return undecided
}

// refuteTake adds the conditions under which a take loses, given the lesson of the position after it.
// It gives the stock cards with which the taker then loses.
//
// Later partners: if the loss does not depend on which stock card was taken, it holds for
// the rest of the rank from some time on, so those cards are neither tried nor mentioned.
func (s *Search) refuteTake(f *proof, l lesson) (cards board.Stock) {
	m := &f.trying
	cards = board.At(m.time.index())
	var blockers queue
	why, anyLoses := l.withAnyPartner(f.stock, m.partners, cards)
	if anyLoses {
		blockers = l.blockers(f.stock.Before(m.time.index())&^m.partners, f.cheapBlockers(), m.time)
	}
	switch why = why.withBlocker(blockers); {
	case blockers == 0:
		why = l.beforeTaking(cards, f.stock, m.time, f.cheapBlockers())
	case s.hiddenMates(f.node, m.cards, m.rank) == 0:
		f.setDeadline(why)
		return 0
	case why.isHopeless():
		s.dropTaker(f.node, m)
		return m.partners
	default:
		cards = m.partners & f.open &^ f.now.window(why.since).cards()
		why.since = tooLate(cards, why.since)
	}
	f.known = f.known.and(why)
	if s.Game.Rules.StockTop && why.since > f.now.passStart() {
		f.timely |= cards
	}
	return cards
}

// dropTaker stops a node from trying a card's takes.
//
// Hopeless takers: if a take loses with no condition at all, the card is not tried again at that
// node, and its lessons need not mention the card's partners. That is safe because the key after
// a take depends only on which pyramid card left, and such a loss holds for every stock and clock.
func (s *Search) dropTaker(n *Node, m *move) {
	if n.takers &^= m.cards; n.takers&s.Game.InPyramid[board.Partner(m.rank)] == 0 {
		n.wanted &^= m.partners
	}
}

// cheapBlockers are the stock cards that narrow a lesson least if it asks for them. It asks for some
// already. The others are of ranks that the line to here has not taken, so other lines are likely to have them.
func (f *proof) cheapBlockers() board.Stock { return f.known.present | ^f.touched }

// setDeadline uses the lesson that a settled card loses with any stock partner from some time on.
// If that time has come, the position is lost. If not, only the cards that come up before it matter.
//
// Say the clock is at 2, and a settled 6 wants the 7s at 5, 9 and 12. Its loss with the 7 at 5
// relied on no 7, only on the card at 4 staying. Then whoever waits until 4 has lost with any 7,
// so 4 is the deadline, and no later card is tried or mentioned in the lesson.
func (f *proof) setDeadline(wait lesson) {
	if f.trying.cards&f.node.paired != 0 {
		wait = wait.and(f.pairs) // its other way out is a pair inside the pyramid
	}
	if f.deadline = wait.since; f.deadline <= f.now {
		f.known = wait
		return
	}
	f.window = f.now.window(f.deadline)
	f.known.present, f.known.absent = f.known.present|wait.present, f.known.absent|wait.absent
}

// afterTaking is p without some stock cards that came up at a time. The card below them is
// the new top of the waste. The caller sets the key.
func (s *Search) afterTaking(p position, taken board.Stock, time clock) position {
	top := p.stock.Before(time.index()).Last()
	return position{stock: p.stock &^ taken, now: (time.passStart() + clock(top)) & s.clockMask}
}
