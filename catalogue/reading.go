package catalogue

import (
	"cmp"
	"maps"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/pyramid"
)

// A Reading says how a site's decks were read. The zero value declares nothing.
type Reading struct {
	pyramid.Order
	// IDField and LevelField name the field or column with the site's id, and with its level,
	// where those are not the usual ones.
	IDField    string `json:"id_field,omitempty"`
	LevelField string `json:"level_field,omitempty"`
	// LevelNames gives our level for each of the site's own names, in lower case.
	LevelNames map[string]grader.Level `json:"level_names,omitempty"`
	// IsOurs marks a deck from one of our own files in our own order, which says nothing of the site's.
	IsOurs bool `json:"ours,omitempty"`
}

// Or fills the parts that are not declared from another reading.
func (r Reading) Or(other Reading) Reading {
	names := r.LevelNames
	if len(other.LevelNames) > 0 && !maps.Equal(names, other.LevelNames) {
		names = map[string]grader.Level{}
		maps.Copy(names, other.LevelNames)
		maps.Copy(names, r.LevelNames)
	}
	return Reading{Order: r.Order.Or(other.Order), IDField: cmp.Or(r.IDField, other.IDField), LevelField: cmp.Or(r.LevelField, other.LevelField), LevelNames: names}
}

// IsZero reports whether nothing is declared.
func (r Reading) IsZero() bool {
	return !r.Declared() && r.IDField == "" && r.LevelField == "" && len(r.LevelNames) == 0
}

// Settled spells out the orders that a declared reading leaves at their defaults.
func (r Reading) Settled() Reading {
	if r.Declared() {
		r.Order = r.Order.Or(pyramid.DeckOrder())
	}
	return r
}

// Admits returns a *MismatchError if another reading declares a part otherwise than r does.
func (r Reading) Admits(other Reading) error {
	kept, now := r.Or(other), other.Or(r)
	var e MismatchError
	e.compare(flagname.StockOrder, kept.Stock, now.Stock)
	e.compare(flagname.PyramidOrder, kept.Pyramid, now.Pyramid)
	if kept.Cards != nil {
		e.compare(flagname.CardIDs, kept.Cards.String(), now.Cards.String())
	}
	e.compare(flagname.IDField, kept.IDField, now.IDField)
	e.compare(flagname.LevelField, kept.LevelField, now.LevelField)
	for _, name := range slices.Sorted(maps.Keys(other.LevelNames)) {
		e.compare(flagname.LevelNames, name+"="+string(kept.LevelNames[name]), name+"="+string(now.LevelNames[name]))
	}
	return e.orNil()
}
