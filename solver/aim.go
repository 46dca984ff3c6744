package solver

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/aim"
)

// An Aim says what a position is worth: Score, Cards, or "rank:" and a rank, such as "rank:A",
// which counts the cards of that rank that have left the table.
type Aim string

const (
	// Score is 5 for each King or pair removed, and 25, 50, 75, 100, 150, 250 and 500 for
	// the rows cleared, from the base to the apex.
	Score Aim = "score"
	// Cards counts the cards that have left the pyramid.
	Cards Aim = "cards"
)

const (
	rankPrefix  = "rank:"
	rankLetters = "A23456789TJQK"
)

// ParseAim reads an aim in any case, with 10 for T.
func ParseAim(text string) (Aim, error) {
	a := Aim(strings.ToLower(text))
	if letter, isRank := strings.CutPrefix(string(a), rankPrefix); isRank {
		a = Aim(rankPrefix + strings.ToUpper(strings.Replace(letter, "10", "T", 1)))
	}
	if !a.isValid() {
		return "", notAnAim(text)
	}
	return a, nil
}

func notAnAim(text string) error {
	return errors.New(strconv.Quote(text) + " is not an aim: use score, cards, or rank:R with a rank from " + rankLetters)
}

func (a Aim) isValid() bool { return a == Score || a == Cards || a.rank() != 0 }

// rank is the rank that the aim counts, or 0.
func (a Aim) rank() int {
	if letter, isRank := strings.CutPrefix(string(a), rankPrefix); isRank && len(letter) == 1 {
		return strings.Index(rankLetters, letter) + 1
	}
	return 0
}

// Worth is what a position is worth, with all that left the table before it. The aim must be valid,
// and the rules traditional.
func (a Aim) Worth(p pyramid.Position) int {
	var layout board.Layout
	deck := p.Deck()
	layout.Load(&deck)
	return a.measure().Worth(&layout, board.TableOf(&p))
}

func (a Aim) measure() aim.Measure {
	switch a {
	case Score:
		return aim.Score
	case Cards:
		return aim.Cards
	}
	return aim.Measure(a.rank())
}

// A Challenge asks for the most that an aim can reach.
type Challenge struct {
	Aim Aim
	// Target, unless it is 0, is a worth that is enough: the search stops at it.
	Target int
	// MaxMoves, unless it is 0, is the most moves that the line may have.
	MaxMoves int
	// Shortest asks for a line with the fewest moves.
	Shortest bool
}

// Validate returns an error unless the aim is one, the target is within its range, and no number is negative.
func (c Challenge) Validate() error {
	if !c.Aim.isValid() {
		return notAnAim(string(c.Aim))
	}
	most := c.Aim.measure().Worth(&board.Layout{}, board.Table{})
	switch {
	case c.Target < 0 || c.Target > most:
		return errors.New("the target " + strconv.Itoa(c.Target) + " is out of range: " + string(c.Aim) + " is worth 0 to " + strconv.Itoa(most))
	case c.MaxMoves < 0:
		return errors.New("the most moves cannot be negative")
	}
	return nil
}

// An Attempt is the answer to a challenge. It depends on the position, the challenge and the limit alone.
type Attempt struct {
	// Verdict is whether the position can be won, whatever the challenge.
	Verdict Verdict
	// Worth is that of the position after Line, which may be empty and need not win.
	Worth int
	Line  pyramid.Line
	// Proved reports that the target is met, or else that no line is worth more.
	// It is false only if the limit ended the search, and Worth is then the best found.
	Proved bool
	// Shortest reports that no line with fewer moves meets the target, or else is worth as much.
	// Only a challenge that asks for it can set it.
	Shortest bool
	// Positions counts the positions whose moves were searched. The limit bounds it.
	Positions int64
}

// Best finds the most that an aim can reach from a position, and a line that reaches it.
// It fails only if the position or the challenge is not valid, if the rules have a cell
// or are Giza, or if ctx ends.
func (s *Solver) Best(ctx context.Context, start pyramid.Position, c Challenge) (Attempt, error) {
	if err := cmp.Or(c.Validate(), start.Rules().RequireTraditional("the search for an aim")); err != nil {
		return Attempt{}, err
	}
	solve := s.Solve
	// Clearing the pyramid in the fewest moves is the job of a faster search.
	isPlainWin := c.Aim == Cards && c.Target%pyramid.PyramidSize == 0 && start.Rules().Goal == pyramid.ClearPyramid
	if isPlainWin && c.Shortest {
		solve = s.Shortest
	}
	win, err := solve(ctx, start)
	if err != nil {
		return Attempt{}, err
	}
	a := &s.aim
	a.Budget.Begin(ctx, s.limit, win.Positions, nil)
	a.Begin(&start, c.Aim.measure(), c.Target, win.Verdict == Unwinnable)
	a.Raise(start, win.Line, c.MaxMoves)

	attempt := Attempt{Verdict: win.Verdict, Proved: !a.Budget.GaveUp}
	if attempt.Proved && c.Shortest {
		isShortestWin := isPlainWin && win.Shortest && (c.MaxMoves == 0 || len(win.Line) <= c.MaxMoves)
		if !isShortestWin {
			a.Shorten()
		}
		attempt.Shortest = !a.Budget.GaveUp
	}
	attempt.Worth, attempt.Line = a.Best()
	attempt.Positions = a.Budget.Positions
	return attempt, ctx.Err()
}
