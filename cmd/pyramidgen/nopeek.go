package main

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"pyramidgen/advice"
	"pyramidgen/internal/display"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

// adviceFields are the JSON of a hint for a game with unseen cards, which has chances in place of a verdict.
type adviceFields struct {
	gameLabel
	Unseen  int            `json:"unseen"`
	Move    string         `json:"move,omitempty"`
	Won     bool           `json:"won,omitempty"`
	Chance  float64        `json:"chance"`
	Orders  int            `json:"orders"`
	Choices []choiceFields `json:"choices"`
	CI95    [2]float64     `json:"ci95"`
}

type choiceFields struct {
	Move   string  `json:"move"`
	Chance float64 `json:"chance"`
}

func adviceFieldsOf(label gameLabel, view pyramid.View, found advice.Advice) adviceFields {
	round := func(chance float64) float64 { return math.Round(1000*chance) / 1000 }
	fields := adviceFields{
		gameLabel: label, Unseen: found.Unseen, Won: view.Won(), Chance: round(found.Chance), Orders: found.Orders, Choices: []choiceFields{},
		CI95: [2]float64{round(found.Low), round(found.High)},
	}
	if move, ok := found.Move(); ok {
		fields.Move = move.String()
	}
	for _, choice := range found.Choices {
		fields.Choices = append(fields.Choices, choiceFields{choice.Move.String(), round(choice.Chance)})
	}
	return fields
}

func adviceInWords(view pyramid.View, found advice.Advice) string {
	move, ok := found.Move()
	switch {
	case view.Won():
		return "The game is won.\n"
	case !ok:
		return "No move is left.\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Next: %s.\n\n", unseenMoveInWords(view, move))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, choice := range found.Choices {
		fmt.Fprintf(table, "  %s\t%7s\n", unseenMoveInWords(view, choice.Move), words.Percent(choice.Chance, 1))
	}
	table.Flush()
	if found.PairWaits {
		text.WriteString("\nA pair inside the pyramid can wait: it stays on offer while you see more cards.\n")
	}
	fmt.Fprintf(&text, "\nThe game could be won in %s of %s of the %s\n(95 %% interval %s to %s), and each move's share stands above.\n",
		words.Percent(found.Chance, 1), words.Count(found.Orders, "random order"), words.Count(found.Unseen, "unseen card"),
		words.Percent(found.Low, 1), words.Percent(found.High, 1))
	text.WriteString("That is for a player who knows the order, so yours may be lower.\nThe advice also weighs how hard the wins are to find.\n")
	return text.String()
}

// unseenMoveInWords does not say which card a draw turns up.
func unseenMoveInWords(view pyramid.View, move pyramid.Move) string {
	if move == pyramid.Draw() {
		return "draw"
	}
	anyOrder := view.Guess(func(uint64) uint64 { return 0 })
	step, _ := display.Step(anyOrder, pyramid.Line{move})
	return step
}
