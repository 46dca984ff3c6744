package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
)

// Some single draws make a larger one, so this game allows every move of one that draws several cards.
// This file has what package drawmany asks of it. Each table must be one that can follow the start.

// NodeOf gives the node of a key that some stock has, or nil if the open stock refutes it.
func (s *Search) NodeOf(k openstock.Key, stock board.Stock) *Node {
	if n := s.nodes.find(k); n != nil {
		return n
	}
	return s.discover(&proof{}, position{Key: k, stock: stock})
}

// Paired gives the cards that have a pair to try inside the pyramid.
func (n *Node) Paired() board.Pyramid { return n.paired }

// Takes gives the free cards whose takes are not known to be hopeless, and the stock cards that they may take.
func (n *Node) Takes() (takers board.Pyramid, wanted board.Stock) { return n.takers, n.wanted }

// Recalls reports whether a lesson that is known already refutes a node with some piles.
func (s *Search) Recalls(n *Node, piles board.Piles) bool {
	p := s.positionOf(n.key, piles)
	return n.recall(p.stock, p.now) != noLesson
}

// Refutes searches a node with some piles, and reports whether they lose. A win teaches nothing, so
// it does not search where another stock has won no earlier, and this one is likely to win too.
func (s *Search) Refutes(n *Node, piles board.Piles) bool {
	p := s.positionOf(n.key, piles)
	if p.now < n.wonBefore {
		return false
	}
	_, end := s.search(p)
	s.Plan.Reset() // its steps are not the caller's
	return end == lost
}
