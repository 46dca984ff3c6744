package shortest

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// sunkenCards gives the waste cards that cannot leave in this pass, in a state without StockTop.
//
// Sunken cards: a waste card leaves only after all those above it, and with a pyramid card that
// came free without help from those below it. So this digs into the waste and the pyramid by turns,
// and lets every card that it reaches pair any number of times. No real line digs deeper.
func (s *Search) sunkenCards(g *state) board.Stock {
	m, cards, kings := &s.mates, g.Cards(), s.game.InStock[pyramid.King]
	waste := g.Waste() &^ kings
	if waste == 0 {
		return 0
	}
	// A card that is drawn covers the waste, so it helps only if all the cards drawn can leave again.
	loose := s.game.InPyramid[pyramid.King]
	for ahead, unclaimed := g.Ahead()&^kings, cards; ahead != 0 && unclaimed&m.ofStock[ahead.First()] != 0; ahead &= ahead - 1 {
		mates := m.ofStock[ahead.First()]
		loose, unclaimed = loose|mates, unclaimed^(unclaimed&mates).Lowest()
	}
	freed := cards.Free()
	if s.game.Rules.Overlap {
		loose |= m.pairs(freed, 0) // two cards that are both free have been passed over
	}
	for unclaimed := freed; ; {
		for top := waste.Last(); unclaimed&m.ofStock[top&31] != 0; top = waste.Last() {
			if waste &^= board.At(top); waste == 0 {
				return 0
			}
			mates := m.ofStock[top&31]
			loose, unclaimed = loose|mates, unclaimed^(unclaimed&mates).Lowest()
		}
		if cards.Free()&loose == 0 {
			return g.Stock.Before(waste.Last() + 1)
		}
		left := cards.Without(loose)
		newlyFreed := (cards&^left | left.Free()) &^ freed
		cards, freed, unclaimed = left, freed|newlyFreed, unclaimed|newlyFreed
		loose |= m.pairs(newlyFreed, freed)
	}
}

// mates holds, for each card, the pyramid cards that it could ever pair with.
type mates struct {
	ofStock   [32]board.Pyramid
	ofPyramid [64]board.Pyramid
}

func (m *mates) load(g *board.Game) {
	for index := range pyramid.StockSize {
		m.ofStock[index] = g.InPyramid[board.Partner(g.RankAt(index))]
	}
	for rest := board.Full; rest != 0; rest &= rest - 1 {
		m.ofPyramid[rest.Index()] = g.InPyramid[board.Partner(g.RankOf(rest))] & board.Meetings(g.Rules.Overlap)[rest.Index()]
	}
}

// pairs gives the cards of every pair that one of some cards makes with a candidate,
// or under the Overlap rule with a card that it covers.
func (m *mates) pairs(some, candidates board.Pyramid) (paired board.Pyramid) {
	for ; some != 0; some &= some - 1 {
		card := some.Lowest()
		if mates := m.ofPyramid[some.Index()] & (candidates | card.Under()); mates != 0 {
			paired |= card | mates
		}
	}
	return paired
}
