package pyramid

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// An Order says how a site lists a deck: the pyramid, then the stock, each in an order of its own.
// The zero value declares nothing, and stands for the order of a Deck.
type Order struct {
	Stock   StockOrder `json:"stock_order,omitempty"`
	Pyramid RowOrder   `json:"pyramid_order,omitempty"`
	// Cards says what the site's integers stand for. It is nil if the site names its cards.
	Cards *CardIDs `json:"card_ids,omitempty"`
}

// DeckOrder spells out the order of a Deck.
func DeckOrder() Order { return Order{Stock: TopFirst, Pyramid: ApexFirst} }

// Declared reports whether any part of the order is set.
func (o Order) Declared() bool { return o != Order{} }

// Or fills the parts that are not set from another order.
func (o Order) Or(other Order) Order {
	return Order{cmp.Or(o.Stock, other.Stock), cmp.Or(o.Pyramid, other.Pyramid), cmp.Or(o.Cards, other.Cards)}
}

// A StockOrder says which end of a listed stock is turned first.
type StockOrder string

// A RowOrder says which row of a listed pyramid comes first. Each row runs from left to right.
type RowOrder string

// The orders of the two piles.
const (
	TopFirst  StockOrder = "top-first"
	TopLast   StockOrder = "top-last"
	ApexFirst RowOrder   = "apex-first"
	BaseFirst RowOrder   = "base-first"
)

// Validate returns an error unless each part of the order is empty or valid.
func (o Order) Validate() error {
	switch {
	case o.Stock != "" && o.Stock != TopFirst && o.Stock != TopLast:
		return errors.New("the stock order must be top-first or top-last, not " + quote(string(o.Stock)))
	case o.Pyramid != "" && o.Pyramid != ApexFirst && o.Pyramid != BaseFirst:
		return errors.New("the pyramid order must be apex-first or base-first, not " + quote(string(o.Pyramid)))
	case o.Cards != nil:
		_, err := NewDeck(o.Cards[:])
		return err
	}
	return nil
}

// Index gives the index, from 0, at which the site lists a place of a Deck.
func (o Order) Index(place int) int {
	switch {
	case place >= PyramidSize && o.Stock == TopLast:
		return PyramidSize + DeckSize - 1 - place
	case place < PyramidSize && o.Pyramid == BaseFirst:
		rowStart, rowLength := 0, 1
		for rowStart+rowLength <= place {
			rowStart, rowLength = rowStart+rowLength, rowLength+1
		}
		cardsBelow := PyramidSize - rowStart - rowLength
		return cardsBelow + place - rowStart
	}
	return place
}

// List gives a deck's cards as the site lists them.
func (o Order) List(deck Deck) (listed [DeckSize]Card) {
	for place, card := range deck {
		listed[o.Index(place)] = card
	}
	return listed
}

// Deck undoes List.
func (o Order) Deck(listed [DeckSize]Card) (deck Deck) {
	for place := range deck {
		deck[place] = listed[o.Index(place)]
	}
	return deck
}

// CardIDs lists the 52 cards in the order of a site's integers.
type CardIDs [DeckSize]Card

// ParseCardIDs reads "by-suit:shdc" (As 2s ... Ks Ah ...) or "by-rank:cdhs" (Ac Ad Ah As 2c ...),
// each with the suits in any order, or 52 cards as ParseDeck does.
func ParseCardIDs(text string) (*CardIDs, error) {
	scheme, suits, named := strings.Cut(strings.ToLower(text), ":")
	if !named && len(text) > len("by-suit:shdc") {
		deck, err := ParseDeck(text)
		if err != nil {
			return nil, err
		}
		return (*CardIDs)(&deck), nil
	}
	if scheme != "by-suit" && scheme != "by-rank" || string(slices.Sorted(slices.Values([]byte(suits)))) != suitLetters {
		return nil, errors.New("give by-suit: or by-rank: and the four suits in their order, such as by-suit:shdc, or all 52 cards")
	}
	var ids CardIDs
	for id := range ids {
		rank, suit := id/len(suits), id%len(suits)
		if scheme == "by-suit" {
			rank, suit = id%King, id/King
		}
		ids[id] = Card(len(suits)*rank + strings.IndexByte(suitLetters, suits[suit]))
	}
	return &ids, nil
}

// ID gives a card's integer, counted from 0.
func (ids *CardIDs) ID(card Card) int { return slices.Index(ids[:], card) }

// String gives the shortest text that ParseCardIDs reads.
func (ids *CardIDs) String() string {
	for scheme, step := range map[string]int{"by-suit:": King, "by-rank:": 1} {
		name := scheme + string([]byte{ids[0].Suit(), ids[step].Suit(), ids[2*step].Suit(), ids[3*step].Suit()})
		if named, err := ParseCardIDs(name); err == nil && *named == *ids {
			return name
		}
	}
	return Deck(*ids).String()
}

// MarshalText writes the ids as String does.
func (ids *CardIDs) MarshalText() ([]byte, error) { return []byte(ids.String()), nil }

// UnmarshalText reads the ids as ParseCardIDs does.
func (ids *CardIDs) UnmarshalText(text []byte) error {
	parsed, err := ParseCardIDs(string(text))
	if err == nil {
		*ids = *parsed
	}
	return err
}
