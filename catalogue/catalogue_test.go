package catalogue

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// fixture is a released format 1 file. Never regenerate it: every later version must open it as it is.
func fixture(t testing.TB) (*Catalogue, string) {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	c, err := Read(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return c, string(text)
}

// wantKept fails unless a JSON value holds all that an earlier one did, but for the format number.
func wantKept(t *testing.T, place string, was, is any) {
	t.Helper()
	switch was := was.(type) {
	case map[string]any:
		delete(was, "format")
		for name, value := range was {
			wantKept(t, place+"."+name, value, is.(map[string]any)[name])
		}
	case []any:
		for i, value := range was {
			wantKept(t, place, value, is.([]any)[i])
		}
	default:
		if was != is {
			t.Errorf("%s was %v, and is written back as %v", place, was, is)
		}
	}
}

func rewritten(t *testing.T, text string) (was, is any) {
	t.Helper()
	c, err := Read(strings.NewReader(text))
	if err != nil || c.Check() != nil {
		t.Fatalf("%v, %v", err, c.Check())
	}
	again, err := c.Encode()
	if err := errors.Join(err, json.Unmarshal([]byte(text), &was), json.Unmarshal(again, &is)); err != nil {
		t.Fatal(err)
	}
	return was, is
}

func TestReleasedFormatsOpenWhole(t *testing.T) {
	for _, name := range []string{"format1.json", "format2.json"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		was, is := rewritten(t, string(text))
		wantKept(t, name, was, is)
		if now := is.(map[string]any); now["format"] != 3.0 || len(now["levels"].([]any)) != 3 {
			t.Errorf("%s is written back with format %v and the levels %v", name, now["format"], now["levels"])
		}
		if _, err := Read(strings.NewReader("\ufeff" + strings.ReplaceAll(string(text), "\n", "\r\n"))); err != nil {
			t.Errorf("as Notepad saves it: %v", err)
		}
	}
}

func TestASitesFieldsStayAtAnyDepth(t *testing.T) {
	_, text := fixture(t)
	text = strings.NewReplacer(
		`"kind"`, `"theme": {"a": [1, {"b": null}], "}": "\""}, "kind"`, `{"deal":2,`, `{"deal":2,"badge":"gold",`, `"cuts":{`, `"cuts":{"by":"us",`,
	).Replace(text)
	was, is := rewritten(t, text)
	wantKept(t, "the file", was, is)

	c, _ := Read(strings.NewReader(text))
	c.Deals = c.Deals[1:]
	if again, _ := c.Encode(); !regexp.MustCompile(`(?m)^ +\{"deal":2,.*"badge":"gold"\},$`).Match(again) {
		t.Errorf("the field does not go with its deal:\n%s", again)
	}
}

func TestASitesFieldMovesAsideIfItsNameHasBecomeOurs(t *testing.T) {
	_, text := fixture(t)
	_, is := rewritten(t, strings.Replace(text, `"kind"`, `"levels": {"easy": "Novice"}, "kind"`, 1))
	wantKept(t, "the file", map[string]any{"input_levels": map[string]any{"easy": "Novice"}}, is)
}

// An endless reader repeats some text.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, strings.Repeat(e.text, len(p)/len(e.text)))
	e.read += n
	return n, nil
}

func TestAnEndlessFileIsRefusedEarly(t *testing.T) {
	for start, text := range map[string]string{`{"kind":"`: "a", `{"deals":[`: "{},", "": " "} {
		rest := &endless{text: text}
		if _, err := Read(io.MultiReader(strings.NewReader(start), rest)); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") || rest.read > 32<<20 {
			t.Errorf("%q: got %v after %d bytes", text, err, rest.read)
		}
	}
}

func TestEmptyEntriesTakeNoMemory(t *testing.T) {
	text := `{"format":3,"kind":"catalogue","deals":[` + strings.Repeat("{},", 1_000_000) + `{}]}`
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read(strings.NewReader(text))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > uint64(10*len(text)) {
		t.Errorf("got %v, with %d bytes for a file of %d", err, used, len(text))
	}
}

func TestReadRefusesByCause(t *testing.T) {
	_, text := fixture(t)
	for _, test := range []struct{ text, want string }{
		{"", "it is empty"},
		{text[:len(text)/2], "cut off on line"},
		{strings.Replace(text, `"format": 1`, `"format": 4`, 1), "format 4, and this version reads up to format 3"},
		{strings.Replace(text, `"format": 1,`, ``, 1), `"format" must be`},
		{strings.Replace(text, `"catalogue"`, `"odds"`, 1), `its kind is "odds"`},
		{strings.Replace(text, `"format": 1`, `"format": 3`, 1), `it lacks its "levels"`},
		{strings.Replace(text, `"deals": [`, `"deals": [1,`, 1), `"deals" must hold objects`},
		{strings.Replace(text, `"ci95"`, `"other"`, 1), `an object of "deals" lacks its "ci95"`},
		{`{"name": "package"}`, "another kind of JSON"},
		{`[1, 2]`, "another kind of JSON"},
		{"\n\n<html>", "line 3 is not JSON"},
		{text + text, "more text follows"},
		{strings.Replace(text, `{"deal":2,`, `{"deal":"2",`, 1), `line 10: "deal" must be a whole number`},
		{strings.Replace(text, `"goal":"pyramid"`, `"goal":"some"`, 1), "goal must be"},
		{`{"format":1,"kind":"catalogue"}`, `lacks its "rules"`},
		{strings.Replace(text, `"format": 1`, `"format": 1.5`, 1), `"format" must be a whole number`},
		{strings.Replace(text, `"overlap"`, `"jokers":2,"overlap"`, 1), `line 4: the rule "jokers" is not known`},
		{strings.Replace(text, `"passes":3`, `"passes":"3"`, 1), `"passes" must be a number`},
		{strings.Replace(text, `"deals"`, `"Deals"`, 1), `the key "Deals" must be written "deals"`},
		{strings.Replace(text, `"kind"`, `"KIND"`, 1), `lacks its "kind"`},
		{strings.Replace(text, `{"deal":2,`, `{"deal":7,"de\u0061l":2,`, 1), `line 10: the key "deal" comes twice`},
		{strings.Replace(text, `"2026-01-02"`, `"2026-01-01"`, 1), `the key "2026-01-01" comes twice`},
		{strings.Replace(text, `"search"`, `"other"`, 1), `it lacks its "search"`},
		{strings.Replace(text, `"cleared"`, `"other"`, 1), `an object of "easy" lacks its "cleared"`},
		{strings.Replace(text, `"shortest":false`, `"shortest":null`, 1), `"shortest" must not be null`},
		{strings.Replace(text, `"ci95":[`, `"ci95":[0,`, 1), `line 9: "ci95" must list 2 values, not 3`},
		{strings.Replace(text, `{"deal":2,`, "{\"deal\":2,\"name\":\"\xff\",", 1), "line 10 is not UTF-8"},
	} {
		if _, err := Read(strings.NewReader(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// ownLevel moves deal 2 of the fixture to a named level.
func ownLevel(c *Catalogue) *Level {
	c.Levels, c.Deals[1].Level = append(c.Levels, Level{Name: "own", Rules: c.Rules, Recipe: new(c.Recipe)}), "own"
	return c.Level("own")
}

func TestCheckNamesEachFault(t *testing.T) {
	for want, spoil := range map[string]func(c *Catalogue){
		"deal 2: its line does not win: the line ends": func(c *Catalogue) { c.Deals[1].Line = "Kd" },
		"deal 2: its line does not win: move 1":        func(c *Catalogue) { c.Deals[1].Line = "Ks" },
		"deal 2: its cards are no deck":                func(c *Catalogue) { c.Deals[1].Cards = c.Deals[1].Cards[3:] },
		"deal 2: its cards are not written":            func(c *Catalogue) { c.Deals[1].Cards += " " },
		"deal 1: its cards are not those":              func(c *Catalogue) { c.Source.Seed, c.Source.Earlier = 1, nil },
		"deal 2: it has the same cards as deal 1":      func(c *Catalogue) { c.Deals[1].Cards = c.Deals[0].Cards },
		"deal 1: it is listed twice":                   func(c *Catalogue) { c.Deals = append(c.Deals, c.Deals[0]) },
		"deal 1: it lies outside":                      func(c *Catalogue) { c.Source.First, c.Source.Earlier = 2, nil },
		"entry 2 of the list needs a deal number":      func(c *Catalogue) { c.Deals[1].Deal = 0 },
		"deal 2: its level must be":                    func(c *Catalogue) { c.Deals[1].Level = "brutal" },
		"but the cuts make it":                         func(c *Catalogue) { c.Deals[0].Level = grader.Hard },
		"deal 2: its win rate 2 must lie":              func(c *Catalogue) { c.Deals[1].WinRate = 2 },
		"deal 2: it records no plays":                  func(c *Catalogue) { c.Deals[1].Plays = 0 },
		"deal 1: it is listed after deal 2":            func(c *Catalogue) { c.Deals[0], c.Deals[1] = c.Deals[1], c.Deals[0] },
		"deal 2: the cards cleared must be":            func(c *Catalogue) { c.Deals[1].Cleared = 29 },
		"deal 2: its moves are not written":            func(c *Catalogue) { c.Deals[1].Line += " " },
		"deal 2: it has the same id as deal 1":         func(c *Catalogue) { c.Deals[0].ID, c.Deals[1].ID = ParseID("a"), ParseID("a") },
		"deal 2: its level is said to be the site's":   func(c *Catalogue) { c.Deals[1].SiteLevel = true },
		"but is retired by then":                       func(c *Catalogue) { c.Deals[1].Retired = "2026-01-01" },
		`deal 2: it is retired from "soon"`:            func(c *Catalogue) { c.Deals[1].Retired = "soon" },
		"a cut needs a win rate from 0 to 1":           func(c *Catalogue) { c.Grading.Cuts.Easy.WinRate = 7 },
		"the search's limit must be":                   func(c *Catalogue) { c.Search.Limit = -1 },
		"passes must be":                               func(c *Catalogue) { c.Rules.Passes = 0 },
		"its decks are not imported":                   func(c *Catalogue) { c.Adopted = &Adoption{} },
		"the grading has no cuts":                      func(c *Catalogue) { c.Grading.Cuts = nil },
		"the easy cut lies below":                      func(c *Catalogue) { c.Grading.Cuts.Easy.WinRate = 0 },
		"overlook":                                     func(c *Catalogue) { c.Grading.Overlook = 1 },
		"the source is wrong":                          func(c *Catalogue) { c.Source.Method = "riffle" },
		"no daily for 2026-01-02":                      func(c *Catalogue) { delete(c.Daily, "2026-01-02") },
		"deal 3: it is the daily of 2026-01-02, but":   func(c *Catalogue) { c.Daily["2026-01-02"] = 3 },
		"deal 2: it has a step":                        func(c *Catalogue) { c.Deals[1].Step = 1 },
		"deal 2: it has no win rate":                   func(c *Catalogue) { c.Deals[1].Rating = nil },
		"its rules are not the catalogue's":            func(c *Catalogue) { c.Levels[1].Rules.Passes = 1 },
		"not all three are listed":                     func(c *Catalogue) { c.Levels = c.Levels[1:] },
		"another has the same name":                    func(c *Catalogue) { c.Levels = append(c.Levels, Level{Name: "Ha rd", Rules: c.Rules}) },
		"it lacks its source":                          func(c *Catalogue) { c.Levels = append(c.Levels, Level{Name: "other", Rules: c.Rules}) },
		"deal 2: its line does not win: move":          func(c *Catalogue) { ownLevel(c).Rules.Draw = pyramid.DrawThree },
		"and only 5 are allowed":                       func(c *Catalogue) { l := ownLevel(c); l.Aim, l.Target, l.MaxMoves = "cards", 3, 5 },
		"does not meet the challenge: it reaches 0":    func(c *Catalogue) { l := ownLevel(c); l.Aim, l.Target, c.Deals[1].Line = "cards", 3, "" },
		"a challenge needs a target":                   func(c *Catalogue) { ownLevel(c).Aim = "cards" },
		"is a step or a challenge":                     func(c *Catalogue) { l := ownLevel(c); l.Aim, l.Target = "cards", 3 },
		"where step 1 is due":                          func(c *Catalogue) { l := ownLevel(c); l.Ordered, l.Curve = true, Curve{1, 0.4, 0.4, 1, nil} },
		"its shuffle or seed is not": func(c *Catalogue) {
			ownLevel(c).Source = Source{Range: shuffle.Range{Series: shuffle.Series{Method: shuffle.Microsoft}, First: 1}}
		},
		`"2026-02-30", which is not a date`: func(c *Catalogue) { c.Daily["2026-02-30"] = 1 },
	} {
		c, _ := fixture(t)
		spoil(c)
		if faults := c.Check(); !slices.ContainsFunc(faults, func(f Fault) bool { return strings.Contains(f.String(), want) }) {
			t.Errorf("got %v, want %q", faults, want)
		}
	}
}

func TestDiff(t *testing.T) {
	for want, change := range map[string]func(c *Catalogue){
		"nothing published changed": func(c *Catalogue) { c.Deals[0].Line, c.Deals[0].WinRate = "", 0 },
		"1 deal added, 1 date added, nothing published changed": func(c *Catalogue) {
			c.Deals, c.Daily["2030-01-01"] = append(c.Deals, Entry{Deal: 99}), 99
		},
		"other rules":             func(c *Catalogue) { c.Levels[0].Rules.Overlap = true },
		"1 deal at another step":  func(c *Catalogue) { c.Deals[0].Step = 2 },
		"2 deals gone":            func(c *Catalogue) { c.Deals = c.Deals[2:] },
		"1 deal with other cards": func(c *Catalogue) { c.Deals[0].Cards = c.Deals[1].Cards },
		"1 deal at another level": func(c *Catalogue) { c.Deals[0].Level = grader.Hard },
		"2 dates changed or gone": func(c *Catalogue) { c.Daily["2026-01-01"]++; delete(c.Daily, "2026-01-03") },
	} {
		old, _ := fixture(t)
		next, _ := fixture(t)
		change(next)
		if changes := Diff(old, next, day(1)); changes.String() != want || (len(changes.Breaks) == 0) != strings.Contains(want, "nothing") {
			t.Errorf("got %q with %v, want %q", changes, changes.Breaks, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	_, text := fixture(f)
	f.Add(text)
	f.Add(strings.Replace(text, `{"deal":2,`, `{"deal":2,"id":1e3,"name":"\"}],\\","tag":[{"a":null}],`, 1))
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Read(strings.NewReader(text))
		if err != nil {
			return
		}
		written, err := c.Encode()
		if err != nil {
			t.Fatal(err)
		}
		again, err := Read(bytes.NewReader(written))
		if err != nil || len(again.checkValues()) != len(c.checkValues()) || len(again.Deals) != len(c.Deals) {
			t.Fatalf("it does not survive being written: %v\n%s", err, written)
		}
	})
}
