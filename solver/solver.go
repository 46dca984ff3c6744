// Package solver decides whether a position of Pyramid Solitaire can be won, and finds
// a winning line.
//
// This package only picks a search. Each is exact, and has a package under internal/ whose comment
// lists its shortcuts:
//
//   - drawone decides games that draw one card, and drawmany those that draw several.
//   - pairing decides Giza, and shares with those two the games that have at most two passes left.
//   - cell decides any other game, such as one with a cell.
//   - shortest finds the fewest moves to a win.
//   - aim finds the best score, or the most cards (aim.go).
//
// Before the first two, package openstock asks whether the game is lost even with the whole stock in reach.
//
// The package imports neither fmt nor encoding/json, which keeps the WebAssembly build small.
package solver

import (
	"context"
	"math"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/aim"
	"pyramidgen/solver/internal/cell"
	"pyramidgen/solver/internal/drawmany"
	"pyramidgen/solver/internal/drawone"
	"pyramidgen/solver/internal/pairing"
	"pyramidgen/solver/internal/search"
	"pyramidgen/solver/internal/shortest"
)

// DefaultLimit is the usual number of positions to search before giving up.
const DefaultLimit = 3_000_000

// A Verdict is what a search has proved.
type Verdict string

const (
	// Winnable means that some line wins.
	Winnable Verdict = "winnable"
	// Unwinnable means that no line wins.
	Unwinnable Verdict = "unwinnable"
	// Unknown means that the search gave up. It is never a loss.
	Unknown Verdict = "unknown"
)

// A Result is the outcome of one search. It depends on the position and the limit alone.
type Result struct {
	Verdict Verdict
	// Positions counts the positions whose moves were searched. The limit bounds it.
	Positions int64
	// Line wins if the verdict is Winnable. Decide leaves it empty.
	Line pyramid.Line
	// Shortest reports that no winning line has fewer moves than Line.
	Shortest bool
}

// A Solver runs one search at a time, and keeps its memory for the next. Give each worker its own.
type Solver struct {
	limit int64

	// drawOne holds the Game, the Budget and the Plan of drawMany too.
	drawOne  drawone.Search
	drawMany drawmany.Search
	cell     cell.Search
	pairing  pairing.Search
	shortest shortest.Search
	aim      aim.Search
}

// New makes a solver that gives up after limit positions. A limit of 0 leaves only
// the cap on its memory.
func New(limit int64) *Solver {
	if limit <= 0 {
		limit = search.NoLimit
	}
	return &Solver{limit: limit}
}

// Decide gives the verdict alone, and allocates nothing once the solver has grown to the job.
// Like Solve, it fails only if the position is not valid or ctx ends.
func (s *Solver) Decide(ctx context.Context, start pyramid.Position) (Result, error) {
	return s.decide(ctx, &start, false)
}

// Solve gives the verdict and, for a win, a line with no idle draws.
func (s *Solver) Solve(ctx context.Context, start pyramid.Position) (Result, error) {
	return s.decide(ctx, &start, true)
}

// decideSample is Decide for one pyramid with many orders of the stock. It checks nothing, not even
// that the rules are traditional.
func (s *Solver) decideSample(ctx context.Context, game *board.Game, start board.Table) (Result, error) {
	s.drawOne.Game.Switch(game)
	return s.judge(ctx, s.limit, start, false)
}

func (s *Solver) decide(ctx context.Context, start *pyramid.Position, wantLine bool) (Result, error) {
	if err := start.Validate(); err != nil {
		return Result{Verdict: Unknown}, err
	}
	rules := start.Rules()
	if pairing.IsGiza(rules) {
		return s.searchPairs(ctx, s.limit, start, wantLine)
	}
	if !rules.IsTraditional() {
		result, err := resultOf(s.cell.Wins(ctx, s.limit, start), &s.cell.Budget)
		if wantLine && result.Verdict == Winnable {
			result.Line = s.cell.Line(start)
		}
		return result, err
	}
	deck := start.Deck()
	s.drawOne.Game.Load(&deck, rules)
	if pairing.HasFewPasses(start) {
		return s.searchInTurn(ctx, start, wantLine)
	}
	return s.searchMoves(ctx, s.limit, start, wantLine)
}

// searchInTurn shares a game with few passes between the searches. That of moves is the quicker to
// an easy win, and that of pairs to most other verdicts. What neither settles soon goes back to the first.
func (s *Solver) searchInTurn(ctx context.Context, start *pyramid.Position, wantLine bool) (Result, error) {
	const movesPerRedeal, mostPairs = 250, 20_000
	redeals := int(start.Rules().Passes) - start.Pass()
	moves, err := s.searchMoves(ctx, min(s.limit, int64(redeals*movesPerRedeal)), start, wantLine)
	if moves.Verdict != Unknown || err != nil {
		return moves, err
	}
	drawsOne := start.Rules().Draw == pyramid.DrawOne
	pairs, err := s.searchPairs(ctx, min(s.limit-moves.Positions, mostPairs), start, wantLine && drawsOne)
	pairs.Positions += moves.Positions
	if pairs.Verdict == Unwinnable || pairs.Verdict == Winnable && drawsOne || err != nil {
		return pairs, err
	}
	moves, err = s.searchMoves(ctx, s.limit-pairs.Positions, start, wantLine)
	moves.Positions += pairs.Positions
	return moves, err
}

func (s *Solver) searchPairs(ctx context.Context, limit int64, start *pyramid.Position, wantLine bool) (Result, error) {
	result, err := resultOf(s.pairing.Wins(ctx, limit, start), &s.pairing.Budget)
	if wantLine && result.Verdict == Winnable {
		result.Line = s.pairing.Line(start)
	}
	return result, err
}

// searchMoves is judge for a position of the loaded game.
func (s *Solver) searchMoves(ctx context.Context, limit int64, start *pyramid.Position, wantLine bool) (Result, error) {
	result, err := s.judge(ctx, limit, board.TableOf(start), wantLine)
	if wantLine && result.Verdict == Winnable {
		result.Line = s.drawOne.Plan.Line(&s.drawOne.Game.Game, start)
	}
	return result, err
}

// judge gives the verdict of a table of the loaded game.
func (s *Solver) judge(ctx context.Context, limit int64, start board.Table, wantPlan bool) (Result, error) {
	game := &s.drawOne.Game
	if game.Won(start.Cards, start.Stock) {
		return Result{Verdict: Winnable}, nil
	}
	key, winsOpenly := game.Wins(start.Cards, start.Stock)
	switch {
	case !winsOpenly:
		return Result{Verdict: Unwinnable, Positions: 1}, nil
	case game.IsRealGame():
		if wantPlan {
			// The verdict is known, so the limit must not cost its line. Lifting it is safe: every
			// move that passes the open-stock test leads to a win, so the search never backs up.
			s.drawOne.Begin(context.WithoutCancel(ctx), search.NoLimit, start)
			s.drawOne.Wins(key, start)
		}
		return Result{Verdict: Winnable, Positions: 1}, nil
	case game.Rules.Draw == pyramid.DrawOne:
		s.drawOne.Begin(ctx, limit, start)
		return resultOf(s.drawOne.Wins(key, start), &s.drawOne.Budget)
	default:
		s.drawMany.Begin(ctx, limit, &s.drawOne, start)
		return resultOf(s.drawMany.Wins(key, start), &s.drawOne.Budget)
	}
}

func resultOf(wins bool, budget *search.Budget) (Result, error) {
	result := Result{Verdict: Unwinnable, Positions: budget.Positions}
	if budget.GaveUp {
		result.Verdict = Unknown
	} else if wins {
		result.Verdict = Winnable
	}
	return result, budget.Err()
}

// Shortest is Solve for a line with the fewest moves. If the limit ends the search after a win
// is known, the verdict is still Winnable, with a line whose Shortest is false. It refuses a cell and Giza.
func (s *Solver) Shortest(ctx context.Context, start pyramid.Position) (Result, error) {
	if err := start.Rules().RequireTraditional("the search for a shortest line"); err != nil {
		return Result{Verdict: Unknown}, err
	}
	return s.shorten(ctx, start, math.MaxInt)
}

// Brief is Solve for a line with nearly the fewest moves, in a time that has no long tail.
// It is Shortest as a beam search, so the result's Shortest is true only if the beam left nothing out.
// With a cell or in Giza it is just Solve.
func (s *Solver) Brief(ctx context.Context, start pyramid.Position) (Result, error) {
	const width = 100
	return s.shorten(ctx, start, width)
}

func (s *Solver) shorten(ctx context.Context, start pyramid.Position, width int) (Result, error) {
	result, err := s.Solve(ctx, start)
	if result.Verdict != Winnable || !start.Rules().IsTraditional() {
		return result, err
	}
	var budget search.Budget
	budget.Begin(ctx, s.limit, result.Positions, &s.shortest)
	shorter, thorough := s.shortest.Find(start, len(result.Line), width, &budget)
	if shorter != nil {
		result.Line = shorter
	}
	result.Shortest, result.Positions = thorough, budget.Positions
	return result, budget.Err()
}
