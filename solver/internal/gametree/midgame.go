package gametree

import (
	"math/rand/v2"
	"slices"

	"pyramidgen/pyramid"
)

// MidGame stacks a deck so that its first moves remove cards until some pyramid cards are left,
// plays those moves, and then turns the stock for a while. What is left lies at random.
// The first moves draw one card, whatever the rules.
func MidGame(random *rand.Rand, rules pyramid.Rules, pyramidCards int) pyramid.Position {
	if !rules.IsTraditional() {
		return smallGame(random, rules, pyramidCards)
	}
	var removals [][]pyramid.Card
	for suit := range pyramid.Card(4) {
		removals = append(removals, []pyramid.Card{48 + suit})
		for low := range pyramid.Card(6) {
			removals = append(removals, []pyramid.Card{4*low + suit, 4*(11-low) + suit})
		}
	}
	// Whole kinds tend to go, which leaves several cards of the others to choose between.
	bias, priority := random.Perm(14), map[pyramid.Card]int{}
	for _, cards := range removals {
		priority[cards[0]] = bias[cards[0].Rank()] + random.IntN(12)
	}
	slices.SortStableFunc(removals, func(a, b []pyramid.Card) int { return priority[a[0]] - priority[b[0]] })

	var deck pyramid.Deck
	var line pyramid.Line
	left, stockTop := uint64(1)<<pyramid.DeckSize-1, pyramid.PyramidSize
	for toGo := pyramid.PyramidSize - pyramidCards; toGo > 0; removals = removals[1:] {
		places, cards := freePlaces(left), removals[0]
		random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
		if len(cards) == 2 && (len(places) < 2 || toGo < 2 || stockTop < pyramid.DeckSize && random.IntN(5) > 0) {
			places, stockTop, line, toGo = []int{places[0], stockTop}, stockTop+1, append(line, pyramid.Draw()), toGo+1
		}
		for i, card := range cards {
			deck[places[i]], left, toGo = card, left&^(1<<places[i]), toGo-1
		}
		if line = append(line, pyramid.Single(cards[0])); len(cards) == 2 {
			line[len(line)-1] = pyramid.Pair(cards[0], cards[1])
		}
	}
	rest := slices.Concat(removals...)
	random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	for place := range deck {
		if left>>place&1 != 0 {
			deck[place], rest = rest[0], rest[1:]
		}
	}
	drawOne := rules
	drawOne.Draw = pyramid.DrawOne
	p, err := pyramid.Deal(deck, drawOne).PlayLine(line)
	if err != nil {
		panic(err)
	}
	for turns := random.IntN(3) * random.IntN(20); turns > 0; turns-- {
		p, _ = p.Play(pyramid.Draw())
		p, _ = p.Play(pyramid.Redeal())
	}
	table := p.Table()
	if rules.Passes > 3 {
		table.Pass = max(table.Pass, int(rules.Passes)-random.IntN(5)) // or the last passes would never matter
	}
	for table.Pass == 1 && !rules.StockTop && len(table.Stock)%rules.Draw.Cards() != 0 {
		table.Waste, table.Stock = append(table.Waste, table.Stock[0]), table.Stock[1:]
	}
	if p, err = pyramid.NewPosition(table, rules); err != nil {
		panic(err)
	}
	return p
}

func freePlaces(left uint64) (places []int) {
	for row, place := 0, 0; row < pyramid.Rows; row++ {
		for range row + 1 {
			if left>>place&1 != 0 && (row == pyramid.Rows-1 || left>>(place+row+1)&3 == 0) {
				places = append(places, place)
			}
			place++
		}
	}
	return places
}

// smallGame deals pairs of a few kinds and some Kings to the top of the pyramid, and to the stock
// or the columns. It then makes a few random moves. A cell multiplies the positions, so it deals fewer cards.
func smallGame(random *rand.Rand, rules pyramid.Rules, pyramidCards int) pyramid.Position {
	const queenOfSpades, kingOfClubs = 47, 48
	if rules.Cell {
		pyramidCards = 2 + pyramidCards/2
	}
	for {
		var cards []pyramid.Card
		pairs := min(pyramidCards/2+1+random.IntN(2+pyramidCards/3), 20)
		for _, low := range random.Perm(min(24, pairs+random.IntN(2*pairs)))[:pairs] {
			cards = append(cards, pyramid.Card(low), pyramid.Card(queenOfSpades-low))
		}
		for king := range pyramid.Card(random.IntN(3)) {
			cards = append(cards, kingOfClubs+king)
		}
		random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		p, err := pyramid.NewPosition(layOut(random, rules, cards[:pyramidCards], cards[pyramidCards:]), rules)
		if err != nil {
			continue // no game has such a stock in its first pass, or a column is too long
		}
		for range random.IntN(4) {
			if moves := p.Moves(); len(moves) > 0 {
				p, _ = p.Play(moves[random.IntN(len(moves))])
			}
		}
		return p
	}
}

// layOut takes places off a whole pyramid at random, until the rest fit some cards.
func layOut(random *rand.Rand, rules pyramid.Rules, inPyramid, others []pyramid.Card) pyramid.Table {
	left := uint64(1)<<pyramid.PyramidSize - 1
	for range pyramid.PyramidSize - len(inPyramid) {
		places := freePlaces(left)
		left &^= 1 << places[random.IntN(len(places))]
	}
	table := pyramid.Table{Pass: 1}
	for place := range table.Pyramid {
		table.Pyramid[place] = pyramid.Gone
		if left>>place&1 != 0 {
			table.Pyramid[place], inPyramid = inPyramid[0], inPyramid[1:]
		}
	}
	if rules.Layout != pyramid.Giza {
		turned := random.IntN(len(others) + 1)
		table.Waste, table.Stock = others[:turned], others[turned:]
		table.Pass = max(1, int(rules.Passes)-random.IntN(3))
		return table
	}
	table.Columns = make([][]pyramid.Card, pyramid.GizaColumns)
	column := 0
	for _, card := range others {
		if len(table.Columns[column]) == 3 || random.IntN(4) == 0 {
			column = (column + 1) % pyramid.GizaColumns
		}
		table.Columns[column] = append(table.Columns[column], card)
	}
	return table
}
