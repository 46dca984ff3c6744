package pyramid

import (
	"errors"
	"strconv"
	"strings"
)

// The sizes of the layout.
const (
	Rows        = 7
	PyramidSize = Rows * (Rows + 1) / 2
	StockSize   = DeckSize - PyramidSize
	DeckSize    = 52
)

// A Deck is a deal. Places 0 to 27 are the pyramid, row by row from the apex and
// left to right. Places 28 to 51 are the stock, with the first card to be turned first.
type Deck [DeckSize]Card

// ParseDeck reads 52 cards separated by spaces.
func ParseDeck(text string) (Deck, error) {
	cards := make([]Card, 0, DeckSize)
	for word := range strings.FieldsSeq(text) {
		card, err := ParseCard(word)
		if err != nil {
			return Deck{}, err
		}
		cards = append(cards, card)
	}
	return NewDeck(cards)
}

// NewDeck makes a deck of the cards, or names those that are missing or repeated.
func NewDeck(cards []Card) (Deck, error) {
	var copies [DeckSize]int
	for _, card := range cards {
		if card >= DeckSize {
			return Deck{}, errors.New("there is no card number " + strconv.Itoa(int(card)))
		}
		copies[card]++
	}
	var missing, repeated string
	for card, n := range copies {
		if n == 0 {
			missing += " " + Card(card).String()
		} else if n > 1 {
			repeated += " " + Card(card).String()
		}
	}
	var faults []string
	if len(cards) != DeckSize {
		faults = append(faults, "the deck has "+strconv.Itoa(len(cards))+" of 52 cards")
	}
	if repeated != "" {
		faults = append(faults, "repeated:"+repeated)
	}
	if missing != "" && len(cards) > 0 {
		faults = append(faults, "missing:"+missing)
	}
	if faults != nil {
		return Deck{}, errors.New(strings.Join(faults, "; "))
	}
	return Deck(cards), nil
}

// Validate returns NewDeck's error unless the deck has each card once.
func (d Deck) Validate() error {
	var seen uint64
	var bits Card // those of any card: a shift by 64 or more would wrap round
	for _, card := range &d {
		seen, bits = seen|1<<(card&63), bits|card
	}
	if seen == 1<<DeckSize-1 && bits < 64 {
		return nil
	}
	_, err := NewDeck(d[:])
	return err
}

// String gives the 52 cards, one space apart.
func (d Deck) String() string {
	text, _ := d.AppendText(make([]byte, 0, 3*DeckSize))
	return string(text)
}

// AppendText appends what String gives. It never fails.
func (d Deck) AppendText(text []byte) ([]byte, error) {
	for _, card := range d {
		text = append(card.appendTo(text), ' ')
	}
	return text[:len(text)-1], nil
}

// MarshalText writes the deck as String does.
func (d Deck) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads the deck as ParseDeck does.
func (d *Deck) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDeck(string(text))
	return err
}
