package odds

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// fixture is a released format 1 file. Never regenerate it: every later version must open it as it is.
func fixture(t testing.TB) (*Table, string) {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	table, err := Read(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return table, string(text)
}

func row(passes pyramid.Passes, deals, winnable, unknown uint64) Row {
	return Row{
		Rules:  pyramid.Rules{Passes: passes, Goal: pyramid.ClearPyramid},
		Source: shuffle.Range{Series: shuffle.Series{Method: shuffle.SplitMix}, First: 1, Count: deals},
		Limit:  solver.DefaultLimit,
		Counts: Counts{deals, winnable, deals - winnable - unknown, unknown},
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	table, text := fixture(t)
	again, err := table.Encode()
	var was, is any
	if err := errors.Join(err, json.Unmarshal([]byte(text), &was), json.Unmarshal(again, &is)); err != nil {
		t.Fatal(err)
	}
	wantKept(t, "the file", was, is)
}

// wantKept allows new fields, a command that has grown, and the players' wider intervals.
func wantKept(t *testing.T, place string, was, is any) {
	t.Helper()
	switch was := was.(type) {
	case map[string]any:
		for name, value := range was {
			wantKept(t, place+"."+name, value, is.(map[string]any)[name])
		}
	case []any:
		for i, value := range was {
			wantKept(t, place, value, is.([]any)[i])
		}
	default:
		if strings.HasSuffix(place, ".players.ci95") || strings.HasSuffix(place, ".format") {
			return
		}
		if was != is && (!strings.HasSuffix(place, ".command") || !strings.HasPrefix(is.(string), was.(string))) {
			t.Errorf("%s was %v, and is written back as %v", place, was, is)
		}
	}
}

func TestReadRefusesByCause(t *testing.T) {
	_, text := fixture(t)
	for _, test := range []struct{ old, spoiled, want string }{
		{`"format": 1`, `"format": 7`, "use a newer pyramidgen"},
		{`"kind": "odds"`, `"kind": "catalogue"`, `its kind is "catalogue"`},
		{`"rows"`, `"lines"`, "rows"},
		{`"rows"`, `"Rows"`, "rows"},
		{`"goal":"pyramid"`, `"goal":"pyramid","jokers":2`, "jokers"},
		{`"deals":200`, `"deals":9,"deals":200`, "comes twice"},
		{`"limit":3000000,`, ``, `lacks its "limit"`},
		{`"share":0.63`, `"share":0.99`, `row 1: its "share" does not follow`},
		{`"at_least":false`, `"at_least":true`, `its "at_least" does not follow`},
		{`"at_least":false,"ci95":[0.5`, `"at_least":false,"ci95":[0.4`, `its "ci95" does not follow`},
		{`"at_least":false`, `"at_least":false,"random_sample":false`, `its "random_sample" does not follow`},
		{`"at_least":false`, `"at_least":false,"best_play":{"from":0.6,"to":0.63,"ci95":[0.5,0.7]}`, `its "best_play" does not follow`},
		{`"passes":1`, `"passes":3`, "rows 1 and 2 count the same rules"},
		{`"goal":"pyramid"`, `"goal":"pyramid","draw":3`, `its "command" counts other rules`},
		{`"method"`, `"cite":"Rules: 1 pass, clear the pyramid.","method"`, `its "cite" names other rules`},
		{`--count 200"`, `--count 200 --overlap"`, `its "command" counts other rules`},
		{`"levels":{`, `"levels":{"trivial":0,`, "must count the levels"},
		{`"cleared":`, `"cleared":9`, "cards cleared"},
		{`"spread":[`, `"decades":[1],"spread":[`, "1 in its 1 decades"},
		{`"player":"tips"`, `"player":"casual"`, "comes twice"},
		{`"deals":200`, `"deals":201`, "row 1: its verdicts do not add up"},
		{`"count":200`, `"count":20`, "no more deals than its source"},
		{`"shuffle":"splitmix"`, `"shuffle":"<script>"`, "the shuffle must be"},
		{`"spread":[`, `"spread":[9`, "by win rate"},
		{`"player":"tips"`, `"player":"=1+1"`, "the player must be"},
		{`"win_rate":0`, `"win_rate":1`, "must be from 0 to 1"},
	} {
		if _, err := Read(strings.NewReader(strings.Replace(text, test.old, test.spoiled, 1))); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestIntervalIsWilsons(t *testing.T) {
	// The bounds are where the observed share lies 1.96 of their own standard errors away.
	for _, c := range []Counts{row(3, 1536, 1012, 0).Counts, row(3, 20, 1, 0).Counts} {
		for _, bound := range c.Interval() {
			if z := math.Abs(c.Share()-bound) / math.Sqrt(bound*(1-bound)/float64(c.Deals)); math.Abs(z-1.96) > 1e-4 {
				t.Errorf("%+v: the bound %v lies %v standard errors away", c, bound, z)
			}
		}
	}
}

func TestDigitsFollowTheInterval(t *testing.T) {
	for want, r := range map[string]Row{
		"66 % winnable (95 % interval 63 to 69 %)":             row(3, 1536, 1012, 0),
		"65.5 % winnable (95 % interval 65.2 to 65.9 %)":       row(3, 100_000, 65_549, 0),
		"65.500 % winnable (95 % interval 65.490 to 65.510 %)": row(3, 100_000_000, 65_500_000, 0),
		"at least 64 % winnable (95 % interval 62 to 88 %)":    row(3, 1536, 995, 331),
		"at least 29 % winnable (95 % interval 21 to 40 %)":    row(3, 100, 29, 1),
		"0 % winnable (95 % interval 0 to 80 %)":               row(3, 1, 0, 0),
	} {
		if got := r.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIncludeKeepsTheLargerSample(t *testing.T) {
	graded, _ := fixture(t)
	table := &Table{Rows: []Row{row(2, 100, 50, 0)}}
	table.Include(&Table{Rows: []Row{row(3, 1000, 650, 5), row(2, 10, 5, 0)}})
	table.Include(graded)
	table.Include(&Table{Rows: []Row{row(3, 1000, 653, 0)}})
	standard := table.Row(pyramid.Standard())
	if len(table.Rows) != 32 || table.Rows[0].Rules.Passes != 2 || table.Rows[0].Deals != 200 || standard.Winnable != 653 || standard.Grading == nil {
		t.Errorf("%d rows, headline %+v, standard %+v", len(table.Rows), table.Rows[0], standard)
	}
	if !slices.IsSortedFunc(table.Rows[1:], inRulesOrder) {
		t.Error("the rows are out of order")
	}
	want := []string{"pyramidgen odds --count 200 --all-rules --passes 2", "pyramidgen odds --count 1000", "pyramidgen odds --count 200 --players"}
	if got := table.commands(); !slices.Equal(got, want) {
		t.Errorf("the commands are %q", got)
	}
}

func imported(r Row) Row {
	r.Source.Method = shuffle.Imported
	return r
}

func TestIncludeLetsNoFalseOddsIn(t *testing.T) {
	graded, _ := fixture(t)
	count, filtered, chosen := row(3, 20, 13, 0), row(3, 5000, 5000, 0), imported(graded.Rows[0])
	filtered.Source.Count = 8000
	for name, other := range map[string]Row{
		"imported decks, graded": chosen, "a filtered stream": filtered,
		"nothing decided": row(3, 1_000_000, 0, 1_000_000), "half decided": row(3, 1_000_000, 300_000, 500_000),
	} {
		for _, order := range [][2]Row{{count, other}, {other, count}} {
			table := &Table{Rows: order[:1:1]}
			if table.Include(&Table{Rows: order[1:]}); !reflect.DeepEqual(table.Rows[0], count) {
				t.Errorf("%s: got %+v", name, table.Rows[0])
			}
		}
	}
	table, large := &Table{Rows: []Row{count}}, row(3, 1_000_000, 657_000, 3)
	if table.Include(&Table{Rows: []Row{large}}); table.Rows[0].Counts != large.Counts {
		t.Error("a few unknown deals keep a far larger count out")
	}
}

func TestNoEncoderWritesWhatReadRefuses(t *testing.T) {
	noSource, noRules, tooManyWins := row(3, 100, 60, 0), row(3, 100, 60, 0), withExpert(row(3, 100, 60, 0), 50, 30, 31)
	noSource.Source, noRules.Rules = shuffle.Range{}, pyramid.Rules{}
	for i, rows := range [][]Row{nil, {{}}, {noSource}, {noRules}, {tooManyWins}, {row(3, 9, 6, 0), row(3, 100, 60, 0)}} {
		table := &Table{Rows: rows}
		for _, encode := range []func() ([]byte, error){table.Encode, table.EncodeCSV, table.EncodeHTML} {
			if _, err := encode(); err == nil {
				t.Errorf("table %d is encoded", i)
			}
		}
	}
}

func TestThePageHoldsEveryRuleSetOnce(t *testing.T) {
	drawThree, table := pyramid.Standard(), &Table{}
	drawThree.Draw = pyramid.DrawThree
	others := []pyramid.Rules{preset("giza"), {Passes: 5, Goal: pyramid.ClearAll}, {Passes: 1, Goal: pyramid.ClearAll, Cell: true}, {Passes: 3, Goal: pyramid.ClearAll, Draw: pyramid.DrawTwo}}
	for i, rules := range slices.Concat(drawThree.Variants(), pyramid.Standard().Variants(), others) {
		table.Rows = append(table.Rows, row(3, 1001+uint64(i), 500, 0))
		table.Rows[i].Rules = rules
	}
	text, err := table.EncodeHTML()
	if err != nil {
		t.Fatal(err)
	}
	before, grids, _ := strings.Cut(string(text), "The odds by rule set")
	for _, r := range table.Rows {
		if cell := "<small>" + shortNumber(r.Deals) + "</small>"; strings.Count(grids, cell) != 1 {
			t.Errorf("%v has not just one cell", r.Rules)
		}
	}
	if strings.Contains(grids, "not counted") {
		t.Error("a rule set that stands alone has left gaps in a grid")
	}
	manual, _ := os.ReadFile("../docs/rules.md")
	for _, game := range []string{"Microsoft Solitaire Collection", "Par Pyramid", "Relaxed Pyramid", "Pyramid Thirteen", "Aisleriot", "Tomb", "King Tut"} {
		if !strings.Contains(before, game) || !bytes.Contains(manual, []byte(game)) {
			t.Errorf("the page and the manual do not both name %s", game)
		}
	}
	for _, name := range []string{"standard", "microsoft", "par", "classic", "tut", "Stock top", "Overlap", "Goal", "Draw", "giza", "Cell", "Layout"} {
		if !strings.Contains(before, ">"+name+"<") {
			t.Errorf("%q is not explained before the grids", name)
		}
	}
}

func TestTheHardEndIsSpreadOut(t *testing.T) {
	g := &Grading{Levels: map[grader.Level]uint64{grader.Hard: 1000}, Decades: make([]uint64, 33), NeverWon: 2}
	g.Decades[0], g.Decades[4], g.Decades[5], g.Decades[32] = 990, 3, 4, 1
	const want = "1 in 10, or better: 990 deals. Down to 1 in 100: 0 deals. Down to 1 in 1,000: 0 deals. Down to 1 in 10,000: 0 deals. " +
		"Down to 1 in a million: 7 deals. Down to 1 in a billion: 0 deals. Down to 1 in a trillion: 0 deals. Rarer still: 1 deal. Never won in its plays: 2 deals."
	if got := newRarityChart(g).Description(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestCSVHasEveryRow(t *testing.T) {
	table, _ := fixture(t)
	text, _ := table.EncodeCSV()
	lines, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(lines) != 33 {
		t.Fatalf("%d lines, %v", len(lines), err)
	}
	if easy := slices.Index(lines[0], "easy"); lines[1][easy] == "" || lines[2][easy] != "" {
		t.Errorf("the levels are not on the graded row alone: %q", lines[:3])
	}
}

func TestThePageShowsWhatTheRowsSupport(t *testing.T) {
	everything, _ := fixture(t)
	sections := []string{"each pass is worth", "Why lost deals", "two different samples", "How often a player wins", "at least 60", "--all-rules"}
	for _, test := range []struct {
		rows []Row
		want []string
	}{
		{[]Row{row(3, 100, 60, 0)}, nil},
		{[]Row{imported(row(3, 100, 100, 0)), row(1, 100, 5, 0), row(pyramid.Unlimited, 100, 66, 0)}, nil},
		{[]Row{row(3, 100, 60, 0), imported(row(pyramid.Unlimited, 100, 100, 0))}, nil},
		{[]Row{row(3, 100, 60, 0), row(1, 100, 5, 0)}, sections[:1]},
		{[]Row{row(3, 100, 60, 0), row(pyramid.Unlimited, 100, 66, 0)}, sections[:2]},
		{[]Row{row(3, 100, 60, 0), row(pyramid.Unlimited, 50, 33, 0)}, sections[:3]},
		{[]Row{row(3, 100, 60, 2), row(pyramid.Unlimited, 100, 66, 0)}, []string{sections[0], sections[4]}},
		{everything.Rows, []string{sections[0], sections[1], sections[3], sections[5]}},
	} {
		page, err := (&Table{Rows: test.rows}).EncodeHTML()
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range sections {
			if bytes.Contains(page, []byte(section)) != slices.Contains(test.want, section) {
				t.Errorf("%d rows, wanting %q: wrong about %q", len(test.rows), test.want, section)
			}
		}
		if found := regexp.MustCompile(`<script|https?:|src=|url\(|@import|ZgotmplZ|NaN`).Find(page); found != nil {
			t.Errorf("the page holds %q", found)
		}
	}
}

func FuzzRead(f *testing.F) {
	table, _ := fixture(f)
	table.Rows = table.Rows[:4]
	text, _ := table.Encode()
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		if table, err := Read(bytes.NewReader(text)); err == nil {
			if _, err := table.EncodeHTML(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
