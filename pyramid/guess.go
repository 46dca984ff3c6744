package pyramid

import (
	"errors"
	"strconv"
)

// A table with gaps does not say which of the cards that it lacks are unseen and which were
// removed. But cards leave only as Kings and pairs. This file counts the ways in which that
// can be so, to refuse a table with none, and to pick one fairly.

// Guess fills in the unseen cards. below(n) must give a number under n. If those are random,
// every position that looks like the view is as likely as any other. It does not allocate.
func (v View) Guess(below func(n uint64) uint64) Position {
	p, removed := v.p, v.guessRemoved(below)
	var room [2][DeckSize]Card
	gone, unseen := removed.appendTo(room[0][:0]), (v.absent &^ removed).appendTo(room[1][:0])
	for place, card := range &p.deck {
		switch card {
		case Gone:
			p.deck[place], gone = gone[0], gone[1:]
		case Unseen:
			i, last := below(uint64(len(unseen))), len(unseen)-1
			p.deck[place], unseen[i], unseen = unseen[i], unseen[last], unseen[:last]
		}
	}
	return p
}

func (v View) guessRemoved(below func(n uint64) uint64) (removed cardSet) {
	cards := v.count(Gone)
	if cards == 0 {
		return 0
	}
	ways := v.countWays()
	for group := groups; group > 0; group-- {
		moves := 0
		for pick := below(ways[group][cards]); ; moves++ {
			share := v.waysToRemove(group, moves) * ways[group-1][cards-moves*cardsPerMove(group)]
			if pick < share {
				break
			}
			pick -= share
		}
		for _, rank := range ranksOf[group][:cardsPerMove(group)] {
			removed |= v.absent.ofRank(rank).some(moves, below)
		}
		cards -= moves * cardsPerMove(group)
	}
	return removed
}

// some picks n cards of one rank.
func (s cardSet) some(n int, below func(n uint64) uint64) (picked cardSet) {
	for range n {
		var room [suits]Card
		rest := (s &^ picked).appendTo(room[:0])
		picked |= 1 << rest[below(uint64(len(rest)))]
	}
	return picked
}

// A group is the ranks that leave together: two that pair, or the King. Groups count from 1.
const (
	groups = 7
	suits  = 4
)

var ranksOf = [groups + 1][2]int{1: {1, 12}, {2, 11}, {3, 10}, {4, 9}, {5, 8}, {6, 7}, {King}}

func cardsPerMove(group int) int {
	if group == groups {
		return 1
	}
	return 2
}

// choose[n][k] is the number of ways to pick k of n suits.
var choose = [suits + 1][suits + 1]uint64{{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}}

// waysToRemove counts the sets of a group's absent cards that some moves could have removed.
func (v View) waysToRemove(group, moves int) uint64 {
	if group == groups && moves < v.fewestKings() {
		return 0
	}
	ways := uint64(1)
	for _, rank := range ranksOf[group][:cardsPerMove(group)] {
		ways *= choose[v.absent.ofRank(rank).count()][moves]
	}
	return ways
}

// fewestKings is how many of the removed cards cannot have been in pairs. Without StockTop,
// a cell or columns, each pair leaves a gap in the pyramid.
func (v View) fewestKings() int {
	if v.p.rules.StockTop || !v.p.rules.IsTraditional() {
		return 0
	}
	return v.count(Gone) - 2*v.gaps()
}

func (v View) gaps() int { return PyramidSize - cardSet(v.p.left&(1<<PyramidSize-1)).count() }

// countWays gives, at [g][n], the number of sets of n cards that could have been removed from
// the first g groups.
func (v View) countWays() (ways [groups + 1][DeckSize + 1]uint64) {
	ways[0][0] = 1
	for group := 1; group <= groups; group++ {
		for moves := range suits + 1 {
			own, cards := v.waysToRemove(group, moves), moves*cardsPerMove(group)
			for n := cards; n <= DeckSize && own > 0; n++ {
				ways[group][n] += own * ways[group-1][n-cards]
			}
		}
	}
	return ways
}

// checkAbsent says why the cards that the table lacks cannot be the unseen and the removed ones.
func (v View) checkAbsent() error {
	removed := v.count(Gone)
	if v.countWays()[groups][removed] > 0 {
		return nil
	}
	unpaired, faults := 0, ""
	for _, ranks := range ranksOf[1:groups] {
		low, high := v.absent.ofRank(ranks[0]), v.absent.ofRank(ranks[1])
		if odd := max(low.count()-high.count(), high.count()-low.count()); odd > 0 {
			unpaired += odd
			faults += "; missing:" + low.listed() + high.listed() + ", which is " + strconv.Itoa(low.count()) + " of rank " +
				rankLetters[ranks[0]-1:ranks[0]] + " and " + strconv.Itoa(high.count()) + " of rank " + rankLetters[ranks[1]-1:ranks[1]]
		}
	}
	kings := v.absent.ofRank(King).count()
	switch unseen := v.Unseen(); {
	case unpaired > unseen && unseen == 0:
		return errors.New("cards leave in pairs, but the missing ones do not pair up" + faults)
	case unpaired > unseen:
		return errors.New("cards leave in pairs, but " + strconv.Itoa(unpaired) + " missing ones have no partner, and only " +
			strconv.Itoa(unseen) + " can be unseen" + faults)
	case removed%2 == 1 && kings == 0:
		return errors.New("an odd number of cards have left (" + strconv.Itoa(removed) + "), but all four Kings are on the table")
	}
	return errors.New("too many cards have left the stock and the waste (" + strconv.Itoa(removed-v.gaps()) +
		") for the gaps in the pyramid (" + strconv.Itoa(v.gaps()) + "): under these rules each pair takes a pyramid card")
}

func (s cardSet) listed() (text string) {
	for _, card := range s.cards() {
		text += " " + card.String()
	}
	return text
}
