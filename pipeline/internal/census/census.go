// Package census counts the verdicts of a range of deals, or the games that players win, in constant
// memory. It can keep finished blocks on disk, so that a count can be resumed, extended or shared out.
package census

import (
	"context"
	"iter"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/internal/pool"
	"pyramidgen/odds"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A Job is one count.
type Job struct {
	Deals shuffle.Range
	// Decks, if set, stand for the deals of the range. Such a job has no State.
	Decks   []pyramid.Deck
	Rules   []pyramid.Rules
	Limit   int64
	Workers int
	// Players, if set, has the expert and the simple players play each deal, with this Overlook
	// and PlaySeed. The job must then have one rule set.
	Players *grader.Settings
	// State is the folder that keeps the blocks, or "".
	State string
	Shard Shard
	// Progress is told of deals as they are counted or found stored.
	Progress func(deals int64)
	// Damaged is told of each stored block that must be done again.
	Damaged func(path string)
}

// blockSize is the number of deals that are stored together: few with players, whose games cost
// as much as thousands of verdicts. Blocks end at its multiples, whatever the range, so that
// ranges that overlap share them.
func (j *Job) blockSize() uint64 {
	if j.Players != nil {
		return 25
	}
	return 10_000
}

// pieceSize is the number of deals that a worker takes at once.
func (j *Job) pieceSize() uint64 {
	if j.Players != nil {
		return 1
	}
	return uint64(max(10, 250/len(j.Rules)))
}

// A Shard is every Of-th block, from block Number. The zero value is all of them.
type Shard struct{ Number, Of uint64 }

// A Result has the counts of each of the job's rule sets, in their order.
type Result struct {
	Counts []odds.Counts
	// Reused is the number of deals that were found in the state.
	Reused uint64
	games  games
}

// A tally is what some deals came to under one rule set.
type tally struct {
	odds.Counts
	Games games `json:"games,omitzero"`
}

// A piece is a worker's share of a block.
type piece struct {
	block        shuffle.Range
	first, count uint64
	counts       []tally
	// stored has the block's counts that were on the disk. A missing one has no deals.
	stored []tally
}

// Count does the job.
func (j *Job) Count(ctx context.Context) (Result, error) {
	result := Result{Counts: make([]odds.Counts, len(j.Rules))}
	block := make([]tally, len(j.Rules))
	err := pool.Ordered(ctx, j.Workers, j.pieces(), j.newWorker, func(p piece) error {
		if p.count == 0 {
			result.Reused += p.block.Count
			j.Progress(int64(p.block.Count))
		} else {
			j.Progress(int64(p.count))
		}
		for i := range p.counts {
			block[i].Add(p.counts[i].Counts)
			block[i].Games.merge(p.counts[i].Games)
		}
		if p.first+p.count < p.block.First+p.block.Count {
			return nil
		}
		for i, counts := range block {
			if p.stored[i].Deals > 0 {
				counts = p.stored[i]
			} else if err := j.save(p.block, j.Rules[i], counts); err != nil {
				return err
			}
			result.Counts[i].Add(counts.Counts)
			result.games.merge(counts.Games)
		}
		clear(block)
		return nil
	})
	return result, err
}

// Size is about the number of deals in the job's shard.
func (j *Job) Size() uint64 { return j.Deals.Count / max(1, j.Shard.Of) }

func (j *Job) blocks() iter.Seq[shuffle.Range] {
	return func(yield func(shuffle.Range) bool) {
		blockSize, last := j.blockSize(), j.Deals.First+j.Deals.Count-1
		start := (j.Deals.First-1)/blockSize + max(1, j.Shard.Number) - 1
		for index := start; index*blockSize < last; index += max(1, j.Shard.Of) {
			first := max(j.Deals.First, index*blockSize+1)
			if !yield(shuffle.Range{Series: j.Deals.Series, First: first, Count: min(last, (index+1)*blockSize) - first + 1}) {
				return
			}
		}
	}
}

// pieces cuts the blocks up, so that even a small range keeps every worker busy.
// A block that is wholly stored is one empty piece.
func (j *Job) pieces() iter.Seq2[piece, error] {
	size := j.pieceSize()
	return func(yield func(piece, error) bool) {
		shortBlocks := j.shortBlocks()
		for rest := range j.blocks() {
			for rest.Count > 0 {
				p, err := j.loadStart(rest, shortBlocks[rest.First])
				end := p.block.First + p.block.Count
				rest.First, rest.Count = end, rest.Count-p.block.Count
				if err != nil || p.isStored() {
					if p.first = end; !yield(p, err) {
						return
					}
					continue
				}
				for p.first = p.block.First; p.first < end; p.first += size {
					if p.count = min(size, end-p.first); !yield(p, nil) {
						return
					}
				}
			}
		}
	}
}

func (p piece) isStored() bool { return !slices.Contains(p.stored, tally{}) }

func (j *Job) newWorker() pool.Worker[piece, piece] {
	judge := newJudge(j.Rules, j.Limit)
	var players *players
	if j.Players != nil {
		players = newPlayers(j.Rules[0], *j.Players)
	}
	return func(ctx context.Context, p piece) (piece, error) {
		p.counts = make([]tally, len(j.Rules))
		for deal := p.first; deal < p.first+p.count; deal++ {
			deck := j.deck(deal)
			verdicts, err := judge.decide(ctx, deck)
			if err == nil && players != nil {
				err = players.play(ctx, deck, verdicts[0], &p.counts[0].Games)
			}
			if err != nil {
				return p, err
			}
			for i, verdict := range verdicts {
				p.counts[i].Count(verdict)
			}
		}
		return p, nil
	}
}

func (j *Job) deck(deal uint64) pyramid.Deck {
	if j.Decks != nil {
		return j.Decks[deal-j.Deals.First]
	}
	return j.Deals.Deck(deal)
}
