package display

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

const (
	cardWidth    = 6 // even, so that a row can sit half a card in from the next
	cardsPerLine = 12
	red, reset   = "\x1b[31m", "\x1b[0m"
)

// A Game is a pyramid.Position, or a pyramid.View, whose unseen cards are drawn as ??.
type Game interface {
	Deck() pyramid.Deck
	Rules() pyramid.Rules
	Table() pyramid.Table
	Cell() (place int, isFull bool)
	Has(place int) bool
	Free(place int) bool
	Next() int
	Pass() int
	Moves() []pyramid.Move
	Won() bool
}

// Table draws the pyramid, the stock and the waste or Giza's columns, any cell, and the pass. Free cards stand in brackets,
// and a dot keeps the place of a face-up card that has left. With colour, red suits are red.
func Table(p Game, colour bool) string {
	var text strings.Builder
	place := 0
	for row := range pyramid.Rows {
		line := strings.Repeat(" ", (pyramid.Rows-1-row)*cardWidth/2)
		for range row + 1 {
			line += card(p, place, colour) + "  "
			place++
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}

	text.WriteString("\n")
	if p.Rules().Layout == pyramid.Giza {
		text.WriteString(columns(p, colour))
	} else {
		text.WriteString(stockAndWaste(p, colour))
	}
	if held, isFull := p.Cell(); isFull {
		text.WriteString("Cell:  " + face(p, held, colour) + "\n")
	} else if p.Rules().Cell {
		text.WriteString("Cell:   empty\n")
	}
	return text.String() + status(p) + "\n"
}

// columns draws Giza's eight columns downwards, so that the free cards are lowest, as in the pyramid.
func columns(p Game, colour bool) string {
	text := "Columns:\n"
	for first := pyramid.PyramidSize; first < pyramid.DeckSize; first += pyramid.GizaColumns {
		line := ""
		for place := first; place < first+pyramid.GizaColumns; place++ {
			line += card(p, place, colour) + " "
		}
		text += strings.TrimRight(line, " ") + "\n"
	}
	return text
}

func stockAndWaste(p Game, colour bool) string {
	var stock, waste []string
	for place := pyramid.PyramidSize; place < pyramid.DeckSize; place++ {
		if p.Has(place) && place < p.Next() {
			waste = append(waste, card(p, place, colour))
		} else if p.Has(place) {
			stock = append(stock, card(p, place, colour))
		}
	}
	slices.Reverse(waste)
	return pile("Stock", stock) + pile("Waste", waste)
}

func status(p Game) string {
	pass, piles := fmt.Sprintf("Pass %d of %d. ", p.Pass(), p.Rules().Passes), "; piles read from the top"
	if p.Rules().Layout == pyramid.Giza {
		pass, piles = "", ""
	} else if p.Rules().Passes == pyramid.Unlimited {
		pass = fmt.Sprintf("Pass %d, with no limit. ", p.Pass())
	}
	switch {
	case p.Won():
		return pass + "The game is won."
	case len(p.Moves()) == 0:
		return pass + "No move is left."
	}
	return pass + "Free cards are in [brackets]" + piles + "."
}

// card draws what lies at a place, in four columns.
func card(p Game, place int, colour bool) string {
	if !p.Has(place) {
		return " .  "
	}
	return face(p, place, colour)
}

func face(p Game, place int, colour bool) string {
	card := p.Deck()[place]
	name := card.String()
	if colour && card != pyramid.Unseen && (card.Suit() == 'd' || card.Suit() == 'h') {
		name = red + name + reset
	}
	if p.Free(place) {
		return "[" + name + "]"
	}
	return " " + name + " "
}

func pile(name string, cards []string) string {
	if len(cards) == 0 {
		return name + ":  empty\n"
	}
	text, margin := "", name+": "
	for line := range slices.Chunk(cards, cardsPerLine) {
		text += strings.TrimRight(margin+strings.Join(line, ""), " ") + "\n"
		margin = strings.Repeat(" ", len(margin))
	}
	return text
}
