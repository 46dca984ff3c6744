package main

import (
	"slices"

	"github.com/spf13/cobra"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
)

// deckFlags are what a site declares of its files, on every command that reads decks.
type deckFlags struct{ pipeline.DeckOptions }

func (f *deckFlags) register(cmd *cobra.Command) {
	orderFlags(cmd, &f.Order)
	cmd.Flags().StringVar(&f.IDField, "id-field", "", "the `NAME` of the field or column with your id (default id, deal, ...)")
	cmd.Flags().StringVar(&f.LevelField, "level-field", "", "the `NAME` of the field or column with your level (default level or difficulty)")
}

// decks gives a command's FILEs to a job, with the flags that say how to read and play their decks.
// With no FILE it gives standard input.
func (a *app) decks(cmd *cobra.Command, args []string, reading *deckFlags, rules *rulesFlags) (pipeline.Decks, error) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	files, err := a.files(cmd, args)
	if err != nil {
		return pipeline.Decks{}, err
	}
	if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
		return pipeline.Decks{}, usage.Errorf("standard input can be read only once")
	}
	decks := pipeline.Decks{File: files[0], More: files[1:], Options: reading.DeckOptions}
	if rules.given() {
		decks.Rules = rules.over
	}
	return decks, nil
}

func (f *deckFlags) given() bool {
	return f.Order != pyramid.Order{} || f.IDField != "" || f.LevelField != ""
}

// orderFlags say how a site lists a deck, to read it or to write it.
func orderFlags(cmd *cobra.Command, order *pyramid.Order) {
	choiceFlag(cmd, (*string)(&order.Stock), "stock-order", "which end of the stock is turned first (default top-first)", string(pyramid.TopFirst), string(pyramid.TopLast))
	choiceFlag(cmd, (*string)(&order.Pyramid), "pyramid-order", "the order of the rows (default apex-first)", string(pyramid.ApexFirst), string(pyramid.BaseFirst))
	valueFlag(cmd, &cardIDsValue{ids: &order.Cards}, "card-ids", "what integers stand for: by-suit:shdc (As 2s ...), by-rank:cdhs (Ac Ad ...) or 52 cards")
}

type cardIDsValue struct {
	ids  **pyramid.CardIDs
	text string
}

func (c *cardIDsValue) String() string { return c.text }
func (c *cardIDsValue) Type() string   { return "ORDER" }

func (c *cardIDsValue) Set(text string) (err error) {
	c.text = text
	*c.ids, err = pipeline.ParseCardIDs(text)
	return err
}
