package aim

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/solver/internal/search"
)

// failures remembers tables that cannot reach the target in their moves. They stay true while the
// target does not fall. When it is full it forgets, which costs time and never the answer.
//
// Dominance: say that a table has failed, and that draws alone lead from it to another with the same cards.
// Any line from the second is then a line from the first, so the second fails too, given no more moves
// than the first would have left there, and no earlier pass.
type failures struct {
	game    *board.Game
	buckets []failureBucket
	added   int
}

// A failureBucket fills one cache line. The newest entry is first.
type failureBucket [4]failure

type failure struct {
	cards board.Pyramid
	stock board.Stock
	search.Spot
	moves uint16
}

// The buckets take 64 bytes each: 256 MiB at most, and a quarter of that again while they grow.
const (
	fewestBuckets = 1 << 8
	mostBuckets   = 1 << 22
	growth        = 4
)

func (f *failures) reset(game *board.Game) {
	f.game, f.buckets, f.added = game, append(f.buckets[:0], make([]failureBucket, fewestBuckets)...), 0
}

func (f *failures) bucket(cards board.Pyramid, stock board.Stock) *failureBucket {
	return &f.buckets[int(hashtable.Key{A: uint64(cards), B: uint64(stock)}.Hash()>>33)&(len(f.buckets)-1)]
}

func failureOf(t board.Table, moves int) failure {
	return failure{t.Cards, t.Stock, search.SpotOf(t.Piles), uint16(moves)}
}

// cover reports whether a table is known to fail.
func (f *failures) cover(t board.Table, moves int) bool {
	asked, bucket := failureOf(t, moves), f.bucket(t.Cards, t.Stock)
	for i := range bucket {
		if bucket[i].cards == t.Cards && bucket[i].stock == t.Stock && f.dominates(&bucket[i], &asked) {
			return true
		}
	}
	return false
}

// dominates reports whether one table has all the lines of another with the same cards.
func (f *failures) dominates(from, to *failure) bool {
	turns := from.TurnsTo(to.Spot, f.game, from.stock.Count())
	return turns < search.Unreachable && (from.moves == anyMoves || int(from.moves) >= int(to.moves)+turns)
}

// add notes a failure, in place of one that it covers or else of the oldest in its bucket.
func (f *failures) add(t board.Table, moves int) {
	if f.added++; f.added > 2*len(f.buckets) && len(f.buckets) < mostBuckets {
		f.grow()
	}
	added, bucket := failureOf(t, moves), f.bucket(t.Cards, t.Stock)
	i := 0
	for i < len(bucket)-1 && (bucket[i].cards != t.Cards || bucket[i].stock != t.Stock || !f.dominates(&added, &bucket[i])) {
		i++
	}
	copy(bucket[1:i+1], bucket[:i])
	bucket[0] = added
}

// grow spreads each bucket's entries over itself and new buckets, which their hashes' next bits choose.
func (f *failures) grow() {
	old := len(f.buckets)
	f.buckets = append(f.buckets, make([]failureBucket, (growth-1)*old)...)
	for i := range old {
		entries := f.buckets[i]
		f.buckets[i] = failureBucket{}
		for j := len(entries) - 1; j >= 0; j-- {
			if entry := entries[j]; entry != (failure{}) {
				bucket := f.bucket(entry.cards, entry.stock)
				*bucket = failureBucket{entry, bucket[0], bucket[1], bucket[2]}
			}
		}
	}
}
