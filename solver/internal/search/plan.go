package search

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A Plan is the removals of a win, the last first, as a search notes them on its way back.
// The draws between them are implied, and so are the Kings that are never a choice.
type Plan struct {
	steps  [pyramid.DeckSize]board.Removal
	length int
	mates  [32]board.Stock
}

// Reset empties the plan.
func (p *Plan) Reset() { p.length, p.mates = 0, [32]board.Stock{} }

// Note adds the step that comes before all those so far.
func (p *Plan) Note(taken board.Removal) {
	p.steps[p.length] = taken
	p.length++
}

// NoteStockPair says that a stock card is to pair with a later one, as soon as both are free.
func (p *Plan) NoteStockPair(index int, later board.Stock) { p.mates[index&31] = later }

// Line plays the plan in ordinary moves. It turns the stock only while the next step needs it.
func (p *Plan) Line(g *board.Game, start *pyramid.Position) pyramid.Line {
	// No line is longer than a round of the stock for each card, so a wrong plan cannot spin for ever.
	const usualLength, longest = 96, pyramid.DeckSize * (pyramid.StockSize + 2)
	line := make(pyramid.Line, 0, usualLength)
	t, deck := board.TableOf(start), start.Deck()
	for todo := p.steps[:p.length]; !g.Won(t.Cards, t.Stock) && len(line) < longest; {
		taken := p.impliedRemoval(g, t)
		last := len(todo) - 1
		if taken == (board.Removal{}) && last >= 0 && todo[last].Stock&^g.FreeStock(t.Piles) == 0 {
			taken, todo = todo[last], todo[:last]
		}
		if taken != (board.Removal{}) {
			line = append(line, taken.Move(&deck))
			t = t.Without(taken)
		} else {
			line = append(line, t.TurnMove())
			t.Piles, _ = g.Turn(t.Piles)
		}
	}
	return line
}

// impliedRemoval gives a removal that is due now and is no step of the plan, or the empty one.
func (p *Plan) impliedRemoval(g *board.Game, t board.Table) board.Removal {
	taken := g.FreeKing(t)
	if g.Rules.Draw != pyramid.DrawOne {
		return board.Removal{Cards: taken.Cards} // there a stock King is a choice
	}
	if under := t.WasteTop(); taken == (board.Removal{}) && under != 0 && p.mates[under.First()]&t.StockTop() != 0 {
		taken.Stock = under | t.StockTop()
	}
	return taken
}
