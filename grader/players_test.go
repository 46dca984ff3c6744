package grader

import (
	"slices"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// tipsMove sets up a table of a few cards and gives the cards that the tips player takes there.
// Places from 28 on are the stock, and the first of those is on the waste.
func tipsMove(t *testing.T, cards map[int]string, pass int, random splitmix.Stream) (taken []string) {
	t.Helper()
	var deck pyramid.Deck
	var left uint64
	for place := range deck {
		deck[place], _ = pyramid.ParseCard("2c") // off the table, or a card with no partner
		if name, found := cards[place]; found {
			deck[place], _ = pyramid.ParseCard(name)
		}
		if _, found := cards[place]; found || place < 10 {
			left |= 1 << place
		}
	}
	s := NewSimulator(pyramid.Standard(), Settings{Player: Tips})
	s.game.Load(&deck, s.rules)
	s.view.load(&s.game)
	s.play.Table = board.Table{Cards: board.PyramidOf(left), Piles: board.Piles{Stock: board.StockOf(left), Next: 1}}
	s.view.random, s.view.lastPass = random, pass == 3
	for rank, places := range s.game.InStock {
		s.view.inPiles[rank] = int8((places & s.play.Stock).Count())
	}
	s.take(board.Removal{})
	s.step()
	for place, gone := 0, left&^s.play.Cards.Places()&^s.play.Stock.Places(); place < pyramid.DeckSize; place++ {
		if gone>>place&1 != 0 {
			taken = append(taken, cards[place])
		}
	}
	return taken
}

func TestTips(t *testing.T) {
	// The pyramid has four rows, so places 6 to 9 are free, and 3 to 5 lie under them.
	for _, test := range []struct {
		tip   string
		cards map[int]string
		pass  int
		want  []string
	}{
		{"prefer the pyramid", map[int]string{6: "6c", 9: "7c", 28: "7d", 29: "6d"}, 1, []string{"6c", "7c"}},
		{"free more cards", map[int]string{6: "6c", 7: "7c", 9: "7d", 30: "6d"}, 1, []string{"6c", "7c"}},
		{"keep the apex's last partner", map[int]string{0: "6d", 6: "6c", 28: "7d", 29: "3c"}, 2, nil},
		{"spend a partner that is not the last", map[int]string{0: "6d", 6: "6c", 28: "7d", 29: "7h"}, 2, []string{"6c", "7d"}},
		{"let no pair go by on the last pass", map[int]string{0: "6d", 6: "6c", 28: "7d", 29: "3c"}, 3, []string{"6c", "7d"}},
		{"but still prefer a safe pair", map[int]string{0: "6d", 6: "6c", 7: "4c", 9: "9c", 28: "7d"}, 3, []string{"4c", "9c"}},
	} {
		for random := range splitmix.Stream(20) {
			if got := tipsMove(t, test.cards, test.pass, random); !slices.Equal(got, test.want) {
				t.Fatalf("%s: took %v, want %v", test.tip, got, test.want)
			}
		}
	}
}

func TestTipsHelpWithACellAndInGiza(t *testing.T) {
	giza, _ := pyramid.Preset("giza")
	for _, rules := range []pyramid.Rules{giza, {Passes: 3, Goal: pyramid.ClearPyramid, Cell: true}} {
		wins := map[Player]int64{}
		for _, player := range Players() {
			s := NewSimulator(rules, Settings{Player: player, Overlook: 0.1})
			for deal := 1; deal <= 100; deal++ {
				wins[player] += s.Play(deckOf(deal), Tally{}, 100).Wins
			}
		}
		if wins[Casual] == 0 || wins[Tips] < wins[Casual]*21/20 {
			t.Errorf("%v: the players win %v of 10,000 plays", rules, wins)
		}
	}
}
