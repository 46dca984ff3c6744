package solver

import (
	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
)

// clearable reports whether a pyramid could be cleared if any stock card could be taken at any time.
//
// The open stock: that game allows every move of the real one, so what it loses is lost.
// All that is left of the stock in it is the needs: the pyramid must supply that many pairs of each
// kind, and its other cards leave as soon as they are free.
func (s *Solver) clearable(k key) bool { return k.needs() == 0 || s.openPairs(k, 0) != 0 }

// openPairs gives the cards of some pairs that win the open game for a key with needs, or else none.
// It begins with the kind of a rank, which is the likeliest to fail, or with any if that is 0.
func (s *Solver) openPairs(k key, rank int) board.Pyramid {
	entry, tag := s.relaxed.entry(k)
	if entry.tag != tag {
		cards, ok := s.choosePairs(k, rank, 0)
		if !ok {
			cards = 0
		}
		entry.tag, entry.pairs = tag, cards
	}
	return entry.pairs
}

// reserveAfter gives cards among which are pairs that win the open game, for the key after a move.
// Those from before the move still do if it left its kind with no need, or took a card besides them:
// a take then broke none of the pairs, and a pair inside the pyramid stands in for the one that it broke.
func (s *Solver) reserveAfter(f *proof, k key) (reserved board.Pyramid, ok bool) {
	if m := &f.trying; m.cards != 0 && (m.cards&^f.node.reserved != 0 || k&needsOf(m.rank) == 0) {
		return f.node.reserved, true
	}
	if k.needs() == 0 {
		return 0, true
	}
	reserved = s.openPairs(k, f.trying.rank)
	return reserved, reserved != 0
}

// stockIsOpen reports whether the real game is the open one, so that clearable is the verdict.
// Stock cards that must pair with each other still depend on their order.
func (s *Solver) stockIsOpen() bool {
	return s.game.Rules.Passes == pyramid.Unlimited && (!s.game.ClearAll || !s.game.Rules.StockTop)
}

// A chosenPair is two pyramid cards that are to leave together in the open game.
type chosenPair struct {
	cards board.Pyramid
	// blocks has the places that must wait for them, directly or through the pairs chosen earlier.
	blocks board.Pyramid
}

// choosePairs meets the needs of a key that has some, with pairs besides the first n of s.chosen.
// Any pairs will do unless one blocks itself through others, for then none of them can go first.
//
// If it succeeds, it gives their cards. If not, it gives the cards to blame, and an earlier pair
// that has none of them is not worth choosing again.
func (s *Solver) choosePairs(k key, rank, n int) (_ board.Pyramid, ok bool) {
	if k&needsOf(rank) == 0 {
		rank = k.firstNeedy()
	}
	blamed := s.kindInPyramid(rank)
	k -= oneNeed(rank)
	for cards := board.Pyramid(k) & s.game.InPyramid[rank&15]; cards != 0; cards &= cards - 1 {
		k -= key(cards.Lowest()) // the next pairs are chosen from the later cards
		for mates := board.Pyramid(k) & s.mates(cards, board.Partner(rank)); mates != 0; mates &= mates - 1 {
			pair := cards.Lowest() | mates.Lowest()
			blocks := blockedThrough(s.chosen[:n], (cards.Covers()|mates.Covers())&^pair)
			if blocks&pair != 0 {
				blamed |= blocks
				continue
			}
			if k.needs() == 0 {
				return pair, true
			}
			s.chosen[n] = chosenPair{pair, blocks}
			later, ok := s.choosePairs(k-key(mates.Lowest()), rank, n+1)
			if ok {
				return later | pair, true
			}
			if later&pair == 0 {
				return later, false
			}
			blamed |= later
		}
	}
	return blamed, false
}

// blockedThrough adds what some blocked places block in turn, because they are in chosen pairs.
// One pass is enough, for each pair has been through those before it.
func blockedThrough(chosen []chosenPair, places board.Pyramid) board.Pyramid {
	for i := range chosen {
		more := places | chosen[i].blocks // worked out either way, which spares a branch
		if places&chosen[i].cards != 0 {
			places = more
		}
	}
	return places
}

// A relaxCache remembers answers of the open game. An entry's tag holds its whole key, so a collision
// costs time and never gives a false hit, and above the key an epoch that makes earlier deals' entries stale.
type relaxCache struct {
	entries [1 << relaxBits]relaxEntry
	epoch   uint64
}

type relaxEntry struct {
	tag   uint64
	pairs board.Pyramid
}

const (
	relaxBits = 9
	oneEpoch  = 1 << 55
)

func (c *relaxCache) reset() {
	if c.epoch += oneEpoch; c.epoch == 0 {
		*c = relaxCache{epoch: oneEpoch}
	}
}

// entry gives the place for a key, and the tag that it has if it holds that key's answer.
func (c *relaxCache) entry(k key) (_ *relaxEntry, tag uint64) {
	return &c.entries[hash(uint64(k))>>(64-relaxBits)], uint64(k) | c.epoch
}
