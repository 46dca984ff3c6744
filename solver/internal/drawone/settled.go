package drawone

import "pyramidgen/internal/board"

// A free card is settled if none of its partners in the pyramid can come free while it stays.
// It will leave with a stock card or with a card that is free now, so a loss can be proved
// by those two cases alone, without trying the other moves.
//
// Both cases rest on one fact: a pair that a winning line takes later could vanish at once.
// The rest of the line still plays, for its cards are uncovered no later. Only the clock needs
// care, because a vanished stock card may have been the top of the waste; see lesson.blockers.

// hiddenMates gives the covered cards of a rank that a card could still pair with. With none, it is settled.
func (s *Search) hiddenMates(n *Node, card board.Pyramid, rank int) board.Pyramid {
	return n.covered & s.Game.CanMeet(card, rank)
}

// pairsDecide takes the lesson that followed a pair inside the pyramid, and reports whether the pairs
// of that kind are all that needs trying. It adds the conditions for that.
func (s *Search) pairsDecide(f *proof, l lesson) (_ lesson, ok bool) {
	pair, rank, mateRank := f.trying.cards, f.trying.rank, board.Partner(f.trying.rank)
	if pair&f.node.covered != 0 {
		return l, false // under Overlap; a card that is not free is not settled either
	}
	card := pair & s.Game.InPyramid[rank&15]
	cardHidden, mateHidden := s.hiddenMates(f.node, card, mateRank), s.hiddenMates(f.node, pair^card, rank)
	cardPartners, matePartners := s.Game.InStock[mateRank], s.Game.InStock[rank&15]

	// A settled card with no partner left in the stock has no other way out.
	if min(uint64(cardHidden)|uint64(f.stock&cardPartners), uint64(mateHidden)|uint64(f.stock&matePartners)) == 0 {
		return l, true
	}
	// If two settled cards lost without regard to the stock cards of their kind, they lose with those too.
	// That leaves a higher need than the pair did, so it is not for games that prune spare pairs.
	kind := cardPartners | matePartners
	if cardHidden|mateHidden != 0 || l.present&kind != 0 || s.Game.PyramidTakesAll() {
		return l, false
	}
	blockers := l.blockers(f.stock.Before(f.now.index()+1)&^kind, 0, f.now)
	if blockers == 0 {
		return l, false
	}
	return l.withBlocker(blockers), true
}

// withAnyPartner takes the lesson that followed a card's take of one of its partners in a stock.
// If that loss does not depend on which was taken, it says so and restates it for any of them.
func (l lesson) withAnyPartner(stock, partners, taken board.Stock) (_ lesson, ok bool) {
	// If the loss needs this very card gone, that is certain only when the others are gone too.
	others := partners
	if l.absent&taken == 0 {
		others = 0
	}
	return lesson{l.since, l.present, (l.absent | others) &^ taken}, l.present&partners|stock&others&^taken == 0
}
