package pyramid

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// someGames calls visit at every position of random games under every rule set.
func someGames(visit func(p Position, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, rules := range EveryRuleSet() {
		if rules.Passes > 3 {
			continue // the games end before the fourth pass
		}
		var deck Deck
		for place, card := range random.Perm(DeckSize) {
			deck[place] = Card(card)
		}
		p := Deal(deck, rules)
		for moves := p.Moves(); len(moves) > 0 && p.Pass() < 4; moves = p.Moves() {
			visit(p, random)
			p, _ = p.Play(moves[random.IntN(max(1, len(moves)-random.IntN(2)))])
		}
		visit(p, random)
	}
}

func TestATableReadsBackAsTheSameGame(t *testing.T) {
	someGames(func(p Position, _ *rand.Rand) {
		again, err := NewPosition(p.Table(), p.Rules())
		if err != nil {
			t.Fatalf("%v: %v", p.Table(), err)
		}
		if _, err := NewDeck(again.deck[:]); err != nil || !reflect.DeepEqual(again.Table(), p.Table()) || !sameMoves(again.Moves(), p.Moves()) {
			t.Fatalf("%v reads back as %v (%v)", p.Table(), again.Table(), err)
		}
	})
}

// sameMoves allows another order, because a card in the cell does not say which place it came from.
func sameMoves(a, b []Move) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(move Move) bool { return !slices.Contains(b, move) })
}

func TestAViewHoldsNoUnseenOrder(t *testing.T) {
	someGames(func(p Position, random *rand.Rand) {
		view := p.View()
		if guess := view.Guess(random.Uint64N); guess.View() != view || !slices.Equal(view.Moves(), p.Moves()) {
			t.Fatalf("%v and %v look different", p.Table(), guess.Table())
		}
		want := len(p.Stock())
		if p.Rules().StockTop {
			want--
		}
		if want < 2 || p.Pass() > 1 {
			want = 0
		}
		if known, ok := view.Position(); view.Unseen() != want || ok != (want == 0) || ok && known != p {
			t.Fatalf("%v, %v: %d cards are unseen, want %d", p.Rules(), p.Table(), view.Unseen(), want)
		}
	})
}

func TestEveryGuessOfAPastedViewIsPossible(t *testing.T) {
	someGames(func(p Position, random *rand.Rand) {
		view, err := NewView(p.View().Table(), p.Rules())
		if err != nil {
			t.Fatalf("%v: %v", p.View().Table(), err)
		}
		guess := view.Guess(random.Uint64N)
		if _, err := NewPosition(guess.Table(), p.Rules()); err != nil || !reflect.DeepEqual(guess.View().Table(), view.Table()) {
			t.Fatalf("%v is guessed to be %v (%v)", view.Table(), guess.Table(), err)
		}
	})
}

// tableOf reads "pyramid | waste | stock". The pyramid ends in gaps.
func tableOf(text string, pass int) Table {
	var piles [3][]Card
	for i, pile := range strings.Split(text, "|") {
		for word := range strings.FieldsSeq(pile) {
			card, err := ParseCard(word)
			if err != nil {
				card = map[string]Card{"??": Unseen, "--": Gone, "bad": 99}[word]
			}
			piles[i] = append(piles[i], card)
		}
	}
	padded := slices.Concat(piles[0], slices.Repeat([]Card{Gone}, PyramidSize))
	return Table{Pyramid: [PyramidSize]Card(padded), Waste: piles[1], Stock: piles[2], Pass: pass}
}

func TestOneUnseenCardIsDeduced(t *testing.T) {
	for text, want := range map[string]string{"5c 6c 7c | | ??": "8c", "5c 8d 6c | 7h | ??": "Kc"} {
		p, err := NewPosition(tableOf(text, 1), Standard())
		if err != nil || p.Stock()[0].String() != want {
			t.Errorf("%s: the stock is %v (%v), want %s", text, p.Stock(), err, want)
		}
	}
}

func TestGuessesAreEquallyLikely(t *testing.T) {
	// Beside the apex's partner, the two unseen cards are two of four Kings (6 ways) or a pair:
	// 16 ways for each of five kinds. With an 8 taken as well, it is 3 Fives by 6 pairs of Eights.
	view, err := NewView(tableOf("5c | | ?? ?? ??", 1), Standard())
	if err != nil {
		t.Fatal(err)
	}
	const guesses, want = 5000, 4 * 6.0 / (4*6 + 4*5*16 + 3*6)
	random, withKings := rand.New(rand.NewPCG(7, 8)), 0.0
	for range guesses {
		if slices.ContainsFunc(view.Guess(random.Uint64N).Stock(), func(c Card) bool { return c.Rank() == King }) {
			withKings++
		}
	}
	if got := withKings / guesses; got < want-0.015 || got > want+0.015 {
		t.Errorf("%v of the guesses have Kings, want %v", got, want)
	}
}

func TestImpossibleTablesAreRefusedWithTheCause(t *testing.T) {
	const full = "Ac Ad Ah As 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c 5d 5h 5s Kc Kd Kh Ks Qc Qd Qh Qs"
	stockTop, threes := Standard(), Standard()
	stockTop.StockTop, threes.Draw = true, DrawThree
	for _, test := range []struct {
		table string
		pass  int
		rules Rules
		want  string
	}{
		{"5c | 8c |", 1, Rules{}, "passes"},
		{"5c | 8c |", 0, Standard(), "counts from 1"},
		{"5c | 8c |", 4, Standard(), "allow only 3"},
		{"5c | 8c -- |", 1, Standard(), "only the pyramid has gaps"},
		{"5c | bad |", 1, Standard(), "no card number 99"},
		{"5c | | " + strings.Repeat("?? ", 25), 1, Standard(), "have 25 cards"},
		{"5c 8c ?? | |", 1, Standard(), "row 2, place 2 is ??"},
		{"5c 8c | 5c |", 1, Standard(), "5c is there twice: in row 1, place 1 and in the waste"},
		{"5c -- 8c 6c 7c | |", 1, Standard(), "row 2, place 1 cannot have left, for 6c still covers it"},
		{"5c | 9c |", 1, Standard(), "missing: 5d 5h 5s 8c 8d 8h 8s, which is 3 of rank 5 and 4 of rank 8"},
		{"5c 6c 4c | | ?? ??", 1, Standard(), "3 missing ones have no partner, and only 2"},
		{"Kc Kd Kh | Ks | ?? ?? ??", 1, Standard(), "all four Kings"},
		{full + " | | " + strings.Repeat("?? ", 22), 1, Standard(), "too many cards have left the stock"},
		{"5c | | 8c", 1, threes, "3 at a time"},
		{"5c | ?? ?? |", 1, Standard(), "top of the waste"},
		{"5c | | ?? ??", 1, stockTop, "top of the stock"},
		{"5c | | ?? ??", 1, Standard(), "2 cards are unseen"},
	} {
		if _, err := NewPosition(tableOf(test.table, test.pass), test.rules); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.table, err, test.want)
		}
	}
}

func TestImpossibleCellsAndColumnsAreRefusedWithTheCause(t *testing.T) {
	cell, giza := Standard(), Standard()
	cell.Cell, giza.Layout = true, Giza
	const five, eight, king = Card(16), Card(28), Card(48)
	columns := func(first ...Card) [][]Card { return append([][]Card{first}, make([][]Card, GizaColumns-1)...) }
	for _, test := range []struct {
		rules   Rules
		piles   string
		columns [][]Card
		cell    []Card
		want    string
	}{
		{Standard(), "5c | |", nil, []Card{eight}, "these rules have no cell"},
		{cell, "5c | |", nil, []Card{eight, king}, "holds one card, not 2"},
		{cell, "5c | 8c |", nil, []Card{five}, "5c is there twice: in row 1, place 1 and in the cell"},
		{cell, "5c | |", nil, []Card{Unseen}, "must be named"},
		{Standard(), "5c | |", columns(eight), nil, "not Giza"},
		{giza, "5c | 8c |", columns(), nil, "no stock"},
		{giza, "5c | |", [][]Card{{eight}}, nil, "the table has 1"},
		{giza, "5c | |", columns(eight, king, king+1, king+2), nil, "column 1 has 4 cards"},
		{giza, "5c | |", columns(Unseen), nil, "column 1 has ??"},
		{giza, "5c | |", columns(Gone, eight), nil, "only the pyramid has gaps"},
		{giza, "5c | |", columns(king), nil, "do not pair up"},
	} {
		table := tableOf(test.piles, 1)
		table.Columns, table.Cell = test.columns, test.cell
		if _, err := NewPosition(table, test.rules); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: got %v, want %q", table, err, test.want)
		}
	}
}

func TestAViewPlaysOnlyWhatIsInSight(t *testing.T) {
	view, _ := NewView(tableOf("5c 6c 7c | | Kc ?? ??", 1), Standard())
	for moves, want := range map[string]string{"6c+7c draw Kc": "", "draw draw": "turns up an unseen card", "6c+7c 5c+8d": "8d is not in sight", "5c+6c": "add up"} {
		line, _ := ParseLine(moves)
		if _, err := view.PlayLine(line); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", moves, err, want)
		}
	}
}
