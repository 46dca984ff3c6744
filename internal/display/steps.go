package display

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

const pageWidth = 80

// Steps writes a legal line for a person to follow, in columns that read downwards.
// A run of draws is one step, which names the card that it leaves on the waste. A step
// bears the number of its first move, as errors and undo counts number moves.
func Steps(start pyramid.Position, line pyramid.Line) string {
	var steps []string
	for number := 1; len(line) > 0; {
		words, moves := Step(start, line)
		steps = append(steps, fmt.Sprintf("%3d. %s", number, words))
		start, _ = start.PlayLine(line[:moves])
		line, number = line[moves:], number+moves
	}
	return inColumns(steps)
}

// Step words the first step of a legal line that is not empty, and counts the moves in it.
func Step(p pyramid.Position, line pyramid.Line) (words string, moves int) {
	switch line[0] {
	case pyramid.Redeal():
		return "turn the waste back", 1
	case pyramid.Draw():
		for moves < len(line) && line[moves] == pyramid.Draw() {
			moves++
		}
		return draws(p, moves), moves
	}
	if card, isHold := line[0].Held(); isHold {
		return "hold " + locate(p, card), 1
	}
	var cards []string
	for _, card := range line[0].Cards() {
		cards = append(cards, locate(p, card))
	}
	return "take " + strings.Join(cards, " + "), 1
}

// locate names a free card, with its pile unless it lies where it was dealt face up.
func locate(p pyramid.Position, card pyramid.Card) string {
	deck := p.Deck()
	pile := p.Pile(slices.Index(deck[:], card))
	if pile == "pyramid" || pile == "column" {
		return card.String()
	}
	return pile + " " + card.String()
}

// draws words a run of draws. Where one turns several cards, "draw 3" would read as three cards.
func draws(p pyramid.Position, count int) string {
	size, words := p.Rules().Draw.Cards(), fmt.Sprintf("draw %d", count)
	switch {
	case size > 1 && count == 1:
		words = "draw once"
	case size > 1:
		words += " times"
	}
	if stock := p.Stock(); (count-1)*size < len(stock) {
		words += ", to " + stock[min(count*size, len(stock))-1].String()
	}
	return words
}

func inColumns(steps []string) string {
	const gutter, shortestColumn = 2, 8
	width := 0
	for _, step := range steps {
		width = max(width, len(step)+gutter)
	}
	columns := (pageWidth + gutter) / max(width, 1)
	height := max((len(steps)+columns-1)/columns, min(len(steps), shortestColumn))
	var text strings.Builder
	for row := range height {
		line := ""
		for i := row; i < len(steps); i += height {
			line += fmt.Sprintf("%-*s", width, steps[i])
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
