package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// Stock cards cancel when they pair with each other under StockTop. This file finds the runs
// that do, and the reasons why a card does not.

// frozenIn gives the cards that cannot pair with an earlier one in the pass of some time,
// because both were in the waste before the search began.
func (s *Search) frozenIn(time clock) board.Stock {
	if time.passStart() == s.firstPass {
		return s.firstWaste
	}
	return 0
}

// cancellingRun gives the shortest run of the first cards that cancel each other and reach some
// index, or none.
//
// It pairs neighbours as soon as they meet. That never hurts: if both had other mates later,
// those two would meet each other instead.
func (s *Search) cancellingRun(cards board.Stock, reach int, frozen board.Stock) board.Stock {
	var unpaired board.Stock
	for rest := cards; rest != 0; rest &= rest - 1 {
		if !s.cancels(unpaired, rest, frozen) {
			unpaired |= rest.Lowest()
			continue
		}
		if unpaired &^= board.At(unpaired.Last()); unpaired == 0 && rest.First() >= reach {
			return cards.Before(rest.First() + 1)
		}
	}
	return 0
}

// noteRun adds the pairs of a run that cancels to the plan.
func (s *Search) noteRun(run, frozen board.Stock) {
	var unpaired board.Stock
	for ; run != 0; run &= run - 1 {
		if s.cancels(unpaired, run, frozen) {
			s.Plan.NoteStockPair(unpaired.Last(), run.Lowest())
			unpaired &^= board.At(unpaired.Last())
		} else {
			unpaired |= run.Lowest()
		}
	}
}

// cancels reports whether the first of some cards pairs with the last of the unpaired ones before it.
func (s *Search) cancels(unpaired, cards, frozen board.Stock) bool {
	return unpaired != 0 && cards.Lowest()&frozen == 0 && s.Game.RankAt(unpaired.Last())+s.Game.RankAt(cards.First()) == pyramid.King
}

// whyNoMate adds the reasons why a stock card cannot cancel with any of some places, from the
// highest down. It stops at the first that it cannot rule out, and gives that index, or else -1.
func (s *Search) whyNoMate(why lesson, stock board.Stock, index int, places board.Stock) (_ lesson, mate int) {
	for rest := places & s.Game.InStock[board.Partner(s.Game.RankAt(index))] &^ why.absent; rest != 0; rest &^= board.At(mate) {
		mate = rest.Last()
		first, last := min(index, mate), max(index, mate)
		between := s.dealtStock.From(first + 1).Before(last)
		// A card between the two that has no partner between them keeps them apart.
		switch lone := between & s.loners.after[first&31] & s.loners.before[last&31]; {
		case lone&why.present != 0:
		case lone&stock != 0:
			why.present |= (lone & stock).Lowest()
		case stock&board.At(mate) == 0:
			why.absent |= board.At(mate)
		default:
			if lone = s.lone(between & stock); lone == 0 {
				return why, mate
			}
			if lone&why.present != 0 {
				lone &= why.present
			}
			why.present |= lone.Lowest()
			why.absent |= between & s.Game.InStock[board.Partner(s.Game.RankAt(lone.First()))]
		}
	}
	return why, -1
}

// loners are stock cards with no partner in some stretch of the stock. Those between two indexes
// are the cards that are in both after[first] and before[last].
type loners struct {
	after  [32]board.Stock // the cards with no partner between an earlier index and themselves
	before [32]board.Stock // the cards with no partner between themselves and a later index
}

func (s *Search) findLoners() {
	after, before := s.dealtStock, s.dealtStock
	for up, down := 0, pyramid.StockSize-1; down >= 0; up, down = up+1, down-1 {
		s.loners.before[up], s.loners.after[down] = before, after
		if s.dealtStock&board.At(up) != 0 {
			before &^= s.Game.InStock[board.Partner(s.Game.RankAt(up))].Before(up)
		}
		if s.dealtStock&board.At(down) != 0 {
			after &^= s.Game.InStock[board.Partner(s.Game.RankAt(down))].From(down)
		}
	}
}

// lone keeps the cards that have no partner among the others.
func (s *Search) lone(cards board.Stock) (lone board.Stock) {
	for rank := 1; rank <= board.Kinds; rank++ {
		low, high := cards&s.Game.InStock[rank], cards&s.Game.InStock[board.Partner(rank)]
		both := low | high
		if min(low, high) != 0 {
			both = 0
		}
		lone |= both
	}
	return lone
}
