package solver

import "pyramidgen/internal/base/board"

// tryPairs searches the pairs inside the pyramid, one kind at a time and from the base up.
// It gives lost if a settled card makes those of one kind stand for the whole position.
func (s *Solver) tryPairs(f *proof) outcome {
	for paired := f.node.paired; paired != 0; {
		rank := s.game.RankOf(paired.Highest())
		cards, mates := paired&s.game.InPyramid[rank], paired&s.game.InPyramid[board.Partner(rank)]
		paired, f.known, f.trying.rank = paired&^(cards|mates), lesson{}, rank
		decisive := false
		for ; cards != 0; cards ^= cards.Highest() {
			for rest := mates; rest != 0; rest ^= rest.Highest() {
				pair := cards.Highest() | rest.Highest()
				if pair&(board.Pyramid(f.key)^pair).Under() != 0 {
					continue // under Overlap, another card covers one of them
				}
				f.trying.cards = pair
				l, end := s.searchAfter(f, position{s.without(f.afterPair(rank), pair), f.stock, f.now})
				if end != lost {
					return s.plan.note(end, board.Removal{Cards: f.trying.cards})
				}
				if !decisive {
					l, decisive = s.pairsDecide(f, l)
				}
				f.known = f.known.and(l)
			}
		}
		if decisive {
			return lost
		}
		f.pairs = f.pairs.and(f.known)
	}
	f.known = f.pairs
	return undecided
}

// pairedCards gives the cards that have a pair to try inside the pyramid.
//
// Spare pairs: without StockTop a stock card leaves only with a pyramid card. To clear all
// cards, a pair inside the pyramid beyond the need would leave two stock cards with no partner.
func (s *Solver) pairedCards(k key) (paired board.Pyramid) {
	cards, free := k.cards(), k.cards().Free()
	for rest := free; rest != 0; rest &= rest - 1 {
		if mates := s.game.Mates(cards, rest.Lowest(), free); mates != 0 && (k.need(s.game.RankOf(rest)) > 0 || !s.pyramidTakesAll()) {
			paired |= rest.Lowest() | mates
		}
	}
	return paired
}

// pyramidTakesAll reports whether every stock card must leave with a pyramid card.
func (s *Solver) pyramidTakesAll() bool { return s.game.ClearAll && !s.game.Rules.StockTop }

// tooFewPartners reports whether a spare pair has been made already, or was dealt.
func (s *Solver) tooFewPartners(p position) bool {
	for rank := 1; s.pyramidTakesAll() && rank <= kinds; rank++ {
		if s.shortfall(p.cards(), p.stock, rank) < 0 {
			return true
		}
	}
	return false
}
