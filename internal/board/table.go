package board

import (
	"math/bits"

	"pyramidgen/pyramid"
)

// A Table is what changes as a game is played.
type Table struct {
	Cards Pyramid
	Piles
}

// Piles are the stock and the waste.
type Piles struct {
	Stock Stock // with the waste
	Next  uint8 // the cards with a lower index are the waste
	Pass  uint8 // from 0; it stays 0 under unlimited passes
}

// Dealt is the table before the first move.
func Dealt() Table { return Table{Full, Piles{Stock: FullStock}} }

// TableOf gives a position's table.
func TableOf(p *pyramid.Position) Table {
	t := Table{PyramidOf(p.Left()), Piles{Stock: StockOf(p.Left()), Next: uint8(p.Next() - pyramid.PyramidSize)}}
	if p.Rules().Passes != pyramid.Unlimited {
		t.Pass = uint8(p.Pass() - 1)
	}
	return t
}

// Waste gives the cards that have been turned in this pass.
func (p Piles) Waste() Stock { return p.Stock.Before(int(p.Next)) }

// Ahead gives the cards that are still to be turned in this pass.
func (p Piles) Ahead() Stock { return p.Stock.From(int(p.Next)) }

// WasteTop is a set of one card, or empty.
func (p Piles) WasteTop() Stock { return p.Waste().From(p.Waste().Last()) }

// StockTop is a set of one card, or empty.
func (p Piles) StockTop() Stock { return p.Ahead().Lowest() }

// A Removal is a King or a pair.
type Removal struct {
	Cards Pyramid
	Stock Stock
}

// MaxRemovals is more than can be legal at once.
const MaxRemovals = 32

// Without is the table after a removal.
func (t Table) Without(r Removal) Table {
	t.Cards &^= r.Cards
	t.Stock &^= r.Stock
	return t
}

// Move names the removal by its cards.
func (r Removal) Move(deck *pyramid.Deck) pyramid.Move {
	places := r.Cards.Places() | r.Stock.Places()
	first, last := bits.TrailingZeros64(places), bits.Len64(places)-1
	if first == last {
		return pyramid.Single(deck[first])
	}
	return pyramid.Pair(deck[first], deck[last])
}

// A Game is what stays the same while a deal is played: where the ranks lie, and the rules.
type Game struct {
	Layout
	Rules    pyramid.Rules
	ClearAll bool // Rules.Goal is pyramid.ClearAll, which is slower to ask
}

// Load begins a deal. The deck and the rules must be valid.
func (g *Game) Load(deck *pyramid.Deck, rules pyramid.Rules) {
	g.Layout.Load(deck)
	g.Rules, g.ClearAll = rules, rules.Goal == pyramid.ClearAll
}

// Won reports whether the goal is reached with these cards left.
func (g *Game) Won(cards Pyramid, stock Stock) bool { return cards == 0 && (stock == 0 || !g.ClearAll) }

// FreeStock gives the stock and waste cards that may be played.
func (g *Game) FreeStock(p Piles) Stock {
	if g.Rules.StockTop {
		return p.WasteTop() | p.StockTop()
	}
	return p.WasteTop()
}

// FreeKing gives one free King, from the pyramid if it can, or the empty removal.
func (g *Game) FreeKing(t Table) Removal {
	if kings := t.Cards.Free() & g.InPyramid[pyramid.King]; kings != 0 {
		return Removal{Cards: kings.Lowest()}
	}
	return Removal{Stock: (g.FreeStock(t.Piles) & g.InStock[pyramid.King]).Lowest()}
}

// Mates gives the pyramid cards that a free card can pair with: free ones among the candidates,
// and under the Overlap rule those that it alone covers.
func (g *Game) Mates(cards, card, candidates Pyramid) Pyramid {
	if g.Rules.Overlap {
		candidates |= cards.FreedBy(card)
	}
	return candidates & g.InPyramid[Partner(g.RankOf(card))]
}

// AppendRemovals adds every legal removal to a list: the Kings, and then the pairs.
func (g *Game) AppendRemovals(list []Removal, t Table) []Removal {
	free := g.FreeStock(t.Piles)
	for kings := t.Cards.Free() & g.InPyramid[pyramid.King]; kings != 0; kings &= kings - 1 {
		list = append(list, Removal{Cards: kings.Lowest()})
	}
	for kings := free & g.InStock[pyramid.King]; kings != 0; kings &= kings - 1 {
		list = append(list, Removal{Stock: kings.Lowest()})
	}
	return g.AppendStockPairs(g.AppendPyramidPairs(list, t.Cards), t.Cards, free)
}

// AppendPyramidPairs adds the pairs inside the pyramid to a list.
func (g *Game) AppendPyramidPairs(list []Removal, cards Pyramid) []Removal {
	for rest := cards.Free(); rest != 0; rest &= rest - 1 {
		for mates := g.Mates(cards, rest.Lowest(), rest); mates != 0; mates &= mates - 1 {
			list = append(list, Removal{Cards: rest.Lowest() | mates.Lowest()})
		}
	}
	return list
}

// AppendStockPairs adds the pairs that use one or both of the free stock cards to a list.
func (g *Game) AppendStockPairs(list []Removal, cards Pyramid, free Stock) []Removal {
	for rest := free; rest != 0; rest &= rest - 1 {
		for takers := cards.Free() & g.InPyramid[Partner(g.RankAt(rest.First()))]; takers != 0; takers &= takers - 1 {
			list = append(list, Removal{takers.Lowest(), rest.Lowest()})
		}
	}
	if hasTwo := free&(free-1) != 0; hasTwo && g.RankAt(free.First())+g.RankAt(free.Last()) == pyramid.King {
		list = append(list, Removal{Stock: free})
	}
	return list
}

// Turn draws, or else turns the waste back. If it can do neither, ok is false.
func (g *Game) Turn(p Piles) (_ Piles, ok bool) {
	if ahead := p.Ahead(); ahead != 0 {
		for more := g.Rules.Draw.Cards() - 1; more > 0 && ahead != ahead.Lowest(); more-- {
			ahead &= ahead - 1
		}
		p.Next = uint8(ahead.First() + 1)
		return p, true
	}
	if p.Stock == 0 || g.IsLastPass(p) {
		return p, false
	}
	if p.Next = 0; g.Rules.Passes != pyramid.Unlimited {
		p.Pass++
	}
	return p, true
}

// IsLastPass reports whether the waste will never be turned back again.
func (g *Game) IsLastPass(p Piles) bool { return int(p.Pass)+1 == int(g.Rules.Passes) }

// TurnMove names what Turn does.
func (p Piles) TurnMove() pyramid.Move {
	if p.Ahead() != 0 {
		return pyramid.Draw()
	}
	return pyramid.Redeal()
}
