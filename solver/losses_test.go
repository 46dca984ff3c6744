package solver

import (
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A secondOpinion settles whole deals with none of the solver's code. It plays every legal move
// of the plain table. It prunes by counting alone, and by a game with a loose stock, in which only
// the counts of the ranks matter and which it also searches move by move.
type secondOpinion struct {
	game      board.Game
	lostSince map[uint64]uint8 // the earliest pass in which a table was tried
	loose     map[looseGame]bool
	budget    int
}

type looseGame struct {
	cards  board.Pyramid
	counts uint64 // four bits for each rank of the stock
}

func (o *secondOpinion) verdict(start pyramid.Position, budget int) Verdict {
	deck := start.Deck()
	*o = secondOpinion{lostSince: map[uint64]uint8{}, loose: map[looseGame]bool{}, budget: budget}
	o.game.Load(&deck, start.Rules())
	switch {
	case o.wins(board.TableOf(&start)):
		return Winnable
	case o.budget < 0:
		return Unknown
	}
	return Unwinnable
}

func (o *secondOpinion) wins(t board.Table) bool {
	t.Cards = t.Cards.Without(o.game.InPyramid[pyramid.King])
	if o.game.Won(t.Cards, t.Stock) {
		return true
	}
	if o.stockOutlasts(t) || !o.winsLoosely(o.loosen(t)) {
		return false
	}
	for turned := true; turned; t.Piles, turned = o.game.Turn(t.Piles) {
		same := t.Cards.Places() | t.Stock.Places() | uint64(t.Waste().Count())<<pyramid.DeckSize
		if pass, tried := o.lostSince[same]; tried && pass <= t.Pass {
			return false
		}
		if o.budget--; o.budget < 0 {
			return false
		}
		o.lostSince[same] = t.Pass
		var room [board.MaxRemovals]board.Removal
		for _, removal := range o.game.AppendRemovals(room[:0], t) {
			if o.wins(t.Without(removal)) {
				return true
			}
		}
	}
	return false
}

// stockOutlasts reports whether cards must go that only the pyramid can take, and it has too few.
func (o *secondOpinion) stockOutlasts(t board.Table) bool {
	for rank := 1; rank < pyramid.King && o.game.ClearAll && !o.game.Rules.StockTop; rank++ {
		if (t.Stock & o.game.InStock[rank]).Count() > (t.Cards & o.game.InPyramid[board.Partner(rank)]).Count() {
			return true
		}
	}
	return false
}

func (o *secondOpinion) loosen(t board.Table) looseGame {
	g := looseGame{cards: t.Cards}
	for rank := 1; rank < pyramid.King; rank++ {
		useful := min((t.Stock & o.game.InStock[rank]).Count(), (t.Cards & o.game.InPyramid[board.Partner(rank)]).Count())
		g.counts |= uint64(useful) << (4 * rank)
	}
	return g
}

func (o *secondOpinion) winsLoosely(g looseGame) bool {
	g.cards = g.cards.Without(o.game.InPyramid[pyramid.King])
	wins, known := o.loose[g]
	if known || g.cards == 0 {
		return wins || g.cards == 0
	}
	var room [board.MaxRemovals]board.Removal
	for _, pair := range o.game.AppendPyramidPairs(room[:0], g.cards) {
		wins = wins || o.winsLoosely(looseGame{g.cards &^ pair.Cards, g.counts})
	}
	for free := g.cards.Free(); free != 0; free &= free - 1 {
		if one := uint64(1) << (4 * board.Partner(o.game.RankOf(free))); g.counts&(15*one) != 0 {
			wins = wins || o.winsLoosely(looseGame{g.cards &^ free.Lowest(), g.counts - one})
		}
	}
	o.budget--
	o.loose[g] = wins
	return wins
}

func TestTheSecondOpinionFindsWins(t *testing.T) {
	var second secondOpinion
	if verdict := second.verdict(deal(1, pyramid.Standard()), 1_000_000); verdict != Winnable {
		t.Errorf("deal 1 is %s", verdict)
	}
}

// searchedLosses has two lost deals for each variant of the standard rules, a row for each four. They were picked for
// being small enough to settle. All take the solver a search, unless the open stock is the whole game.
var searchedLosses = [][2]int{
	{1, 2}, {11, 48}, {48, 371}, {3, 4},
	{11, 16}, {48, 50}, {371, 2022}, {3, 4},
	{1, 2}, {78, 118}, {78, 774}, {3, 18},
	{8, 16}, {265, 1092}, {9398, 10218}, {3, 18},
	{5, 57}, {2727, 3122}, {22972, 45666}, {20, 23},
	{11, 16}, {48, 50}, {371, 1297}, {1297, 15400},
	{5, 23}, {954, 6429}, {19050, 101939}, {20, 318},
	{8, 16}, {265, 674}, {9398, 9911}, {7592, 14506},
}

func TestLossesOfWholeDealsGetASecondOpinion(t *testing.T) {
	t.Parallel()
	s := New(DefaultLimit)
	var second secondOpinion
	for i, rules := range pyramid.Standard().Variants() {
		for _, number := range searchedLosses[i] {
			result, _ := s.Decide(t.Context(), deal(number, rules))
			if verdict := second.verdict(deal(number, rules), 250_000); verdict != Unwinnable || result.Verdict != Unwinnable {
				t.Errorf("%v: deal %d is %s, and %s by the second opinion", rules, number, result.Verdict, verdict)
			}
			if result.Positions == 1 && !s.drawOne.Game.IsRealGame() {
				t.Errorf("%v: deal %d is lost without a search, so pick another", rules, number)
			}
		}
	}
}
