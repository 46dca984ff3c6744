package bench

import (
	"context"
	"fmt"
	"time"

	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Baseline is how the unpruned search did on a sample of the deals.
type Baseline struct {
	Deals          int     `json:"deals"`
	Unknown        int     `json:"unknown"`
	MissedWins     int     `json:"missed_wins"`
	DealsPerSecond float64 `json:"deals_per_second"`
	// Ratio is its time over the solver's, on the same deals.
	Ratio float64 `json:"ratio"`
}

func (j *Job) timeBaseline(ctx context.Context, searches []Search) (*Baseline, error) {
	baseline := &Baseline{Deals: min(j.Sample, len(j.Deals))}
	plain := unpruned{ctx: ctx, rules: j.Rules, limit: solver.DefaultLimit, seen: map[[2]uint64]struct{}{}}
	if j.Limit > 0 {
		plain.limit = int(min(j.Limit, solver.DefaultLimit))
	}
	start, ours := time.Now(), 0.0
	for i, search := range searches[:baseline.Deals] {
		verdict := plain.decide(&j.Deals[i].Deck)
		ours += search.Seconds
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case verdict == solver.Unknown:
			baseline.Unknown++
			if search.Verdict == solver.Winnable {
				baseline.MissedWins++
			}
		case verdict != search.Verdict && search.Verdict != solver.Unknown:
			return nil, fmt.Errorf("deal %d is %s by the unpruned search, but %s by the solver; this is a bug", search.Deal, verdict, search.Verdict)
		}
	}
	seconds := secondsSince(start)
	baseline.DealsPerSecond, baseline.Ratio = float64(baseline.Deals)/seconds, seconds/ours
	return baseline, nil
}

// unpruned is the usual way to solve: try every legal move depth first, removals before draws,
// and visit no position twice. It plays on bit sets too, so the ratio shows the pruning alone.
type unpruned struct {
	ctx    context.Context
	rules  pyramid.Rules
	limit  int
	game   tableau.Game
	seen   map[[2]uint64]struct{}
	gaveUp bool
}

func (u *unpruned) decide(deck *pyramid.Deck) solver.Verdict {
	start := pyramid.Deal(*deck, u.rules)
	clear(u.seen)
	u.gaveUp = false
	switch {
	case u.wins(u.game.Load(&start)):
		return solver.Winnable
	case u.gaveUp:
		return solver.Unknown
	default:
		return solver.Unwinnable
	}
}

func (u *unpruned) wins(t tableau.Table) (won bool) {
	if u.game.Won(&t) {
		return true
	}
	if u.visit([2]uint64{uint64(t.Cards()) | uint64(t.Waste().Count()<<4|int(t.Pass))<<pyramid.DeckSize, uint64(t.Held)}) {
		u.game.EachMove(&t, func(next tableau.Table) { won = won || u.wins(next) })
	}
	return won
}

// visit reports whether a position is new, and within the limit.
func (u *unpruned) visit(position [2]uint64) bool {
	const pollInterval = 4096
	before := len(u.seen)
	u.gaveUp = u.gaveUp || before >= u.limit || before%pollInterval == 0 && u.ctx.Err() != nil
	if u.gaveUp {
		return false
	}
	u.seen[position] = struct{}{}
	return len(u.seen) > before
}
