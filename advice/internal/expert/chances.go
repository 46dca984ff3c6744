package expert

import (
	"context"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// Chances say in which random orders of the unseen cards a game could be won by a player who knew
// the order. An order whose search gave up counts as a win.
type Chances struct {
	// Orders is how many were tried. It is 1 if every card is known.
	Orders int
	// Wins counts those in which some move wins.
	Wins int
	// Choices has every legal move, in the order of View.Moves.
	Choices []Choice
}

// A Choice is a move, with the orders that can still be won after it.
type Choice struct {
	Move pyramid.Move
	Wins int
	// WinsIn has an entry for each order, so that two moves can be compared order by order.
	WinsIn []bool
}

// Share gives a count of wins as a share of the orders.
func (c Chances) Share(wins int) float64 { return float64(wins) / float64(c.Orders) }

// Chances tries every move in the same random orders, until enough says so. That is told what has been
// found, and how many positions it took. Chances fails only if the view is not valid or ctx ends.
func (e *Expert) Chances(ctx context.Context, view pyramid.View, enough func(c Chances, positions int64) bool) (Chances, error) {
	if err := view.Rules().Validate(); err != nil {
		return Chances{}, err
	}
	if view.Won() {
		return Chances{Orders: 1, Wins: 1}, nil
	}
	var c Chances
	for _, move := range view.Moves() {
		c.Choices = append(c.Choices, Choice{Move: move})
	}
	if p, known := view.Position(); known && !view.Rules().IsTraditional() {
		err := e.solveChoices(ctx, p, &c)
		return c, err
	}
	if err := refuseCell(view.Rules()); err != nil {
		return Chances{}, err
	}
	e.look(view)
	e.sample.random++ // the orders that chose the move would overrate it, so take others
	for {
		if err := e.tryOrder(ctx, &c); err != nil {
			return Chances{}, err
		}
		if view.Unseen() == 0 || enough(c, e.searched) {
			return c, nil
		}
	}
}

// solveChoices is tryOrder for a game with a cell or of Giza, which samples cannot hold. It needs every card.
func (e *Expert) solveChoices(ctx context.Context, p pyramid.Position, c *Chances) error {
	c.Orders = 1
	for i := range c.Choices {
		choice := &c.Choices[i]
		after, _ := p.Play(choice.Move) // it is legal
		result, err := e.solver.Decide(ctx, after)
		if err != nil {
			return err
		}
		choice.WinsIn = []bool{result.Verdict != solver.Unwinnable}
		if choice.WinsIn[0] {
			choice.Wins, c.Wins = 1, 1
		}
	}
	return nil
}

func (e *Expert) tryOrder(ctx context.Context, c *Chances) error {
	e.shuffle()
	someWins := false
	for i := range c.Choices {
		choice := &c.Choices[i]
		wins, err := e.winsAfter(ctx, choice.Move)
		if err != nil {
			return err
		}
		choice.WinsIn = append(choice.WinsIn, wins)
		if wins {
			choice.Wins++
			someWins = true
		}
	}
	if someWins {
		c.Wins++
	}
	c.Orders++
	return ctx.Err()
}

// winsAfter reports whether the sample may be won after a legal move.
func (e *Expert) winsAfter(ctx context.Context, move pyramid.Move) (bool, error) {
	after := e.sample.after(move)
	stage := e.stageOf(after)
	switch {
	case e.waits.waitOf(stage) == forever:
		return false, nil
	case e.winsQuickly(e.finishPass(playout{stage, after.Stock}, after.Next), after.Pass):
		return true, nil
	}
	return e.mayWin(ctx, after)
}

// after gives the table after a legal move.
func (s *sample) after(move pyramid.Move) board.Table {
	var room [board.MaxRemovals]board.Removal
	for _, removal := range s.game.AppendRemovals(room[:0], s.table) {
		if removal.Move(&s.deck) == move {
			return s.table.Without(removal)
		}
	}
	piles, _ := s.game.Turn(s.table.Piles)
	return board.Table{Cards: s.table.Cards, Piles: piles}
}
