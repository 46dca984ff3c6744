package pyramid_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// piles is the game as it lies on a table, written from the rules alone: cards are text,
// and they move from pile to pile. It shares no code with Position.
type piles struct {
	rules        pyramid.Rules
	rows         [7][7]string
	stock, waste []string // the top card last
	columns      [8][]string
	cell         string
	pass         int
}

func layOut(deck string, rules pyramid.Rules) piles {
	t, cards := piles{rules: rules, pass: 1}, strings.Fields(deck)
	for row := range 7 {
		cards = cards[copy(t.rows[row][:row+1], cards):]
	}
	if rules.Layout == pyramid.Giza {
		for i, card := range cards {
			t.columns[i%8] = append(t.columns[i%8], card)
		}
		return t
	}
	slices.Reverse(cards)
	t.stock = cards
	return t
}

func value(card string) int { return strings.IndexByte("A23456789TJQK", card[0]) + 1 }

func (t piles) won() bool {
	others := len(t.stock) + len(t.waste) + len(slices.Concat(t.columns[:]...))
	return t.rows == [7][7]string{} && t.cell == "" && (t.rules.Goal == pyramid.ClearPyramid || others == 0)
}

func (t piles) moves() (moves []string) {
	if t.won() {
		return nil
	}
	pair := func(a, b string) {
		if value(a)+value(b) == 13 && value(a) < value(b) {
			moves = append(moves, a+"+"+b)
		}
	}
	var free []string
	covers := map[string]string{} // each card that has one card on it, and that card
	for row := range 7 {
		for column, card := range t.rows[row] {
			on := ""
			if card != "" && row < 6 {
				on = t.rows[row+1][column] + t.rows[row+1][column+1]
			}
			if card != "" && on == "" {
				free = append(free, card)
			} else if len(on) == 2 {
				covers[card] = on
			}
		}
	}
	for _, column := range t.columns {
		for i, card := range column {
			if i == len(column)-1 {
				free = append(free, card)
			} else {
				covers[card] = column[i+1]
			}
		}
	}
	for card, on := range covers {
		if t.rules.Overlap && slices.Contains(free, on) {
			pair(card, on)
			pair(on, card)
		}
	}
	if len(t.waste) > 0 {
		free = append(free, t.waste[len(t.waste)-1])
	}
	if len(t.stock) > 0 && t.rules.StockTop {
		free = append(free, t.stock[len(t.stock)-1])
	}
	if t.cell != "" {
		free = append(free, t.cell)
	}
	for _, a := range free {
		if t.rules.Cell && t.cell == "" {
			moves = append(moves, "hold:"+a)
		}
		if value(a) == 13 {
			moves = append(moves, a)
		}
		for _, b := range free {
			pair(a, b)
		}
	}
	if len(t.stock) > 0 {
		moves = append(moves, "draw")
	} else if len(t.waste) > 0 && (t.rules.Passes == pyramid.Unlimited || t.pass < int(t.rules.Passes)) {
		moves = append(moves, "redeal")
	}
	slices.Sort(moves)
	return moves
}

func (t piles) play(move string) piles {
	t.stock, t.waste = slices.Clone(t.stock), slices.Clone(t.waste)
	switch move {
	case "draw":
		for range min(t.rules.Draw.Cards(), len(t.stock)) {
			top := len(t.stock) - 1
			t.stock, t.waste = t.stock[:top], append(t.waste, t.stock[top])
		}
	case "redeal":
		slices.Reverse(t.waste)
		t.stock, t.waste, t.pass = t.waste, nil, t.pass+1
	default:
		taken := func(card string) bool { return card != "" && strings.Contains(move, card) }
		t.stock, t.waste = slices.DeleteFunc(t.stock, taken), slices.DeleteFunc(t.waste, taken)
		for i, column := range t.columns {
			t.columns[i] = slices.DeleteFunc(slices.Clone(column), taken)
		}
		if card, isHold := strings.CutPrefix(move, "hold:"); isHold {
			t.cell = card
		} else if taken(t.cell) {
			t.cell = ""
		}
		for row := range 7 {
			for column, card := range t.rows[row] {
				if taken(card) {
					t.rows[row][column] = ""
				}
			}
		}
	}
	return t
}

func (t piles) perft(depth int) (lines int) {
	if depth == 0 {
		return 1
	}
	for _, move := range t.moves() {
		lines += t.play(move).perft(depth - 1)
	}
	return lines
}

// perft counts the legal lines of a length.
func perft(p pyramid.Position, depth int) (lines int) {
	if depth == 0 {
		return 1
	}
	for _, move := range p.Moves() {
		next, _ := p.Play(move)
		lines += perft(next, depth-1)
	}
	return lines
}

func dealt(n uint64) pyramid.Deck { return shuffle.Series{Method: shuffle.SplitMix}.Deck(n) }

func texts[T interface{ String() string }](items []T) (names []string) {
	for _, item := range items {
		names = append(names, item.String())
	}
	return names
}

func TestPerftAgreesWithThePiles(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i, rules := range ruletest.All() {
		deck, depth := dealt(uint64(i+1)), 6
		if !rules.IsTraditional() {
			depth = 3 // there are many more moves
		}
		p, model := pyramid.Deal(deck, rules), layOut(deck.String(), rules)
		for played := 0; played < 100 && len(p.Moves()) > 0; played++ {
			if played%25 == 0 {
				if got, want := perft(p, depth), model.perft(depth); got != want {
					t.Fatalf("%v, deal %d after %d moves: %d lines, want %d", rules, i+1, played, got, want)
				}
			}
			move := p.Moves()[random.IntN(len(p.Moves()))]
			p, _ = p.Play(move)
			model = model.play(move.String())
		}
	}
}

// everyMove lists all that could be legal somewhere, and some that never are.
func everyMove() []pyramid.Move {
	moves := []pyramid.Move{pyramid.Draw(), pyramid.Redeal()}
	for a := range pyramid.Card(pyramid.DeckSize) {
		moves = append(moves, pyramid.Single(a), pyramid.Hold(a), pyramid.Pair(a, a), pyramid.Pair(a, 0))
		for b := range a {
			if a.Rank()+b.Rank() == pyramid.King {
				moves = append(moves, pyramid.Pair(a, b))
			}
		}
	}
	return moves
}

// easyDeck can be cleared under any rules: Kings lie in front, and each other pyramid card has
// its partner in the stock, in the order in which they come free.
func easyDeck() (deck pyramid.Deck) {
	for i := range pyramid.StockSize {
		deck[23-i], deck[pyramid.PyramidSize+i] = pyramid.Card(i), pyramid.Card(47-i)
	}
	copy(deck[24:], []pyramid.Card{48, 49, 50, 51})
	return deck
}

func TestWholeGamesAgreeWithThePiles(t *testing.T) {
	random, candidates := rand.New(rand.NewPCG(7, 8)), everyMove()
	for i, rules := range ruletest.All() {
		wins, isEasy := 0, rules.Draw == pyramid.DrawOne && rules.Layout != pyramid.Giza
		for game, deck := range []pyramid.Deck{easyDeck(), dealt(uint64(100 + i)), dealt(uint64(200 + i)), dealt(uint64(300 + i))} {
			p, model := pyramid.Deal(deck, rules), layOut(deck.String(), rules)
			for range 150 {
				moves, want := p.Moves(), model.moves()
				stock := texts(p.Stock())
				slices.Reverse(stock)
				if got := slices.Sorted(slices.Values(texts(moves))); !slices.Equal(got, want) || p.Won() != model.won() ||
					p.Pass() != model.pass || !slices.Equal(stock, model.stock) || !slices.Equal(texts(p.Waste()), model.waste) {
					t.Fatalf("%v: moves %v, stock %v, waste %v, pass %d; want moves %v of %+v", rules, got, stock, p.Waste(), p.Pass(), want, model)
				}
				for _, move := range candidates {
					if next, err := p.Play(move); (err == nil) != slices.Contains(moves, move) || (err == nil) == (next == p) {
						t.Fatalf("%v: Play(%v) gives %v where the moves are %v", rules, move, err, moves)
					}
				}
				if len(moves) == 0 {
					break
				}
				move := moves[random.IntN(len(moves))]
				if game == 0 && isEasy {
					move = easyMove(p)
				}
				p, _ = p.Play(move)
				model = model.play(move.String())
			}
			if p.Won() {
				wins++
			}
		}
		if wins == 0 && isEasy {
			t.Errorf("%v: no game reached a win", rules)
		}
	}
}

// easyMove wins easyDeck from the last place of the pyramid to the first.
func easyMove(p pyramid.Position) pyramid.Move {
	place := pyramid.PyramidSize - 1
	for !p.Has(place) {
		place--
	}
	card, waste := p.Deck()[place], p.Waste()
	switch {
	case card.Rank() == pyramid.King:
		return pyramid.Single(card)
	case len(waste) > 0:
		return pyramid.Pair(card, waste[0])
	}
	return pyramid.Draw()
}
