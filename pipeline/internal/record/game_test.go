package record

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/advice"
	"pyramidgen/internal/display"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

func dealOf(n uint64, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{Method: shuffle.SplitMix}.Deck(n), rules)
}

func playDeal1(rules pyramid.Rules, moves string) (advice.Game, error) {
	return PlayMoves(advice.NewGame(dealOf(1, rules)), moves)
}

type readGame struct {
	Record
	advice.Game
}

func gamesOf(text string) (games []readGame, err error) {
	for entry, err := range new(deckfile.Reader).Read(strings.NewReader(text), "file") {
		var r Record
		var g *advice.Game
		if err == nil {
			g, err = Decoder{Games: true}.Decode(&r, &entry)
		}
		if err != nil {
			return games, err
		}
		if g == nil {
			g = new(advice.NewGame(r.Start()))
		}
		games = append(games, readGame{r, *g})
	}
	return games, nil
}

// playAtRandom prefers removals, so that games get far.
func playAtRandom(random *rand.Rand, p pyramid.Position, moves int) (pyramid.Position, pyramid.Line) {
	var line pyramid.Line
	for ; moves > 0 && len(p.Moves()) > 0; moves-- {
		move := p.Moves()[random.IntN(len(p.Moves()))*random.IntN(2)]
		p, _ = p.Play(move)
		line = append(line, move)
	}
	return p, line
}

func TestWhatWePrintReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	giza := slices.DeleteFunc(pyramid.EveryRuleSet(), func(r pyramid.Rules) bool { return r.Layout != pyramid.Giza })
	for i, rules := range slices.Concat(pyramid.EveryRuleSet(), slices.Repeat(giza, 20)) {
		deal := dealOf(uint64(i+1), rules)
		p, line := playAtRandom(random, deal, random.IntN(1+random.IntN(200)))
		played, err := PlayMoves(advice.NewGame(deal), display.Steps(deal, line))
		if now, _ := played.Position(); err != nil || now != p {
			t.Errorf("these steps are played as %v, %v:\n%s", played.Moves(), err, display.Steps(deal, line))
		}
		drawn := fmt.Sprintf("Deal 3 (a; b) after 2 moves; %v\n\n%s", rules, display.Table(p, i%2 == 0))
		table, _ := json.Marshal(Table{p.Table()})
		written, _ := (&Record{Deal: 1, Series: shuffle.Series{Method: shuffle.Imported}, Rules: rules, InProgress: &Table{p.Table()}}).Encode(nil)
		for _, text := range []string{drawn + "\n", fmt.Sprintf(`{"rules":%s,%s`+"\n", encodeRules(rules), table[1:]), string(written)} {
			games, err := gamesOf(text + text)
			if err != nil || len(games) != 2 || slices.ContainsFunc(games, func(g readGame) bool {
				return !sameTable(g.View().Table(), p.Table()) || g.Rules != rules || g.Assumed != nil
			}) {
				t.Fatalf("got %v, %v, from twice\n%s", games, err, text)
			}
		}
	}
}

const typed = `5c
As 9c
4h Ac Jc
Qc 8h 3s Kc
7s 6h 7h 4c 8s
6s 8d Kh Ks 2h Qs
-- 9s 9d -- Ts 7c Ad
`

func TestAPositionAsPeopleTypeIt(t *testing.T) {
	const stock = "3h Jh 4s 9h 5d Ah Qd 2d 2s Tc Jd Kd Td 4d 3c 6c 8c 3d Qh 6d 5h Th"
	want, err := playDeal1(pyramid.Standard(), "2c+Js draw draw")
	if err != nil {
		t.Fatal(err)
	}
	for text, assumed := range map[string]string{
		typed + "Stock (top first): " + stock + "\nWaste (top last): 5s 7d\nPass 1":                             "",
		typed + "Stock: " + stock + "\n\nDiscard pile, top first:\n7d 5s\n":                                     "this is the first pass",
		strings.ReplaceAll(typed, "--", ".") + "Waste: 5s 7d   Stock: " + stock + "  Pass: 1":                   "the top of the waste is its last card, 7d",
		"Pass 1\nPyramid: " + strings.ReplaceAll(typed, "\n", " ") + "\nTalon: " + stock + "\nWaste: 5s [7d]\n": "the stock begins",
		strings.ReplaceAll(typed, "--", "__") + "\n" + stock:                                                    "the waste, which was not given, is 5s 7d",
		typed + "Stock: " + strings.Replace(stock, "Ah", "??", 1) + "\nWaste: 5s 7d":                            "the one unseen card is Ah",
	} {
		games, err := gamesOf(text)
		if err != nil || len(games) != 1 || !sameTable(games[0].View().Table(), want.View().Table()) || !strings.Contains(strings.Join(games[0].Assumed, "; "), assumed) {
			t.Errorf("got %v, %v; want it assumed that %s, from\n%s", games, err, assumed, text)
		}
	}
	if games, err := gamesOf(typed + "Stock: " + strings.Repeat("?? ", 22) + "\nWaste: 5s 7d"); err != nil || games[0].View().Unseen() != 22 {
		t.Errorf("unseen cards: got %v, %v", games, err)
	}
	for text, cause := range map[string]string{
		typed + "Stock: " + stock + "\nWaste: 5s":                                    "do not pair up",
		typed + "Stock: " + stock + "\nWaste: 5s 5s":                                 "repeated: 5s",
		typed + "Stock: " + stock + "\nWaste: 5s 7d\nPass 4":                         "the rules allow only 3",
		typed + "Stock: " + stock + "\nWaste (upwards): 5s 7d":                       "Waste (top last)",
		typed + stock + "\n5s 7d":                                                    "may be a stock and a waste",
		strings.Replace(typed, "Kc", "--", 1) + "Stock: " + stock + "\nWaste: 5s 7d": "still covers it",
		strings.Replace(typed, "-- ", "", 1) + "Stock: " + stock + "\nWaste: 5s 7d":  "row 7 of the pyramid has 6 cards",
	} {
		if _, err := gamesOf(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q, from\n%s", err, cause, text)
		}
	}
}

func TestColumnsAndACellAsPeopleWriteThem(t *testing.T) {
	const columns = "Columns:\n5s 7d 3h Jh 4s 9h 5d Ah\nQd 2d 2s Tc Jd Kd Td 4d\n3c 6c 8c 3d Qh 6d 5h Th\n"
	giza, _ := pyramid.Preset("giza")
	whole := strings.Replace(strings.Replace(typed, "--", "Js", 1), "--", "2c", 1)
	if games, err := gamesOf(whole + columns); err != nil || games[0].Rules != giza || games[0].InProgress != nil || games[0].Cards != dealOf(1, giza).View().Deck() {
		t.Errorf("a new deal: got %v, %v", games, err)
	}
	for text, cause := range map[string]string{
		typed + strings.Replace(columns, "Kd", "--", 1):              "column 6 cannot have left, for 6d still covers it",
		typed + strings.Replace(columns, "Ah\n", "Ah ", 1):           "three rows of eight",
		typed + strings.Replace(columns, "3c", "--", 1) + "Cell: 3c": "these rules have no cell",
	} {
		if _, err := gamesOf(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q, from\n%s", err, cause, text)
		}
	}
}

func TestMovesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"2C + J♠, Draw; draw\nDRAW 10s+3h":                  "2c+Js draw draw draw 3h+Ts",
		"take 2c + Js, draw 3, to 3h, take waste 3 + 10, K": "2c+Js draw draw draw 3h+Ts Ks",
		"draw 3, wastepile 3h + Ts":                         "draw draw draw 3h+Ts",
		"Remove 2c and Js  Draw 24  Recycle":                "2c+Js" + strings.Repeat(" draw", 24) + " redeal",
		"2 J draw draw draw 3+10":                           "2c+Js draw draw draw 3h+Ts",
		"2+J draw 3 3+T draw 2 4+9":                         `move 8: "4+9" may be 4s+9s or 4s+9d; give the suits`,
		"draw 2, to 3h":                                     `move 3: the draws before it do not end on "3h"`,
		"draw stock 2c+Js waste":                            `move 3: "waste" is not a move: write draw, redeal, a King (Kc), a pair (6d+7h) or a card for the cell (hold:7c)`,
		"6+7":                                               `move 1: no move that can be played fits "6+7"`,
		"draw Qz+AS":                                        `move 2: "qz+As" is not a move: write draw, redeal, a King (Kc), a pair (6d+7h) or a card for the cell (hold:7c)`,
		"draw 999999999999":                                 "move 25 (draw) is illegal: the stock is empty",
		"draw 7c":                                           "move 2 (7c) is illegal: only a King leaves alone",
	} {
		g, err := playDeal1(pyramid.Standard(), text)
		if err == nil && g.Moves().String() != want || err != nil && err.Error() != want {
			t.Errorf("%q: got %v, %v, want %s", text, g.Moves(), err, want)
		}
	}
}

func TestACountOfDrawsIsNotGuessedWhenDrawingThree(t *testing.T) {
	tut, _ := pyramid.Preset("tut")
	if _, err := playDeal1(tut, "draw 3"); err == nil || !strings.Contains(err.Error(), `"draw 3 times"`) {
		t.Errorf("got %v", err)
	}
}

func TestMovesBesideADeckArePlayedUnlessTheyWin(t *testing.T) {
	won, line := dealOf(1, pyramid.Standard()), pyramid.Line(nil)
	if result, err := solver.New(0).Solve(t.Context(), won); err == nil {
		line = result.Line
	}
	for moves, want := range map[string]string{"2c+Js draw": "2c+Js draw, 0", line.String(): ", 0", "71": ", 0", "Kc": ", 1"} {
		games, err := gamesOf(`{` + cards + `,"moves":"` + moves + `"}`)
		if err != nil || fmt.Sprintf("%v, %d", games[0].Moves(), len(games[0].Assumed)) != want {
			t.Errorf("%s: got %v, %v", moves, games, err)
		}
	}
}
