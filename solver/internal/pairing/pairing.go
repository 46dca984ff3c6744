// Package pairing searches for who pairs with whom, and not for moves. It decides Giza without a cell,
// and games that draw one card and have at most two passes left.
//
// In those games it never hurts to remove a card, so once the pairs are chosen the moves are no choice.
// The pairs win unless some of them wait for each other in a ring. The search keeps track of which cards
// must leave before which (order.go), and never chooses a pair that closes a ring.
//
// It is free to choose for any card, so it starts where the deal is tightest. A search of moves has to
// play its way there first, along every line.
package pairing

import (
	"context"
	"slices"

	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// mostPasses is how many passes a game may have left, the present one included.
const mostPasses = 2

// A Search decides one game at a time.
type Search struct {
	Budget search.Budget
	game   tableau.Game
	stock  stock
	orders [pyramid.DeckSize/2 + 1]order // after each number of pairs
	// Both hold for the cards that have been given a partner.
	pairOf [64]tableau.Set
	passOf [64]uint8 // of a stock card

	failures [64]int       // how often each card had no partner that wins
	pairs    []tableau.Set // of a win, in no order
}

// IsGiza reports whether the rules are Giza's, with no cell or other addition.
func IsGiza(rules pyramid.Rules) bool {
	isGiza := rules.Layout == pyramid.Giza
	rules.Layout = pyramid.StockLayout
	return isGiza && rules.IsTraditional()
}

// HasFewPasses reports whether a position with a stock is within this search's passes.
func HasFewPasses(p *pyramid.Position) bool {
	passes := p.Rules().Passes
	return passes != pyramid.Unlimited && int(passes)-p.Pass() < mostPasses
}

// Wins reports whether a position can be won.
// If a draw turns several cards, it judges an easier game, so that only a loss is certain.
func (s *Search) Wins(ctx context.Context, limit int64, start *pyramid.Position) bool {
	s.Budget.Begin(ctx, limit, 0, nil)
	s.pairs, s.failures = s.pairs[:0], [64]int{}
	t := s.game.Load(start)
	s.stock = stockOf(&s.game, t.Piles)
	dealt := &s.orders[0]
	*dealt = order{}
	for rest := t.Spread; rest != 0; rest &= rest - 1 {
		dealt.before[rest.First()], dealt.after[rest.First()] = s.game.Above(rest)&t.Spread, s.game.Below(rest)
	}
	return s.pairUp(0, t.Cards()&^s.game.OfRank[pyramid.King], s.game.Goal)
}

// pairUp reports whether the unpaired cards that are due to leave can all get partners,
// once some number of pairs have been chosen.
func (s *Search) pairUp(chosen int, unpaired, due tableau.Set) bool {
	if unpaired&due == 0 || !s.Budget.Spend() {
		return true
	}
	o, next := &s.orders[chosen], &s.orders[chosen+1]
	card, mates := s.tightest(o, unpaired, due)
	passes := [...]int{0, 1}
	if o.before[card.First()].Count() > o.after[card.First()].Count() {
		passes = [...]int{1, 0} // it is likelier to leave late
	}
	for _, pass := range passes {
		for rest := mates[pass]; rest != 0; rest &= rest - 1 {
			pair := card | rest.Lowest()
			*next = *o
			if waitedFor, ok := s.join(next, pair, pass); ok && s.pairUp(chosen+1, unpaired&^pair, due|waitedFor) {
				s.pairs = append(s.pairs, pair)
				return true
			}
		}
	}
	s.failures[card.First()]++
	return false
}

// tightest gives the card that is likeliest to show a dead end, and its partners by pass. That card has few
// partners, is ordered against many cards, and has failed often.
func (s *Search) tightest(o *order, unpaired, due tableau.Set) (card tableau.Set, mates [mostPasses]tableau.Set) {
	const perFailure, forced = 8, 1 << 20
	mostWeight, fewest := 0, 1
	for rest := unpaired & due; rest != 0; rest &= rest - 1 {
		first, second := s.matesOf(o, rest.Lowest(), unpaired)
		count, place := first.Count()+second.Count(), rest.First()
		weight := 1 + (o.before[place] | o.after[place]).Count() + perFailure*s.failures[place]
		switch count {
		case 0:
			return rest.Lowest(), [...]tableau.Set{0, 0}
		case 1:
			weight += forced
		}
		if weight*fewest > mostWeight*count {
			card, mates, mostWeight, fewest = rest.Lowest(), [...]tableau.Set{first, second}, weight, count
		}
	}
	return card, mates
}

// matesOf gives the partners that close no ring with a card at first sight, in each pass. Those need leave
// neither before nor after it. Under Overlap one that does will also do, if no third card must leave in between.
// A pair with no stock card belongs to no pass, and is listed with the first.
func (s *Search) matesOf(o *order, card, unpaired tableau.Set) (first, second tableau.Set) {
	rules, inStock := &s.game.Board.Rules, s.stock.cards
	partners := s.game.Partners(card) & unpaired
	before, after := o.before[card.First()], o.after[card.First()]
	mates := partners &^ before &^ after
	if card&inStock == 0 {
		first, mates = mates&^inStock, mates&inStock
		for rest := partners &^ first &^ inStock; rest != 0 && rules.Overlap; rest &= rest - 1 {
			if before&o.after[rest.First()]|after&o.before[rest.First()] == 0 {
				first |= rest.Lowest()
			}
		}
	} else if !rules.StockTop {
		mates &^= inStock
	}
	for ; mates != 0; mates &= mates - 1 {
		pair := card | mates.Lowest()
		before, after := before|o.before[mates.First()], after|o.after[mates.First()]
		if before&redeal|s.stock.lyingOn(pair, before&o.taken[0], 0)&after == 0 && pair&^s.stock.waste != 0 {
			first |= mates.Lowest()
		}
		if s.stock.hasRedeal && after&(redeal|s.stock.lyingOn(pair, before&o.taken[1], 1)) == 0 {
			second |= mates.Lowest()
		}
	}
	return first, second
}

// Line plays the pairs of the last win from its start, each as soon as it is legal.
func (s *Search) Line(start *pyramid.Position) (line pyramid.Line) {
	g := &s.game
	for t, goesOn := g.TableOf(start), true; goesOn && !g.Won(&t); {
		var room [tableau.MaxPairs]tableau.Set
		cards := (g.AllFree(&t) & g.OfRank[pyramid.King]).Lowest()
		for _, pair := range g.AppendPairs(room[:0], &t, g.AllFree(&t)) {
			if cards == 0 && slices.Contains(s.pairs, pair) {
				cards = pair
			}
		}
		if cards != 0 {
			line = append(line, g.Removal(cards))
			g.Remove(&t, cards)
		} else {
			line = append(line, t.TurnMove())
			t.Piles, goesOn = g.Board.Turn(t.Piles)
		}
	}
	return line
}
