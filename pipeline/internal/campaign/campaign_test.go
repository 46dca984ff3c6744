package campaign

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

var series = shuffle.Series{Method: shuffle.SplitMix}

const mostRate, leastRate = 0.9999, 1e-100

func gap(a, b float64) float64 { return math.Abs(a - b) }

func entry(deal uint64, rate float64) catalogue.Entry {
	return catalogue.Entry{Deal: deal, Rating: &grader.Rating{WinRate: rate}}
}

func read(text []byte) (*Campaign, error) {
	loaded, err := jsonfile.Load(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	return Decode(loaded)
}

func TestLogOddsAgreeWithTheLibrary(t *testing.T) {
	for _, rate := range []float64{mostRate, 0.9, 0.5, 0.3333333, 0.001, 2e-33, leastRate} {
		if got, want := stats.LogOdds(rate), math.Log(rate/(1-rate)); gap(got, want) > 1e-12 || rateAt(got) != rate {
			t.Errorf("%v: got %v, want %v, and back %v", rate, got, want, rateAt(got))
		}
	}
}

// mostFilled matches deals to steps by augmenting paths, with no regard to order.
func mostFilled(heights, deals []float64) (filled int) {
	owner := slices.Repeat([]int{-1}, len(deals))
	var place func(step int, tried []bool) bool
	place = func(step int, tried []bool) bool {
		for i, deal := range deals {
			if !tried[i] && gap(deal, heights[step]) <= fit {
				if tried[i] = true; owner[i] < 0 || place(owner[i], tried) {
					owner[i] = step
					return true
				}
			}
		}
		return false
	}
	for step := range heights {
		if place(step, make([]bool, len(deals))) {
			filled++
		}
	}
	return filled
}

func TestAFillingFillsAllThatTheDealsCan(t *testing.T) {
	random, full, short := rand.New(rand.NewPCG(16, 2)), 0, 0
	for range 300 {
		span := []float64{0, 0.3, 1, 3}[random.IntN(4)]
		curve := catalogue.Curve{Length: 2 + random.IntN(14), Easiest: 0.5, Hardest: rateAt(-span), Bands: 1}
		f, probe := NewFilling(curve, nil), rateAt(-span*random.Float64())
		var offered []float64
		for deal := range uint64(random.IntN(5 * curve.Length)) {
			wanted, rate := f.wants(probe, probe), rateAt(0.15-(span+0.3)*random.Float64())
			f.Offer(series.Deck(deal+1), entry(deal+1, rate))
			if offered = append(offered, stats.LogOdds(rate)); !wanted && f.wants(probe, probe) {
				t.Fatalf("%+v: %v is wanted again, so the result would depend on the workers", curve, probe)
			}
		}
		if want := curve.Length - mostFilled(f.heights, offered); f.Empty() != want || len(f.deals) > 2*curve.Length {
			t.Fatalf("%+v: %d steps are empty with %d deals held, want %d", curve, f.Empty(), len(f.deals), want)
		}
		steps, err := f.Steps()
		if f.Empty() > 0 {
			if short++; !errors.Is(err, ErrUnfilled) {
				t.Fatalf("%+v: got %v", curve, err)
			}
			continue
		}
		for i, step := range steps {
			if step.Step != i+1 || gap(stats.LogOdds(step.WinRate), f.heights[i]) > tolerance || i > 0 && step.WinRate > steps[i-1].WinRate {
				t.Fatalf("%+v: step %d is %+v", curve, i+1, step)
			}
		}
		full++
	}
	if full < 50 || short < 50 {
		t.Errorf("%d curves were filled, and %d not", full, short)
	}
}

func TestTheNearestDealsAreTakenAndNoRepeat(t *testing.T) {
	f := NewFilling(catalogue.Curve{Length: 3, Easiest: rateAt(0), Hardest: rateAt(-0.1), Bands: 1}, nil)
	otherSuits := series.Deck(2)
	for place := range otherSuits {
		otherSuits[place] ^= 1
	}
	for i, deck := range []pyramid.Deck{series.Deck(1), series.Deck(2), otherSuits, series.Deck(4), series.Deck(5)} {
		f.Offer(deck, entry(uint64(i+1), rateAt([]float64{0.08, -0.05, -0.1, -0.09, 0.01}[i])))
	}
	if steps, err := f.Steps(); err != nil || steps[0].Deal != 5 || steps[1].Deal != 2 || steps[2].Deal != 4 {
		t.Errorf("got %+v, %v", steps, err)
	}
}

func TestScreeningDropsOnlyWhatIsNotWanted(t *testing.T) {
	calculator, _ := grader.NewCalculator(pyramid.Standard(), grader.DefaultSettings())
	f, kept := NewFilling(catalogue.Curve{Length: 12, Easiest: 0.48, Hardest: 0.01, Bands: 1}, nil), 0
	for deal := uint64(1); deal <= 20; deal++ {
		want, _ := calculator.Rate(t.Context(), series.Deck(deal))
		got, wanted, err := f.Screen(t.Context(), calculator, series.Deck(deal))
		if err != nil || wanted != f.wants(want, want) || wanted && got != want {
			t.Errorf("deal %d has the rate %v, and got %v, %v, %v", deal, want, got, wanted, err)
		}
		if wanted {
			kept++
		}
	}
	if kept < 2 || kept > 8 {
		t.Errorf("%d deals were wanted", kept)
	}
}

func fixture(t *testing.T) []byte {
	text, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTheFixtureIsSoundAndWrittenBackTheSame(t *testing.T) {
	c, err := read(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	faults, err1 := c.Check(t.Context(), 2)
	text, err2 := c.Encode()
	schema, err3 := jsonschema.NewCompiler().Compile("../../../docs/schemas/campaign.schema.json")
	value, err4 := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err := errors.Join(err1, err2, err3, err4); err != nil || faults != nil || !bytes.Equal(text, bytes.Replace(fixture(t), []byte(`"format": 1`), []byte(`"format": 3`), 1)) {
		t.Fatalf("%v %v\n%s", err, faults, text)
	}
	if err := schema.Validate(value); err != nil {
		t.Error(err)
	}
	if value.(map[string]any)["steps"].([]any)[0].(map[string]any)["band"] = 0; schema.Validate(value) == nil {
		t.Error("the schema passes a band of 0")
	}
}

func TestCheckFindsEachFault(t *testing.T) {
	for want, spoil := range map[string]func(*Campaign){
		"the source is wrong":                           func(c *Campaign) { c.Source.First = 0 },
		"only the casual player":                        func(c *Campaign) { c.Settings.Player = grader.Tips },
		"the easiest win rate must be":                  func(c *Campaign) { c.Curve.Easiest = 7 },
		"has 3 steps, and the list 2":                   func(c *Campaign) { c.Steps = c.Steps[:2] },
		"step 1: it must have the number 1":             func(c *Campaign) { c.Steps[0].Number = 4 },
		"step 2: it must have the number 2, the band 1": func(c *Campaign) { c.Steps[1].Band = 2 },
		"and the target":                                func(c *Campaign) { c.Steps[1].Target = 0.5 },
		"more than 0.1 in log-odds":                     func(c *Campaign) { c.Curve.Hardest /= 2 },
		"step 2: it is easier":                          func(c *Campaign) { c.Steps[1].WinRate = 0.5 },
		"step 3: its win rate is":                       func(c *Campaign) { c.Steps[2].WinRate *= 1.00001 },
		"step 1: its cards are no deck":                 func(c *Campaign) { c.Steps[0].Cards = "5c" },
		"one space apart":                               func(c *Campaign) { c.Steps[0].Cards += " " },
		"step 2: it has the ranks of step 1":            func(c *Campaign) { c.Steps[1].Cards = c.Steps[0].Cards },
		"it has the same id as":                         func(c *Campaign) { c.Steps[0].ID, c.Steps[1].ID = catalogue.ParseID("a"), catalogue.ParseID("a") },
		"needs a deal number":                           func(c *Campaign) { c.Steps[0].Deal = 0 },
		"outside the source's range":                    func(c *Campaign) { c.Source.First += c.Source.Count },
		"not those that the splitmix shuffle":           func(c *Campaign) { c.Source.Seed++ },
		"step 2: its line does not win":                 func(c *Campaign) { c.Steps[1].Line = "draw" },
	} {
		c, err := read(fixture(t))
		if err != nil {
			t.Fatal(err)
		}
		spoil(c)
		faults, err := c.Check(t.Context(), 1)
		if err != nil || !slices.ContainsFunc(faults, func(f catalogue.Fault) bool { return strings.Contains(f.String(), want) }) {
			t.Errorf("got %v (%v), want %q", faults, err, want)
		}
	}
}

func TestReadRefusesWhatAGameWouldMisread(t *testing.T) {
	for want, change := range map[string][2]string{
		"newer":    {`"format": 1`, `"format": 4`},
		"win_rate": {`"win_rate"`, `"rate"`},
	} {
		if _, err := read([]byte(strings.Replace(string(fixture(t)), change[0], change[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestThePageDrawsEveryStepInsideItsChart(t *testing.T) {
	for _, curve := range []catalogue.Curve{
		{Length: 1, Easiest: 0.48, Hardest: 0.48, Bands: 1}, {Length: 200, Easiest: 0.9, Hardest: 0.001, Bands: 8}, {Length: 30, Easiest: mostRate, Hardest: leastRate, Bands: 30},
	} {
		c := Campaign{Curve: curve, Rules: pyramid.Standard()}
		for i, target := range curve.Targets() {
			c.Steps = append(c.Steps, Step{Number: i + 1, Band: target.Band, Target: rateAt(target.Height), WinRate: rateAt(target.Height - fit)})
		}
		text, err := c.EncodeHTML()
		page := string(text)
		if err != nil || strings.Count(page, "<circle") != curve.Length || strings.Contains(page, `cy="-`) || strings.Contains(page, `cy="100`) || strings.Contains(page, "NaN") || !strings.Contains(page, `dy="4"`) {
			t.Errorf("%+v: %v\n%s", curve, err, page)
		}
	}
}

func TestThePageGivesTheDealsOwnChancesInPlainFigures(t *testing.T) {
	c, _ := read(fixture(t))
	c.Rules.StockTop, c.Steps[2].WinRate = true, 9.24e-7
	page, _ := c.EncodeHTML()
	for _, want := range []string{"from 10.3 % at the first step to 1 in 1,080,000 at the last", "<dt>Stock top</dt>"} {
		if !bytes.Contains(page, []byte(want)) {
			t.Errorf("it lacks %q", want)
		}
	}
}
