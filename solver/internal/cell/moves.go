package cell

import (
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// someMoveWins tries every move that could matter, and those that fill the cell last.
//
// Late holds: to hold a card of the spread helps only by uncovering the cards under it. A winning line
// can put that off until just before it first takes one of those, for its cell is not used meanwhile.
// If it takes none before the held card leaves, it need not hold the card at all.
func (s *Search) someMoveWins(p *position, ahead search.Untried) bool {
	if card := s.settledCard(p); card != 0 {
		return s.pairWins(p, card)
	}
	if s.pairWins(p, ^tableau.Set(0)) {
		return true
	}
	if p.isOpen {
		return s.openTakeWins(p) || s.spreadHoldWins(p)
	}
	return s.stockWins(p, ahead, s.takeWins) || s.neighboursWin(p, ahead) ||
		s.spreadHoldWins(p) || s.canHold(p) && s.stockWins(p, ahead, s.stockHoldWins)
}

// settledCard gives a free card whose partners are all free too, or none.
//
// Settled cards: a winning line pairs it with one of them sooner or later, or else leaves both it and one
// of them unused. That pair could leave now. The rest of the line still plays, without any move that held either.
func (s *Search) settledCard(p *position) tableau.Set {
	notFree := p.Cards() &^ p.Free
	for rest := p.Free; rest != 0; rest &= rest - 1 {
		if s.game.Partners(rest)&notFree == 0 {
			return rest.Lowest()
		}
	}
	return 0
}

// pairWins tries the pairs that need no stock card and have one of some cards.
func (s *Search) pairWins(p *position, some tableau.Set) bool {
	var room [tableau.MaxPairs]tableau.Set
	for _, pair := range s.game.AppendPairs(room[:0], &p.Table, p.Free) {
		if pair&some != 0 && s.removalWins(*p, pair) {
			return true
		}
	}
	return false
}

// spreadHoldWins tries to hold each card that uncovers a King or a pair. takeWins has the other late holds.
func (s *Search) spreadHoldWins(p *position) bool {
	g := &s.game
	for rest := p.Free; rest != 0 && s.canHold(p); rest &= rest - 1 {
		next := *p
		g.Hold(&next.Table, rest.Lowest())
		if next.Free&g.OfRank[pyramid.King] != 0 && s.wins(next) || s.pairWins(&next, g.Under(rest)) {
			return s.note(p, step{rest.Lowest(), true})
		}
	}
	return false
}

// stockWins tries something with each stock card, at the first stop at which it is free.
func (s *Search) stockWins(p *position, ahead search.Untried, wins func(at *position, card tableau.Set) bool) bool {
	at := *p
	for _, round := range ahead {
		for rest := round.Cards; rest != 0; rest &= rest - 1 {
			at.Next, at.Pass = uint8(rest.First()), round.Pass
			if wins(&at, tableau.SetOf(rest.Lowest())) {
				return true
			}
		}
	}
	return false
}

// takeWins tries to remove a stock card: alone, with a free card, or with one that a hold uncovers.
func (s *Search) takeWins(p *position, card tableau.Set) bool {
	g := &s.game
	if g.RankOf(card) == pyramid.King {
		return !p.isOpen && s.removalWins(*p, card)
	}
	for takers := p.Free & g.Partners(card); takers != 0; takers &= takers - 1 {
		if s.removalWins(*p, card|takers.Lowest()) {
			return true
		}
	}
	for takers := p.Spread &^ p.Free & g.Partners(card); takers != 0 && s.canHold(p); takers &= takers - 1 {
		cover := g.On(takers) & p.Spread
		if cover != cover.Lowest()&p.Free {
			continue
		}
		next := *p
		g.Hold(&next.Table, cover)
		if s.removalWins(next, card|takers.Lowest()) {
			return s.note(p, step{cover, true})
		}
	}
	return false
}

func (s *Search) stockHoldWins(p *position, card tableau.Set) bool {
	next := *p
	s.game.Hold(&next.Table, card)
	return s.game.RankOf(card) != pyramid.King && s.wins(next) && s.note(p, step{card, true})
}

// neighboursWin tries the top of the waste with the top of the stock.
func (s *Search) neighboursWin(p *position, ahead search.Untried) bool {
	if !s.game.Board.Rules.StockTop {
		return false
	}
	at := *p
	for _, round := range ahead {
		for rest := round.Stops.WasteTops(); rest != 0; rest &= rest - 1 {
			pair := tableau.SetOf(rest.Lowest() | p.Stock.From(rest.First()+1).Lowest())
			at.Next, at.Pass = uint8(rest.First()), round.Pass
			if s.game.Partners(pair)&pair != 0 && s.removalWins(at, pair) {
				return true
			}
		}
	}
	return false
}

func (s *Search) removalWins(p position, cards tableau.Set) bool {
	s.game.Remove(&p.Table, cards)
	return s.wins(p) && s.note(&p, step{cards: cards})
}

// note adds a winning step of the real game to the plan. It gives true, for the caller to hand on.
func (s *Search) note(p *position, won step) bool {
	if !p.isOpen {
		s.plan = append(s.plan, won)
	}
	return true
}
