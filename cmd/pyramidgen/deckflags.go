package main

import (
	"strings"

	"github.com/spf13/cobra"

	"pyramidgen/internal/deckfile"
	"pyramidgen/internal/display"
	"pyramidgen/internal/record"
	"pyramidgen/pyramid"
)

// deckFlags are what a site declares of its files, on every command that reads decks.
type deckFlags struct{ deckfile.Options }

func (f *deckFlags) register(cmd *cobra.Command) {
	orderFlags(cmd, &f.Order)
	cmd.Flags().StringVar(&f.IDField, "id-field", "", "the `NAME` of the field or column with your id (default id, deal, ...)")
	cmd.Flags().StringVar(&f.LevelField, "level-field", "", "the `NAME` of the field or column with your level (default level or difficulty)")
}

// options adds what the rest of the command line settles, and a place for the reader's notes.
func (f *deckFlags) options(app *app, rules *rulesFlags) deckfile.Options {
	options := f.Options
	options.RulesDeclared = rules.given()
	options.Note = func(note string) {
		if strings.HasSuffix(note, deckfile.UsualOrder) {
			note += "; --stock-order or --pyramid-order settles it"
		}
		app.note("%s", display.Plain(note))
	}
	return options
}

// choice is over, or nil if no rule flag was given.
func (f *rulesFlags) choice() record.RuleChoice {
	if !f.given() {
		return nil
	}
	return f.over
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
	// A list may be spelled in any way that a deck may.
	for entry, err := range (deckfile.Options{}).Read(strings.NewReader(text), "") {
		if err == nil && entry.HasDeck {
			*c.ids = (*pyramid.CardIDs)(&entry.Deck)
			return nil
		}
	}
	*c.ids, err = pyramid.ParseCardIDs(text)
	return err
}
