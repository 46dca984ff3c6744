package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/solver"
)

// A Search says how to solve.
type Search = catalogue.Search

// A SolveJob decides a file of decks.
type SolveJob struct {
	Decks  Decks
	Search Search
	// Challenge, unless it is nil, adds to each record the most that an aim can reach.
	Challenge *solver.Challenge
	Output    Output
	Work
}

// Solve writes a record with a verdict for each deck or game in progress, and a line if it can be won.
// Its memory does not grow with the file.
func Solve(ctx context.Context, job SolveJob) error {
	if err := cmp.Or(job.Search.Validate(), job.Output.validate()); err != nil {
		return usage.Wrap(err)
	}
	newWorker := func() recordWorker { return newSolvingWorker(job.Search) }
	if job.Challenge != nil {
		if err := job.Challenge.Validate(); err != nil {
			return usage.Wrap(err)
		}
		newWorker = func() recordWorker { return newChallenger(job.Search, *job.Challenge) }
	}
	job.Decks.keep, job.Decks.games = record.Played, true
	return stream(ctx, job.Decks, job.Output, job.Work, "solving", newWorker)
}

// newSolvingWorker makes a worker that adds a solution to each record, with a solver of its own.
// It replays every line.
func newSolvingWorker(s Search) recordWorker { return solveWith(s, solver.New(s.Limit)) }

func solveWith(s Search, own *solver.Solver) recordWorker {
	solve := own.Solve
	if s.Shortest {
		solve = own.Shortest
	}
	return func(ctx context.Context, r Record) (Record, error) {
		start := r.Start()
		result, err := solve(ctx, start)
		if err == nil && result.Verdict == solver.Winnable && start.Replay(result.Line) != nil {
			return r, fmt.Errorf("the solver's line for deal %d does not win, which is a bug: %w", r.Deal, start.Replay(result.Line))
		}
		r.Solution = &record.Solution{Limit: s.Limit, Verdict: result.Verdict, Positions: result.Positions, Line: result.Line, LineLength: len(result.Line)}
		if s.Shortest && r.Winnable() {
			r.Shortest = &result.Shortest
		}
		return r, err
	}
}

// newChallenger makes a worker that solves, and makes an attempt at a challenge too. It replays that line as well.
func newChallenger(s Search, c solver.Challenge) recordWorker {
	own := solver.New(s.Limit)
	solve := solveWith(s, own)
	return func(ctx context.Context, r Record) (Record, error) {
		r, err := solve(ctx, r)
		if err != nil {
			return r, err
		}
		start := r.Start()
		found, err := own.Best(ctx, start, c)
		if err != nil {
			return r, err
		}
		if end, err := start.PlayLine(found.Line); err != nil || c.Aim.Worth(end) != found.Worth {
			return r, fmt.Errorf("the solver's line for deal %d is not worth %d, which is a bug: %v", r.Deal, found.Worth, found.Line)
		}
		r.SetAttempt(record.AttemptOf(c, found))
		return r, nil
	}
}
