// Package aim finds the most that a score or a count of cards can reach, in the fewest moves if asked.
//
// It asks one question again and again (this file): can this worth be reached in so many moves?
// The first worth asked for is the ceiling, an upper bound that most deals reach. After that it asks
// for one step more than the best line so far, and then for one move fewer. scale.go defines the worths.
//
// A depth-first search answers each question (search.go), with these shortcuts:
//
//   - The solver's bound (this file): in a game that is proved lost, no line may count on a win.
//   - The open bound (open.go): no line is worth more than the best with an open stock.
//   - Wanted cards (estimate.go): a lower bound on the moves that the worth still takes.
//   - The wall (estimate.go): the top score needs a stock card that can wait for the apex.
//   - Kings first, passing Kings and one round (search.go) skip moves that cannot help.
//   - Dominance (failures.go): a table fails if one has failed that could draw its way to it.
package aim

import (
	"cmp"
	"slices"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// A Search answers one challenge at a time, and keeps its memory for the next.
type Search struct {
	// Budget is begun by the caller.
	Budget search.Budget

	// The challenge.
	game board.Game
	deck pyramid.Deck
	root board.Table
	scale
	ceiling     int // no line is worth more
	topRowScore int // nor do its rows score more
	enough      int // the ceiling, or the challenge's target if that is lower

	// The question.
	target  int
	bounded bool // moves are counted
	walled  bool // see needsWall

	open     openAim
	failures failures
	path     []leg
	best     int
	bestLine pyramid.Line
}

// Begin forgets the last challenge, and works out the ceiling. A target other than 0 is a worth
// that is enough. isLost says that the game is proved unwinnable.
func (a *Search) Begin(start *pyramid.Position, measure Measure, target int, isLost bool) {
	a.deck, a.root = start.Deck(), board.TableOf(start)
	a.game.Load(&a.deck, start.Rules())
	a.scale = measure.scale(&a.game.Layout)
	a.best, a.bestLine = a.worth(a.root.Cards, a.root.Stock), a.bestLine[:0]
	a.failures.reset(&a.game)
	a.open.reset(&a.game, a.scale, isLost && !a.game.ClearAll)

	a.ceiling = a.open.most(a.open.keyOf(a.root))
	if isLost && a.Measure == Score {
		a.ceiling = min(a.ceiling, a.worth(0, 0)-removalScore)
	}
	a.topRowScore, a.enough = mostRowScore(a.ceiling), a.ceiling
	if target != 0 {
		a.enough = min(a.ceiling, (target+a.step()-1)/a.step()*a.step())
	}
}

// follow takes the best part of a legal line as the best line so far.
func (a *Search) follow(p pyramid.Position, line pyramid.Line) {
	for i := 0; i < len(line) && a.best < a.enough; i++ {
		p, _ = p.Play(line[i])
		if t := board.TableOf(&p); a.worth(t.Cards, t.Stock) > a.best {
			a.best, a.bestLine = a.worth(t.Cards, t.Stock), append(a.bestLine[:0], line[:i+1]...)
		}
	}
}

// Raise improves on a winning line, which may be empty, until the worth is enough or nothing is better.
// mostMoves limits the lines, unless it is 0.
func (a *Search) Raise(start pyramid.Position, win pyramid.Line, mostMoves int) {
	allowance := min(cmp.Or(mostMoves, anyMoves), anyMoves)
	a.follow(start, win[:min(len(win), allowance)])
	if a.best >= a.enough || a.ask(a.enough, allowance) {
		return
	}
	a.failures.reset(&a.game) // what failed at that worth may reach a lower one
	for a.best+a.step() < a.enough && a.ask(a.best+a.step(), allowance) {
		continue
	}
}

// Shorten finds the fewest moves for the best worth, or for the target.
func (a *Search) Shorten() {
	a.failures.reset(&a.game)
	target := min(a.best, a.enough)
	for len(a.bestLine) > 0 && a.ask(target, len(a.bestLine)-1) {
		continue
	}
}

// Best gives the best worth so far, and a line that reaches it.
func (a *Search) Best() (int, pyramid.Line) { return a.best, slices.Clone(a.bestLine) }
