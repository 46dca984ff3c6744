package search

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// Unreachable is more moves than any line needs.
const Unreachable = 1 << 12

// Draws counts the draws that turn some cards.
func Draws(g *board.Game, cards int) int {
	if g.Rules.Draw == pyramid.DrawOne {
		return cards
	}
	size := g.Rules.Draw.Cards()
	return (cards + size - 1) / size
}

// A Spot is how far some cards have been turned: the size of the waste, and the pass.
type Spot struct{ waste, pass uint8 }

// SpotOf gives the spot of some piles.
func SpotOf(p board.Piles) Spot { return Spot{uint8(p.Waste().Count()), p.Pass} }

// TurnsTo counts the draws and redeals that take a number of cards from one spot to another,
// or to the same waste in an earlier pass. If none do, it gives Unreachable.
func (s Spot) TurnsTo(to Spot, g *board.Game, cards int) int {
	stopsAt := func(turned int) bool {
		return g.Rules.Draw == pyramid.DrawOne || turned%g.Rules.Draw.Cards() == 0 || int(to.waste) == cards
	}
	between := int(to.waste) - int(s.waste)
	switch {
	case s.pass <= to.pass && between >= 0 && stopsAt(between):
		return Draws(g, between)
	case (s.pass < to.pass || g.Rules.Passes == pyramid.Unlimited) && stopsAt(int(to.waste)):
		return Draws(g, cards-int(s.waste)) + 1 + Draws(g, int(to.waste))
	}
	return Unreachable
}

// StuckCards finds the topmost waste cards of one rank that outnumber their partners, in the pyramid
// and among some helpers. One of them cannot leave in this pass. The waste must have no King.
func StuckCards(g *board.Game, cards board.Pyramid, waste, helpers board.Stock) board.Stock {
	for rest := waste; rest != 0; rest &^= board.At(rest.Last()) {
		rank := g.RankAt(rest.Last())
		stuck, partner := (waste & g.InStock[rank]).From(rest.Last()), board.Partner(rank)
		if stuck.Count() > (cards&g.InPyramid[partner]).Count()+(helpers&g.InStock[partner]).Count() {
			return stuck
		}
	}
	return 0
}
