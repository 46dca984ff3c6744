package solver

import "pyramidgen/internal/base/board"

// tryBuried tests a position of the last pass for a loss to its waste.
//
// Buried cards: the waste is never turned back again, so it can only be taken from the top.
// If its upper part has more cards of a rank than there are partners, one of them stays for good,
// and nothing below it is ever free. The pyramid must then meet the needs of a smaller stock.
func (s *Solver) tryBuried(f *proof) outcome {
	stuck := s.stuckCards(f.cards(), f.stock.Before(f.now.index()+1))
	if stuck == 0 {
		return undecided
	}
	missed, isBuried := s.missesBuried(f.position, stuck.First())
	if !isBuried {
		return undecided
	}
	// The stuck cards are in the waste from the time of the topmost one on.
	f.known = lesson{since: s.firstPass + clock(stuck.Last()), present: stuck, absent: missed}
	return lost
}

// looksForBuried reports whether the test pays, which it does only in a search that starts in the last pass.
// In a longer one its lessons, which name several cards, are of less use than those of the moves.
// Under StockTop digs rule out the same cards for less, and a game that can clear all cards has none stuck.
func (s *Solver) looksForBuried() bool {
	return s.game.IsLastPass(s.start.Piles) && !s.game.Rules.StockTop && !s.game.ClearAll
}

// stuckCards finds the topmost waste cards of one rank that outnumber their partners in the pyramid.
func (s *Solver) stuckCards(cards board.Pyramid, waste board.Stock) board.Stock {
	for rest := waste; rest != 0; rest &^= board.At(rest.Last()) {
		rank := s.game.RankAt(rest.Last())
		if stuck := (waste & s.game.InStock[rank]).From(rest.Last()); stuck.Count() > (cards & s.game.InPyramid[board.Partner(rank)]).Count() {
			return stuck
		}
	}
	return 0
}

// missesBuried reports whether the pyramid cannot be cleared without the stock cards below
// a floor, and which absent cards above it could have stood in for them.
func (s *Solver) missesBuried(p position, floor int) (standIns board.Stock, isBuried bool) {
	cards, k, reachable := p.cards(), p.key, p.stock.From(floor)
	for rest := p.stock.Before(floor); rest != 0; {
		rank := s.game.RankAt(rest.First())
		rest &^= s.game.InStock[rank]
		need := s.shortfall(cards, reachable, board.Partner(rank))
		if need <= k.need(rank) {
			continue
		}
		gone := s.game.InStock[rank].From(floor) &^ reachable
		if need > (cards & s.game.InPyramid[rank]).Count() {
			return gone, true
		}
		k += key(need-k.need(rank)) * oneNeed(rank)
		standIns |= gone
	}
	return standIns, k != p.key && !s.clearable(k)
}
