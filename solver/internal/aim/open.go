package aim

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
)

// An openAim is an aim's game with an open stock: any stock card can be taken at any time.
//
// The open bound: that game allows every real move, so no real line is worth more than its best,
// and what all its ways to a target have in common, every real line has too.
// It plays only the removals that take pyramid cards, and counts the others as made.
type openAim struct {
	game *board.Game
	scale
	apexStays bool
	target    int
	nodes     hashtable.Table[openNode]
}

// An openKey is packed as an openstock.Key, but in place of each need it has how many pairs of the kind are left.
// Stock pairs that no pyramid card could use are left out if that cannot change the potential.
type openKey openstock.Key

func (k openKey) Cards() board.Pyramid { return openstock.Key(k).Cards() }
func (k openKey) pairs(rank int) int   { return openstock.Key(k).Need(rank) }

type openNode struct {
	most   int16 // the highest potential that can be reached
	target int16 // the target for which demand was worked out
	demand demand
}

// A demand is the least that any way to the target takes. Different ways may set different parts.
type demand struct {
	mayStay    board.Pyramid // the cards that some way leaves
	first      board.Stock   // the stock cards that some way begins with
	removals   uint8         // with a pyramid card, or noWay
	inside     uint8         // with no stock card
	stockCards [pyramid.King + 1]uint8
}

const noWay = 255

func (o *openAim) reset(game *board.Game, scale scale, apexStays bool) {
	o.game, o.scale, o.apexStays = game, scale, apexStays
	o.nodes.Reset()
}

func (o *openAim) keyOf(t board.Table) (k openKey) {
	for rank := 1; rank <= board.Kinds; rank++ {
		k = o.recount(k, t, rank)
	}
	return k
}

// recount gives the key of a table that differs from k's only by cards of one rank's kind.
func (o *openAim) recount(k openKey, t board.Table, rank int) openKey {
	return o.with(k, t.Cards, rank, (t.Cards&o.game.InPyramid[rank]).Count()+(t.Stock&o.game.InStock[rank]).Count())
}

// with changes a key's pyramid, and the pairs of one rank's kind.
func (o *openAim) with(k openKey, cards board.Pyramid, rank, pairs int) openKey {
	counts := openstock.Key(k).Needs()
	if rank != pyramid.King {
		if o.game.Rules.StockTop || !o.counts(rank) {
			pairs = min(pairs, (cards & o.game.KindInPyramid(rank)).Count())
		}
		counts = counts&^openstock.NeedBits(rank) + openstock.Key(pairs)*openstock.OneNeed(rank)
	}
	return openKey(counts | openstock.Key(cards))
}

// potential is a key's worth once the stock's Kings have gone, and with StockTop its pairs.
func (o *openAim) potential(k openKey) int {
	cards := k.Cards()
	switch o.Measure {
	case Cards:
		return o.worth(cards, 0)
	case Score:
		left := 0
		for rank := 1; rank <= board.Kinds; rank++ {
			left += o.removalsLeft(k, rank)
		}
		return removalScore*(allRemovals-left-o.removalsLeft(k, pyramid.King)) + rowScore(cards)
	}
	return suits - o.removalsLeft(k, int(o.Measure))
}

// allRemovals is how many it takes to remove the whole deck.
const allRemovals = (board.Kinds + 1) * suits

// removalsLeft counts the Kings, or the pairs of a kind, that cannot leave without a pyramid card.
func (o *openAim) removalsLeft(k openKey, rank int) int {
	if rank == pyramid.King || o.game.Rules.StockTop {
		return max((k.Cards() & o.game.InPyramid[rank]).Count(), (k.Cards() & o.game.InPyramid[board.Partner(rank)]).Count())
	}
	return k.pairs(rank)
}

// An openMove leads to a key, and takes a stock card of some rank, or none if that is 0.
type openMove struct {
	to        openKey
	stockRank int
}

func (o *openAim) appendMoves(moves []openMove, k openKey) []openMove {
	cards := k.Cards()
	add := func(taken board.Pyramid, rank, stockRank int) {
		if taken&apex == 0 || !o.apexStays {
			moves = append(moves, openMove{o.with(k, cards&^taken, rank, k.pairs(rank)-1), stockRank})
		}
	}
	for rest := cards.Free(); rest != 0; rest &= rest - 1 {
		card, rank := rest.Lowest(), o.game.RankOf(rest)
		if partner := board.Partner(rank); rank == pyramid.King {
			add(card, rank, 0)
		} else if k.pairs(rank) > (cards & o.game.InPyramid[partner]).Count() {
			add(card, rank, partner)
		}
		for mates := o.game.Mates(cards, card, rest); mates != 0; mates &= mates - 1 {
			add(card|mates.Lowest(), rank, 0)
		}
	}
	return moves
}

// most is a worth that no line from a table with this key can beat.
func (o *openAim) most(k openKey) int { return int(o.nodes.At(o.node(k)).most) }

func (o *openAim) node(k openKey) int {
	n, isNew := o.nodes.Entry(hashtable.Key{A: uint64(k)})
	if !isNew {
		return n
	}
	var room [board.MaxRemovals]openMove
	most, perfect := o.potential(k), o.worth(0, 0)
	for _, move := range o.appendMoves(room[:0], k) {
		if most < perfect {
			most = max(most, o.most(move.to))
		}
	}
	o.nodes.At(n).most = int16(most)
	return n
}

func (o *openAim) demand(k openKey) demand {
	n := o.node(k)
	node := o.nodes.At(n)
	switch {
	case int(node.most) < o.target:
		return demand{removals: noWay}
	case int(node.target) == o.target:
		return node.demand
	}
	least := demand{mayStay: k.Cards(), first: board.FullStock}
	if o.potential(k) < o.target {
		var room [board.MaxRemovals]openMove
		least = demand{removals: noWay}
		for _, move := range o.appendMoves(room[:0], k) {
			if d := o.demand(move.to); d.removals != noWay {
				d.first = o.game.InStock[move.stockRank]
				least.allow(d.after(move))
			}
		}
	}
	o.nodes.At(n).target, o.nodes.At(n).demand = int16(o.target), least
	return least
}

// after is the demand of the ways that begin with a move, given that of the move's key.
func (d demand) after(move openMove) demand {
	d.removals++
	if move.stockRank == 0 {
		d.inside++
	} else {
		d.stockCards[move.stockRank]++
	}
	return d
}

// allow lowers a demand to what some other ways take.
func (d *demand) allow(other demand) {
	if d.removals == noWay {
		*d = other
		return
	}
	d.mayStay, d.first = d.mayStay|other.mayStay, d.first|other.first
	d.removals, d.inside = min(d.removals, other.removals), min(d.inside, other.inside)
	for rank, count := range other.stockCards {
		d.stockCards[rank] = min(d.stockCards[rank], count)
	}
}
