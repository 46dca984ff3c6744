// Package cell decides games with a cell, and any others that have no faster search. It is a plain
// depth-first search on package tableau, which remembers its losses. Its shortcuts keep the verdict:
//
//   - Kings at once (this file): taking a King only uncovers cards. Drawing one, the stock's are left out too.
//   - Alike cells (this file): tables that differ only in which card of a rank is held count as one.
//   - Stops (package search): a draw is not a move. The search jumps to the card that it takes or holds.
//   - The open stock (open.go): what is lost even with every stock card in reach is lost.
//   - Settled cards (moves.go): a card whose partners are all free is paired before anything else.
//   - Late holds (moves.go): a card of the spread is held only together with a move that needs it gone.
package cell

import (
	"context"

	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/tableau"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// A Search decides one game at a time, and keeps its memory for the next.
type Search struct {
	Budget search.Budget
	game   tableau.Game
	lost   hashtable.Table[search.Losses]
	open   hashtable.Table[bool] // whether the open game is won
	plan   []step                // of a win, the last first
}

// A step removes some cards, or holds one.
type step struct {
	cards  tableau.Set
	isHold bool
}

// A position is a table of the real game, or of the one with an open stock.
type position struct {
	tableau.Table
	isOpen bool
}

// Wins reports whether a position can be won.
func (s *Search) Wins(ctx context.Context, limit int64, start *pyramid.Position) bool {
	return s.wins(position{Table: s.begin(ctx, limit, start)})
}

func (s *Search) begin(ctx context.Context, limit int64, start *pyramid.Position) tableau.Table {
	s.Budget.Begin(ctx, limit, 0, s)
	s.lost.Reset()
	s.open.Reset()
	s.plan = s.plan[:0]
	return s.game.Load(start)
}

// Full reports whether the search's memory has reached its cap.
func (s *Search) Full() bool { return s.lost.Len()+s.open.Len() > 4_000_000 }

// wins reports whether p can be won. If p is of the real game, it adds the steps to the plan.
func (s *Search) wins(p position) bool {
	if p.isOpen {
		return s.winsOpenly(p.Table)
	}
	g := &s.game
	g.RemoveWhileFree(&p.Table, g.OfRank[pyramid.King])
	if g.Board.Rules.Draw == pyramid.DrawOne {
		p.Stock &^= g.Board.InStock[pyramid.King] // each is free whenever it is in the way
	}
	if g.Won(&p.Table) {
		return true
	}
	if p.Stock != 0 && !s.winsOpenly(p.Table) {
		return false
	}
	n, _ := s.lost.Entry(hashtable.Key{A: uint64(p.Cards() &^ p.Held), B: s.heldRank(&p.Table)})
	if s.lost.At(n).Has(p.Piles) {
		return false
	}
	ahead := search.ReachOf(&g.Board.Rules, p.Piles)
	if !s.Budget.Spend() || s.someMoveWins(&p, ahead.Untried(s.lost.At(n), p.Stock, g.Board.Rules.StockTop)) {
		return true
	}
	s.lost.At(n).Add(ahead)
	return false
}

func (s *Search) canHold(p *position) bool { return s.game.Board.Rules.Cell && p.Held == 0 }

// heldRank is all that matters of the card in the cell. It is 0 if there is none.
func (s *Search) heldRank(t *tableau.Table) uint64 {
	if t.Held == 0 {
		return 0
	}
	return uint64(s.game.RankOf(t.Held))
}

// Line plays the last win from its start. It takes the Kings that are no choice as they come free,
// and turns the stock only while the next step needs it.
func (s *Search) Line(start *pyramid.Position) (line pyramid.Line) {
	// No line is longer than a round of the stock for each card, so a wrong plan cannot spin for ever.
	const longest = pyramid.DeckSize * (pyramid.StockSize + 3)
	g, todo := &s.game, s.plan
	for t := g.TableOf(start); !g.Won(&t) && len(line) < longest; {
		free, last := g.AllFree(&t), len(todo)-1
		next := step{cards: (t.Free & g.OfRank[pyramid.King]).Lowest()}
		if g.Board.Rules.Draw == pyramid.DrawOne {
			next.cards = (free & g.OfRank[pyramid.King]).Lowest()
		}
		if next.cards == 0 && last >= 0 && todo[last].cards&tableau.SetOf(t.Stock)&^free == 0 {
			next, todo = todo[last], todo[:last]
		}
		switch {
		case next.isHold:
			line = append(line, g.Holding(next.cards))
			g.Hold(&t, next.cards)
		case next.cards != 0:
			line = append(line, g.Removal(next.cards))
			g.Remove(&t, next.cards)
		default:
			line = append(line, t.TurnMove())
			t.Piles, _ = g.Board.Turn(t.Piles)
		}
	}
	return line
}
