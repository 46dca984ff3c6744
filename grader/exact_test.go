package grader

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
)

func calculator(t testing.TB, rules pyramid.Rules, overlook float64) *Calculator {
	c, err := NewCalculator(rules, Settings{Player: Casual, Overlook: overlook})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// A plainSum is the casual player's chance word for word, on pyramid's own moves.
type plainSum struct {
	overlook float64
	known    map[plainState]float64
}

type plainState struct {
	left       uint64
	held       int
	next, pass int
	idle       bool // passes are unlimited, and this one has removed nothing
}

func (s plainSum) rate(p pyramid.Position, idle bool) (rate float64) {
	unlimited := p.Rules().Passes == pyramid.Unlimited
	held, _ := p.Cell()
	state := plainState{p.Left(), held, p.Next(), p.Pass(), idle && unlimited}
	if unlimited {
		state.pass = 0
	}
	if rate, found := s.known[state]; found {
		return rate
	}
	kings, pairs, turns := sortMoves(p)
	switch {
	case p.Won():
		return 1
	case len(kings) > 0:
		return s.rate(after(p, kings[0]), false)
	}
	missed := math.Pow(s.overlook, float64(len(pairs)))
	for _, pair := range pairs {
		rate += (1 - missed) / float64(len(pairs)) * s.rate(after(p, pair), false)
	}
	for _, turn := range turns {
		if redeal := turn == pyramid.Redeal(); missed > 0 && (!redeal || !state.idle) {
			rate += missed / float64(len(turns)) * s.rate(after(p, turn), idle || redeal)
		}
	}
	s.known[state] = rate
	return rate
}

// smallEndgame fills the top four rows and a short stock with Kings and pairs of a few ranks,
// and turns the stock a few times.
func smallEndgame(random *rand.Rand, rules pyramid.Rules) pyramid.Position {
	const suits, places = 4, 10
	var cards []pyramid.Card
	for low := range pyramid.Card(3 * suits) { // Aces and up, with their partners
		if random.IntN(3) > 0 {
			cards = append(cards, low, 12*suits-1-low)
		}
	}
	for king := range pyramid.Card(random.IntN(suits + 1)) {
		cards = append(cards, 12*suits+king)
	}
	random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	table := pyramid.Table{Pass: 1, Stock: cards[min(places, len(cards)):]}
	for place := copy(table.Pyramid[:places], cards); place < pyramid.PyramidSize; place++ {
		table.Pyramid[place] = pyramid.Gone
	}
	p, err := pyramid.NewPosition(table, rules)
	if err != nil { // no game takes so many cards from the stock
		return smallEndgame(random, rules)
	}
	for range random.IntN(5) {
		if _, _, turns := sortMoves(p); len(turns) > 0 {
			p = after(p, turns[0])
		}
	}
	return p
}

func TestExactRatesMatchAPlainSumOnEndgames(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(16, 1))
	for _, rules := range ruletest.Usual() {
		calculators := map[float64]*Calculator{}
		for uncertain, tries := 0, 0; uncertain < 2; tries++ {
			if tries == 2000 {
				t.Fatalf("%v: only %d endgames depend on luck", rules, uncertain)
			}
			p, overlook := smallEndgame(random, rules), []float64{0.1, 0.55, 0.001, 0}[tries%4]
			want := plainSum{overlook, map[plainState]float64{}}.rate(p, true)
			if calculators[overlook] == nil {
				calculators[overlook] = calculator(t, rules, overlook)
			}
			c := calculators[overlook]
			if err := c.load(p.Deck()); err != nil {
				t.Fatal(err)
			}
			got, err := c.rateFrom(t.Context(), board.TableOf(&p))
			if err != nil || math.Abs(got-want) > 0.501e-6*want {
				t.Fatalf("%v, overlooking %v, %+v: got %v (%v), want %v", rules, overlook, p.Table(), got, err, want)
			}
			if want > 0 && want < 1 {
				uncertain++
			}
		}
	}
}

func TestGizasExactRatesMatchAPlainSumAndTheSimulation(t *testing.T) {
	t.Parallel()
	const plays = 4000
	for _, rules := range ruletest.Others() {
		if rules.Layout != pyramid.Giza {
			continue
		}
		c, compared := calculator(t, rules, 0.1), 0
		for deal := 1; compared < 2; deal++ {
			got, err := c.Rate(t.Context(), deckOf(deal))
			if err != nil || deal > 200 {
				t.Fatalf("%v, deal %d: %v", rules, deal, err)
			}
			if got < 0.01 || c.giza.chances.Len() > 20_000 {
				continue
			}
			compared++
			want := plainSum{0, map[plainState]float64{}}.rate(pyramid.Deal(deckOf(deal), rules), true)
			simulated := float64(c.simulator.Play(deckOf(deal), Tally{}, plays).Wins) / plays
			if math.Abs(got-want) > 0.501e-6*want || math.Abs(simulated-want) > 4.5*math.Sqrt(want*(1-want)/plays) {
				t.Errorf("%v, deal %d: the rate is %v and the simulation %v, want %v", rules, deal, got, simulated, want)
			}
		}
	}
}

func TestTricklesChangeNoDigit(t *testing.T) {
	t.Parallel()
	rules := pyramid.Standard()
	rules.Passes = 2
	c, won := calculator(t, rules, 0.1), 0
	for deal := 1; deal <= 20; deal++ {
		whole, same, err1 := c.Bounds(t.Context(), deckOf(deal), 0)
		low, high, err2 := c.Bounds(t.Context(), deckOf(deal), 1e-4)
		rate, err3 := c.Rate(t.Context(), deckOf(deal))
		if err := errors.Join(err1, err2, err3); err != nil || whole != same || rate != significant(whole) || low > whole || high < whole {
			t.Errorf("deal %d: the whole sum is %v to %v, the rate %v, and the bounds %v to %v (%v)", deal, whole, same, rate, low, high, err)
		}
		if whole > 0 {
			won++
		}
	}
	if won < 7 {
		t.Errorf("only %d deals can be won", won)
	}
}

// The rates are those of an independent program that sums backwards from the wins.
func TestExactRatesOfWholeDeals(t *testing.T) {
	c := calculator(t, pyramid.Standard(), 0.1)
	for deal, want := range map[int]float64{1: 0.481406, 13: 4.437724e-06, 16: 0.003764782, 27: 0.8731291, 29: 0.02668586} {
		if got, err := c.Rate(t.Context(), deckOf(deal)); got != want || err != nil {
			t.Errorf("deal %d: got %v (%v), want %v", deal, got, err, want)
		}
	}
}

func TestTheSimulationsIntervalsCoverTheExactRate(t *testing.T) {
	t.Parallel()
	const seeds = 10
	covered, intervals := 0, 0
	for i, rules := range ruletest.Usual() {
		c := calculator(t, rules, 0.1)
		for deal, found := 10*i+1, false; deal <= 10*i+10 && !found; deal++ {
			low, high, err := c.Bounds(t.Context(), deckOf(deal), 1e-6)
			if err != nil {
				t.Fatal(err)
			}
			found = low > 0.02 && high < 0.98 && high-low < 2e-3
			for seed := uint64(0); found && seed < seeds; seed++ {
				c.simulator.settings.PlaySeed = seed
				ci := c.simulator.Play(deckOf(deal), Tally{}, FirstPlays/2).interval()
				if intervals++; ci[0] <= low && low <= ci[1] {
					covered++
				}
			}
		}
	}
	// Three standard errors of the share, for the fewest intervals, are 0.04.
	if share := float64(covered) / float64(intervals); intervals < 280 || math.Abs(share-0.95) > 0.04 {
		t.Errorf("%d of %d intervals cover the exact rate", covered, intervals)
	}
}

func TestACalculatorRecoversFromItsCapAndAnInterrupt(t *testing.T) {
	c := calculator(t, pyramid.Standard(), 0.1)
	want, _ := c.Rate(t.Context(), deckOf(1))
	c.families.pagesCap = 40
	if _, err := c.Rate(t.Context(), deckOf(1)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("at the cap: got %v", err)
	}
	if got, err := c.Rating(t.Context(), deckOf(1)); err != nil || got.Rated != ByFallback || got.Plays != fallbackPlays || math.Abs(got.WinRate-want) > 0.007 {
		t.Errorf("the fallback is %+v (%v), and the exact rate %v", got, err, want)
	}
	c.families.pagesCap = maxPages
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Rate(ended, deckOf(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted: got %v", err)
	}
	if got, err := c.Rate(t.Context(), deckOf(1)); got != want || err != nil || c.families.pagesUsed != 0 {
		t.Errorf("afterwards: got %v (%v) with %d pages in use, want %v", got, err, c.families.pagesUsed, want)
	}
}

func TestExactLevelsDependOnNeitherPlaySeedNorWorkers(t *testing.T) {
	rules := pyramid.Standard()
	rules.Passes = 1
	var deals []Deal
	for deal := 1; deal <= 20; deal++ {
		deals = append(deals, Deal{uint64(deal), deckOf(deal)})
	}
	first, _, err1 := Grade(t.Context(), deals, Job{Rules: rules, Settings: Settings{Casual, 0.1, 1}, Exact: true, Workers: 1})
	second, _, err2 := Grade(t.Context(), deals, Job{Rules: rules, Settings: Settings{Casual, 0.1, 2}, Exact: true, Workers: 3})
	if err := errors.Join(err1, err2); err != nil || !slices.Equal(first, second) || first[0].Rated != Exactly {
		t.Errorf("got %v and %v (%v)", first, second, err)
	}
}

func TestACalculatorRefusesWhatIsInvalid(t *testing.T) {
	_, rulesErr := NewCalculator(pyramid.Rules{}, DefaultSettings())
	_, playerErr := NewCalculator(pyramid.Standard(), Settings{Player: Tips})
	_, overlookErr := NewCalculator(pyramid.Standard(), Settings{Player: Casual, Overlook: 1})
	_, deckErr := calculator(t, pyramid.Standard(), 0.1).Rate(t.Context(), pyramid.Deck{})
	_, cellErr := NewCalculator(pyramid.Rules{Passes: 3, Goal: pyramid.ClearAll, Cell: true}, DefaultSettings())
	for want, err := range map[string]error{"with a cell": cellErr, "passes": rulesErr, "only the casual": playerErr, "overlook": overlookErr, "repeated": deckErr} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func BenchmarkExactRate(b *testing.B) {
	c, deal := calculator(b, pyramid.Standard(), 0.1), 0
	for b.Loop() {
		deal++
		if _, err := c.Rate(b.Context(), deckOf(deal)); err != nil {
			b.Fatal(err)
		}
	}
}
