package grader

import (
	"context"
	"errors"
	"strconv"

	"pyramidgen/internal/board"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
)

// ExactDigits is the number of significant digits in an exact win rate.
const ExactDigits = 7

// ErrTooLarge says that a deal's exact sum would pass the cap on a Calculator's memory.
// That depends on the deck, the rules and Overlook alone.
var ErrTooLarge = errors.New("the exact win rate needs more memory than its cap")

// Rated says what became of a request for an exact win rate.
type Rated string

const (
	// Exactly marks an exact win rate.
	Exactly Rated = "exact"
	// ByFallback marks a win rate that was simulated, because its exact sum gave ErrTooLarge.
	ByFallback Rated = "fallback"
)

// fallbackPlays is how often a deal is played if its exact sum is too large.
const fallbackPlays = 100_000

// ValidateExact is Validate, and also refuses a player that has no exact win rates.
func (s Settings) ValidateExact() error {
	if err := s.Validate(); err != nil || s.Player == Casual {
		return err
	}
	return errors.New("only the casual player has exact win rates, not the " + string(s.Player) + " player")
}

// ValidateExactRules refuses rules that are not valid or have no exact win rates: those with a stock and a cell.
func ValidateExactRules(rules pyramid.Rules) error {
	if err := rules.Validate(); err != nil || rules.Layout == pyramid.Giza {
		return err
	}
	return rules.RequireTraditional("an exact win rate")
}

// NeedsExact reports whether deals should get exact rates though nobody asked. In Giza the casual
// player wins too few of its plays to tell most deals apart, and the exact rates cost less than the plays.
func (s Settings) NeedsExact(rules pyramid.Rules) bool {
	return rules.Layout == pyramid.Giza && s.Player == Casual
}

// A Calculator computes the casual player's chance of a win, with no sampling. It keeps its
// memory from deal to deal, 256 MB at most. Give each worker its own.
//
// The player is a Markov chain with no cycle: of n pairs in sight it takes each with chance
// (1 - Overlook^n)/n, and otherwise it turns the stock. The calculator pours a chance of 1 into
// the deal, lets it flow on to tables with ever fewer cards (exactflow.go), and sums what reaches
// a win. Four shortcuts spare it most tables, and none changes a digit:
//
//   - The open stock (exactfamily.go): nothing flows into a table that would be lost even with
//     every stock card in reach.
//   - Blanks (exactstock.go): stocks that differ only in cards with no partner left count as one.
//   - Buried cards (exactstock.go): nothing flows on once the last pass has buried a card that a win needs.
//   - Trickles (this file) are chances below some threshold. They are not followed, but added up. The truth
//     then lies between the wins and the wins plus the trickles. The threshold is lowered until
//     both round to the same number.
//
// Giza has a simpler sum (exactgiza.go).
type Calculator struct {
	game      openstock.Game
	rules     pyramid.Rules
	simulator *Simulator
	// missAll[n] is the chance of overlooking all of n pairs, and takeOne[n] that of taking a given one.
	missAll, takeOne [board.MaxRemovals]float64

	giza gizaSum

	// The sum in progress.
	threshold      float64
	wins, trickles float64
	families       families
	exits          exits
	stocks         stockTable
}

// NewCalculator fails as ValidateExactRules and Settings.ValidateExact do.
func NewCalculator(rules pyramid.Rules, settings Settings) (*Calculator, error) {
	if err := errors.Join(ValidateExactRules(rules), settings.ValidateExact()); err != nil {
		return nil, err
	}
	settings.PlaySeed = 0 // so that no rating depends on it
	c := &Calculator{rules: rules, simulator: NewSimulator(rules, settings), families: families{pagesCap: maxPages}}
	c.missAll[0] = 1
	for n := 1; n < board.MaxRemovals; n++ {
		c.missAll[n] = float64(c.missAll[n-1] * settings.Overlook)
		c.takeOne[n] = (1 - c.missAll[n]) / float64(n)
	}
	return c, nil
}

// Rating gives a deck's rating without a level. Its Cleared, which only breaks ties, comes from
// FirstPlays plays of play seed 0. In place of ErrTooLarge it simulates, and marks the rating.
func (c *Calculator) Rating(ctx context.Context, deck pyramid.Deck) (rating Rating, err error) {
	rate, err := c.Rate(ctx, deck)
	switch {
	case err == nil:
		rating = c.simulator.Play(deck, Tally{}, FirstPlays).rating()
		rating.WinRate, rating.CI95, rating.Rated = rate, [2]float64{rate, rate}, Exactly
	case errors.Is(err, ErrTooLarge):
		rating, err = c.simulator.Play(deck, Tally{}, fallbackPlays).rating(), nil
		rating.Rated = ByFallback
	}
	return rating, err
}

// Rate gives the chance of winning a deck, rounded to ExactDigits. It is the same on every
// platform. Rate fails if the deck is invalid, if ctx ends, or with ErrTooLarge.
func (c *Calculator) Rate(ctx context.Context, deck pyramid.Deck) (float64, error) {
	if err := c.load(deck); err != nil {
		return 0, err
	}
	if c.rules.Layout == pyramid.Giza {
		rate, err := c.giza.rate(ctx, pyramid.Deal(deck, c.rules))
		return significant(rate), err
	}
	return c.rateFrom(ctx, board.Dealt())
}

// Bounds gives two numbers between which a deck's chance lies. It follows no chance below
// the threshold, so a higher one is quicker and gives a wider gap. It fails as Rate does.
func (c *Calculator) Bounds(ctx context.Context, deck pyramid.Deck, threshold float64) (low, high float64, err error) {
	if err := c.load(deck); err != nil {
		return 0, 0, err
	}
	if c.rules.Layout == pyramid.Giza {
		rate, err := c.giza.rate(ctx, pyramid.Deal(deck, c.rules))
		return rate, rate, err
	}
	return c.sum(ctx, board.Dealt(), threshold)
}

func (c *Calculator) load(deck pyramid.Deck) error {
	if err := deck.Validate(); err != nil {
		return err
	}
	c.game.Load(&deck, c.rules)
	c.families.forget()
	return nil
}

func (c *Calculator) rateFrom(ctx context.Context, start board.Table) (float64, error) {
	const (
		firstThreshold = 1e-4  // cheap, and shows the rate's order of magnitude
		shareOfRate    = 1e-12 // a threshold this far below the rate mostly settles every digit
		leastStep      = 1e-2
	)
	for threshold := firstThreshold; ; {
		low, high, err := c.sum(ctx, start, threshold)
		if err != nil {
			return 0, err
		}
		if rate := significant(low); rate == significant(high) {
			return rate, nil
		}
		// This ends: a threshold that has sunk to 0 leaves no trickles.
		if low == 0 {
			threshold *= threshold
		} else {
			threshold = min(low*shareOfRate, threshold*leastStep)
		}
	}
}

// significant rounds to ExactDigits, by way of text because that is the same on every platform.
func significant(rate float64) float64 {
	rate, _ = strconv.ParseFloat(strconv.FormatFloat(rate, 'e', ExactDigits-1, 64), 64)
	return rate
}
