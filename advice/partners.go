package advice

import (
	"math/bits"
	"strings"

	"pyramidgen/pyramid"
)

// shortOfPartners looks for cards of one rank that must all leave but can meet too few partners,
// in whatever order the game is played. It gives the places of the fewest such cards, or nil.
// Two are enough: if three or four lack partners, the one or two that they cannot meet lack them too.
func shortOfPartners(p pyramid.Position) []int {
	for size := 1; size <= 2; size++ {
		for rank := 1; rank < pyramid.King; rank++ {
			places := placesOf(p, rank)
			for subset := range uint(1) << len(places) {
				if bits.OnesCount(subset) != size {
					continue
				}
				var group []int
				for i, place := range places {
					if subset>>i&1 != 0 && (place < pyramid.PyramidSize || p.Rules().Goal == pyramid.ClearAll) {
						group = append(group, place)
					}
				}
				if group != nil && len(partnersOf(p, group)) < len(group) {
					return group
				}
			}
		}
	}
	return nil
}

func placesOf(p pyramid.Position, rank int) []int {
	var places []int
	for place, card := range p.Deck() {
		if card.Rank() == rank && p.Has(place) {
			places = append(places, place)
		}
	}
	return places
}

// partnersOf lists the places that might pair with any of a group of one rank.
func partnersOf(p pyramid.Position, group []int) []int {
	var partners []int
	for _, partner := range placesOf(p, pyramid.King-p.Deck()[group[0]].Rank()) {
		for _, place := range group {
			if mayMeet(p.Rules(), min(place, partner), max(place, partner)) {
				partners = append(partners, partner)
				break
			}
		}
	}
	return partners
}

// mayMeet is false only if the cards of two places, first < second, can never leave together.
func mayMeet(rules pyramid.Rules, first, second int) bool {
	if first >= pyramid.PyramidSize && rules.Layout == pyramid.Giza {
		apart := second - first
		return apart%pyramid.GizaColumns != 0 || rules.Overlap && apart == pyramid.GizaColumns
	}
	if first >= pyramid.PyramidSize {
		return rules.StockTop
	}
	if second >= pyramid.PyramidSize {
		return true
	}
	firstRow, firstColumn := rowAndColumn(first)
	secondRow, secondColumn := rowAndColumn(second)
	down, across := secondRow-firstRow, secondColumn-firstColumn
	buried := 0 <= across && across <= down
	return !buried || rules.Overlap && down == 1
}

func rowAndColumn(place int) (row, column int) {
	for place > row {
		row++
		place -= row
	}
	return row, place
}

// explainShortage words what shortOfPartners found.
func explainShortage(p pyramid.Position, group []int) string {
	partners := partnersOf(p, group)
	if len(group) > 1 {
		return names(p, group) + " cannot both leave: the only partner that they can meet is " + names(p, partners)
	}
	place := group[0]
	partners = placesOf(p, pyramid.King-p.Deck()[place].Rank())
	where := "lie under it or on top of it"
	switch {
	case len(partners) == 0:
		return names(p, group) + " can never leave: it has no partner left"
	case place >= pyramid.PyramidSize && p.Rules().Layout != pyramid.Giza:
		where = "lie in the stock with it, and two stock cards never pair"
	case partners[len(partners)-1] < place:
		where = "lie under it"
	case partners[0] > place:
		where = "lie on top of it"
	}
	return names(p, group) + " can never leave: its partners " + names(p, partners) + " all " + where
}

// names gives "Qc", "Qc and Qd" or "Qc, Qd and Qh".
func names(p pyramid.Position, places []int) string {
	words := make([]string, len(places))
	for i, place := range places {
		words[i] = p.Deck()[place].String()
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
