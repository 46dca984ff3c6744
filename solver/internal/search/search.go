// Package search holds what the searches share: the Budget that ends them (this file), the Plan
// in which they note a win (plan.go), the stops to which they jump (stops.go),
// and sums about the stock and the waste (piles.go).
package search

import (
	"context"
	"math"
)

// A Budget counts a search's positions, and is the one way in which a search gives up.
//
// Once Spend refuses, a depth-first search answers as if it had won. It then unwinds at once and
// stores no false loss. So whoever called it must ask GaveUp before believing a win.
type Budget struct {
	// Positions counts the positions whose moves were searched.
	Positions int64
	// GaveUp is set by the limit, a full memory or the end of the context.
	GaveUp bool

	limit      int64
	checkpoint int64 // the count at which to look at those three again
	ctx        context.Context
	memory     Memory
}

// A Memory is the tables of a search.
type Memory interface {
	// Full reports whether they have reached their cap.
	Full() bool
}

// NoLimit is the limit of a search that only its memory or its context may end.
const NoLimit = math.MaxInt64

// Begin starts a search, with some positions spent already. memory is nil if it cannot fill up.
func (b *Budget) Begin(ctx context.Context, limit, spent int64, memory Memory) {
	*b = Budget{Positions: spent, limit: limit, checkpoint: spent, ctx: ctx, memory: memory}
}

// Spend counts one more position, or reports false if the search must give up.
func (b *Budget) Spend() bool {
	if b.Positions == b.checkpoint && !b.renew() {
		return false
	}
	b.Positions++
	return true
}

func (b *Budget) renew() bool {
	const interval = 1024 // well under a millisecond's worth
	if b.Positions >= b.limit || b.ctx.Err() != nil || b.memory != nil && b.memory.Full() {
		b.GaveUp = true
		return false
	}
	b.checkpoint = min(b.limit, b.Positions+interval)
	return true
}

// Err is the context's error if the search gave up. The limit and the memory are no errors.
func (b *Budget) Err() error {
	if b.GaveUp {
		return b.ctx.Err()
	}
	return nil
}
