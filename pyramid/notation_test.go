package pyramid_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pyramidgen/pyramid"
)

func TestCards(t *testing.T) {
	next := pyramid.Card(0)
	for i, rank := range "A23456789TJQK" {
		for _, suit := range []byte("cdhs") {
			text := string(rank) + string(suit)
			if card, err := pyramid.ParseCard(text); err != nil || card != next || card.Rank() != i+1 || card.Suit() != suit || card.String() != text {
				t.Errorf("%s is card %d (%v), %v", text, card, card, err)
			}
			next++
		}
	}
	if next.String() != "??" {
		t.Errorf("card 52 is %v", next)
	}
}

func TestDeckErrors(t *testing.T) {
	const advice = " is not a card: write a rank from A23456789TJQK and a suit from cdhs"
	deck := dealt(1).String()
	for text, want := range map[string]string{
		deck:                                 "",
		"":                                   "the deck has 0 of 52 cards",
		deck[6:]:                             "the deck has 50 of 52 cards; missing: As 5c",
		deck + " As":                         "the deck has 53 of 52 cards; repeated: As",
		strings.Replace(deck, "Th", "5c", 1): "repeated: 5c; missing: Th",
		"5c 10h":                             `"10h"` + advice,
		"5C":                                 `"5C"` + advice,
		"\x1b" + strings.Repeat("é", 99):     `"\x1b` + strings.Repeat("é", 11) + `"...` + advice,
	} {
		_, err := pyramid.ParseDeck(text)
		wantError(t, err, want)
	}
	_, err := pyramid.NewDeck([]pyramid.Card{52})
	wantError(t, err, "there is no card number 52")
}

func TestMoves(t *testing.T) {
	moves := line(t, " draw\tredeal\nKc  7h+6d ")
	if want := (pyramid.Line{pyramid.Draw(), pyramid.Redeal(), pyramid.Single(48), pyramid.Pair(21, 26)}); !slices.Equal(moves, want) {
		t.Errorf("got %v, want %v", moves, want)
	}
	if want := "draw redeal Kc 6d+7h"; moves.String() != want {
		t.Errorf("got %q, want %q", moves, want)
	}
	for i, want := range []string{"", "", "Kc", "6d 7h"} {
		if got := strings.Join(texts(moves[i].Cards()), " "); got != want {
			t.Errorf("%v removes %q, want %q", moves[i], got, want)
		}
	}
	for _, bad := range []string{"Draw", "K", "6d+", "+7h", "6d+7h+Kc"} {
		_, err := pyramid.ParseLine("draw " + bad)
		wantError(t, err, `move 2: "`+bad+`" is not a move: write draw, redeal, a King (Kc), a pair (6d+7h) or a card for the cell (hold:7c)`)
	}
}

func TestRules(t *testing.T) {
	described := map[string]bool{}
	for _, rules := range pyramid.Standard().Variants() {
		wantError(t, rules.Validate(), "")
		described[rules.String()] = true
	}
	if len(described) != 32 || !described["1 pass, clear the pyramid"] || !described["unlimited passes, stock top, overlap, clear all cards"] {
		t.Errorf("the rule sets are %v", described)
	}
	wantError(t, pyramid.Rules{}.Validate(), `passes must be 1, 2, 3, 4, 5, 6, 7, 8, 9 or unlimited, not "0"`)
	wantError(t, pyramid.Rules{Passes: 10, Goal: pyramid.ClearAll}.Validate(), `passes must be 1, 2, 3, 4, 5, 6, 7, 8, 9 or unlimited, not "10"`)
	wantError(t, pyramid.Rules{Passes: 1, Goal: "most"}.Validate(), `goal must be pyramid or all, not "most"`)
}

func TestNoCardPastTheDeckStandsInForOne(t *testing.T) {
	for _, offset := range []pyramid.Card{64, 128, 192} {
		deck := dealt(1)
		deck[0] += offset
		if deck.Validate() == nil {
			t.Errorf("card %d is taken for %v", deck[0], deck[0]-offset)
		}
	}
}

func TestJSON(t *testing.T) {
	type game struct {
		Cards pyramid.Deck
		Rules pyramid.Rules
		Line  pyramid.Line
	}
	for passes, text := range map[pyramid.Passes]string{2: "2", pyramid.Unlimited: `"unlimited"`} {
		want := `{"Cards":"` + dealt(1).String() + `","Rules":{"passes":` + text + `,"stock_top":true,"overlap":false,"goal":"all"},"Line":"draw Kc"}`
		var read game
		wantError(t, json.Unmarshal([]byte(want), &read), "")
		if got, _ := json.Marshal(read); string(got) != want || read.Rules.Passes != passes || read.Cards != dealt(1) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	wantError(t, json.Unmarshal([]byte(`{"Rules":{"passes":-1}}`), new(game)), `passes must be 1, 2, 3, 4, 5, 6, 7, 8, 9 or unlimited, not "-1"`)
}

func FuzzParseDeck(f *testing.F) {
	f.Add(dealt(1).String())
	f.Add("\t" + dealt(2).String() + " 5c\xff")
	f.Fuzz(func(t *testing.T, text string) {
		deck, err := pyramid.ParseDeck(text)
		if err != nil {
			wantOneLine(t, err)
			return
		}
		if cards := slices.Compact(slices.Sorted(slices.Values(deck[:]))); len(cards) != pyramid.DeckSize || deck.String() != strings.Join(strings.Fields(text), " ") {
			t.Errorf("%q is read as %v", text, deck)
		}
	})
}

func FuzzParseLine(f *testing.F) {
	f.Add("Js+2c draw draw draw 3h+Ts Ks redeal")
	f.Add("Kc+Kc 6d+ \x00")
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := pyramid.ParseLine(text)
		if err != nil {
			wantOneLine(t, err)
			return
		}
		if len(moves) != len(strings.Fields(text)) || !slices.Equal(line(t, moves.String()), moves) {
			t.Errorf("%q is read as %v", text, moves)
		}
		if _, err := pyramid.Deal(dealt(1), pyramid.Standard()).PlayLine(moves); err != nil {
			wantOneLine(t, err)
		}
	})
}

func wantOneLine(t *testing.T, err error) {
	t.Helper()
	if len(err.Error()) > 300 || strings.ContainsAny(err.Error(), "\n\r\x1b") {
		t.Errorf("the message is not one short, plain line: %q", err)
	}
}
