// Package catalogue is the published list of deals, with their levels and the schedule of daily
// deals: catalogue.json. docs/formats.md specifies the file.
//
// A catalogue only grows. Level says how a level's deals are chosen, Add lists more of them, and
// Schedule gives them dates. Check finds faults, and Diff says what players would notice of a change.
package catalogue

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"pyramidgen/grader"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/pyramid"
)

// A Catalogue is all that a game needs, and all that is needed to add to it.
type Catalogue struct {
	// Rules and Recipe are those of the thirds: easy, medium and hard.
	Rules pyramid.Rules `json:"rules"`
	Recipe
	// ReadAs is how its imported decks were read.
	ReadAs Reading `json:"read_as,omitzero" since:"3"`
	// Adopted is set if the catalogue began as a site's own deals.
	Adopted *Adoption `json:"adopted,omitempty"`
	// Levels are in the order in which they were first published.
	Levels []Level `json:"levels" since:"3"`
	// Deals are in the order of their numbers.
	Deals []Entry `json:"deals"`
	// Resumed is the date on which the schedule last went on after a gap.
	Resumed string `json:"daily_resumed,omitzero" since:"3"`
	// Daily gives the deal of each date, written YYYY-MM-DD.
	Daily map[string]uint64 `json:"daily"`

	compact bool // it has no recipes, lines or ratings
	utf16   bool
	foreign jsonfile.Foreign
}

// An Adoption records what a site brought with it that a catalogue of our own could not hold.
type Adoption struct {
	// LastDaily is the last date that the site scheduled itself. Up to it, dates may be missing.
	LastDaily string `json:"last_daily,omitzero"`
	// Repeats lists the deals that the site had published with the same cards as a lower-numbered one.
	Repeats []uint64 `json:"repeats,omitempty"`
}

// An Entry is one deal. Its cards and line are kept as text, so that Check can report
// a spoiled entry and go on.
type Entry struct {
	Deal uint64 `json:"deal"`
	// ID is the site's own id for an imported deal.
	ID    ID           `json:"id,omitzero"`
	Name  string       `json:"name,omitempty"`
	Cards string       `json:"cards"`
	Level grader.Level `json:"level"`
	// Step is the deal's place in an ordered level, from 1.
	Step int `json:"step,omitempty" since:"3"`
	// Rating is nil for a challenge, which need not be winnable.
	*grader.Rating
	// SiteLevel is set if the level is the one that a site gave the deal, and not the cuts'.
	SiteLevel bool `json:"site_level,omitempty"`
	// Line wins, or meets the level's challenge.
	Line string `json:"line"`
	// Shortest is set if a shortest line was asked for, and says whether Line is proved to be one.
	Shortest *bool `json:"shortest,omitempty"`
	// Retired is set on a deal that is no longer dealt. It is the date from which it is no daily either.
	Retired string `json:"retired,omitzero"`
}

// New gives a catalogue with no deals, and the default settings.
func New() *Catalogue {
	return &Catalogue{Rules: pyramid.Standard(), Recipe: defaultRecipe(), Levels: []Level{}, Deals: []Entry{}, Daily: map[string]uint64{}}
}

// Clone gives a copy that this package's methods can change without changing c.
func (c *Catalogue) Clone() *Catalogue {
	clone := *c
	clone.Levels, clone.Deals, clone.Daily = slices.Clone(c.Levels), slices.Clone(c.Deals), maps.Clone(c.Daily)
	if c.Adopted != nil {
		clone.Adopted = new(*c.Adopted)
	}
	return &clone
}

// Key is what a site knows the deal by: its ID, or else its number.
func (e *Entry) Key() ID {
	if e.ID.IsZero() {
		return ParseID(strconv.FormatUint(e.Deal, 10))
	}
	return e.ID
}

// Find gives the entry of a deal number, or nil.
func (c *Catalogue) Find(deal uint64) *Entry {
	if i := slices.IndexFunc(c.Deals, func(e Entry) bool { return e.Deal == deal }); i >= 0 {
		return &c.Deals[i]
	}
	return nil
}

func (c *Catalogue) byNumber() map[uint64]*Entry {
	entries := make(map[uint64]*Entry, len(c.Deals))
	for i := range c.Deals {
		entries[c.Deals[i].Deal] = &c.Deals[i]
	}
	return entries
}

// DealsOf gives the deals of a level, in the order of their steps or else of their numbers.
func (c *Catalogue) DealsOf(level grader.Level) []Entry {
	var deals []Entry
	for _, entry := range c.Deals {
		if entry.Level == level {
			deals = append(deals, entry)
		}
	}
	slices.SortStableFunc(deals, func(a, b Entry) int { return cmp.Compare(a.Step, b.Step) })
	return deals
}

// LevelSizes counts the deals of each level, without the retired ones.
func (c *Catalogue) LevelSizes() map[grader.Level]int {
	sizes := map[grader.Level]int{}
	for _, level := range c.Levels {
		sizes[level.Name] = 0
	}
	for _, entry := range c.Deals {
		if entry.Retired == "" {
			sizes[entry.Level]++
		}
	}
	return sizes
}
