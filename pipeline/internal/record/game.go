package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/advice"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pyramid"
)

// A Table is a game in progress in JSON: "--" is a gap, the waste has its top last and the stock its top first.
type Table struct{ pyramid.Table }

// MarshalJSON writes the form that the deck reader reads.
func (t Table) MarshalJSON() ([]byte, error) {
	names := func(cards []pyramid.Card) []string {
		written := make([]string, len(cards))
		for i, card := range cards {
			if written[i] = card.String(); card == pyramid.Gone {
				written[i] = "--"
			}
		}
		return written
	}
	var columns [][]string
	for _, column := range t.Columns {
		columns = append(columns, names(column))
	}
	return json.Marshal(struct {
		Pyramid []string   `json:"pyramid"`
		Waste   []string   `json:"waste"`
		Stock   []string   `json:"stock"`
		Pass    int        `json:"pass"`
		Columns [][]string `json:"columns,omitempty"`
		Cell    string     `json:"cell,omitempty"`
	}{names(t.Pyramid[:]), names(t.Waste), names(t.Stock), t.Pass, columns, strings.Join(names(t.Cell), "")})
}

// UnmarshalJSON reads a table as the deck reader does.
func (t *Table) UnmarshalJSON(text []byte) error {
	for entry, err := range new(deckfile.Reader).Read(bytes.NewReader(text), "") {
		if fault, ok := errors.AsType[*deckfile.Error](err); ok {
			return errors.New(fault.Cause)
		}
		if entry.Table != nil {
			t.Table = *entry.Table
			continue
		}
		// The game has not begun. Only columns give it rules here.
		rules, _ := decodeRules(cmp.Or(entry.Rules, `"standard"`))
		t.Table = pyramid.Deal(entry.Deck, rules).Table()
	}
	return nil
}

// Start is the position that a record's lines begin at: its game in progress, or else its deal.
func (r *Record) Start() pyramid.Position {
	if r.InProgress == nil {
		return pyramid.Deal(r.Cards, r.Rules)
	}
	start, _ := pyramid.NewPosition(r.InProgress.Table, r.Rules) // a solver refuses the zero position
	return start
}

// readGame gives the game of a record that has a table, or a field "moves". A line that wins is the deal's
// solution. One that stops short, or leads to the table, is the play so far.
func (r *Record) readGame() (advice.Game, error) {
	g, table := advice.NewGame(pyramid.Deal(r.Cards, r.Rules)), r.InProgress
	if moves := r.Extra("moves"); r.Cards != (pyramid.Deck{}) && moves != "" {
		played, err := PlayMoves(g, moves)
		switch now := played.View(); {
		case err != nil && table == nil && strings.Trim(moves, "0123456789") != "":
			r.Assumed = append(r.Assumed, fmt.Sprintf(`no move has been played, for the field "moves" cannot be: %v`, err))
		case err != nil:
		case table == nil && !now.Won(), table != nil && sameTable(now.Table(), table.Table):
			r.InProgress = nil
			return played, nil
		}
	}
	if table == nil {
		return g, nil
	}
	view, err := pyramid.NewView(table.Table, r.Rules)
	if err != nil {
		return g, fmt.Errorf("no game can come to this position: %w", err)
	}
	r.Assumed = append(r.Assumed, assumedOfUnseen(table.Table, view)...)
	r.InProgress = &Table{view.Table()}
	return advice.GameAt(view), nil
}

func sameTable(a, b pyramid.Table) bool {
	return a.Pyramid == b.Pyramid && slices.Equal(a.Stock, b.Stock) && slices.Equal(a.Waste, b.Waste) && a.Pass == b.Pass &&
		slices.Equal(a.Cell, b.Cell) && slices.EqualFunc(a.Columns, b.Columns, slices.Equal)
}

// assumedOfUnseen says what a view takes the unseen cards of a table to be, if there is any doubt.
func assumedOfUnseen(table pyramid.Table, view pyramid.View) []string {
	written, deduced := slices.Concat(table.Stock, table.Waste), view.Table()
	if i := slices.Index(written, pyramid.Unseen); i >= 0 && view.Unseen() == 0 {
		return []string{fmt.Sprintf("the one unseen card is %v, for no other rank fits", slices.Concat(deduced.Stock, deduced.Waste)[i])}
	}
	if absent := view.Absent(); len(absent) > view.Unseen() && view.Unseen() > 0 {
		return []string{fmt.Sprintf("the %d unseen cards are any of %s that leave the others to have gone as Kings and pairs", view.Unseen(), strings.Trim(fmt.Sprintf("%v", absent), "[]"))}
	}
	return nil
}

// PlayMoves gives a game after some moves, written in any way that deckfile.PlayMoves reads.
func PlayMoves(g advice.Game, text string) (advice.Game, error) {
	if strings.TrimSpace(text) == "" {
		return g, nil
	}
	line, _, err := deckfile.PlayMoves(text, g.View())
	if err != nil {
		return g, err
	}
	return g.Play(line)
}
