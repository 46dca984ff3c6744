package engine

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"pyramidgen/pyramid"
)

// Its bottom row is Js 9s 9d 2c Ts 7c Ad, and its stock begins 5s 7d 3h.
const deal1 = "5c As 9c 4h Ac Jc Qc 8h 3s Kc 7s 6h 7h 4c 8s 6s 8d Kh Ks 2h Qs Js 9s 9d 2c Ts 7c Ad " +
	"5s 7d 3h Jh 4s 9h 5d Ah Qd 2d 2s Tc Jd Kd Td 4d 3c 6c 8c 3d Qh 6d 5h Th"

// ask takes the arguments as JSON, as JavaScript sends them.
func ask(t *testing.T, e *Engine, question, arguments string) (any, error) {
	t.Helper()
	var decoded [2]any
	if err := json.Unmarshal([]byte("["+arguments+"]"), &decoded); err != nil {
		t.Fatal(err)
	}
	return e.Ask(question, decoded[0], decoded[1])
}

func answer(t *testing.T, question, arguments string) Object {
	t.Helper()
	got, err := ask(t, new(Engine), question, arguments)
	if err != nil {
		t.Fatalf("%s(%s): %v", question, arguments, err)
	}
	return got.(Object)
}

func gameOf(rules, moves string) string {
	return `{"cards": "` + deal1 + `", "rules": ` + rules + `, "moves": "` + moves + `"}`
}

func positionOf(fields string) string {
	return `{"rules": "tut", "position": {"pyramid": ["6d"` + strings.Repeat(", null", 27) + `], ` + fields + `}}`
}

func joined(list any) (text string) {
	for _, word := range list.([]any) {
		text += word.(string) + " "
	}
	return strings.TrimSpace(text)
}

func TestLookPlacesEveryCard(t *testing.T) {
	view := answer(t, "look", gameOf(`"standard"`, "2c+Js draw draw"))
	for place, want := range map[int]Object{
		0:  {"card": "5c", "pile": "pyramid", "free": false},
		21: {"card": "Js", "pile": "gone", "free": false},
		22: {"card": "9s", "pile": "pyramid", "free": true},
		28: {"card": "5s", "pile": "waste", "free": false},
		29: {"card": "7d", "pile": "waste", "free": true},
		30: {"card": "3h", "pile": "stock", "free": false},
	} {
		if got := view["places"].([]any)[place]; !reflect.DeepEqual(got, want) {
			t.Errorf("place %d is %v, want %v", place, got, want)
		}
	}
}

func TestLookKnowsTheCellAndTheColumns(t *testing.T) {
	const rules = `{"layout": "giza", "cell": true}`
	before, after := answer(t, "look", gameOf(rules, "")), answer(t, "look", gameOf(rules, "hold:51"))
	if holds := before["holds"].([]any); len(holds) != 15 || !reflect.DeepEqual(holds[0], Object{"move": "hold:Js", "card": "Js"}) {
		t.Errorf("the holds are %v", holds)
	}
	if len(after["holds"].([]any)) != 0 || after["turn"] != nil || after["passesLeft"] != 0 || after["hasExpert"] != true {
		t.Errorf("with a full cell: %v", after)
	}
	for place, want := range map[int]Object{
		35: {"card": "Ah", "pile": "column", "free": false},
		43: {"card": "4d", "pile": "column", "free": true},
		51: {"card": "Th", "pile": "cell", "free": true},
	} {
		if got := after["places"].([]any)[place]; !reflect.DeepEqual(got, want) {
			t.Errorf("place %d is %v, want %v", place, got, want)
		}
	}
	if answer(t, "look", gameOf(`{"cell": true}`, ""))["hasExpert"] != false {
		t.Error("the expert has no plans for a stock with a cell")
	}
}

func TestLookKnowsWhenNoMoveIsLeft(t *testing.T) {
	pass := strings.Repeat("draw ", 24)
	for _, c := range []struct {
		game             string
		turn, passesLeft any
		stuck            bool
	}{
		{gameOf(`{}`, ""), "draw", 2, false},
		{gameOf(`{"passes": 2}`, "2c+Js "+pass), "redeal", 1, false},
		{gameOf(`{"passes": 1}`, pass), nil, 0, false}, // 2c+Js is still there
		{gameOf(`{"passes": 1}`, "2c+Js "+pass), nil, 0, true},
		{gameOf(`{"passes": "unlimited"}`, "2c+Js "+pass), "redeal", nil, false},
		{positionOf(`"waste": ["2c", "Jc"], "stock": ["7h"], "pass": 2`), "draw", nil, false},
		{positionOf(`"waste": [], "stock": ["7h", "2c", "Jc"], "pass": 2`), "draw", nil, true}, // the 7 never comes up
	} {
		if view := answer(t, "look", c.game); view["turn"] != c.turn || view["passesLeft"] != c.passesLeft || view["stuck"] != c.stuck {
			t.Errorf("%+v: got turn %v, passes left %v, stuck %v", c, view["turn"], view["passesLeft"], view["stuck"])
		}
	}
}

func TestLinesWin(t *testing.T) {
	for _, rules := range []string{`"standard"`, `"tut"`, `{"stock_top": true, "goal": "all"}`} {
		for question, options := range map[string]string{"hint": `{}`, "solve": `{"shortest": true}`} {
			found := answer(t, question, gameOf(rules, "")+","+options)
			if view := answer(t, "look", gameOf(rules, joined(found["line"]))); view["won"] != true || view["stuck"] != false {
				t.Errorf("%s under %s: %v does not win", question, rules, found)
			}
		}
	}
}

func TestAdviceDoesNotPeek(t *testing.T) {
	advice := answer(t, "advise", gameOf(`"standard"`, ""))
	cards, _ := json.Marshal(strings.Fields(deal1)[:pyramid.PyramidSize])
	hidden := `{"rules": {}, "position": {"pyramid": ` + string(cards) + `, "waste": [], "stock": ["??"` + strings.Repeat(`, "??"`, 23) + `], "pass": 1}}`
	if other := answer(t, "advise", hidden); !reflect.DeepEqual(advice, other) {
		t.Errorf("the deck gives %v, and what is seen of it %v", advice, other)
	}
	if chance := advice["chance"].(float64); advice["unseen"] != 24 || chance <= 0 || len(advice["choices"].([]any)) != 2 {
		t.Errorf("got %v", advice)
	}
}

func TestAReviewFindsTheMoveThatLost(t *testing.T) {
	before := positionOf(`"waste": ["2c", "Jc", "Kc", "7h"], "stock": ["3c", "Tc"], "pass": 2`)
	if review, err := ask(t, new(Engine), "review", before); review != nil || err != nil {
		t.Errorf("a game that can be won gives %v, %v", review, err)
	}
	lost := strings.Replace(before, `"rules": "tut"`, `"rules": {"draw": 3, "passes": 2}, "moves": "draw"`, 1)
	want := Object{"index": 0, "move": "draw", "chance": 0.0, "better": "6d+7h", "betterChance": 1.0,
		"unseen": 0, "cause": "mistake", "mistake": true, "winning": "6d+7h"}
	if got := answer(t, "review", lost); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := answer(t, "hint", lost); got["verdict"] != "unwinnable" || got["undo"] != 1 || got["move"] != nil {
		t.Errorf("the hint is %v", got)
	}
}

func challengeOf(challenge, moves string) string {
	return `{"challenge": ` + challenge + `, ` + gameOf(`{}`, moves)[1:]
}

func TestAChallengeTakesThePlaceOfTheGoal(t *testing.T) {
	const fourCards = `{"name": "any level will do", "aim": "cards", "target": 4, "max_moves": 6}`
	const line = "2c+Js draw draw draw 3h+Ts Ks"
	for _, c := range []struct {
		moves       string
		worth, undo int
		won, stuck  bool
		hint        string
	}{
		{"", 0, 0, false, false, "winnable"},
		{line, 4, 0, true, false, "winnable"},
		{"2c+Js draw draw draw draw", 2, 1, false, false, "unwinnable"},
		{"2c+Js draw draw draw draw draw", 2, 2, false, true, "unwinnable"},
	} {
		view := answer(t, "look", challengeOf(fourCards, c.moves))
		if view["worth"] != c.worth || view["won"] != c.won || view["stuck"] != c.stuck || (view["turn"] == nil) != (c.won || c.stuck) {
			t.Errorf("%+v: got worth %v, won %v, stuck %v, turn %v", c, view["worth"], view["won"], view["stuck"], view["turn"])
		}
		if hint := answer(t, "hint", challengeOf(fourCards, c.moves)); hint["verdict"] != c.hint || hint["undo"] != c.undo {
			t.Errorf("%+v: the hint is %v", c, hint)
		}
	}
	if found := answer(t, "solve", challengeOf(fourCards, "")); answer(t, "look", challengeOf(fourCards, joined(found["line"])))["won"] != true {
		t.Errorf("%v does not meet the challenge", found)
	}
	if view := answer(t, "look", challengeOf(`{"name": "easy"}`, line)); view["worth"] != nil || view["won"] != false {
		t.Errorf("a level with no aim gives worth %v, won %v", view["worth"], view["won"])
	}
}

func TestEachSearchHasItsOwnLimit(t *testing.T) {
	var e Engine
	for _, c := range [][2]string{{`{"limit": 1}`, "unknown"}, {`{}`, "winnable"}, {`{"limit": 1}`, "unknown"}, {`{"limit": 0}`, "winnable"}} {
		if got, err := ask(t, &e, "solve", gameOf(`"standard"`, "")+","+c[0]); err != nil || got.(Object)["verdict"] != c[1] {
			t.Errorf("with %s: got %v, %v, want %s", c[0], got, err, c[1])
		}
	}
}

func TestDealsAndDecks(t *testing.T) {
	deck, _ := pyramid.ParseDeck(deal1)
	ids, _ := pyramid.ParseCardIDs("by-suit:shdc")
	var fromZero, fromOne []int
	for _, card := range (pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst}).List(deck) {
		fromZero, fromOne = append(fromZero, ids.ID(card)), append(fromOne, ids.ID(card)+1)
	}
	site := func(list any) string {
		text, _ := json.Marshal(list)
		return string(text) + `, {"cardIds": "by-suit:shdc", "stockOrder": "top-last", "pyramidOrder": "base-first"}`
	}
	for _, c := range [][3]string{
		{"deal", `1`, deal1},
		{"deal", `9007199254740991`, "3c 6c 8h Td Th"},
		{"deal", `1, {"seed": 2026}`, "Jh 6s Th 2c 2s"},
		{"deal", `1, {"shuffle": "microsoft"}`, "Jd 2d 9h Jc 5d"},
		{"deck", site(fromZero), deal1},
		{"deck", site(fromOne), deal1},
		{"deck", `["` + strings.ReplaceAll(deal1, " ", `","`) + `"]`, deal1},
	} {
		if got, err := ask(t, new(Engine), c[0], c[1]); err != nil || !strings.HasPrefix(got.(string), c[2]) {
			t.Errorf("%s(%s) = %v, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func TestAGameMayBeInASitesOwnTerms(t *testing.T) {
	deck, _ := pyramid.ParseDeck(deal1)
	ids, _ := pyramid.ParseCardIDs("by-suit:shdc")
	var own []int
	for _, card := range (pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst}).List(deck) {
		own = append(own, ids.ID(card)+1)
	}
	want := answer(t, "look", gameOf(`"microsoft"`, "2c+Js draw draw 3h+Ts Ks draw draw 4s+9s"))
	for field, value := range map[string]any{
		"cards":    own,
		"position": Object{"pyramid": own[:pyramid.PyramidSize], "waste": []int{}, "stock": own[pyramid.PyramidSize:], "pass": 1},
	} {
		game, _ := json.Marshal(Object{
			field: value, "rules": "microsoft", "moves": "0+3 draw draw stock+4 10 draw draw waste+9s",
			"cardIds": "by-suit:shdc", "firstCardId": 1, "stockOrder": "top-last", "pyramidOrder": "base-first",
		})
		if got := answer(t, "look", string(game)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", field, got, want)
		}
	}
}

func TestBadArgumentsAreRefusedWithTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"solve", gameOf(`{"passes": 10}`, ""), "game.rules.passes: passes must be"},
		{"solve", gameOf(`{"stockTop": true}`, ""), "game.rules.stockTop: there is no such field; there are passes, stock_top"},
		{"solve", gameOf(`{"draw": null}`, ""), "draw must be 1, 2 or 3"},
		{"solve", gameOf(`"klondike"`, ""), "klondike"},
		{"solve", gameOf(`null`, ""), "game.rules: give a preset"},
		{"solve", gameOf(`3`, ""), "game.rules must be an object, not 3"},
		{"solve", gameOf(`{}`, "") + `, {"shortest": 1}`, "options.shortest: give true or false, not 1"},
		{"solve", gameOf(`{}`, "") + `, {"limit": -1}`, "options.limit: give a whole number"},
		{"hint", gameOf(`{}`, "") + `, {"limt": 1}`, "options.limt: there is no such field"},
		{"hint", gameOf(`{}`, "flip"), "is not a move"},
		{"look", gameOf(`{}`, "Kc"), "(Kc) is illegal"},
		{"look", `"` + deal1 + `"`, "game must be an object"},
		{"look", `{"rules": {}}`, "either cards or a position"},
		{"look", `{"rules": {}, "cards": "` + deal1[3:] + `"}`, "has 51 of 52"},
		{"look", `{"rules": {}, "cards": [12]}`, "cards[0]: give a card, such as Td, or say with cardIds what 12 stands for"},
		{"moves", positionOf(`"waste": [], "stock": ["7h"]`), "game.position.pass: say which pass"},
		{"moves", positionOf(`"stock": ["7h"], "pass": 2`), "game.position.waste: give an array"},
		{"moves", positionOf(`"waste": [], "stock": ["6d"], "pass": 2`), "6d is there twice"},
		{"moves", positionOf(`"waste": [], "stock": ["??", "??", "??"], "pass": 1`), "unseen"},
		{"moves", `{"cardIds": "by-rank:cdhs", ` + positionOf(`"waste": [], "stock": [26], "pass": 2`)[1:], "stock[0]: say with firstCardId"},
		{"moves", `{"cardIds": "by-rank:cdhs", "firstCardId": 1, ` + positionOf(`"waste": [0], "stock": [], "pass": 2`)[1:], "from 1 to 52, so 0"},
		{"moves", positionOf(`"waste": [[]], "stock": [], "pass": 2`), "waste[0]: give a card"},
		{"look", gameOf(`{}`, "21+waste"), "move 1: no card is in sight at the place waste"},
		{"look", gameOf(`{}`, "21+24 28"), "move 2: no card is in sight at the place 28"},
		{"look", gameOf(`{}`, "draw 21+waste 21"), "move 2 (5s+Js) is illegal"},
		{"look", challengeOf(`{"aim": "luck", "target": 1}`, ""), `game.challenge: "luck" is not an aim`},
		{"look", challengeOf(`{"aim": "score"}`, ""), "game.challenge: give a target"},
		{"look", challengeOf(`{"aim": "score", "target": 5, "max_moves": 1}`, "draw draw"), "game.moves: the challenge allows 1, not 2"},
		{"advise", challengeOf(`{"aim": "score", "target": 5}`, ""), "the expert plays only to win"},
		{"review", challengeOf(`{"aim": "score", "target": 5}`, ""), "the expert plays only to win"},
		{"advise", gameOf(`{"cell": true}`, ""), "is not available with a cell"},
		{"review", gameOf(`{"cell": true}`, ""), "is not available with a cell"},
		{"solve", gameOf(`"giza"`, "") + `, {"shortest": true}`, "shortest line is not available in Giza"},
		{"look", `{"challenge": {"aim": "score", "target": 5}, ` + gameOf(`"giza"`, "")[1:], "game.challenge: a challenge is not available in Giza"},
		{"describe", `{"layout": "giza", "passes": 1}`, "game.rules: "},
		{"look", gameOf(`{"cell": true}`, "cell+21"), "no card is in sight at the place cell"},
		{"look", gameOf(`{"cell": true}`, "hold:21 21+24"), "no card is in sight at the place 21"},
		{"look", gameOf(`{}`, "hold:21"), "these rules have no cell"},
		{"moves", positionOf(`"waste": [], "stock": [], "pass": 2, "cell": "7h"`), "these rules have no cell"},
		{"moves", positionOf(`"waste": [], "stock": [], "pass": 2, "cell": ["7h"]`), "game.position.cell: give a card"},
		{"moves", positionOf(`"waste": [], "stock": [], "pass": 2, "columns": ["7h"]`), "game.position.columns[0]: give an array"},
		{"moves", strings.Replace(positionOf(`"columns": [["7h"]]`), "tut", "giza", 1), "there are 8 columns"},
		{"deal", `0`, "numbered from 1"},
		{"deal", `1.5`, "not 1.5"},
		{"deal", `"1"`, `not "1"`},
		{"deal", `1, {"shuffle": "riffle"}`, "the shuffle must be"},
		{"deck", `[0, 1]`, "say with cardIds"},
		{"deck", `[0, 52], {"cardIds": "by-rank:cdhs"}`, "cards[1]: cards are numbered"},
		{"deck", `["Ac"], {"stockOrder": "upwards"}`, "top-first or top-last"},
	} {
		if _, err := ask(t, new(Engine), c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s(%s): got error %v, want one that says %q", c[0], c[1], err, c[2])
		}
	}
}

// The engine learns of a new rule or preset by itself, but the types are written by hand.
func TestTheTypesNameEveryRule(t *testing.T) {
	types, err := os.ReadFile("../../package/index.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	wanted := []string{`Preset = "` + strings.Join(pyramid.PresetNames(), `" | "`) + `";`}
	for _, option := range pyramid.Options() {
		wanted = append(wanted, option.Field()+"?: ")
	}
	for _, text := range wanted {
		if !strings.Contains(string(types), text) {
			t.Errorf("index.d.ts lacks %s", text)
		}
	}
}
