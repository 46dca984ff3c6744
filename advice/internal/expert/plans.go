package expert

import (
	"slices"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A plan is to turn the stock, or to take from it after some pairs inside the pyramid.
//
// Such a pair is never a plan by itself. It stays on offer while the stock is turned, and every card
// turned meanwhile says more about whether to make it. So it waits until a take needs it.
type plan struct {
	shape int           // the pairs that come first, by an index of Expert.shapes
	take  board.Removal // empty for a turn, and for a win by pairs alone
	after board.Table

	stage   stageID         // of after
	loss    int64           // summed over the samples
	last    int64           // the loss in the last sample
	spreads [maxPlans]int64 // by an earlier plan: the sum of the squared differences from its losses
	dropped bool
}

// maxPlans is far more than a table offers in practice. Any more are left out.
const maxPlans = 16

// A shape is a pyramid that pairs inside it lead to.
type shape struct {
	cards board.Pyramid
	from  int // the shape before the last pair
	pair  board.Pyramid
}

// listPlans finds the plans that do not lose for certain, with the turn first, so that it wins a tie.
func (e *Expert) listPlans() {
	game, t := &e.sample.game, e.sample.table
	e.plans, e.shapes = e.plans[:0], append(e.shapes[:0], shape{cards: t.Cards})
	if piles, ok := game.Turn(t.Piles); ok {
		e.addPlan(plan{after: board.Table{Cards: t.Cards, Piles: piles}})
	}
	for i := 0; i < len(e.shapes); i++ {
		if game.Won(e.shapes[i].cards, t.Stock) {
			e.plans = append(e.plans[:0], plan{shape: i})
			return
		}
		e.addTakes(i)
		e.addShapes(i)
	}
}

func (e *Expert) addShapes(from int) {
	game, cards := &e.sample.game, e.shapes[from].cards
	var room [maxPyramidPairs]board.Removal
	for _, pair := range game.AppendPyramidPairs(room[:0], cards) {
		next := (cards &^ pair.Cards).Without(game.InPyramid[pyramid.King])
		if !slices.ContainsFunc(e.shapes, func(s shape) bool { return s.cards == next }) {
			e.shapes = append(e.shapes, shape{next, from, pair.Cards})
		}
	}
}

func (e *Expert) addTakes(shape int) {
	game, t := &e.sample.game, board.Table{Cards: e.shapes[shape].cards, Piles: e.sample.table.Piles}
	var room [board.MaxRemovals]board.Removal
	for _, take := range game.AppendRemovals(room[:0], t) {
		// Drawing one card and then taking it leaves the same table, and shows the next card first.
		canWait := take.Stock == t.StockTop() && game.Rules.Draw == pyramid.DrawOne
		needsFewerPairs := func(p plan) bool { return p.take == take && t.Cards&^e.shapes[p.shape].cards == 0 }
		if take.Stock != 0 && !canWait && !slices.ContainsFunc(e.plans, needsFewerPairs) {
			e.addPlan(plan{shape: shape, take: take, after: t.Without(take)})
		}
	}
}

func (e *Expert) addPlan(p plan) {
	p.stage = e.stageOf(p.after)
	if mayWin := e.sample.vague || e.waits.waitOf(p.stage) != forever; mayWin && len(e.plans) < maxPlans {
		e.plans = append(e.plans, p)
	}
}

func (e *Expert) stageOf(t board.Table) stageID {
	return e.waits.stageOf(t.Cards, countsOf(&e.sample.game, t.Stock))
}

func (e *Expert) appendPlan(line pyramid.Line, p *plan) pyramid.Line {
	line = e.appendPairs(line, p.shape)
	switch {
	case p.take != board.Removal{}:
		return append(line, p.take.Move(&e.sample.deck))
	case p.shape == 0:
		return append(line, e.sample.table.TurnMove())
	}
	return line
}

// appendPairs adds the pairs that lead to a shape, each with the Kings that it frees.
func (e *Expert) appendPairs(line pyramid.Line, to int) pyramid.Line {
	if to == 0 {
		return line
	}
	s := e.shapes[to]
	line = append(e.appendPairs(line, s.from), board.Removal{Cards: s.pair}.Move(&e.sample.deck))
	for cards := e.shapes[s.from].cards &^ s.pair; cards != s.cards; {
		king := (cards.Free() &^ s.cards).Lowest()
		line, cards = append(line, board.Removal{Cards: king}.Move(&e.sample.deck)), cards&^king
	}
	return line
}
