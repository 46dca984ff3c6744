package pyramid

import (
	"math/bits"
	"strconv"
	"strings"
)

// A Layout says where the 24 cards after the pyramid go.
type Layout uint8

const (
	// StockLayout makes them the stock. It is the zero value.
	StockLayout Layout = iota
	// Giza deals them face up, left to right, into eight columns of three. It has no stock.
	Giza
)

// GizaColumns is the number of Giza's columns. Column c has the places 28+c, 36+c and 44+c, the last on top.
const GizaColumns = 8

// String gives "stock" or "giza".
func (l Layout) String() string {
	switch l {
	case StockLayout:
		return "stock"
	case Giza:
		return "giza"
	}
	return "Layout(" + strconv.Itoa(int(l)) + ")"
}

// MarshalJSON writes what String gives.
func (l Layout) MarshalJSON() ([]byte, error) { return []byte(`"` + l.String() + `"`), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (l *Layout) UnmarshalJSON(text []byte) error {
	rules, err := layoutOption.Set(Rules{}, strings.Trim(string(text), `"`))
	*l = rules.Layout
	return err
}

// Stock is the set of the places that are dealt to the stock. Bit n stands for place n of a Deck.
func (l Layout) Stock() uint64 {
	if l == StockLayout {
		return allPlaces &^ pyramidPlaces
	}
	return 0
}

// Covers is the set of the places that are dealt directly onto a place.
func (l Layout) Covers(place int) uint64 { return covers[place] &^ l.Stock() }

const (
	allPlaces     = 1<<DeckSize - 1
	pyramidPlaces = 1<<PyramidSize - 1
)

// covers has what lies on each place, in the pyramid and in Giza's columns.
var covers = func() (sets [DeckSize]uint64) {
	place := 0
	for row := range Rows - 1 {
		for range row + 1 {
			sets[place] = 0b11 << (place + row + 1)
			place++
		}
	}
	for place := PyramidSize; place+GizaColumns < DeckSize; place++ {
		sets[place] = 1 << (place + GizaColumns)
	}
	return sets
}()

// firstOf gives the lowest of a set of places.
func firstOf(places uint64) int { return bits.TrailingZeros64(places) }
