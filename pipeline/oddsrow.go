package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/census"
	"pyramidgen/shuffle"
)

// row gives the sample's counts. Imported decks give odds only if they are said to be a random sample.
func (s *sample) row(isRandom bool) (_ odds.Row, err error) {
	row := odds.Row{Rules: s.first.Rules, Source: s.source(), Limit: s.limit, Counts: s.Counts}
	switch {
	case !isRandom || row.IsRandomSample():
	case row.Source.Method != shuffle.Imported:
		err = errors.New("these are numbered deals with some left out, so they are not a random sample")
	default:
		row.Batches, err = s.batch.published()
	}
	return row, usage.Wrap(err)
}

// grading describes the sample's rated winners, and measures every player on them. The levels are
// by the given cuts, or else thirds. With no winners there is no grading.
func (s *sample) grading(ctx context.Context, work Work, how Grading, cuts *grader.Cuts) (*odds.Grading, error) {
	winners := s.winners()
	if winners == nil {
		return nil, nil
	}
	scores := scoresOf(winners)
	thirds := grader.Thirds(scores)
	g := &odds.Grading{Source: s.source(), Unknown: s.Unknown, Settings: how.Settings, Exact: how.Exact, Cuts: *cmp.Or(cuts, thirds)}
	g.KeptCuts, g.Levels = g.Cuts != *thirds, map[grader.Level]uint64{grader.Easy: 0, grader.Medium: 0, grader.Hard: 0}
	for _, score := range scores {
		g.Levels[g.Cuts.Level(score)]++
		g.Spread[min(int(score.WinRate*float64(len(g.Spread))), len(g.Spread)-1)]++
		countDecade(g, score.WinRate)
	}
	for _, player := range grader.Players() {
		how.Player = player
		rate, err := meanWinRate(ctx, winners, how.Settings, work.workers())
		if err != nil {
			return nil, err
		}
		g.Players = append(g.Players, rate)
	}
	return g, nil
}

func scoresOf(winners []*Record) []grader.Score {
	scores := make([]grader.Score, len(winners))
	for i, r := range winners {
		scores[i] = r.Score(r.Deal)
	}
	return scores
}

// countDecade counts a win rate by its power of ten.
func countDecade(g *odds.Grading, rate float64) {
	if rate == 0 {
		g.NeverWon++
		return
	}
	// The printed exponent is exact, and the same on every platform. A logarithm is neither.
	_, exponent, _ := strings.Cut(strconv.FormatFloat(rate, 'e', -1, 64), "e-")
	power, _ := strconv.Atoi(exponent) // 0 for a rate of 1
	decade := max(0, power-1)
	for len(g.Decades) <= decade {
		g.Decades = append(g.Decades, 0)
	}
	g.Decades[decade]++
}

func meanWinRate(ctx context.Context, winners []*Record, settings grader.Settings, workers int) (odds.PlayerRate, error) {
	newWorker := func() pool.Worker[*Record, grader.Tally] {
		simulator := grader.NewSimulator(winners[0].Rules, settings)
		return func(_ context.Context, r *Record) (grader.Tally, error) {
			return simulator.Play(r.Cards, grader.Tally{}, census.SimplePlays), nil
		}
	}
	var wins census.Wins
	err := pool.Ordered(ctx, workers, pool.Each(slices.Values(winners)), newWorker, func(t grader.Tally) error {
		wins.Add(t)
		return nil
	})
	return wins.Rate(settings.Player, uint64(len(winners))), err
}
