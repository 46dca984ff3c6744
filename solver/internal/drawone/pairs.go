package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
)

// tryPairs searches the pairs inside the pyramid, one kind at a time and from the base up.
// It gives lost if a settled card makes those of one kind stand for the whole position.
func (s *Search) tryPairs(f *proof) outcome {
	for paired := f.node.paired; paired != 0; {
		rank := s.Game.RankOf(paired.Highest())
		cards, mates := paired&s.Game.InPyramid[rank], paired&s.Game.InPyramid[board.Partner(rank)]
		paired, f.known, f.trying.rank = paired&^(cards|mates), lesson{}, rank
		decisive := false
		for ; cards != 0; cards ^= cards.Highest() {
			for rest := mates; rest != 0; rest ^= rest.Highest() {
				pair := cards.Highest() | rest.Highest()
				if pair&(board.Pyramid(f.Key)^pair).Under() != 0 {
					continue // under Overlap, another card covers one of them
				}
				f.trying.cards = pair
				l, end := s.searchAfter(f, position{s.Game.Without(f.AfterPair(rank), pair), f.stock, f.now})
				if end == won {
					s.Plan.Note(board.Removal{Cards: f.trying.cards})
					return won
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

// pairedCards gives the cards that have a pair to try inside the pyramid, which is any but a spare one.
func (s *Search) pairedCards(k openstock.Key) (paired board.Pyramid) {
	cards, free := k.Cards(), k.Cards().Free()
	for rest := free; rest != 0; rest &= rest - 1 {
		if mates := s.Game.Mates(cards, rest.Lowest(), free); mates != 0 && !s.Game.IsSparePair(k, s.Game.RankOf(rest)) {
			paired |= rest.Lowest() | mates
		}
	}
	return paired
}
