package pipeline

import (
	"context"
	"errors"
	"strconv"

	"pyramidgen/advice"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/solver"
)

// A Table is a game in progress as a record holds it.
type Table = record.Table

// An Attempt is a challenge and its answer, as a record holds them.
type Attempt = record.Attempt

// AttemptOf gives the fields for a challenge's answer.
func AttemptOf(c solver.Challenge, found solver.Attempt) *Attempt { return record.AttemptOf(c, found) }

// PlayMoves gives a game after some moves, written in any way that docs/decks.md lists.
func PlayMoves(g advice.Game, moves string) (advice.Game, error) { return record.PlayMoves(g, moves) }

// A GamesJob reads deals and games in progress.
type GamesJob struct {
	Decks Decks
	// Pick, if set, takes only the first one with this id, number or name.
	Pick string
}

// Games calls visit with each game and its record, in order.
func Games(ctx context.Context, job GamesJob, visit func(Record, advice.Game) error) error {
	errPicked := errors.New("the game has been found")
	job.Decks.games = true
	err := job.Decks.each(ctx, 1, noWorker, func(d *deck) error {
		if job.Pick != "" && !isCalled(&d.Record, job.Pick) {
			return nil
		}
		if d.game == nil {
			d.game = new(advice.NewGame(d.Start()))
		}
		if err := visit(d.Record, *d.game); err != nil || job.Pick == "" {
			return err
		}
		return errPicked
	})
	switch {
	case errors.Is(err, errPicked):
		return nil
	case err == nil && job.Pick != "":
		return usage.Errorf("%s has no deck with the id, number or name %q", job.Decks.name(), job.Pick)
	}
	return err
}

// isCalled does not go by the deal's number if its id is another, for that number may be the id of its neighbour.
func isCalled(r *Record, pick string) bool {
	number, err := strconv.ParseUint(r.ID.String(), 10, 64)
	return pick == r.ID.String() || pick == r.Name || pick == strconv.FormatUint(r.Deal, 10) && (err != nil || number == r.Deal)
}
