package pyramid_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
)

// everyRuleSet tries each value of each option.
func everyRuleSet() []pyramid.Rules {
	all := []pyramid.Rules{{}}
	for _, option := range pyramid.Options() {
		var more []pyramid.Rules
		for _, value := range option.Values() {
			for _, rules := range all {
				rules, _ = option.Set(rules, value)
				more = append(more, rules)
			}
		}
		all = more
	}
	return slices.DeleteFunc(all, func(r pyramid.Rules) bool {
		return r.Layout == pyramid.Giza && (r.Passes != 3 || r.StockTop || r.Draw != pyramid.DrawOne)
	})
}

func TestEveryFieldOfTheRulesIsAnOption(t *testing.T) {
	fields, options := reflect.VisibleFields(reflect.TypeFor[pyramid.Rules]()), pyramid.Options()
	if len(fields) != len(options) {
		t.Fatalf("%d fields, but %d options", len(fields), len(options))
	}
	for i, field := range fields {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != options[i].Field() {
			t.Errorf("%s is %q in JSON, but its option says %q", field.Name, name, options[i].Field())
		}
	}
}

func TestEveryRuleSetListsEachOnce(t *testing.T) {
	got, want := pyramid.EveryRuleSet(), everyRuleSet()
	if len(got) != len(want) || slices.ContainsFunc(want, func(r pyramid.Rules) bool { return !slices.Contains(got, r) }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachRuleSetHasItsOwnWordsKeyAndJSON(t *testing.T) {
	seen := map[string]bool{}
	for _, rules := range everyRuleSet() {
		text, err := json.Marshal(rules)
		var back pyramid.Rules
		if err != nil || json.Unmarshal(text, &back) != nil || back != rules || rules.Validate() != nil {
			t.Errorf("%v comes back from %s as %v (%v)", rules, text, back, err)
		}
		for _, name := range []string{rules.String(), rules.Key()} {
			if seen[name] {
				t.Errorf("two rule sets are called %q", name)
			}
			seen[name] = true
		}
	}
}

func TestKeysNeverChange(t *testing.T) {
	for want, rules := range map[string]pyramid.Rules{
		"3-passes_clear-the-pyramid":                 pyramid.Standard(),
		"1-pass_stock-top_overlap_clear-all-cards":   {Passes: 1, StockTop: true, Overlap: true, Goal: pyramid.ClearAll},
		"2-passes_overlap_clear-the-pyramid":         {Passes: 2, Overlap: true, Goal: pyramid.ClearPyramid},
		"unlimited-passes_stock-top_clear-all-cards": {Passes: pyramid.Unlimited, StockTop: true, Goal: pyramid.ClearAll},
	} {
		if rules.Key() != want {
			t.Errorf("got %s, want %s", rules.Key(), want)
		}
	}
}

// Under implied rules a line stays legal, and is won no later. Under any others, some line is not.
func TestImpliesFollowsTheMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, from := range ruletest.All() {
		var lines []pyramid.Line
		for game := range uint64(4) {
			var line pyramid.Line
			for p := pyramid.Deal(dealt(game+1), from); len(line) < 600 && len(p.Moves()) > 0; {
				moves := p.Moves()
				line = append(line, moves[random.IntN(len(moves))])
				p, _ = p.Play(line[len(line)-1])
			}
			lines = append(lines, line)
		}
		for _, to := range ruletest.All() {
			carries := to.Goal == pyramid.ClearPyramid || from.Goal == pyramid.ClearAll
			for game, line := range lines {
				end, err := pyramid.Deal(dealt(uint64(game+1)), to).PlayLine(line)
				carries = carries && (err == nil || end.Won())
			}
			if from.Implies(to) != carries {
				t.Fatalf("%v implies %v: %v, but its lines carry over: %v", from, to, from.Implies(to), carries)
			}
		}
	}
}

func TestTheDrawInJSON(t *testing.T) {
	tut, _ := pyramid.Preset("tut")
	text, _ := json.Marshal(tut)
	if want := `{"passes":"unlimited","stock_top":false,"overlap":true,"goal":"pyramid","draw":3}`; string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
	if err := json.Unmarshal([]byte(`{"draw":1}`), &tut); err != nil || tut.Draw != pyramid.DrawOne {
		t.Errorf("a draw of 1 gives %v, %v", tut, err)
	}
	if err := json.Unmarshal([]byte(`{"draw":4}`), &tut); err == nil {
		t.Error("a draw of 4 is accepted")
	}
}

func TestACellAndGizaInWordsAndJSON(t *testing.T) {
	rules, _ := pyramid.Preset("giza")
	rules.Cell = true
	text, _ := json.Marshal(rules)
	got := []string{string(text), rules.String(), rules.Key()}
	want := []string{`{"passes":3,"stock_top":false,"overlap":false,"goal":"all","cell":true,"layout":"giza"}`, "clear all cards, a cell, Giza", "clear-all-cards_cell_giza"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	rules.Passes = 1
	wantError(t, rules.Validate(), "passes cannot be 1 in Giza, which has no stock")
	if variants := rules.Variants(); !slices.Equal(variants, pyramid.Standard().Variants()) || len(variants) != 32 {
		t.Errorf("the variants of Giza are %v", variants)
	}
}

func TestPresetsKnowTheirNames(t *testing.T) {
	for _, name := range pyramid.PresetNames() {
		if rules, err := pyramid.Preset(name); err != nil || rules.Validate() != nil || rules.Preset() != name {
			t.Errorf("%s gives %v, called %q (%v)", name, rules, rules.Preset(), err)
		}
	}
	if _, err := pyramid.Preset("klondike"); err == nil || !strings.Contains(err.Error(), "standard, microsoft") {
		t.Errorf("an unknown name gives %v", err)
	}
}

func TestInvalidPositionsAreRefused(t *testing.T) {
	for want, p := range map[string]pyramid.Position{
		`passes must be 1, 2, 3, 4, 5, 6, 7, 8, 9 or unlimited, not "0"`: pyramid.Deal(dealt(1), pyramid.Rules{}),
		"repeated: Ac": pyramid.Deal(pyramid.Deck{}, pyramid.Standard()),
	} {
		if err := p.Replay(nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
