package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/openstock"
)

// A Node holds what is known of one key, whatever the stock and the clock.
type Node struct {
	key  openstock.Key
	next *Node // in its bucket
	memory
	covered   board.Pyramid // cards that are not free
	reserved  board.Pyramid // cards among which are pairs that win the open game
	paired    board.Pyramid // cards that have a pair to try inside the pyramid
	takers    board.Pyramid // free cards whose takes are not known to be hopeless
	wanted    board.Stock   // stock cards that they may take
	wonBefore clock         // just after the latest time at which some stock has won here
}

// discover makes the node of a new key and works out its moves, unless the open stock refutes it.
func (s *Search) discover(parent *proof, p position) *Node {
	reserved, ok := s.reserveAfter(parent, p.Key)
	if !ok {
		return nil
	}
	var wanted board.Stock
	var partners board.Pyramid
	free := p.Cards().Free()
	for rest := free; rest != 0; rest &= rest - 1 {
		rank := board.Partner(s.Game.RankOf(rest))
		// If this stock has none of a rank, the needs say so, and no stock with this key has any.
		inStock := s.Game.InStock[rank]
		if inStock&p.stock == 0 {
			inStock = 0
		}
		wanted, partners = wanted|inStock, partners|s.Game.InPyramid[rank]
	}
	n := s.nodes.add(p.Key)
	n.reserved = reserved
	n.covered = p.Cards() &^ free
	n.takers = free
	n.wanted = wanted & s.dealtStock
	n.paired = partners & free
	if s.Game.Rules.Overlap || s.Game.PyramidTakesAll() {
		n.paired = s.pairedCards(n.key)
	}
	return n
}

// reserveAfter gives cards among which are pairs that win the open game, for the key after a move.
//
// Reserved pairs: those from before the move still do if it left its kind with no need, or took a card
// besides them. A take then broke none of the pairs, and a pair stands in for the one that it broke.
func (s *Search) reserveAfter(f *proof, k openstock.Key) (reserved board.Pyramid, ok bool) {
	m := &f.trying
	if m.cards != 0 && (m.cards&^f.node.reserved != 0 || k&openstock.NeedBits(m.rank) == 0) {
		return f.node.reserved, true
	}
	if k.Needs() == 0 {
		return 0, true
	}
	reserved = s.Game.WinningPairs(k, m.rank)
	return reserved, reserved != 0
}

const (
	bucketBits = 11
	// A search that outgrows either of these gives up. They cap a solver's memory.
	maxNodes   = 1 << 18
	maxLessons = 1 << 24
)

// A nodeTable finds nodes by their whole key. It is not a hashtable.Table, because the search
// keeps pointers to nodes, and most searches are over sooner than such a table is emptied.
type nodeTable struct {
	buckets [1 << bucketBits]*Node
	nodes   arena[Node]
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

func (t *nodeTable) bucket(k openstock.Key) **Node {
	return &t.buckets[hashtable.Hash(uint64(k))>>(64-bucketBits)]
}

// find gives a key's node, or nil.
func (t *nodeTable) find(k openstock.Key) *Node {
	n := *t.bucket(k)
	for n != nil && n.key != k {
		n = n.next
	}
	return n
}

// add gives a new key a node with no lessons. The caller fills in its moves.
func (t *nodeTable) add(k openstock.Key) *Node {
	n, bucket := &t.nodes.take(1)[0], t.bucket(k)
	n.key, n.next, *bucket = k, *bucket, n
	n.forget()
	n.wonBefore = 0
	return n
}
