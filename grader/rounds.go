package grader

import (
	"math"
	"slices"
)

// nextRound picks the deals whose level is least sure for the plays that they have had,
// as far as a budget goes.
func (s *set) nextRound(budget int64) (round []batch) {
	const (
		barGrowth    = 1.25
		largestBatch = 50_000 // a few milliseconds, so that an interrupt is soon noticed
	)
	cuts, sureties, least := s.borders(), make([]float64, len(s.deals)), math.Inf(1)
	for i, score := range s.scores {
		plays := float64(s.tallies[i].Plays)
		sureties[i] = min(surety(score, cuts.Easy, plays), surety(score, cuts.Medium, plays))
		least = min(least, sureties[i])
	}
	s.bar = barGrowth * max(s.bar, least)
	for i, surety := range sureties {
		if plays := min(s.tallies[i].Plays/2, largestBatch); surety < s.bar && plays <= budget {
			round, budget = append(round, batch{i, plays}), budget-plays
		}
	}
	return round
}

// surety says how little it would pay to play a deal more: its plays so far, divided by its chance
// of lying on the wrong side of a cut. That chance falls as exp(-z²/2) with the distance z in
// standard errors. A power stands in for exp, so that the result is the same on every platform.
func surety(score, cut Score, plays float64) float64 {
	const (
		clearedVariance = 9  // typical, in cards squared
		certain         = 16 // z² beyond which no more plays are spent
	)
	gap, rate := score.WinRate-cut.WinRate, float64((score.WinRate+cut.WinRate)/2)
	variance := rate * (1 - rate)
	if variance == 0 { // both are never won, or both always
		gap, variance = score.Cleared-cut.Cleared, clearedVariance
	}
	zz := gap * gap * plays / variance
	if zz > certain {
		return math.Inf(1)
	}
	root := 1 + float64(zz/16)
	for range 3 {
		root *= root
	}
	return plays * root
}

// borders are the scores at which a level ends: the stored cuts, or else halfway between
// the deals on the two sides of each cut.
func (s *set) borders() Cuts {
	if s.Cuts != nil {
		return *s.Cuts
	}
	sorted := slices.SortedFunc(slices.Values(s.scores), Score.Compare)
	halfway := func(last int) Score {
		a, b := sorted[last], sorted[min(last+1, len(sorted)-1)]
		return Score{WinRate: float64((a.WinRate + b.WinRate) / 2), Cleared: float64((a.Cleared + b.Cleared) / 2)}
	}
	easy, medium := lastOfThirds(len(sorted))
	return Cuts{halfway(easy), halfway(medium)}
}
