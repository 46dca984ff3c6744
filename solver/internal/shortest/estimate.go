package shortest

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// estimate is a length that no win by way of a state can beat.
func (s *Search) estimate(g *state, open openGame) int {
	removals := int(open.cost)
	if s.game.ClearAll {
		kings := (g.Cards() & s.game.InPyramid[pyramid.King]).Count() + (g.Stock & s.game.InStock[pyramid.King]).Count()
		removals = max(removals, (g.Cards().Count()+g.Stock.Count()+kings)/2)
	}
	if s.game.Rules.StockTop {
		return int(g.moves) + removals // a card can be passed by taking it, so few draws are certain
	}
	return int(g.moves) + removals + s.fewestTurns(g, open)
}

// fewestTurns counts the draws and redeals up to the furthest stock card that the goal
// cannot do without. It does without one card after another, from the furthest: first
// the sunken ones, which wait for the next pass, and then those still in the stock.
func (s *Search) fewestTurns(g *state, open openGame) int {
	ahead, sunken := g.Ahead(), s.sunkenCards(g)
	k, needed := s.doWithout(g.Key, g.Stock, sunken, open.usable)
	switch {
	case needed == 0:
		_, needed = s.doWithout(k, g.Stock&^sunken, ahead, open.usable)
		return search.Draws(&s.game.Game, needed.Count())
	case s.game.IsLastPass(g.Piles):
		return search.Unreachable
	}
	return search.Draws(&s.game.Game, ahead.Count()) + 1 + search.Draws(&s.game.Game, needed.Count())
}

// doWithout drops some of a stock's cards, from the last, and raises a key's needs to match.
// It gives those that are left when even an open stock would lose without one more.
func (s *Search) doWithout(k openstock.Key, stock, some, usable board.Stock) (_ openstock.Key, needed board.Stock) {
	if s.game.ClearAll {
		return k, some
	}
	for rest := some & usable; rest != 0; rest &= stock {
		last := rest.Last()
		rank := s.game.RankAt(last)
		if stock &^= board.At(last); s.game.Shortfall(k.Cards(), stock, board.Partner(rank)) > k.Need(rank) {
			if !s.game.CanSpare(k, rank) || s.openGame(k+openstock.OneNeed(rank)).cost >= search.Unreachable {
				return k, some.Before(last + 1)
			}
			k += openstock.OneNeed(rank)
		}
	}
	return k, 0
}

// An openGame is what is known of a key with an open stock.
type openGame struct {
	// cost is the fewest removals that clear the pyramid if any stock card can be taken at any time,
	// and the pairs that are free now have been passed over for good.
	cost uint16
	// wanted has the stock cards that such a win can begin with, and the Kings.
	wanted board.Stock
	// usable has the stock cards with a partner in the pyramid.
	usable board.Stock
}

func (s *Search) openGame(k openstock.Key) openGame {
	n, isNew := s.openGames.Entry(hashtable.Key{A: uint64(k)})
	if !isNew {
		return *s.openGames.At(n)
	}
	open := openGame{wanted: s.game.InStock[pyramid.King]}
	if k != 0 {
		open.cost = search.Unreachable
	}
	if free := k.Cards().Free(); s.game.Clearable(k) {
		for rest := free; rest != 0; rest &= rest - 1 {
			if rank := s.game.RankOf(rest); s.game.CanSpare(k, rank) {
				if cost := s.openCostOfTaking(k, rest.Lowest(), free); cost < search.Unreachable {
					open.cost, open.wanted = min(open.cost, cost), open.wanted|s.game.InStock[board.Partner(rank)]
				}
			}
		}
	}
	for rest := k.Cards(); rest != 0 && open.cost < search.Unreachable; rest &= rest - 1 {
		open.usable |= s.game.InStock[board.Partner(s.game.RankOf(rest))]
	}
	*s.openGames.At(n) = open
	return open
}

func (s *Search) openCostOfTaking(k openstock.Key, taken, freeBefore board.Pyramid) uint16 {
	k, moves := s.countedWithout(k, 1, taken)
	cost := s.openGame(k).cost
	for pair := range s.newPairs(k.Cards(), freeBefore) {
		cost = min(cost, s.openCostOfTaking(k.AfterPair(s.game.RankOf(pair)), pair, freeBefore))
	}
	return moves + cost
}
