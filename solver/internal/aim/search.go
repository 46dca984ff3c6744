package aim

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// The search runs on the plain table. A step is some turns of the stock and then a removal. A removal
// inside the pyramid needs no turn, and a turn is as good after it as before, so it is tried with none.

// A leg is some turns of the stock, and the removal after them.
type leg struct {
	turns int
	board.Removal
}

// anyMoves is more than a line can have that goes round the stock twice for each removal.
const anyMoves = 1 << 11

// ask reports whether the root reaches a target within some moves.
// The failures of earlier questions must still hold.
func (a *Search) ask(target, allowance int) bool {
	a.pose(target, allowance)
	return a.reach(a.root, a.open.keyOf(a.root), allowance) && !a.Budget.GaveUp
}

func (a *Search) pose(target, allowance int) {
	a.target, a.open.target, a.bounded = target, target, allowance < anyMoves
	a.walled = a.needsWall()
}

// reach reports whether a table, whose key in the open game is k, reaches the target in some moves.
// On its way it keeps the best line that it meets, which ends at the target if that is reached.
func (a *Search) reach(t board.Table, k openKey, moves int) bool {
	worth := a.worth(t.Cards, t.Stock)
	if worth > a.best || worth >= a.target {
		a.keepPath(worth)
	}
	switch {
	case worth >= a.target:
		return true
	case a.game.Won(t.Cards, t.Stock):
		return false
	}
	demand := a.open.demand(k)
	if demand.removals == noWay {
		return false
	}
	if a.failures.cover(t, moves) {
		return false
	}
	removals, fewest := a.fewestMoves(t, worth, &demand)
	if fewest > moves || a.walled && !a.hasWall(t) {
		return false
	}
	if !a.Budget.Spend() || a.tryRemovals(t, k, moves, moves-removals, &demand) {
		return true
	}
	a.failures.add(t, moves)
	return false
}

// tryRemovals tries those inside the pyramid, and then the stock's cards as they come up.
//
// Kings first: a free pyramid King is taken with no choice, for that only uncovers cards. There are
// two exceptions. The apex may end the game, and a King that may stay may cost a move too many.
func (a *Search) tryRemovals(t board.Table, k openKey, moves, mostTurns int, d *demand) bool {
	kings := t.Cards.Free() & a.game.InPyramid[pyramid.King]
	sure := kings &^ apex
	if a.bounded {
		sure &^= d.mayStay
	}
	if sure != 0 {
		return a.take(t, k, moves, leg{0, board.Removal{Cards: sure.Lowest()}})
	}
	var room [board.MaxRemovals]board.Removal
	inside := a.game.AppendPyramidPairs(room[:0], t.Cards)
	for ; kings != 0; kings &= kings - 1 {
		inside = append(inside, board.Removal{Cards: kings.Lowest()})
	}
	for _, removal := range inside {
		if a.take(t, k, moves, leg{0, removal}) {
			return true
		}
	}
	return a.tryStock(t, k, moves, mostTurns, d.first)
}

const apex board.Pyramid = 1

// tryStock turns the stock, and tries each removal that it offers.
//
// One round: it stops where the piles have been before, for they were no worse in the earlier pass.
//
// Passing Kings: when one card is drawn, a stock King is only in the way. So the stock is not turned
// past a King that is free, unless that saves a move. Taking the stock's top costs the same as drawing it.
func (a *Search) tryStock(t board.Table, k openKey, moves, mostTurns int, useful board.Stock) bool {
	var room [board.MaxRemovals]board.Removal
	var seen uint32 // a bit for each size that the waste has had
	drawsOne := a.game.Rules.Draw == pyramid.DrawOne
	for turns, ok := 0, true; ok && turns <= mostTurns && seen>>t.Waste().Count()&1 == 0; turns++ {
		seen |= 1 << t.Waste().Count()
		free := a.game.FreeStock(t.Piles)
		kings, offered := free&a.game.InStock[pyramid.King], free&useful
		if turns > 0 && drawsOne && a.game.Rules.StockTop {
			offered &= t.StockTop() // the card just drawn was offered a move ago
		}
		if free != free.Lowest() && a.game.RankAt(free.First())+a.game.RankAt(free.Last()) == pyramid.King {
			offered = free
		}
		removals := room[:0]
		if offered != 0 {
			removals = a.game.AppendStockPairs(removals, t.Cards, offered)
		}
		for rest := kings; rest != 0; rest &= rest - 1 {
			removals = append(removals, board.Removal{Stock: rest.Lowest()})
		}
		for _, removal := range removals {
			if a.take(t, k, moves, leg{turns, removal}) {
				return true
			}
		}
		if a.bounded {
			kings &= t.StockTop()
		}
		if kings != 0 && drawsOne {
			break
		}
		t.Piles, ok = a.game.Turn(t.Piles)
	}
	return false
}

// take searches on from a leg whose turns have been made on t.
func (a *Search) take(t board.Table, k openKey, moves int, l leg) bool {
	if a.bounded {
		moves -= l.turns + 1
	}
	rank := a.game.RankOf(l.Cards)
	if l.Cards == 0 {
		rank = a.game.RankAt(l.Stock.First())
	}
	t, a.path = t.Without(l.Removal), append(a.path, l)
	result := a.reach(t, a.open.recount(k, t, rank), moves)
	a.path = a.path[:len(a.path)-1]
	return result
}

func (a *Search) keepPath(worth int) {
	a.best, a.bestLine = worth, a.bestLine[:0]
	t := a.root
	for _, l := range a.path {
		for range l.turns {
			a.bestLine = append(a.bestLine, t.TurnMove())
			t.Piles, _ = a.game.Turn(t.Piles)
		}
		t, a.bestLine = t.Without(l.Removal), append(a.bestLine, l.Move(&a.deck))
	}
}
