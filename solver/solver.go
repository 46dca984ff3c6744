// Package solver decides whether a position of Pyramid Solitaire can be won, and finds
// a winning line.
//
// The search is depth-first and exact: every shortcut keeps the verdict. Each has a name,
// and an argument for its safety where it is defined.
//
//   - Kings at once (position.go): a free King leaves without a choice.
//   - The clock (clock.go): a draw is not a move. The search jumps to the card that it takes.
//   - The open stock (relax.go), a relaxation: what is lost even with the whole stock in reach is lost.
//   - Spare pairs (pairs.go): to clear all cards, the pyramid must take the whole stock.
//   - Lessons (lesson.go), or nogoods: a loss is stored with its causes alone, so it refutes other stocks too.
//   - Settled cards (settled.go): if a loss does not depend on which partner a card took,
//     no other partner is tried.
//   - Hopeless takers (takes.go): a card whose takes lose whatever the stock is not tried again.
//   - Later partners (takes.go): if a take loses with any stock card of a rank, the rest are not tried.
//   - Digs (stocktop.go): two stock cards are paired in hindsight, and only where that is of use.
//   - Buried cards (buried.go): in the last pass, a waste card that cannot leave hides all below it.
//
// Drawing three breaks some of these, and has a search of its own (three.go).
// Shortest is a separate best-first search (shortest.go), because some of these keep
// wins but not lengths. Best, for scores and other aims, has another (aimbest.go).
//
// The package imports neither fmt nor encoding/json, which keeps the WebAssembly build small.
package solver

import (
	"context"
	"math"

	"pyramidgen/internal/base/board"
	"pyramidgen/pyramid"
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

	// The game being searched.
	game        board.Game
	start       board.Table
	meets       *[64]board.Pyramid // by bit, the places that a pyramid card could ever pair with
	loners      loners             // under StockTop
	dealtStock  board.Stock        // the stock at the start of the search, without its Kings
	firstPass   clock              // the pass in which the search starts
	firstWaste  board.Stock        // the cards that have come up in that pass already
	end         clock              // the first time at which no move can be made
	buriedAfter clock              // the time after which buried cards are looked for, or never
	clockMask   clock              // zero under unlimited passes, where time does not matter

	// The state of the search.
	ctx        context.Context
	positions  int64
	checkpoint int64 // the count of positions at which to look at the limit and ctx again
	plan       plan
	nodes      nodeTable
	chosen     [pyramid.PyramidSize / 2]chosenPair // of the open game
	relaxed    relaxCache
	threes     threeSearch

	// The state of the shortest-line search.
	frontier  frontier
	openGames openGames

	// The state of the search for an aim.
	aims aimSearch
}

// New makes a solver that gives up after limit positions. A limit of 0 leaves only
// the cap on its memory.
func New(limit int64) *Solver {
	if limit <= 0 {
		limit = math.MaxInt64
	}
	return &Solver{limit: limit}
}

// Decide gives the verdict alone, and allocates nothing once the solver has grown to the job.
// Like Solve and Shortest, it fails only if the position is not valid or ctx ends.
func (s *Solver) Decide(ctx context.Context, start pyramid.Position) (Result, error) {
	return s.decide(ctx, &start, false)
}

// Solve gives the verdict and, for a win, a line with no idle draws.
func (s *Solver) Solve(ctx context.Context, start pyramid.Position) (Result, error) {
	result, err := s.decide(ctx, &start, true)
	if result.Verdict == Winnable {
		result.Line = s.spell(&start)
	}
	return result, err
}

func (s *Solver) decide(ctx context.Context, start *pyramid.Position, wantPlan bool) (Result, error) {
	if err := start.Validate(); err != nil {
		return Result{Verdict: Unknown}, err
	}
	return s.judge(s.load(ctx, start), wantPlan)
}

// judge gives the verdict of the loaded game. root is its start as the search sees it.
func (s *Solver) judge(root position, wantPlan bool) (Result, error) {
	switch {
	case s.game.Won(s.start.Cards, s.start.Stock):
		return Result{Verdict: Winnable}, nil
	case s.tooFewPartners(root) || !s.clearable(root.key):
		return Result{Verdict: Unwinnable, Positions: 1}, nil
	case s.game.Rules.Draw == pyramid.DrawThree:
		return s.decideThrees(s.start)
	case s.stockIsOpen():
		if wantPlan {
			// The verdict is known, so the limit must not cost its line. Lifting it is safe: every
			// move that passes the open-stock test leads to a win, so the search never backs up.
			s.checkpoint = math.MaxInt64
			s.search(root)
		}
		return Result{Verdict: Winnable, Positions: 1}, nil
	}
	switch _, end := s.search(root); end {
	case won:
		return Result{Verdict: Winnable, Positions: s.positions}, nil
	case stopped:
		return Result{Verdict: Unknown, Positions: s.positions}, s.ctx.Err()
	default:
		return Result{Verdict: Unwinnable, Positions: s.positions}, nil
	}
}

// load forgets the last game and gives the new one's position as the search sees it.
func (s *Solver) load(ctx context.Context, start *pyramid.Position) position {
	deck := start.Deck()
	s.game.Load(&deck, start.Rules())
	s.relaxed.reset()
	return s.begin(ctx, board.TableOf(start))
}

// begin forgets the last search, but for the open stock's answers, which depend on the pyramid alone.
func (s *Solver) begin(ctx context.Context, start board.Table) position {
	s.ctx, s.positions, s.checkpoint = ctx, 0, min(s.limit, pollInterval)
	s.plan.reset()
	s.start, s.meets = start, board.Meetings(s.game.Rules.Overlap)
	s.nodes.reset()

	if s.game.Rules.Passes == pyramid.Unlimited {
		s.end, s.clockMask, s.firstWaste = onePass, 0, 0
	} else {
		s.end, s.clockMask, s.firstWaste = at(int(s.game.Rules.Passes), 0), never, start.Waste()
	}
	root := s.positionOf(start)
	s.dealtStock, s.firstPass = root.stock, root.now.passStart()
	if s.buriedAfter = never; s.looksForBuried() {
		s.buriedAfter = s.firstPass
	}
	if s.game.Rules.StockTop {
		s.findLoners()
	}
	return root
}

// pollInterval is how many positions pass between looks at ctx: well under a millisecond's worth.
const pollInterval = 1024

// spend counts one more position, or reports false if the search must stop.
func (s *Solver) spend() bool {
	if s.positions == s.checkpoint && !s.renew() {
		return false
	}
	s.positions++
	return true
}

func (s *Solver) renew() bool {
	if s.positions == s.limit || s.ctx.Err() != nil || s.nodes.full() {
		return false
	}
	s.checkpoint = min(s.limit, s.positions+pollInterval)
	return true
}
