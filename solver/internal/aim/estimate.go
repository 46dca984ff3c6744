package aim

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// fewestMoves gives the removals, and the moves in all, that no line from a table to the target can do without.
// If moves are not counted, it only tells whether there are any such lines.
//
// Wanted cards: the target takes so many stock cards of each rank, so the stock must be turned
// at least until that many have come up. A card under a stuck one comes up only in the next pass.
func (a *Search) fewestMoves(t board.Table, worth int, d *demand) (removals, moves int) {
	lastPass := a.game.IsLastPass(t.Piles)
	if !a.bounded && !lastPass {
		return 0, 0
	}
	removals, spare := a.countedRemovals(t, worth)
	removals = max(removals, int(d.removals))

	ahead, buried := t.Ahead(), buriedCards(&a.game, t)
	var horizon, nextHorizon board.Stock // cards that must come up in this pass, and in the next
	lone := 0                            // waste cards that must leave, and not with a card ahead
	for rank := 1; rank <= pyramid.King; rank++ {
		cards, wanted := t.Stock&a.game.InStock[rank], int(d.stockCards[rank])
		if a.counts(rank) {
			wanted = max(wanted, cards.Count()-spare)
		}
		if wanted == 0 {
			continue
		}
		lone += max(0, wanted-(ahead&(cards|a.game.InStock[board.Partner(rank)])).Count())
		if soon := cards &^ buried; wanted <= soon.Count() {
			horizon |= firstCards(soon, wanted)
		} else {
			nextHorizon |= firstCards(cards&buried, wanted-soon.Count())
		}
	}

	// An advance moves on through the stock: a draw, a redeal, or a take of the stock's top.
	advances := ahead.Before(horizon.End()).Count()
	if nextHorizon != 0 {
		if lastPass {
			return 0, anyMoves + 1
		}
		advances, lone = ahead.Count()+1+buried.Before(nextHorizon.End()).Count(), 0
	}
	if a.game.Rules.Draw != pyramid.DrawOne {
		advances, lone = search.Draws(&a.game, advances), 0
	}
	if a.game.Rules.StockTop {
		return removals, max(removals, advances+int(d.inside)+lone)
	}
	return removals, removals + advances
}

// countedRemovals gives how many of the removals that the aim counts must still be made, and how many need not.
func (a *Search) countedRemovals(t board.Table, worth int) (needed, spare int) {
	switch a.Measure {
	case Cards:
		return 0, 0
	case Score:
		made := (worth - rowScore(t.Cards)) / removalScore
		needed = max(1, (a.target-a.topRowScore)/removalScore-made)
		return needed, allRemovals - made - needed
	}
	return a.target - worth, suits - a.target
}

// mostRowScore is the most that rows can add to a score that stays within a ceiling.
func mostRowScore(ceiling int) int {
	for rows, score := range rowScores {
		if gone := pyramid.PyramidSize - rows*(rows+1)/2; score+removalScore*((gone+1)/2) <= ceiling {
			return score
		}
	}
	return 0
}

// buriedCards gives the waste cards that cannot leave in this pass: one of a rank that has
// too few partners, and all below it.
func buriedCards(g *board.Game, t board.Table) board.Stock {
	var helpers board.Stock
	if g.Rules.StockTop {
		helpers = t.Ahead()
	}
	stuck := search.StuckCards(g, t.Cards, t.Waste()&^g.InStock[pyramid.King], helpers)
	return t.Stock.Before(stuck.Lowest().End())
}

// firstCards keeps a number of the lowest cards.
func firstCards(cards board.Stock, count int) board.Stock {
	rest := cards
	for range count {
		rest &= rest - 1
	}
	return cards &^ rest
}

// needsWall reports whether the target takes every card, with the apex and a stock card last of all.
func (a *Search) needsWall() bool {
	const besideApex = apex<<8 | apex<<9
	rank := a.game.RankOf(apex)
	return a.Measure == Score && a.target == a.worth(0, 0) && a.game.Rules.StockTop && !a.game.ClearAll &&
		rank != pyramid.King && (!a.game.Rules.Overlap || a.game.InPyramid[board.Partner(rank)]&besideApex == 0)
}

// hasWall reports whether some stock card could wait for the apex while all other cards leave.
//
// The wall: two stock cards pair only as neighbours, so never across the card that waits.
// On each side of it, the cards of a rank that outnumber their partners all need pyramid cards.
func (a *Search) hasWall(t board.Table) bool {
	for walls := t.Stock & a.game.InStock[board.Partner(a.game.RankOf(apex))]; walls != 0; walls &= walls - 1 {
		before, after, rank := t.Stock.Before(walls.First()), t.Stock.From(walls.First()+1), 1
		for ; rank <= board.Kinds; rank++ {
			// The other rank of the kind needs no test: as many of it are left.
			excess := func(side board.Stock) int {
				return max(0, (side&a.game.InStock[rank]).Count()-(side&a.game.InStock[board.Partner(rank)]).Count())
			}
			if excess(before)+excess(after) > (t.Cards &^ apex & a.game.InPyramid[board.Partner(rank)]).Count() {
				break
			}
		}
		if rank > board.Kinds {
			return true
		}
	}
	return false
}
