package advice

import (
	"errors"
	"slices"

	"pyramidgen/pyramid"
)

// ErrUnseen refuses a question that needs every card, about a game that has unseen ones.
var ErrUnseen = errors.New("the game has unseen cards (??)")

// A Game is a game in progress: where it began, and the moves played since.
// It is a value: playing gives a new one.
type Game struct {
	moves      pyramid.Line
	start, now pyramid.Position
	// unseen takes the place of start and now if some cards are not known.
	unseen *pyramid.View
}

// NewGame begins at a deal, or at any other position.
func NewGame(start pyramid.Position) Game { return Game{start: start, now: start} }

// GameAt begins at a table that may have unseen cards.
func GameAt(view pyramid.View) Game {
	if start, known := view.Position(); known {
		return NewGame(start)
	}
	return Game{unseen: &view}
}

// Play gives the game after some more moves. It fails if one is illegal, or turns up an unseen card.
func (g Game) Play(line pyramid.Line) (Game, error) {
	next := g
	next.moves = slices.Concat(g.moves, line)
	var err error
	if g.unseen == nil {
		next.now, err = g.now.PlayLine(line)
	} else {
		next.unseen = new(pyramid.View)
		*next.unseen, err = g.unseen.PlayLine(line)
	}
	if err != nil {
		return g, err
	}
	return next, nil
}

// Moves are the moves played since the game began.
func (g Game) Moves() pyramid.Line { return g.moves }

// Position is the position after the moves, if every card is known.
func (g Game) Position() (now pyramid.Position, known bool) { return g.now, g.unseen == nil }

// View is the table after the moves, with every card that the game knows.
func (g Game) View() pyramid.View {
	if g.unseen != nil {
		return *g.unseen
	}
	view, _ := pyramid.NewView(g.now.Table(), g.now.Rules()) // legal moves led to this table
	return view
}

// Seen gives the game as its player knows it: the cards that have not been in sight become unseen.
// A game that is won, or has no such card, stays as it is.
func (g Game) Seen() Game {
	view := g.inSight()
	if view.Unseen() == 0 || view.Won() {
		return g
	}
	return Game{moves: g.moves, unseen: &view}
}

func (g Game) inSight() pyramid.View {
	if g.unseen != nil {
		return *g.unseen
	}
	return g.now.View()
}

// Stuck reports whether the game is over without a win. With unlimited passes the stock can be
// turned for ever, so there it means that turning brings no other move.
func (g Game) Stuck() bool {
	if g.unseen != nil {
		return !g.unseen.Won() && len(g.unseen.Moves()) == 0
	}
	p := g.now
	// A draw for each stock card and one redeal show all that turning can, however many cards a draw turns.
	for range pyramid.StockSize + 1 {
		moves := p.Moves()
		if len(moves) == 0 {
			return !p.Won()
		}
		if p.Rules().Passes != pyramid.Unlimited || len(moves) > 1 || !isTurn(moves[0]) {
			return false
		}
		p, _ = p.Play(moves[0]) // listed moves are legal
	}
	return true
}

// before gives a game with every card known as it was before one of its moves, counted from 0.
func (g Game) before(index int) Game {
	earlier, _ := NewGame(g.start).Play(g.moves[:index]) // they were legal when they were played
	return earlier
}

func isTurn(move pyramid.Move) bool { return move == pyramid.Draw() || move == pyramid.Redeal() }
