package advice

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A set of pyramid cards blocks itself if they could not all leave even in a far kinder game:
// every stock card is in reach, and every other card may leave alone as soon as it is free.
// Adding cards to such a set keeps it blocked, and the whole pyramid is blocked exactly
// if the deal is lost even with every stock card in reach.

// A pairing looks for partners with which some cards can leave in that kinder game.
type pairing struct {
	*board.Game
	cards board.Pyramid
	stock board.Stock

	pairs  []board.Pyramid // made inside the pyramid so far
	paired board.Pyramid   // their cards
}

// canLeave reports whether a set of cards is not blocked.
func (p *pairing) canLeave(set board.Pyramid) bool {
	p.pairs, p.paired = p.pairs[:0], 0
	return p.pairUp(set&^p.InPyramid[pyramid.King], 0)
}

// pairUp makes pairs inside the pyramid until the stock has a partner for each card that is left
// in the set. The cards of toStock have been promised one of those.
func (p *pairing) pairUp(set, toStock board.Pyramid) bool {
	// The rank with the fewest cards to choose from goes first, so that a dead end shows early.
	choices, fewest, rank := board.Pyramid(0), pyramid.DeckSize, 0
	for r := 1; r < pyramid.King; r++ {
		waiting := set & p.InPyramid[r] &^ p.paired
		if short := waiting.Count() - (p.stock & p.InStock[board.Partner(r)]).Count(); short > 0 {
			if slack := (waiting &^ toStock).Count() - short; slack < fewest {
				choices, fewest, rank = waiting&^toStock, slack, r
			}
		}
	}
	if rank == 0 || fewest < 0 {
		return rank == 0
	}
	card := choices.Lowest()
	mates := p.cards & p.InPyramid[board.Partner(rank)] & board.Meetings(p.Rules.Overlap)[card.Index()] &^ p.paired
	for ; mates != 0; mates &= mates - 1 {
		pair := card | mates.Lowest()
		p.pairs, p.paired = append(p.pairs, pair), p.paired|pair
		if p.pairsComeFree() && p.pairUp(set, toStock) {
			return true
		}
		p.pairs, p.paired = p.pairs[:len(p.pairs)-1], p.paired&^pair
	}
	return p.pairUp(set, toStock|card)
}

// pairsComeFree reports whether the pairs can leave in some order, or whether some cover each other.
func (p *pairing) pairsComeFree() bool {
	for left := p.cards; ; {
		before := left.Without(^p.paired)
		left = before
		for _, pair := range p.pairs {
			covers := left
			if p.Rules.Overlap {
				covers &^= pair
			}
			if pair&covers.Under() == 0 {
				left &^= pair
			}
		}
		if left == before {
			return left == 0
		}
	}
}

// smallestBlocked gives a smallest blocked set, or the empty set if there is none. It is an implicit
// hitting set search.
//
// If a set can leave, and so can a larger one, then a blocked set that holds the first must have
// a card from outside the second. The search adds each such card in turn, with a rising bound on
// the size. It makes the second set as large as it can, so that there are few to try.
func (p *pairing) smallestBlocked() board.Pyramid {
	if p.canLeave(p.cards) {
		return 0
	}
	var outsides []board.Pyramid // each blocked set has a card of each of these
	var search func(set, tried board.Pyramid, room int) board.Pyramid
	search = func(set, tried board.Pyramid, room int) board.Pyramid {
		outside := ^board.Pyramid(0)
		for _, known := range outsides {
			if known&set == 0 && (known&^tried).Count() < (outside&^tried).Count() {
				outside = known
			}
		}
		if outside == ^board.Pyramid(0) {
			if !p.canLeave(set) {
				return set
			}
			outside = p.cards &^ p.largestThatLeaves(set)
			outsides = append(outsides, outside)
		}
		for rest := outside &^ tried; rest != 0 && room > 0; rest &= rest - 1 {
			if blocked := search(set|rest.Lowest(), tried, room-1); blocked != 0 {
				return blocked
			}
			tried |= rest.Lowest()
		}
		return 0
	}
	for size := 1; ; size++ {
		if blocked := search(0, 0, size); blocked != 0 {
			return blocked
		}
	}
}

// largestThatLeaves adds cards to a set for as long as it can leave.
func (p *pairing) largestThatLeaves(set board.Pyramid) board.Pyramid {
	for rest := p.cards &^ set; rest != 0; rest &= rest - 1 {
		if p.canLeave(set | rest.Lowest()) {
			set |= rest.Lowest()
		}
	}
	return set
}
