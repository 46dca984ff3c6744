// Package record is the stream that joins the stages: JSON Lines, one deal a line.
// Decode makes a record of any deck that package deckfile has read, and Encode writes its line.
package record

import (
	"encoding/json"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Record is one deal with what the stages so far have added. A stage's part is nil until it has run.
type Record struct {
	Deal uint64 `json:"deal"`
	Name string `json:"name,omitempty"`
	// ID is a site's own id for an imported deal.
	ID catalogue.ID `json:"id,omitzero"`
	shuffle.Series
	Cards pyramid.Deck  `json:"cards,omitzero"`
	Rules pyramid.Rules `json:"rules"`
	// ReadAs is what was declared of an imported deck's file. Cards are in our order whatever it says.
	ReadAs catalogue.Reading `json:"read_as,omitzero"`
	// InProgress is set for a game that has begun, whose Cards may be unknown. Assumed lists
	// what its file left unsaid.
	InProgress *Table   `json:"in_progress,omitempty"`
	Assumed    []string `json:"assumed,omitempty"`

	*Solution
	*Attempt // if solve had an aim
	*Play
	*grader.Settings // on every graded record
	*grader.Rating   // on the graded winners

	// Last marks the final record of a whole stream.
	Last bool `json:"last,omitempty"`

	// extra holds the fields of other programs, which pass on unread.
	extra map[string]json.RawMessage
}

// Winnable reports whether the record is solved, and won.
func (r *Record) Winnable() bool { return r.Solution != nil && r.Verdict == solver.Winnable }

// SiteLevel gives the level that a site gave an imported deal, as it wrote it, or "".
// A level that is a number gives its digits.
func (r *Record) SiteLevel() string { return r.Extra("input_level") }

// Extra gives a field of another program, whatever the letter case and spacing of its name:
// the text of a string, the JSON of any other value, or "".
func (r *Record) Extra(name string) string {
	if value, found := r.extra[name]; found {
		return rawjson.Text(string(value))
	}
	wanted, first := sheet.Key(name), ""
	for key := range r.extra {
		if sheet.Key(key) == wanted && (first == "" || key < first) { // the least, because a map has no order
			first = key
		}
	}
	if first == "" {
		return ""
	}
	return rawjson.Text(string(r.extra[first]))
}

// Bare gives the record without other programs' fields, which may be large.
func (r Record) Bare() Record {
	r.extra = nil
	return r
}
