package odds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/internal/stats"
	"pyramidgen/shuffle"
)

// Grading is how simulated players did on the winnable deals of a sample.
type Grading struct {
	Source shuffle.Range `json:"source"`
	// Unknown is the number of the sample's deals that were not graded for want of a verdict.
	Unknown uint64 `json:"unknown,omitempty"`
	// Settings are those of the player that set the levels.
	grader.Settings
	// Exact is set if the rates behind the levels and the spread were computed, and not simulated.
	Exact  bool                    `json:"exact,omitempty"`
	Levels map[grader.Level]uint64 `json:"levels"`
	Cuts   grader.Cuts             `json:"cuts"`
	// KeptCuts is set if the cuts come from an earlier catalogue, so that the levels need not be thirds.
	KeptCuts bool `json:"kept_cuts,omitempty"`
	// Spread counts the deals by win rate, in equal steps from 0 to 1.
	Spread [20]uint64 `json:"spread"`
	// Decades counts them by powers of ten: from 0.1 up, from 0.01, and so on. It leaves out the
	// NeverWon deals, whose rate is 0. Older files have neither.
	Decades  []uint64     `json:"decades,omitempty"`
	NeverWon uint64       `json:"never_won,omitempty"`
	Players  []PlayerRate `json:"players"`
}

// A PlayerRate is the share of its plays that a player won, over all the winnable deals.
type PlayerRate struct {
	Player grader.Player `json:"player"`
	// Plays is the number for each deal.
	Plays   int64   `json:"plays"`
	WinRate float64 `json:"win_rate"`
	// CI95 is the 95 % interval of a mean over deals.
	CI95 [2]float64 `json:"ci95"`
}

// NewPlayerRate gives a player's mean win rate over some deals, from the sum of its rates and of their squares.
func NewPlayerRate(player grader.Player, plays int64, deals uint64, sum, squares float64) PlayerRate {
	const places = 6
	mean, low, high := stats.Mean(deals, sum, squares)
	return PlayerRate{player, plays, stats.Round(mean, places), [2]float64{stats.Round(low, places), stats.Round(high, places)}}
}

func (p PlayerRate) figure() figure { return figure{share: p.WinRate, interval: p.CI95} }

// widen replaces the plain normal intervals of formats 1 and 2. Their reach gives the squares back.
func widen(rates []PlayerRate, deals uint64) {
	n := float64(deals)
	for i, r := range rates {
		spread := max(r.CI95[1]-r.WinRate, r.WinRate-r.CI95[0]) / stats.Z95
		squares := float64(spread*spread*n*(n-1)) + float64(r.WinRate*r.WinRate*n)
		rates[i].CI95 = NewPlayerRate(r.Player, r.Plays, deals, float64(r.WinRate*n), squares).CI95
	}
}

// mostDecades reaches below the smallest float64.
const mostDecades = 325

func (g *Grading) deals() uint64 {
	return sum([]uint64{g.Levels[grader.Easy], g.Levels[grader.Medium], g.Levels[grader.Hard]})
}

// sum cannot overflow with the lists of a valid length.
func sum(counts []uint64) (total uint64) {
	for _, count := range counts {
		total += min(count, shuffle.MaxNumber+1)
	}
	return total
}

func (g *Grading) validate() error {
	if g == nil {
		return nil
	}
	for _, level := range grader.Levels() {
		if _, found := g.Levels[level]; !found || len(g.Levels) != len(grader.Levels()) {
			return fmt.Errorf("its grading must count the levels %v, and no other", grader.Levels())
		}
	}
	deals, spread, decades := g.deals(), sum(g.Spread[:]), sum(append([]uint64{g.NeverWon}, g.Decades...))
	switch {
	case spread == 0 || spread != deals:
		return fmt.Errorf("its grading has %d deals by level and %d by win rate", deals, spread)
	case decades != 0 && decades != deals || len(g.Decades) > mostDecades:
		return fmt.Errorf("its grading has %d deals by level and %d in its %d decades", deals, decades, len(g.Decades))
	case g.Players == nil:
		return errors.New("its grading lacks its list of players")
	case sum([]uint64{deals, g.Unknown}) > g.Source.Count:
		return fmt.Errorf("its grading has more deals than its source, %d", g.Source.Count)
	}
	return cmp.Or(validateCut(g.Cuts.Easy), validateCut(g.Cuts.Medium), validateRates(g.Players), g.Validate(), validateSource(g.Source))
}

func validateCut(cut grader.Score) error {
	const cards = 52
	if inRange := cut.Cleared >= 0 && cut.Cleared <= cards && cut.Deal >= 1 && cut.Deal <= shuffle.MaxNumber; !inRange {
		return fmt.Errorf("a cut needs a deal's number, and from 0 to %d cards cleared, not deal %d and %v", cards, cut.Deal, cut.Cleared)
	}
	return validateRate(cut.WinRate)
}

func validateRate(rate float64) error {
	if inRange := rate >= 0 && rate <= 1; !inRange {
		return fmt.Errorf("a win rate must be from 0 to 1, not %v", rate)
	}
	return nil
}

func validateRates(rates []PlayerRate) error {
	for i, r := range rates {
		err := cmp.Or(grader.Settings{Player: r.Player}.Validate(), validateRate(r.WinRate), validateRate(r.CI95[0]), validateRate(r.CI95[1]))
		switch {
		case err != nil:
			return err
		case r.Plays < 1 || r.Plays > shuffle.MaxNumber || r.WinRate < r.CI95[0] || r.WinRate > r.CI95[1]:
			return fmt.Errorf("the %s player needs at least one play, and a win rate within its interval", r.Player)
		case slices.ContainsFunc(rates[:i], func(earlier PlayerRate) bool { return earlier.Player == r.Player }):
			return fmt.Errorf("the %s player comes twice", r.Player)
		}
	}
	return nil
}
