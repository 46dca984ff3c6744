package odds

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"pyramidgen/grader"
)

func withExpert(r Row, deals, winnable, won uint64) Row {
	r.Expert = &Expert{Source: r.Source, Deals: deals, Winnable: winnable, Won: won, Overlook: 0.1, Others: []PlayerRate{
		{grader.Casual, 100, 0.3, [2]float64{0.297, 0.303}}, {grader.Tips, 100, 0.5, [2]float64{0.497, 0.503}},
	}}
	r.Expert.Source.Count = deals
	return r
}

// census joins the expert's small run, a small graded run and a large count.
func census(t *testing.T) *Table {
	graded, _ := fixture(t)
	table := &Table{Rows: []Row{withExpert(row(3, 50_000, 32_500, 0), 50_000, 32_500, 32_175)}}
	table.Include(&Table{Rows: []Row{row(3, 1_000_000_000, 657_300_000, 0)}})
	table.Include(&Table{Rows: graded.Rows[:1]})
	table.Include(&Table{Rows: []Row{withExpert(row(3, 100, 60, 0), 100, 60, 50)}})
	return table
}

func TestALargeCountSharpensThePlayers(t *testing.T) {
	r := census(t).Rows[0]
	if r.Deals != 1e9 || r.Grading == nil || r.Expert.Deals != 50_000 {
		t.Fatalf("got %+v", r)
	}
	for i, rate := range []float64{0.3, 0.5, 0.99} {
		if got := r.Players()[i]; math.Abs(got.Share-0.6573*rate) > 1e-8 || got.Deals != 50_000 {
			t.Errorf("got %#v", got)
		}
	}
	if got := r.BestPlay().String(); got != "65.07 to 65.73 % of all deals (95 % interval 64.99 to 65.74 %)" {
		t.Errorf("best play wins %s", got)
	}
	if want := "pyramidgen odds --count 200 --players --out part1 && pyramidgen odds --count 1000000000 --expert 50000 --include part1/odds.json"; r.command() != want {
		t.Errorf("the command is %s", r.command())
	}
}

func TestEveryFormatGivesThePlayersAndTheBracket(t *testing.T) {
	table := census(t)
	text, _ := table.Encode()
	if again, err := Read(bytes.NewReader(text)); err != nil || !reflect.DeepEqual(again.Rows, table.Rows) {
		t.Errorf("it reads back as %+v, %v", again, err)
	}
	sheet, _ := table.EncodeCSV()
	page, _ := table.EncodeHTML()
	inDigits, inWords := []string{"0.19719", "0.32865", "0.650727", "--expert 50000"}, []string{"19.72 %", "32.87 %", "65.07 %", "65.07 to 65.73 %", "65.730 %"}
	for text, wanted := range map[string][]string{
		string(text): append(inDigits, `"best_play":{"from":0.650727,"to":0.6573,`, `"cite"`), string(sheet): append(inDigits[:4:4], ",0.650727,0.6573,"),
		table.Markdown(): inWords, strings.ReplaceAll(string(page), "\u00a0", " "): append(inWords[:5:5], "<strong>65.07 to 65.73 %", "and to cite", "--expert 50000"),
	} {
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%.30q lacks %q", text, want)
			}
		}
	}
}

func TestTheExpertsIntervalCoversTheTruth(t *testing.T) {
	const winnable, rate, played, trials = 0.65, 0.95, 400, 2000
	random := rand.New(rand.NewPCG(1, 2))
	for _, counted := range []uint64{played, 600, 4000} {
		covered := 0
		for range trials {
			var wins, amongPlayed, won uint64
			for deal := range counted {
				chance := random.Float64()
				if chance < winnable {
					wins++
				}
				if deal < played && chance < winnable*rate {
					won++
				}
				if deal < played {
					amongPlayed = wins
				}
			}
			interval := withExpert(row(3, counted, wins, 0), played, amongPlayed, won).player(expertPlayer).CI95
			if interval[0] <= winnable*rate && winnable*rate <= interval[1] {
				covered++
			}
		}
		if share := float64(covered) / trials; share < 0.935 || share > 0.965 {
			t.Errorf("with %d deals counted, the interval covers %v of the time", counted, share)
		}
	}
}

// The deals that a tiny limit decides are the easy ones, so their win rate must not be spread over a full count.
func TestUnknownDealsDoNotFlatterAPlayer(t *testing.T) {
	table, _ := fixture(t)
	graded := table.Rows[0]
	graded.Unwinnable, graded.Unknown, graded.Grading.Unknown = 4, 70, 70
	table = &Table{Rows: []Row{graded}}
	alone := graded.Players()[0]
	table.Include(&Table{Rows: []Row{row(3, 1_000_000, 980_000, 0)}})
	if joined := table.Rows[0].Players()[0]; joined.Share != alone.Share || joined.CI95 != alone.CI95 || !alone.AtLeast || alone.CI95[1] < alone.Share+0.35 {
		t.Errorf("alone %+v, joined %+v", alone, joined)
	}
}

// With one pass, 4 % of deals can be won, and the few easy ones make up most of the casual player's wins.
func TestASimplePlayersIntervalCoversRareWins(t *testing.T) {
	const plays, trials, skew = 100, 1000, 14
	random := rand.New(rand.NewPCG(3, 4))
	for _, test := range []struct {
		deals    uint64
		winnable float64
	}{{200, 0.04}, {1536, 0.04}, {1536, 0.65}} {
		covered, truth := 0, test.winnable/(skew+1)
		for range trials {
			var winnable uint64
			var sum, squares float64
			for range test.deals {
				if random.Float64() < test.winnable {
					rate := math.Floor(plays*math.Pow(random.Float64(), skew)+random.Float64()) / plays
					winnable, sum, squares = winnable+1, sum+rate, squares+rate*rate
				}
			}
			r := withExpert(row(1, test.deals, winnable, 0), test.deals, winnable, 0)
			r.Expert.Others[0] = NewPlayerRate(grader.Casual, plays, winnable, sum, squares)
			if interval := r.player(grader.Casual).CI95; interval[0] <= truth && truth <= interval[1] {
				covered++
			}
		}
		if covered < 0.95*trials {
			t.Errorf("%+v: the interval covers %d of %d", test, covered, trials)
		}
	}
}

func TestNoPlayerIsShownAboveTheCeiling(t *testing.T) {
	r := withExpert(row(3, 100_000, 65_549, 0), 10, 7, 7)
	if best, expert := r.BestPlay().Share(), r.player(expertPlayer).figure().Share(); best != "65 to 65.5 %" || expert != "65 %" {
		t.Errorf("beside %v, best play wins %s and the expert %s", r, best, expert)
	}
}

func ownShuffle(deals uint64, fingerprint string, ids *[2]uint64) Row {
	r := imported(row(3, deals, deals/2, 0))
	r.Batches = []Batch{{deals, ids, fingerprint}}
	return r
}

func TestASitesSamplesAddUpOnlyIfTheyShareNoDeck(t *testing.T) {
	for name, test := range map[string]struct {
		more Row
		want uint64
	}{
		"the next seeds":           {ownShuffle(60, "b", &[2]uint64{100, 159}), 160},
		"seeds that overlap":       {ownShuffle(60, "b", &[2]uint64{99, 158}), 100},
		"no ids":                   {ownShuffle(60, "b", nil), 100},
		"the same under other ids": {ownShuffle(100, "a", &[2]uint64{100, 199}), 100},
		"all of them again":        {ownShuffle(160, "a", &[2]uint64{0, 159}), 160},
		"our shuffle":              {row(3, 60, 30, 0), 100},
	} {
		table := &Table{Rows: []Row{test.more}}
		table.Include(&Table{Rows: []Row{ownShuffle(100, "a", &[2]uint64{0, 99})}})
		if got := table.Rows[0]; got.Deals != test.want || !got.IsRandomSample() || table.Validate() != nil {
			t.Errorf("%s: got %+v, %v", name, got, table.Validate())
		}
	}
}

func TestATemplateHasTheFieldsOfTheFile(t *testing.T) {
	for text, want := range map[string]string{
		`{{.deals}} {{number .deals}} {{.rules.passes}} {{.rules.draw}} {{.grading.levels.easy}}`:      "1000000000 1,000,000,000 3 1 42",
		`{{share .}}; {{interval .}}; {{share .best_play}}; {{percent 0.00123}} {{percent .share}}`:    "65.730 %; 65.727 to 65.733 %; 65.07 to 65.73 %; 0.12 % 66 %",
		`{{range .players}}{{if eq .player "expert"}}{{share .}}{{end}}{{end}}{{if .batches}}!{{end}}`: "65.07 %",
		"\n\n{{.deal}}":    `t.txt:3:2: executing "t.txt" at <.deal>: map has no entry for key "deal"`,
		"{{share .rules}}": "give it a player",
	} {
		got, err := census(t).Fill("t.txt", "{{with index .rows 0}}"+text+"{{end}}")
		if err == nil && string(got) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %q, %v", text, got, err)
		}
	}
	if got, _ := census(t).Fill("t.HTML", "{{(index .rows 0).command}}"); !bytes.Contains(got, []byte("&amp;&amp;")) {
		t.Errorf("a page gets %s", got)
	}
}

func TestTheManualsTemplateIsThePagesOwn(t *testing.T) {
	if manual, err := os.ReadFile("../docs/odds.md"); err != nil || !bytes.Contains(manual, []byte(numbersMarkup)) {
		t.Errorf("docs/odds.md does not show numbers.html (%v)", err)
	}
}
