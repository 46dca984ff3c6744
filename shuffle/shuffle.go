// Package shuffle turns deal numbers into decks. A number gives the same deck
// on every platform and in every version.
//
// It does not import fmt, which keeps the WebAssembly build small.
package shuffle

import (
	"errors"
	"math/bits"
	"slices"
	"strconv"

	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// MaxNumber is the largest seed and deal number, 2^53-1, so that JavaScript reads them exactly.
const MaxNumber = 1<<53 - 1

// A Method is a way to number decks.
type Method string

const (
	// SplitMix is the default: a Fisher-Yates shuffle driven by SplitMix64.
	SplitMix Method = "splitmix"
	// Microsoft is the FreeCell numbering. It has deals 1 to 2^31-1 and no seeds.
	// PySolFC shares it below 32,000, and with its "ms" prefix.
	Microsoft Method = "microsoft"
	// Imported marks decks that came from a file. It cannot deal, so Validate refuses it.
	Imported Method = "imported"
)

// A Series is a method with its seed: one numbered list of decks.
type Series struct {
	Method Method `json:"shuffle"`
	Seed   uint64 `json:"seed"`
}

// MaxDeal is the series' highest deal number. The lowest is 1.
func (s Series) MaxDeal() uint64 {
	if s.Method == Microsoft {
		return 1<<31 - 1
	}
	return MaxNumber
}

// Validate returns an error if the method is unknown or has no such seed.
func (s Series) Validate() error {
	switch {
	case s.Method != SplitMix && s.Method != Microsoft:
		return errors.New("the shuffle must be " + string(SplitMix) + " or " + string(Microsoft) + ", not " + strconv.Quote(string(s.Method[:min(40, len(s.Method))])))
	case s.Method == Microsoft && s.Seed != 0:
		return errors.New("the " + string(Microsoft) + " shuffle has no seeds, so the seed must be 0, not " + decimal(s.Seed))
	case s.Seed > MaxNumber:
		return errors.New("seed " + decimal(s.Seed) + " is past the last seed, 2^53-1 = " + decimal(MaxNumber))
	}
	return nil
}

func decimal(n uint64) string { return strconv.FormatUint(n, 10) }

// Deal gives the deck of a deal, or an error if the series is invalid or has no such deal.
func (s Series) Deal(number uint64) (pyramid.Deck, error) {
	if err := (Range{Series: s, First: number, Count: 1}).Validate(); err != nil {
		return pyramid.Deck{}, err
	}
	return s.Deck(number), nil
}

// Deck is Deal for a series and a number that are known to be valid; an empty method is the default one.
// It panics if the method cannot deal, as Imported cannot, because any deck would be a wrong one.
func (s Series) Deck(deal uint64) pyramid.Deck {
	switch s.Method {
	case SplitMix, "":
		return splitMixDeck(s.Seed, deal)
	case Microsoft:
		return microsoftDeck(deal)
	}
	panic(s.Validate())
}

var sorted = func() (deck pyramid.Deck) {
	for i := range deck {
		deck[i] = pyramid.Card(i)
	}
	return deck
}()

func splitMixDeck(seed, deal uint64) pyramid.Deck {
	deck := sorted
	random := splitmix.Stream(splitmix.Mix(splitmix.Mix(seed) + deal))
	for i := len(deck) - 1; i > 0; i-- {
		j, _ := bits.Mul64(random.Next(), uint64(i+1))
		deck[i], deck[j] = deck[j], deck[i]
	}
	return deck
}

func microsoftDeck(deal uint64) pyramid.Deck {
	deck, state := sorted, deal
	for i := len(deck) - 1; i > 0; i-- {
		state = (state*214013 + 2531011) % (1 << 31)
		j := (state >> 16) % uint64(i+1)
		deck[i], deck[j] = deck[j], deck[i]
	}
	slices.Reverse(deck[:])
	return deck
}
