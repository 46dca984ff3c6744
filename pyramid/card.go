// Package pyramid is the game of Pyramid Solitaire: cards, rules, positions,
// moves and their notation.
//
//   - A Deck (deck.go) is 52 Cards (card.go). An Order (order.go) is a site's own way to list one.
//   - Rules (rules.go) have a field for each Option (options.go), and some have names (presets.go).
//   - A Layout (layout.go) says which places cover which.
//   - A Position (position.go) is a game at one moment. It lists and plays (play.go) Moves (move.go).
//   - A Table (table.go) is the cards as they lie, from which a game in progress is set up.
//   - A View (view.go) is what a player knows of a position. Guess (guess.go) fills in the rest.
//
// It is written to be plainly right rather than fast. The solver and the grader
// have their own quick models of the game, and both are tested against this one.
// It imports neither fmt nor encoding/json, which keeps the WebAssembly build small.
package pyramid

import (
	"errors"
	"strconv"
	"strings"
)

// A Card is one of the 52 cards, numbered in the order Ac Ad Ah As 2c ... Ks.
type Card uint8

// King is the rank that leaves the table alone, and the sum of the ranks in a pair.
const King = 13

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "cdhs"
)

// ParseCard reads a rank from A23456789TJQK followed by a suit from cdhs.
func ParseCard(text string) (Card, error) {
	if len(text) == 2 {
		rank, suit := strings.IndexByte(rankLetters, text[0]), strings.IndexByte(suitLetters, text[1])
		if rank >= 0 && suit >= 0 {
			return Card(4*rank + suit), nil
		}
	}
	return 0, errors.New(quote(text) + " is not a card: write a rank from " + rankLetters + " and a suit from " + suitLetters)
}

// Rank is 1 for an ace, up to 13 for a King.
func (c Card) Rank() int { return int(c/4) + 1 }

// Suit is 'c', 'd', 'h' or 's'.
func (c Card) Suit() byte { return suitLetters[c%4] }

// String gives the card's notation, such as "Td".
func (c Card) String() string {
	if c >= DeckSize {
		return "??"
	}
	return string(c.appendTo(nil))
}

func (c Card) appendTo(text []byte) []byte {
	return append(text, rankLetters[c/4], c.Suit())
}

// quote makes a user's word safe and short enough for a one-line message.
func quote(word string) string {
	const longest = 24
	if len(word) > longest {
		return strconv.Quote(strings.ToValidUTF8(word[:longest], "")) + "..."
	}
	return strconv.Quote(word)
}
