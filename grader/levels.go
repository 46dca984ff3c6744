package grader

import (
	"cmp"
	"slices"

	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
)

// A Level is how hard a deal is.
type Level string

// The three levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels lists the levels, the easiest first.
func Levels() []Level { return []Level{Easy, Medium, Hard} }

// A Score puts deals in order: the higher win rate is easier, then the more cards cleared,
// then the lower deal number. It is rounded as it is published, so files can be checked.
type Score struct {
	WinRate float64 `json:"win_rate"`
	Cleared float64 `json:"cleared"`
	Deal    uint64  `json:"deal"`
}

// ratePlaces is the number of decimal places in a simulated win rate.
const ratePlaces = 6

func (t Tally) score(deal uint64) Score {
	plays := float64(t.Plays)
	return Score{stats.Round(float64(t.Wins)/plays, ratePlaces), stats.Round(float64(t.Cleared)/plays, 4), deal}
}

func (t Tally) interval() [2]float64 {
	low, high := stats.Wilson(uint64(t.Wins), uint64(t.Plays))
	return [2]float64{stats.Round(low, ratePlaces), stats.Round(high, ratePlaces)}
}

func (t Tally) rating() Rating {
	score := t.score(0)
	return Rating{WinRate: score.WinRate, CI95: t.interval(), Plays: t.Plays, Cleared: score.Cleared}
}

// Compare is negative if s is the easier deal, and positive if it is the harder.
func (s Score) Compare(other Score) int {
	if s.WinRate != other.WinRate {
		return cmp.Compare(other.WinRate, s.WinRate)
	}
	return cmp.Or(cmp.Compare(other.Cleared, s.Cleared), cmp.Compare(s.Deal, other.Deal))
}

// Cuts part the levels. Each is the score of the hardest deal that still has that level.
type Cuts struct {
	Easy   Score `json:"easy"`
	Medium Score `json:"medium"`
}

// Level gives the level of a score.
func (c Cuts) Level(score Score) Level {
	switch {
	case score.Compare(c.Easy) <= 0:
		return Easy
	case score.Compare(c.Medium) <= 0:
		return Medium
	default:
		return Hard
	}
}

// FitCuts gives the cuts that make as many of the scores easy, and as many medium, as there are
// such levels in the list. If the levels are in the order of the scores, as Grade leaves them,
// the cuts give each score its level back. With no scores there are no cuts.
func FitCuts(scores []Score, levels []Level) *Cuts {
	if len(scores) == 0 {
		return nil
	}
	sizes := map[Level]int{}
	for _, level := range levels {
		sizes[level]++
	}
	sorted := slices.SortedFunc(slices.Values(scores), Score.Compare)
	cutAfter := func(deals int) Score {
		if deals == 0 {
			return Score{WinRate: 1, Cleared: pyramid.DeckSize, Deal: 1} // no deal beats it
		}
		return sorted[min(deals, len(sorted))-1]
	}
	return &Cuts{cutAfter(sizes[Easy]), cutAfter(sizes[Easy] + sizes[Medium])}
}

// Thirds cuts scores into levels whose sizes differ by at most one, the easier ones the larger.
// With no scores there are no cuts.
func Thirds(scores []Score) *Cuts {
	if len(scores) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(scores), Score.Compare)
	easy, medium := lastOfThirds(len(sorted))
	return &Cuts{sorted[easy], sorted[medium]}
}

// lastOfThirds gives the indexes at which the first two thirds of n things end.
func lastOfThirds(n int) (first, second int) { return (n+2)/3 - 1, n - n/3 - 1 }

// Rating rates one deck by FirstPlays plays, with no regard to other deals or to cuts.
func (s *Simulator) Rating(deck pyramid.Deck) Rating {
	return s.Play(deck, Tally{}, FirstPlays).rating()
}
