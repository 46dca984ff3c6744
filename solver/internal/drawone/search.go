package drawone

import "pyramidgen/internal/board"

// An outcome is how a search, or one step of it, ended.
type outcome uint8

const (
	lost      outcome = iota // proved, by a lesson
	won                      // the plan holds the winning steps, unless the budget gave up
	undecided                // the moves of this step lose, and others are still to be tried
)

// search decides a position. If it is lost, the lesson says why: it applies to p, and every
// position with the same key that it applies to is lost too. If it is won, the winning steps
// have been added to the plan.
func (s *Search) search(p position) (lesson, outcome) { return s.searchAfter(&proof{}, p) }

// searchAfter is search, for the position after the move that a proof is trying.
func (s *Search) searchAfter(parent *proof, p position) (lesson, outcome) {
	n := s.nodes.find(p.Key)
	if n == nil {
		if n = s.discover(parent, p); n == nil {
			return lesson{}, lost
		}
	} else if l := n.recall(p.stock, p.now); l != noLesson {
		return l.unpack(), lost
	}
	if p.Key == 0 {
		return s.tryLeftovers(n, p.stock)
	}
	if !s.Budget.Spend() {
		return lesson{}, won
	}
	var f proof // filled in place: a literal would be built and then copied, which stalls the processor
	f.position, f.node, f.open, f.touched = p, n, n.wanted, parent.touched|parent.trying.partners
	f.deadline, f.window = s.end, p.now.window(s.end)

	end := undecided
	// 1. In the last pass, the waste alone may prove a loss.
	if f.now > s.buriedAfter {
		end = s.tryBuried(&f)
	}
	// 2. Pairs inside the pyramid.
	if end == undecided && f.node.paired != 0 {
		end = s.tryPairs(&f)
	}
	// 3. Takes: a free card with a stock card.
	if end == undecided {
		end = s.tryTakes(&f)
	}
	// 4. Digs: takes from deeper in the waste, after pairs of two stock cards.
	if end == undecided && s.Game.Rules.StockTop {
		end = s.tryDigs(&f)
	}
	if end == won {
		n.wonBefore = max(n.wonBefore, p.now+1)
		return lesson{}, end
	}
	f.node.learn(f.known, &s.nodes.lessons)
	return f.known, lost
}

// A proof is what the moves tried so far have shown about a position. If all lose, it becomes a lesson.
type proof struct {
	position
	node     *Node
	known    lesson      // the conditions under which all those moves lose
	pairs    lesson      // the part of known that the pairs inside the pyramid gave
	deadline clock       // whoever waits until this time has lost, so no later stock card matters
	window   queue       // the times from now until the deadline
	open     board.Stock // the wanted cards, present or not, whose takes are not refuted yet
	timely   board.Stock // under StockTop, cards whose takes lose only once some of this pass has gone by
	touched  board.Stock // the stock cards of the ranks that the line to here has taken
	trying   move        // the one that is being searched
}

// A move is a pair inside the pyramid, or a take. The zero value stands for any other change.
type move struct {
	cards    board.Pyramid // those that leave the pyramid
	rank     int           // of a take's stock card, or of either card of a pair
	time     clock         // at which a take's stock card comes up
	partners board.Stock   // the places in the stock of a take's rank
}
