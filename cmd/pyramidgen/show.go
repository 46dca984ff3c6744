package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/advice"
	"pyramidgen/cmd/pyramidgen/internal/console"
	"pyramidgen/internal/display"
	"pyramidgen/pyramid"
)

type showOptions struct {
	games  gameFlags
	format formatFlag
}

func newShowCommand(app *app) *cobra.Command {
	var options showOptions
	cmd := &cobra.Command{
		Use:   "show [FILE... | --deal N]",
		Short: "Draw the table of a deal, after any moves",
		Long: `Show draws the pyramid, the stock, the waste and the pass, for a numbered deal or for
each deck or game in progress of FILE. Free cards stand in brackets. On a terminal red
suits are red, unless NO_COLOR is set. What it prints, hint and solve can read.`,
		Example: `  pyramidgen show --deal 1
  pyramidgen show --deal 1 --moves "draw draw"
  pyramidgen show decks.txt --pick 1   # see how a deck of your own was read`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runShow(app, cmd, args, &options) },
	}
	options.games.register(cmd)
	options.format.registerReport(cmd)
	return cmd
}

func runShow(app *app, cmd *cobra.Command, args []string, options *showOptions) error {
	colour := console.EnableColour(app.stdout)
	gap := ""
	return options.games.each(app, cmd, args, func(label gameLabel, g advice.Game) error {
		if options.format.choose(app) == "json" {
			return app.printJSON(tableOf(label, g.View()))
		}
		_, err := fmt.Fprint(app.stdout, gap, label.heading(), "\n\n", display.Table(g.View(), colour))
		gap = "\n"
		return err
	})
}

type shownTable struct {
	gameLabel
	// Pyramid has null for each card that has left.
	Pyramid [pyramid.Rows][]*string `json:"pyramid"`
	Stock   []string                `json:"stock"`
	Waste   []string                `json:"waste"`
	Pass    int                     `json:"pass"`
	Columns [][]string              `json:"columns,omitempty"`
	Cell    string                  `json:"cell,omitempty"`
	Free    []string                `json:"free"`
	Legal   []string                `json:"legal_moves"`
	Won     bool                    `json:"won"`
}

func tableOf(label gameLabel, p pyramid.View) shownTable {
	label.InProgress = nil // the fields that follow say the same
	table := shownTable{
		gameLabel: label, Stock: notations(p.Table().Stock), Waste: notations(p.Table().Waste), Pass: p.Pass(),
		Free: []string{}, Legal: notations(p.Moves()), Won: p.Won(),
	}
	for _, column := range p.Table().Columns {
		table.Columns = append(table.Columns, notations(column))
	}
	if place, isFull := p.Cell(); isFull {
		table.Cell = p.Deck()[place].String()
	}
	row := 0
	for place, card := range p.Deck() {
		if p.Free(place) {
			table.Free = append(table.Free, card.String())
		}
		if place >= pyramid.PyramidSize {
			continue
		}
		var name *string
		if p.Has(place) {
			name = new(card.String())
		}
		if table.Pyramid[row] = append(table.Pyramid[row], name); len(table.Pyramid[row]) > row {
			row++
		}
	}
	return table
}

func notations[T fmt.Stringer](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return names
}
