package solver

import "pyramidgen/internal/base/board"

// A node holds what is known of one key, whatever the stock and the clock.
type node struct {
	key  key
	next *node // in its bucket
	memory
	covered  board.Pyramid // cards that are not free
	reserved board.Pyramid // cards among which are pairs that win the open game
	paired   board.Pyramid // cards that have a pair to try inside the pyramid
	takers   board.Pyramid // free cards whose takes are not known to be hopeless
	wanted   board.Stock   // stock cards that they may take
}

// discover makes the node of a new key and works out its moves, unless the open stock refutes it.
func (s *Solver) discover(parent *proof, p position) *node {
	reserved, ok := s.reserveAfter(parent, p.key)
	if !ok {
		return nil
	}
	var wanted board.Stock
	var partners board.Pyramid
	free := p.cards().Free()
	for rest := free; rest != 0; rest &= rest - 1 {
		rank := board.Partner(s.game.RankOf(rest))
		// If this stock has none of a rank, the needs say so, and no stock with this key has any.
		inStock := s.game.InStock[rank]
		if inStock&p.stock == 0 {
			inStock = 0
		}
		wanted, partners = wanted|inStock, partners|s.game.InPyramid[rank]
	}
	n := s.nodes.add(p.key)
	n.reserved, n.covered, n.takers, n.wanted, n.paired = reserved, p.cards()&^free, free, wanted&s.dealtStock, partners&free
	if s.game.Rules.Overlap || s.pyramidTakesAll() {
		n.paired = s.pairedCards(n.key)
	}
	return n
}

const (
	bucketBits = 11
	// A search that outgrows either of these gives up. They cap a solver's memory.
	maxNodes   = 1 << 18
	maxLessons = 1 << 24
)

// A nodeTable finds nodes by their whole key, so it never gives a false hit.
type nodeTable struct {
	buckets [1 << bucketBits]*node
	nodes   arena[node]
	lessons arena[packedLesson]
}

// reset empties only the buckets in use, unless the search outgrew the arena's block.
func (t *nodeTable) reset() {
	if t.nodes.inOldBlocks > 0 {
		clear(t.buckets[:])
	}
	for i := range t.nodes.block {
		*t.bucket(t.nodes.block[i].key) = nil
	}
	t.nodes.reset()
	t.lessons.reset()
}

func (t *nodeTable) full() bool { return t.nodes.used() > maxNodes || t.lessons.used() > maxLessons }

// hash spreads a key over the top bits of a word, by Fibonacci hashing.
func hash(k uint64) uint64 { return k * 0x9E3779B97F4A7C15 }

func (t *nodeTable) bucket(k key) **node { return &t.buckets[hash(uint64(k))>>(64-bucketBits)] }

// find gives a key's node, or nil.
func (t *nodeTable) find(k key) *node {
	n := *t.bucket(k)
	for n != nil && n.key != k {
		n = n.next
	}
	return n
}

// add gives a new key a node with no lessons. The caller fills in its moves.
func (t *nodeTable) add(k key) *node {
	n, bucket := &t.nodes.take(1)[0], t.bucket(k)
	n.key, n.next, *bucket = k, *bucket, n
	n.forget()
	return n
}
