package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/solver/internal/search"
)

// tryBuried tests a position of the last pass for a loss to its waste.
//
// Buried cards: the waste is never turned back again, so it can only be taken from the top.
// If its upper part has more cards of a rank than there are partners, one of them stays for good,
// and nothing below it is ever free. The pyramid must then meet the needs of a smaller stock.
func (s *Search) tryBuried(f *proof) outcome {
	stuck := search.StuckCards(&s.Game.Game, f.Cards(), f.stock.Before(f.now.index()+1), 0)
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
func (s *Search) looksForBuried(start board.Table) bool {
	return s.Game.IsLastPass(start.Piles) && !s.Game.Rules.StockTop && !s.Game.ClearAll
}

// missesBuried reports whether the pyramid cannot be cleared without the stock cards below
// a floor, and which absent cards above it could have stood in for them.
func (s *Search) missesBuried(p position, floor int) (standIns board.Stock, isBuried bool) {
	cards, k, reachable := p.Cards(), p.Key, p.stock.From(floor)
	for rest := p.stock.Before(floor); rest != 0; {
		rank := s.Game.RankAt(rest.First())
		rest &^= s.Game.InStock[rank]
		need := s.Game.Shortfall(cards, reachable, board.Partner(rank))
		if need <= k.Need(rank) {
			continue
		}
		gone := s.Game.InStock[rank].From(floor) &^ reachable
		if need > (cards & s.Game.InPyramid[rank]).Count() {
			return gone, true
		}
		k += openstock.Key(need-k.Need(rank)) * openstock.OneNeed(rank)
		standIns |= gone
	}
	return standIns, k != p.Key && !s.Game.Clearable(k)
}
