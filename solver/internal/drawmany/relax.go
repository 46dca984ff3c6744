package drawmany

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/drawone"
)

// relaxationLoses reports whether p is lost even in an easier game, which is far quicker to search.
//
// With few passes left a game is lost for lack of time, which open cards hide and single draws show.
// With many it is lost for cards that no draw turns up, or that must pair with each other and cannot.
// Unlimited passes ask a stock of 12 cards, which in turn asks one of 6.
func (s *Search) relaxationLoses(p position, node *drawone.Node) bool {
	if s.Budget.Positions < s.relaxAfter {
		return false
	}
	const fewPasses = 2
	switch rules := &s.Game.Rules; {
	case rules.Passes == pyramid.Unlimited:
		return p.cut > shortestCut && !s.wins(s.shortStock(p, p.cut/2)) ||
			p.cut == uncut && s.Game.ClearAll && rules.StockTop && s.Refutes(node, p.Piles)
	case p.cut != uncut:
		return false
	case int(rules.Passes)-int(p.Pass) > fewPasses:
		return !s.wins(s.shortStock(p, shortestCut))
	default:
		return s.Refutes(node, p.Piles)
	}
}

const (
	uncut       = pyramid.StockSize // the cut of the real game
	shortestCut = uncut / 4
)

// shortStock opens the stock cards from an index on.
//
// The short stock: the cards before the cut are a stock of their own, and the others may be taken
// at any time, after which all of the short stock lies in the waste. That game allows every real
// move. A draw that goes past the cut turns what is left of the short stock, and a real take beyond
// the cut leaves all of it in the waste too. Open Kings and pairs of two open cards do nothing
// more than that, so they are left out, and a win does not ask for open cards to go.
//
// The stock's first cards are the hardest to reach, since no take elsewhere shifts them. A loss
// that they cause is found here once, and not again for each choice among the later cards.
func (s *Search) shortStock(p position, cut uint8) position {
	open := p.Stock.From(int(cut))
	p.Stock, p.cut = p.Stock&^open, cut
	// Open cards of one rank are alike, so the first places stand for them.
	for rest := open &^ s.Game.InStock[pyramid.King]; rest != 0; rest &= rest - 1 {
		p.Stock |= (s.Game.InStock[s.Game.RankAt(rest.First())] &^ p.Stock).From(int(cut)).Lowest()
	}
	return p
}

// openCard gives the last open card of a rank, if there is one.
func (s *Search) openCard(p position, rank int) board.Stock {
	open := (p.Stock & s.Game.InStock[rank&15]).From(int(p.cut))
	return open.From(open.Last())
}

// openCardWins tries each free pyramid card with an open card.
func (s *Search) openCardWins(p position) bool {
	p.Next = p.cut
	for free := p.Cards().Free(); free != 0 && p.cut != uncut; free &= free - 1 {
		card := s.openCard(p, board.Partner(s.Game.RankOf(free)))
		if card != 0 && s.winsAfter(board.Removal{Cards: free.Lowest(), Stock: card}, p) {
			return true
		}
	}
	return false
}
