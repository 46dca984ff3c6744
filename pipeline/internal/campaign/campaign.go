// Package campaign finds deals for an ordered level, and writes the report on one: campaign.json,
// its CSV and its page.
//
// A Filling gathers deals until each step of a curve has one. A Campaign is the report. It converts
// to and from a catalogue with that one level, and is checked and grown as such.
package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
)

const (
	// Kind is the file's "kind".
	Kind = "campaign"
	// Unlisted stands for the level of a campaign that no catalogue lists.
	Unlisted grader.Level = "(campaign)"
)

// A Campaign is a curve with a deal on each step.
type Campaign struct {
	// Level is set if the steps are a level of the catalogue beside the file.
	Level grader.Level  `json:"level,omitzero" since:"3"`
	Rules pyramid.Rules `json:"rules"`
	// Source is the deals that were tried, and ReadAs how imported ones were read.
	Source catalogue.Source  `json:"source"`
	ReadAs catalogue.Reading `json:"read_as,omitzero" since:"3"`
	// Settings are those of the player whose exact chances the win rates are.
	Settings grader.Settings `json:"grading"`
	// Fair is set if the expert won every deal, and the lines are its own.
	Fair  bool            `json:"fair,omitempty"`
	Curve catalogue.Curve `json:"curve"`
	Steps []Step          `json:"steps"`

	foreign jsonfile.Foreign
}

// A Step is a catalogue's entry beside what the curve asked of it.
type Step struct {
	// Number and Band count from 1.
	Number int          `json:"step"`
	Band   int          `json:"band"`
	Deal   uint64       `json:"deal"`
	Name   string       `json:"name,omitempty"`
	ID     catalogue.ID `json:"id,omitzero"`
	Cards  string       `json:"cards"`
	// Target is the curve's win rate at this step.
	Target  float64 `json:"target"`
	WinRate float64 `json:"win_rate"`
	Line    string  `json:"line"`
}

// Of gives the report on an ordered level of a sound catalogue.
func Of(c *catalogue.Catalogue, name grader.Level) *Campaign {
	level := c.Level(name)
	report := &Campaign{Rules: level.Rules, Source: level.Source, ReadAs: c.ReadAs, Settings: level.Grading.Settings, Fair: level.Fair, Curve: level.Curve}
	if name != Unlisted {
		report.Level = name
	}
	targets := level.Curve.Targets()
	for i, e := range c.DealsOf(name) {
		report.Steps = append(report.Steps, Step{e.Step, targets[i].Band, e.Deal, e.Name, e.ID, e.Cards, rateAt(targets[i].Height), e.WinRate, e.Line})
	}
	return report
}

// Catalogue gives a catalogue with the campaign as its one level.
func (c *Campaign) Catalogue() *catalogue.Catalogue {
	listed := catalogue.New()
	listed.ReadAs = c.ReadAs
	recipe := catalogue.Recipe{Source: c.Source, Search: listed.Search, Grading: listed.Grading, Fair: c.Fair}
	recipe.Grading.Settings, recipe.Grading.Exact = c.Settings, true
	entries := make([]catalogue.Entry, len(c.Steps))
	for i, s := range c.Steps {
		rating := &grader.Rating{WinRate: s.WinRate, CI95: [2]float64{s.WinRate, s.WinRate}, Plays: grader.FirstPlays, Rated: grader.Exactly}
		entries[i] = catalogue.Entry{Deal: s.Deal, ID: s.ID, Name: s.Name, Cards: s.Cards, Step: s.Number, Rating: rating, Line: s.Line}
	}
	level := catalogue.Level{Name: cmp.Or(c.Level, Unlisted), Rules: c.Rules, Ordered: true, Curve: c.Curve, Recipe: &recipe}
	_ = listed.Add(level, entries) // only the thirds can be refused
	return listed
}

type file struct {
	jsonfile.Header
	Campaign
}

// Decode reads a campaign of any format so far. It leaves the steps to Check.
func Decode(loaded *jsonfile.File) (_ *Campaign, err error) {
	var f file
	switch f.foreign, err = loaded.Decode(Kind, &f, nil); {
	case err != nil:
		return nil, err
	case f.Rules.Validate() != nil:
		return nil, fmt.Errorf("its rules are wrong: %w", f.Rules.Validate())
	case loaded.UTF16:
		return nil, errors.New("it is UTF-16, which a game's JSON reader does not take: save it as UTF-8")
	}
	return &f.Campaign, nil
}

// KeepFieldsOf takes over the fields that a site added to an earlier file of the same campaign.
func (c *Campaign) KeepFieldsOf(earlier *Campaign) { c.foreign = earlier.foreign }

// Encode gives the file, with a line for each step.
func (c *Campaign) Encode() ([]byte, error) {
	return c.foreign.Encode(file{jsonfile.Header{Format: jsonfile.Format, Kind: Kind}, *c}, nil, "steps")
}

// Stray is how far the worst step lies from the curve, in log-odds.
func (c *Campaign) Stray() (worst float64) {
	for _, step := range c.Steps {
		worst = max(worst, math.Abs(stats.LogOdds(step.WinRate)-stats.LogOdds(step.Target)))
	}
	return worst
}

// Bands gives the steps of each band, the easiest first.
func (c *Campaign) Bands() (bands [][]Step) {
	first := 0
	for i, step := range c.Steps {
		if i+1 == len(c.Steps) || c.Steps[i+1].Band != step.Band {
			bands, first = append(bands, c.Steps[first:i+1]), i+1
		}
	}
	return bands
}

func rateAt(height float64) float64 { return stats.RateAt(height, grader.ExactDigits) }

// Ranks is a deck without its suits. Two decks with the same ranks are the same puzzle.
type Ranks [pyramid.DeckSize]uint8

// RanksOf drops a deck's suits.
func RanksOf(deck pyramid.Deck) (ranks Ranks) {
	for place, card := range deck {
		ranks[place] = uint8(card.Rank())
	}
	return ranks
}
