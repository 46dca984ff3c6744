package grader

import (
	"pyramidgen/internal/board"
)

// A chooser picks one of the pairs in sight, by its index, or noChoice.
type chooser func(v *view, options []board.Removal) int

const noChoice = -1

var choosers = map[Player]chooser{Casual: chooseCasually, Tips: chooseByTips}

// chooseCasually needs one random number for any number of pairs. The high half says whether
// it overlooks them all. If not, each is as likely as any other, and the low half picks.
func chooseCasually(v *view, options []board.Removal) int {
	random := v.random.Next()
	if highHalf(random) < v.missAll[len(options)] {
		return noChoice
	}
	return int(pickBelow(random, uint32(len(options))))
}

func highHalf(random uint64) uint32 { return uint32(random >> 32) }

// pickBelow scales the low half of a random number down to the range from 0 to n-1.
func pickBelow(random uint64, n uint32) uint32 { return highHalf(uint64(uint32(random)) * uint64(n)) }

// chooseByTips takes the best pair that it notices, and one of equals at random. It passes over
// a pair that would strand a pyramid card, except on the last pass, where it lets no pair go by.
func chooseByTips(v *view, options []board.Removal) int {
	choice, best := noChoice, int64(-1)
	for i, pair := range options {
		random := v.random.Next()
		if highHalf(random) < v.missAll[1] {
			continue
		}
		strands := v.strands(pair)
		if strands && !v.lastPass {
			continue
		}
		if score := tipsScore(strands, false, pair.Stock == 0, cardsFreed(v.cards, pair.Cards), random); score > best {
			choice, best = i, score
		}
	}
	return choice
}

func cardsFreed(cards, taken board.Pyramid) int {
	return ((cards &^ taken).Free() &^ cards.Free()).Count()
}

// tipsScore ranks a pair. Each tip outweighs all those after it, and a random number breaks ties.
func tipsScore(strands, emptiesCell, sparesStock bool, cardsFreed int, random uint64) int64 {
	score := int64(cardsFreed)<<32 + int64(uint32(random))
	if !strands {
		score += 1 << 41
	}
	if emptiesCell {
		score += 1 << 40
	}
	if sparesStock {
		score += 1 << 39
	}
	return score
}

// strands reports whether a pair spends the last reachable partner of a card in the pyramid.
// The player counts cards, so it knows which ranks the stock still holds, though not where.
func (v *view) strands(pair board.Removal) bool {
	rank := v.rankIn(pair)
	return v.spendsLast(pair, rank) || v.spendsLast(pair, board.Partner(rank))
}

// spendsLast is strands for one of the pair's two ranks.
func (v *view) spendsLast(pair board.Removal, rank int) bool {
	return v.inPiles[rank&15] == v.fromPiles(pair, rank) && v.leansOnPiles(v.cards, pair.Cards, rank)
}

// leansOnPiles reports whether a pair strands a card unless the stock or the waste still has one of
// a rank afterwards. The rank is one of the pair's two, and taken is what the pair takes from the pyramid.
func (v *view) leansOnPiles(cards, taken board.Pyramid, rank int) bool {
	ofRank, left := v.layout.InPyramid[rank&15], cards&^taken
	for rest := left & v.layout.InPyramid[board.Partner(rank)]; rest != 0; rest &= rest - 1 {
		mates := ofRank & board.Meetings(v.overlap)[rest.Index()]
		if hadOne := taken&ofRank == 0 || cards&mates != 0; hadOne && left&mates == 0 {
			return true
		}
	}
	return false
}
