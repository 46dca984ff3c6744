package expert

import (
	"math"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/pyramid"
)

// A stage is a pyramid with a count of each rank in the stock and the waste, but no order.
//
// Its wait is how many passes the best play needs to clear it, on average, in a simpler game:
// the stock cards come up at random, so that one of n wanted cards takes 1/n of a pass. That game
// knows nothing of the waste, but it tells a take that opens the pyramid from one that ties it up.
// It allows every real move, so a stage that is never cleared is lost.
type stage struct {
	stageKey
	wait   wait
	letsGo uint16 // the ranks whose takes are known to be noStage
	// By the rank of a free stock card: the stage after its best take, or unexplored, or noStage.
	best [16]stageID
	// takes is best for the takes that do not lengthen the wait.
	takes [16]stageID
}

type stageKey struct {
	cards  board.Pyramid // with no free King
	counts counts
}

// counts has four bits for each rank but the King.
type counts uint64

func oneOf(rank int) counts        { return 1 << (4 * rank & 63) }
func (c counts) of(rank int) int64 { return int64(c >> (4 * rank & 63) & 15) }

func countsOf(game *board.Game, stock board.Stock) (c counts) {
	for rank := 1; rank < pyramid.King; rank++ {
		c += counts((stock & game.InStock[rank]).Count()) * oneOf(rank)
	}
	return c
}

type wait int32

const (
	onePass wait = 1 << 20
	forever wait = math.MaxInt32
)

type stageID int32

const (
	unexplored stageID = 0
	noStage    stageID = -1
)

// A waitTable works out the stages of one pyramid as they are asked for. A deal has a few thousand.
type waitTable struct {
	game   board.Game
	stages []stage
	ids    hashtable.Table[struct{}] // numbers the keys as stages does
}

// load keeps the stages if the pyramid and the rules are the same.
func (w *waitTable) load(game *board.Game) {
	if game.InPyramid != w.game.InPyramid || game.Rules != w.game.Rules {
		w.game = *game
		w.forget()
	}
	w.trim()
}

// trim caps the table's memory, for views that leave the counts open. It makes every stageID stale.
func (w *waitTable) trim() {
	const maxStages = 1 << 17
	if len(w.stages) > maxStages {
		w.forget()
	}
}

func (w *waitTable) forget() {
	w.ids.Reset()
	// A key that no stage has holds the place of unexplored.
	w.ids.Entry(hashtable.Key{A: math.MaxUint64})
	w.stages = append(w.stages[:0], stage{})
}

func (w *waitTable) waitOf(id stageID) wait {
	if id == noStage {
		return forever
	}
	return w.stages[id].wait
}

func (w *waitTable) stageOf(cards board.Pyramid, c counts) stageID {
	key := stageKey{cards.Without(w.game.InPyramid[pyramid.King]), c}
	id, isNew := w.ids.Entry(hashtable.Key{A: uint64(key.cards), B: uint64(c)})
	if isNew {
		w.stages = append(w.stages, stage{stageKey: key})
		least := w.leastWait(key) // which may move the stages
		w.stages[id].wait = least
	}
	return stageID(id)
}

func (w *waitTable) leastWait(key stageKey) wait {
	if key.cards == 0 {
		if strandsStock := w.game.ClearAll && !w.game.Rules.StockTop && key.counts != 0; strandsStock {
			return forever
		}
		return 0
	}
	least := w.waitForStock(key)
	var room [maxPyramidPairs]board.Removal
	for _, pair := range w.game.AppendPyramidPairs(room[:0], key.cards) {
		least = min(least, w.waitOf(w.stageOf(key.cards&^pair.Cards, key.counts)))
	}
	return least
}

// maxPyramidPairs is more than can be legal at once: each has two of eight cards of a kind.
const maxPyramidPairs = 16

// waitForStock is the wait if the next pair has a stock card. Taking only the best rank means a long
// wait for it, and taking any rank may mean a bad take. So it tries the best one, the best two, and so on.
func (w *waitTable) waitForStock(key stageKey) wait {
	type offer struct{ copies, wait int64 }
	var room [pyramid.Rows]offer
	offers := room[:0]
	for free := key.cards.Free(); free != 0; free &^= w.game.InPyramid[w.game.RankOf(free)] {
		rank := board.Partner(w.game.RankOf(free))
		after := w.waitOf(w.bestTaker(key, rank))
		if after == forever {
			continue
		}
		offers = append(offers, offer{key.counts.of(rank), int64(after)})
		for i := len(offers) - 1; i > 0 && offers[i].wait < offers[i-1].wait; i-- {
			offers[i], offers[i-1] = offers[i-1], offers[i]
		}
	}
	least, copies, sum := forever, int64(0), int64(onePass)
	for _, o := range offers {
		copies, sum = copies+o.copies, sum+o.copies*o.wait
		least = min(least, wait(sum/copies))
	}
	return least
}

// bestTaker gives the stage after the best free card has taken a stock card of a rank.
func (w *waitTable) bestTaker(key stageKey, rank int) stageID {
	best := noStage
	for takers := key.cards.Free() & w.game.InPyramid[board.Partner(rank)]; takers != 0 && key.counts.of(rank) > 0; takers &= takers - 1 {
		best = w.shorter(best, w.stageOf(key.cards&^takers.Lowest(), key.counts-oneOf(rank)))
	}
	return best
}

// bestTake is bestTaker, but may first make pairs inside the pyramid to free a taker.
func (w *waitTable) bestTake(id stageID, rank int) stageID {
	if known := w.stages[id].best[rank]; known != unexplored {
		return known
	}
	key := w.stages[id].stageKey
	best := w.bestTaker(key, rank)
	var room [maxPyramidPairs]board.Removal
	for _, pair := range w.game.AppendPyramidPairs(room[:0], key.cards) {
		best = w.shorter(best, w.bestTake(w.stageOf(key.cards&^pair.Cards, key.counts), rank))
	}
	w.stages[id].best[rank] = best
	return best
}

func (w *waitTable) shorter(a, b stageID) stageID {
	if w.waitOf(b) < w.waitOf(a) {
		return b
	}
	return a
}
