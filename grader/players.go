package grader

import (
	"pyramidgen/internal/base/board"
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
	// Each tip outweighs all those below it.
	const (
		strandsNothing = 1 << 40
		insidePyramid  = 1 << 39
		perCardFreed   = 1 << 32
	)
	cards := v.cards
	choice, best := noChoice, int64(-1)
	for i, pair := range options {
		random := v.random.Next()
		if highHalf(random) < v.missAll[1] {
			continue
		}
		score := int64(((cards&^pair.Cards).Free()&^cards.Free()).Count())*perCardFreed + int64(uint32(random))
		if pair.Stock == 0 {
			score += insidePyramid
		}
		if !v.strands(pair) {
			score += strandsNothing
		} else if !v.lastPass {
			continue
		}
		if score > best {
			choice, best = i, score
		}
	}
	return choice
}

// strands reports whether a pair spends the last reachable partner of a card in the pyramid.
// The player counts cards, so it knows which ranks the stock still holds, though not where.
func (v *view) strands(pair board.Removal) bool {
	rank := v.rankIn(pair)
	return v.spendsLast(pair, rank) || v.spendsLast(pair, board.Partner(rank))
}

// spendsLast is strands for one of the pair's two ranks.
func (v *view) spendsLast(pair board.Removal, rank int) bool {
	inPiles, cards := v.inPiles[rank&15], v.cards&^pair.Cards
	if inPiles > v.fromPiles(pair, rank) {
		return false
	}
	for rest := cards & v.layout.InPyramid[board.Partner(rank)]; rest != 0; rest &= rest - 1 {
		mates := v.layout.InPyramid[rank&15] & board.Meetings(v.overlap)[rest.Index()]
		if hadOne := inPiles > 0 || v.cards&mates != 0; hadOne && cards&mates == 0 {
			return true
		}
	}
	return false
}
