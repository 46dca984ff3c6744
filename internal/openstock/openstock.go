// Package openstock decides an easier game, or relaxation, in which any stock card can be taken
// at any time. That game allows every real move, so what it loses is lost.
//
// The order of the stock no longer matters in it, and only one number is left for each kind, a kind
// being two ranks that pair. Its need is how many of its pairs must be made inside the pyramid,
// because the stock has too few partners. Every other pyramid card leaves as soon as it is free.
//
// key.go packs a pyramid and its needs into one word. This file looks for pairs that meet the needs.
package openstock

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/pyramid"
)

// A Game is a deal, with what is known of its open game.
type Game struct {
	board.Game
	meets  *[64]board.Pyramid
	chosen [pyramid.PyramidSize / 2]chosenPair
	cache  cache
}

// Load begins a deal. The deck and the rules must be valid.
func (g *Game) Load(deck *pyramid.Deck, rules pyramid.Rules) {
	g.Game.Load(deck, rules)
	g.forget()
}

// Switch is Load for a deal that is often the last one with another stock. It then keeps the answers.
func (g *Game) Switch(game *board.Game) {
	isSamePyramid := game.InPyramid == g.InPyramid && game.Rules == g.Rules
	g.Game = *game
	if !isSamePyramid {
		g.forget()
	}
}

func (g *Game) forget() {
	g.meets = board.Meetings(g.Rules.Overlap)
	g.cache.reset()
}

// Wins gives the key of some cards, and whether they win the open game.
func (g *Game) Wins(cards board.Pyramid, stock board.Stock) (Key, bool) {
	k, isStranded := g.KeyOf(cards, stock)
	return k, !isStranded && g.Clearable(k)
}

// IsRealGame reports whether the rules make the order of the stock irrelevant, so that Wins is the verdict.
// Stock cards that must pair with each other still depend on their order.
func (g *Game) IsRealGame() bool {
	return g.Rules.Passes == pyramid.Unlimited && g.Rules.Draw == pyramid.DrawOne && (!g.ClearAll || !g.Rules.StockTop)
}

// Clearable reports whether a key's pyramid can be cleared in the open game.
func (g *Game) Clearable(k Key) bool { return k.Needs() == 0 || g.WinningPairs(k, 0) != 0 }

// WinningPairs gives the cards of some pairs that meet a key's needs, or none if no pairs do. The key must
// have a need. It begins with the kind of a rank that is likely to fail, or with any if that is 0.
func (g *Game) WinningPairs(k Key, rank int) board.Pyramid {
	entry, tag := g.cache.entry(k)
	if entry.tag != tag {
		cards, ok := g.choosePairs(k, rank, 0)
		if !ok {
			cards = 0
		}
		entry.tag, entry.pairs = tag, cards
	}
	return entry.pairs
}

// CanMeet gives the pyramid places of a rank that the lowest of some cards could ever pair with.
func (g *Game) CanMeet(card board.Pyramid, rank int) board.Pyramid {
	return g.InPyramid[rank&15] & g.meets[card.Index()]
}

// A chosenPair is two pyramid cards that are to leave together.
type chosenPair struct {
	cards board.Pyramid
	// blocks has the places that must wait for them, directly or through the pairs chosen earlier.
	blocks board.Pyramid
}

// choosePairs meets the needs of a key that has some, with pairs besides the first n of g.chosen.
// Any pairs will do unless one blocks itself through others, for then none of them can go first.
//
// If it succeeds, it gives their cards. If not, it gives the cards to blame, and the search jumps
// back past every earlier pair that has none of them.
func (g *Game) choosePairs(k Key, rank, n int) (_ board.Pyramid, ok bool) {
	if k&NeedBits(rank) == 0 {
		rank = k.firstNeedy()
	}
	blamed := g.KindInPyramid(rank)
	k -= OneNeed(rank)
	for cards := board.Pyramid(k) & g.InPyramid[rank&15]; cards != 0; cards &= cards - 1 {
		k -= Key(cards.Lowest()) // the next pairs are chosen from the later cards
		for mates := board.Pyramid(k) & g.CanMeet(cards, board.Partner(rank)); mates != 0; mates &= mates - 1 {
			pair := cards.Lowest() | mates.Lowest()
			blocks := blockedThrough(g.chosen[:n], (cards.Covers()|mates.Covers())&^pair)
			if blocks&pair != 0 {
				blamed |= blocks
				continue
			}
			if k.Needs() == 0 {
				return pair, true
			}
			g.chosen[n] = chosenPair{pair, blocks}
			later, ok := g.choosePairs(k-Key(mates.Lowest()), rank, n+1)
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

// A cache has the latest answer for each hash. An entry's tag is its whole key, so a collision only
// costs time. Above the key is a count of the deals, which spares clearing the cache for each.
type cache struct {
	entries [1 << cacheBits]cacheEntry
	deal    uint64
}

type cacheEntry struct {
	tag   uint64
	pairs board.Pyramid
}

const (
	cacheBits = 9
	oneDeal   = 1 << 55
)

func (c *cache) reset() {
	c.deal += oneDeal
	if c.deal == 0 {
		*c = cache{deal: oneDeal}
	}
}

// entry gives the place for a key, and the tag that it has if it holds that key's answer.
func (c *cache) entry(k Key) (_ *cacheEntry, tag uint64) {
	return &c.entries[hashtable.Hash(uint64(k))>>(64-cacheBits)], uint64(k) | c.deal
}
