package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Recipe says how deals were chosen and rated, so that more can be added in the same way.
type Recipe struct {
	Source  Source  `json:"source"`
	Search  Search  `json:"search"`
	Grading Grading `json:"grading"`
	Floors  Floors  `json:"floors,omitzero"`
	// MaxWinRate, unless it is 0, is the most that a new deal's win rate may be.
	MaxWinRate float64 `json:"max_win_rate,omitempty" since:"3"`
	// Fair is set if every deal was won by a player who could not see the stock, and has that player's line.
	Fair bool `json:"fair,omitempty"`
}

// A Source says which deals were tried. Its Count is 0 until some have been.
type Source struct {
	shuffle.Range
	// Earlier lists the ranges that were tried before, the oldest first.
	Earlier []shuffle.Range `json:"earlier,omitempty"`
}

// Search says how to solve.
type Search struct {
	// Limit is how many positions to search before a deal is unknown, or 0 for no limit.
	Limit int64 `json:"limit"`
	// Shortest looks for lines with the fewest moves.
	Shortest bool `json:"shortest"`
}

// Grading says how the deals were rated.
type Grading struct {
	grader.Settings
	// Exact is set if win rates are computed, and not simulated.
	Exact bool `json:"exact,omitempty" since:"3"`
	// Plays is the least that a deal was played.
	Plays int64 `json:"plays"`
	// Cuts part the thirds. They are nil until those have a deal, and in any other level.
	Cuts *grader.Cuts `json:"cuts"`
}

// Floors keep the hardest deals from players. They apply to new deals and dates. Published ones stay.
type Floors struct {
	// WinRate is the least that a deal needs to be listed.
	WinRate float64 `json:"win_rate"`
	// DailyWinRate is the least that a listed deal needs to be given a date.
	DailyWinRate float64 `json:"daily_win_rate"`
}

const (
	usualDailyFloor = 0.01
	// undecided stands for the daily floor of a recipe whose first deals are still to come.
	undecided = -1
)

// dailyFloorFor gives the usual floor, unless that would leave even some of the easiest third without a date.
func dailyFloorFor(cuts *grader.Cuts) float64 {
	if cuts == nil {
		return usualDailyFloor
	}
	return min(usualDailyFloor, cuts.Easy.WinRate)
}

func defaultRecipe() Recipe {
	return Recipe{
		Source:  Source{Range: shuffle.Range{Series: shuffle.Series{Method: shuffle.SplitMix}, First: 1}},
		Search:  Search{Limit: solver.DefaultLimit},
		Grading: Grading{Settings: grader.DefaultSettings(), Plays: grader.FirstPlays},
		Floors:  Floors{DailyWinRate: usualDailyFloor},
	}
}

// Lists reports whether a deal with this win rate may be added.
func (r *Recipe) Lists(winRate float64) bool {
	return winRate >= r.Floors.WinRate && winRate <= cmp.Or(r.MaxWinRate, 1)
}

func (r *Recipe) validate() error {
	isChance := func(p float64) bool { return p >= 0 && p < 1 }
	switch {
	case !isChance(r.Floors.WinRate), !isChance(r.MaxWinRate), !isChance(r.Floors.DailyWinRate) && r.Floors.DailyWinRate != undecided:
		return errors.New("a bound on the win rate must be at least 0 and below 1")
	case !r.Lists(r.Floors.WinRate):
		return fmt.Errorf("no win rate is at least %v and at most %v", r.Floors.WinRate, r.MaxWinRate)
	}
	return cmp.Or(r.Source.validate(), r.Search.Validate(), r.Grading.Validate())
}

// validateUnder refuses what a cell or Giza does not allow.
func (r *Recipe) validateUnder(rules pyramid.Rules) (err error) {
	if r.Search.Shortest {
		err = rules.RequireTraditional("the search for a shortest line")
	}
	if r.Fair {
		err = cmp.Or(err, rules.RequireExpert("the expert, who picks fair deals,"))
	}
	if r.Grading.Exact {
		err = cmp.Or(err, grader.ValidateExactRules(rules))
	}
	return err
}

// Validate returns an error unless the limit is one that JavaScript reads exactly.
func (s Search) Validate() error {
	if s.Limit < 0 || s.Limit > shuffle.MaxNumber {
		return fmt.Errorf("the search's limit must be from 0 to 2^53-1, not %d", s.Limit)
	}
	return nil
}

// Validate returns an error unless deals can be rated so.
func (g Grading) Validate() error {
	if !isCount(g.Plays) || g.PlaySeed > shuffle.MaxNumber {
		return errors.New("the grading needs at least one play, and no number past 2^53-1")
	}
	if g.Exact {
		return g.ValidateExact()
	}
	return g.Settings.Validate()
}

func isCount[N int64 | uint64](n N) bool { return n >= 1 && n <= shuffle.MaxNumber }

func (s Source) ranges() []shuffle.Range { return append([]shuffle.Range{s.Range}, s.Earlier...) }

func (s Source) validate() error {
	for _, tried := range s.ranges() {
		if tried.Series != s.Series {
			return errors.New("an earlier source has another shuffle or seed")
		}
		if tried.Method == shuffle.Imported {
			tried.Method = shuffle.SplitMix // the same bounds hold
		}
		tried.Count = max(tried.Count, 1)
		if err := tried.Validate(); err != nil {
			return fmt.Errorf("the source is wrong: %w", err)
		}
	}
	return nil
}

func (s Source) holds(deal uint64) bool {
	return slices.ContainsFunc(s.ranges(), func(r shuffle.Range) bool { return deal >= r.First && deal-r.First < r.Count })
}

// With gives the source once one more range has been tried.
func (s Source) With(tried shuffle.Range) Source {
	isWithin := tried.Method != shuffle.Imported && tried.First >= s.First && tried.First+tried.Count <= s.First+s.Count
	switch {
	case s.Count == 0 || s.Series != tried.Series:
		return Source{Range: tried}
	case isWithin:
		return s
	}
	return Source{tried, append(slices.Clone(s.Earlier), s.Range)}
}

// FirstUntried gives the deal after the highest that any level has tried. A level that begins there
// is not left with the deals that the others passed over.
func (c *Catalogue) FirstUntried() uint64 {
	first := uint64(1)
	for _, level := range c.Levels {
		for _, tried := range c.recipeOf(level).Source.ranges() {
			first = max(first, tried.First+tried.Count)
		}
	}
	return first
}
