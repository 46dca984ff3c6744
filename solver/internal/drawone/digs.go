package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
)

// The StockTop rule adds one sort of move: two neighbours in the stock pair as the top of the waste
// and the top of the stock. Taking the top of the stock with a pyramid card is nothing new,
// for it leaves the same table as drawing it first.
//
// Digs: the search never tries such a pair by itself. Nothing under the top of the waste can change,
// so two neighbours in the waste were neighbours when they came up, and could have been paired
// then at no cost. The search therefore decides afterwards, and only where a pair is of use:
// to dig a wanted card out from under a run of cards that cancel each other, or to clear what
// is left of the stock once the pyramid has gone. The line then makes each pair as it comes up.
//
// The exception is the waste that the search starts with. It has come up already, so in that pass
// its cards pair only with later ones.

// tryDigs finishes a proof that counts on some wanted cards being out of reach in the waste.
// For each it finds a card on top that cannot cancel, or else searches the dig.
func (s *Search) tryDigs(f *proof) outcome {
	from := f.known.since
	covered := (f.node.wanted &^ f.known.absent).Before(from.index())
	if covered != 0 && from < f.now.passStart() {
		f.known = f.known.from(from.passStart() + onePass) // in that pass, every card is dealt with
		return undecided
	}
	// A card whose takes lose in all of this pass does no harm if it is dug out.
	for covered &= f.open | f.timely; covered != 0; {
		top := covered.Last()
		if why, below, ok := s.findLid(f, covered); ok {
			f.known, covered = why, below
			continue
		}
		covered &^= board.At(top)
		if f.stock&board.At(top) == 0 {
			f.known.absent |= board.At(top)
		} else if end := s.tryDig(f, top); end != undecided {
			return end
		}
	}
	return undecided
}

// findLid looks for a lid: a waste card that lies on all of some covered cards, and cannot cancel
// with any card above the highest of them. It gives f.known with the reasons for that added, and the
// covered cards that lie too deep for those reasons to hold.
func (s *Search) findLid(f *proof, covered board.Stock) (why lesson, below board.Stock, ok bool) {
	lids := f.stock.Before(f.now.index() + 1).From(covered.Last() + 1)
	for _, rest := range [2]board.Stock{lids & f.known.present, lids &^ f.known.present} {
		for ; rest != 0; rest &= rest - 1 {
			lid := rest.First()
			why, mate := s.whyNoMate(f.known.and(lesson{present: board.At(lid)}), f.stock, lid, s.dealtStock.From(covered.First()+1))
			if mate <= covered.Last() {
				return why.from(f.now.passStart() + clock(lid)), covered.Before(max(0, mate)), true
			}
		}
	}
	return lesson{}, 0, false
}

// tryDig searches the takes of a waste card after the run of cards on it has cancelled.
func (s *Search) tryDig(f *proof, index int) outcome {
	taken, above, time := board.At(index), f.stock.From(index+1), f.now.passStart()+clock(index)
	run := s.cancellingRun(above, f.now.index(), s.frozenIn(f.now))
	if run == 0 {
		f.known = f.known.from(f.now).and(exactly(f.stock, s.dealtStock.From(index+1)))
		return undecided
	}
	next := s.afterTaking(f.position, taken|run, time)
	f.trying = move{} // a dig may raise the needs, so the open stock must be asked afresh
	k, mustBeGone := s.withoutRun(f.position, run)
	for takers := f.node.takers & s.Game.InPyramid[board.Partner(s.Game.RankAt(index))]; takers != 0; takers &= takers - 1 {
		next.Key = s.Game.Without(k, takers.Lowest())
		l, end := s.searchAfter(f, next)
		if end == won {
			s.noteRun(run, s.frozenIn(f.now))
			s.Plan.Note(board.Removal{Cards: takers.Lowest(), Stock: taken})
			return won
		}
		// A loss that would hold with the run still there holds for any dig. Others hold for this run alone.
		if k != f.Key || l.absent&run != 0 {
			f.known = f.known.from(f.now).and(exactly(f.stock, s.dealtStock.From(index+1).Before(run.Last()+1)))
			f.known.absent |= mustBeGone
		}
		f.known = f.known.and(l.beforeTaking(taken|run, f.stock, time, f.known.present))
	}
	return undecided
}

// withoutRun raises the needs of a position that loses a run of stock cards. A key does not say
// how many partners are to spare, so it also gives the cards that must be gone for no other stock to have more.
func (s *Search) withoutRun(p position, run board.Stock) (k openstock.Key, mustBeGone board.Stock) {
	k = p.Key
	for rest := run; rest != 0; {
		rank := s.Game.RankAt(rest.First())
		rest &^= s.Game.InStock[rank] | s.Game.InStock[board.Partner(rank)]
		more := s.Game.Shortfall(p.Cards(), p.stock&^run, board.Partner(rank)) - p.Need(rank)
		if more > 0 {
			k += openstock.Key(more) * openstock.OneNeed(rank)
		}
		if more > 0 && p.Need(rank) == 0 {
			mustBeGone |= s.dealtStock & s.Game.InStock[rank] &^ p.stock
		}
	}
	return k, mustBeGone
}

// tryLeftovers decides a game whose pyramid has gone. To clear all cards, its stock must clear itself.
func (s *Search) tryLeftovers(n *Node, stock board.Stock) (lesson, outcome) {
	if s.Game.Won(0, stock) {
		return lesson{}, won
	}
	if frozen := s.frozenIn(s.end - 1); s.cancellingRun(stock, stock.Last(), frozen) != 0 {
		s.noteRun(stock, frozen)
		return lesson{}, won
	}
	l := exactly(stock, s.dealtStock)
	for rest := stock; rest != 0; rest &= rest - 1 {
		if why, mate := s.whyNoMate(lesson{present: rest.Lowest()}, stock, rest.First(), s.dealtStock); mate < 0 {
			l = why
			break
		}
	}
	n.learn(l, &s.nodes.lessons)
	return l, lost
}
