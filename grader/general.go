package grader

import (
	"pyramidgen/internal/splitmix"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
)

// This file has both players for games with a cell and for Giza, on package tableau.

// A generalPlay is one such game in progress.
type generalPlay struct {
	game  tableau.Game
	dealt tableau.Table
	tableau.Table
	random splitmix.Stream
	// line, unless it is nil, gets the moves.
	line *pyramid.Line

	// These change only when a card leaves its place, and are kept because most steps only draw.
	pairs  []tableau.Set // that need no stock card
	wanted tableau.Set   // the cards that pair with a free one
	room   [tableau.MaxPairs]tableau.Set
}

// playGenerally plays one game, and counts the cards left to clear.
func (s *Simulator) playGenerally(random splitmix.Stream) int {
	p, g := &s.general, &s.general.game
	p.Table, p.random = p.dealt, random
	p.survey()
	for pass, cardsAtStart := 1, pyramid.DeckSize; !g.Won(&p.Table); {
		if s.removeOrHold() {
			continue
		}
		piles, canTurn := g.Board.Turn(p.Piles)
		if p.Ahead() == 0 {
			cardsNow := p.Cards().Count()
			if !canTurn || !s.turnsBack(pass, cardsAtStart, cardsNow) {
				break
			}
			pass, cardsAtStart = pass+1, cardsNow
		}
		if p.line != nil {
			*p.line = append(*p.line, p.TurnMove())
		}
		p.Piles = piles
	}
	left := (p.Cards() & g.Goal).Count()
	if left == 0 {
		return p.Held.Count() // a card that the goal does not ask for still blocks the win from the cell
	}
	return left
}

// removeOrHold makes the player's move, or reports false if it would rather turn the stock.
func (s *Simulator) removeOrHold() bool {
	p, g := &s.general, &s.general.game
	free, pairs := g.AllFree(&p.Table), p.pairs
	if kings := free & g.OfRank[pyramid.King]; kings != 0 {
		p.remove(kings.Lowest())
		return true
	}
	var room [tableau.MaxPairs]tableau.Set
	if inPiles := free &^ p.Free; inPiles&p.wanted != 0 || inPiles != inPiles.Lowest() {
		pairs = g.AppendPairs(room[:0], &p.Table, free)
	}
	pair, toHold := tableau.Set(0), tableau.Set(0)
	if len(pairs) > 0 {
		pair = s.choosePair(pairs)
	}
	if pair != 0 {
		p.remove(pair)
		return true
	}
	if s.rules.Cell && p.Held == 0 {
		toHold = p.Free & tableau.Pyramid
	}
	if s.settings.Player == Tips {
		toHold = p.worthHolding(toHold, free)
	}
	if toHold != 0 {
		p.hold(p.oneOf(toHold))
	}
	return toHold != 0
}

// choosePair gives the pair that the player takes, or none.
func (s *Simulator) choosePair(pairs []tableau.Set) (choice tableau.Set) {
	p := &s.general
	if s.settings.Player == Casual {
		random := p.random.Next()
		if highHalf(random) < s.view.missAll[len(pairs)] {
			return 0
		}
		return pairs[pickBelow(random, uint32(len(pairs)))]
	}
	best, isLastChance := int64(-1), p.Stock == 0 || p.game.Board.IsLastPass(p.Piles)
	for _, pair := range pairs {
		random, after := p.random.Next(), p.Table
		p.game.Remove(&after, pair)
		strands := p.strands(pair)
		if highHalf(random) < s.view.missAll[1] || strands && !isLastChance {
			continue
		}
		score := tipsScore(strands, pair&p.Held != 0, pair&tableau.SetOf(p.Stock) == 0, (after.Free &^ p.Free).Count(), random)
		if score > best {
			choice, best = pair, score
		}
	}
	return choice
}

// strands reports whether a pair spends the last partner that a card of the goal could meet without
// the cell. It asks only which cards the stock has, and not where.
func (p *generalPlay) strands(pair tableau.Set) bool {
	g := &p.game
	kind := g.Partners(pair) | g.OfRank[g.RankOf(pair)]
	for rest := p.Spread & g.Goal & kind &^ pair; rest != 0; rest &= rest - 1 {
		apart := g.Above(rest) | g.Below(rest)
		if g.Board.Rules.Overlap {
			apart &^= g.On(rest) | g.Under(rest)
		}
		if mates := g.Partners(rest) & p.Cards() &^ (apart & p.Spread); mates != 0 && mates&^pair == 0 {
			return true
		}
	}
	return false
}

// worthHolding keeps the cards whose going would free a King, or a partner of a free card.
func (p *generalPlay) worthHolding(cards, free tableau.Set) (worth tableau.Set) {
	g := &p.game
	for ; cards != 0; cards &= cards - 1 {
		after := p.Table
		g.Hold(&after, cards.Lowest())
		for freed := after.Free &^ p.Free; freed != 0; freed &= freed - 1 {
			if g.RankOf(freed) == pyramid.King || g.Partners(freed)&(free|after.Free) != 0 {
				worth |= cards.Lowest()
			}
		}
	}
	return worth
}

// oneOf picks one of some cards at random.
func (p *generalPlay) oneOf(cards tableau.Set) tableau.Set {
	for range pickBelow(p.random.Next(), uint32(cards.Count())) {
		cards &= cards - 1
	}
	return cards.Lowest()
}

func (p *generalPlay) remove(cards tableau.Set) {
	if p.line != nil {
		*p.line = append(*p.line, p.game.Removal(cards))
	}
	p.game.Remove(&p.Table, cards)
	p.survey()
}

func (p *generalPlay) hold(card tableau.Set) {
	if p.line != nil {
		*p.line = append(*p.line, p.game.Holding(card))
	}
	p.game.Hold(&p.Table, card)
	p.survey()
}

func (p *generalPlay) survey() {
	p.pairs, p.wanted = p.room[:0], 0
	for rest := p.Free; rest != 0; rest &= rest - 1 {
		p.wanted |= p.game.Partners(rest)
	}
	if p.wanted&p.Free != 0 || p.game.Board.Rules.Overlap {
		p.pairs = p.game.AppendPairs(p.pairs, &p.Table, p.Free)
	}
}
