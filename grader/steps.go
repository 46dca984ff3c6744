package grader

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// A play is one game in progress, for any player under traditional rules.
type play struct {
	board.Table
	pass         int // from 1, also under unlimited passes
	cardsAtStart int // of this pass

	// These follow from the pyramid, and are kept because most steps only draw.
	pairs  int         // the first options are the pairs inside the pyramid
	wanted board.Stock // the stock cards that pair with a free card
}

// playInSteps plays one game a move at a time, and counts the cards left to clear.
func (s *Simulator) playInSteps(random splitmix.Stream) int {
	s.deal(random)
	for s.step() {
		continue
	}
	return s.cardsToClear(s.play.Cards, s.play.Stock)
}

func (s *Simulator) deal(random splitmix.Stream) {
	s.play = play{Table: board.Dealt(), pass: 1, cardsAtStart: pyramid.DeckSize}
	s.view.deal(random)
	s.view.lastPass = s.game.IsLastPass(s.play.Piles)
	s.take(board.Removal{})
}

// step takes the free stock Kings or a pair, or turns the stock. It reports false if the game is over.
func (s *Simulator) step() bool {
	p := &s.play
	if s.game.Won(p.Cards, p.Stock) {
		return false
	}
	free := s.game.FreeStock(p.Piles)
	if kings := free & s.game.InStock[pyramid.King]; kings != 0 {
		p.Stock &^= kings
		return true
	}
	options := s.options[:p.pairs]
	if hasTwo := free&(free-1) != 0; hasTwo || free&p.wanted != 0 {
		options = s.game.AppendStockPairs(options, p.Cards, free)
		s.view.wasteTop = s.game.RankAt(free.First())
	}
	if len(options) > 0 {
		if choice := s.choose(&s.view, options); choice != noChoice {
			s.view.countDown(options[choice])
			s.take(options[choice])
			return true
		}
	}
	if p.Ahead() == 0 {
		return s.redeal()
	}
	p.Piles = s.draw(p.Piles)
	return true
}

// draw draws, and goes on for as long as the next step would have nothing else to do.
func (s *Simulator) draw(piles board.Piles) board.Piles {
	stops := s.play.wanted | s.game.InStock[pyramid.King]
	if s.play.pairs > 0 || s.rules.StockTop {
		stops = board.FullStock
	}
	for {
		if piles, _ = s.game.Turn(piles); board.At(int(piles.Next)-1)&stops != 0 || piles.Ahead() == 0 {
			return piles
		}
	}
}

// redeal turns the waste back, unless the player cannot or gives up.
func (s *Simulator) redeal() (ok bool) {
	p := &s.play
	cardsNow := p.Cards.Count() + p.Stock.Count()
	p.Piles, ok = s.game.Turn(p.Piles)
	ok = ok && s.turnsBack(p.pass, p.cardsAtStart, cardsNow)
	p.pass, p.cardsAtStart, s.view.lastPass = p.pass+1, cardsNow, s.game.IsLastPass(p.Piles)
	return ok
}

// take removes a pair, and the pyramid Kings that come free.
func (s *Simulator) take(pair board.Removal) {
	p := &s.play
	p.Cards, p.Stock = s.without(p.Cards, pair.Cards), p.Stock&^pair.Stock
	p.pairs, p.wanted = s.survey(p.Cards)
	s.view.cards = p.Cards
}

func (s *Simulator) without(cards, taken board.Pyramid) board.Pyramid {
	return (cards &^ taken).Without(s.game.InPyramid[pyramid.King])
}

// survey puts a pyramid's own pairs at the start of s.options, and finds the stock cards that it wants.
func (s *Simulator) survey(cards board.Pyramid) (pairs int, wanted board.Stock) {
	var mates board.Pyramid
	for rest := cards.Free(); rest != 0; rest &= rest - 1 {
		partner := board.Partner(s.game.RankOf(rest))
		wanted, mates = wanted|s.game.InStock[partner], mates|s.game.InPyramid[partner]
	}
	if mates&cards.Free() == 0 && !s.rules.Overlap {
		return 0, wanted
	}
	return len(s.game.AppendPyramidPairs(s.options[:0], cards)), wanted
}

// spellSteps plays one game in steps, and writes down its moves.
func (s *Simulator) spellSteps(deck *pyramid.Deck, random splitmix.Stream) (line pyramid.Line) {
	s.deal(random)
	for shown := board.Dealt(); ; {
		// A step is one pair at most, and then Kings.
		kings := board.Removal{Cards: s.game.InPyramid[pyramid.King], Stock: s.game.InStock[pyramid.King]}
		pair := board.Removal{Cards: shown.Cards &^ s.play.Cards &^ kings.Cards, Stock: shown.Stock &^ s.play.Stock &^ kings.Stock}
		if pair != (board.Removal{}) {
			line, shown = append(line, pair.Move(deck)), shown.Without(pair)
		}
		for shown.Cards != s.play.Cards || shown.Stock != s.play.Stock {
			king := board.Removal{Cards: (shown.Cards.Free() &^ s.play.Cards).Lowest()}
			if king.Cards == 0 {
				king.Stock = (shown.Stock &^ s.play.Stock).Lowest()
			}
			line, shown = append(line, king.Move(deck)), shown.Without(king)
		}
		if !s.step() {
			return line
		}
		for shown.Piles != s.play.Piles && shown.Stock == s.play.Stock {
			line = append(line, shown.TurnMove())
			shown.Piles, _ = s.game.Turn(shown.Piles)
		}
	}
}
