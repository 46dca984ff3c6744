package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Search says how to solve.
type Search struct {
	// Limit is how many positions to search before a deal is unknown, or 0 for no limit.
	Limit int64
	// Shortest looks for lines with the fewest moves.
	Shortest bool
}

func (s Search) validate() error {
	if s.Limit < 0 || s.Limit > shuffle.MaxNumber {
		return fmt.Errorf("the limit must be from 0 to %d, not %d", int64(shuffle.MaxNumber), s.Limit)
	}
	return nil
}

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
	if err := cmp.Or(job.Search.validate(), job.Output.validate()); err != nil {
		return usage.Wrap(err)
	}
	newWorker := job.Search.newWorker
	if job.Challenge != nil {
		if err := job.Challenge.Validate(); err != nil {
			return usage.Wrap(err)
		}
		newWorker = func() recordWorker { return job.Search.newChallenger(*job.Challenge) }
	}
	job.Decks.keep, job.Decks.games = record.Played, true
	return stream(ctx, job.Decks, job.Output, job.Work, "solving", newWorker)
}

// newWorker makes a worker that adds a solution to each record, with a solver of its own.
// It replays every line.
func (s Search) newWorker() recordWorker { return s.workerOn(solver.New(s.Limit)) }

func (s Search) workerOn(own *solver.Solver) recordWorker {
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

// newChallenger is newWorker with an attempt at a challenge too. It replays that line as well.
func (s Search) newChallenger(c solver.Challenge) recordWorker {
	own := solver.New(s.Limit)
	solve := s.workerOn(own)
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
