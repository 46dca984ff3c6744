package grader

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pyramidgen/pyramid"
)

// Every deal is played FirstPlays times. Those near a cut are played more, until
// the plays of the set would average more than MeanPlays. Later versions may tune both.
const (
	FirstPlays = 1000
	MeanPlays  = 5000
)

// A Deal is a deck to grade. Its number breaks ties.
type Deal struct {
	Number uint64
	Deck   pyramid.Deck
}

// A Rating says how hard one deal is.
type Rating struct {
	Level   Level   `json:"level"`
	WinRate float64 `json:"win_rate"`
	// CI95 is the 95 % Wilson interval of the win rate. An exact rate is both its ends.
	CI95  [2]float64 `json:"ci95"`
	Plays int64      `json:"plays"`
	// Cleared is the mean number of cards removed, of those that the goal asks for.
	Cleared float64 `json:"cleared"`
	// Rated is empty unless an exact rate was asked for.
	Rated Rated `json:"rated,omitempty"`
}

// Score gives the rating's place in the order of deals.
func (r Rating) Score(deal uint64) Score { return Score{r.WinRate, r.Cleared, deal} }

// A Job says how to grade.
type Job struct {
	Rules    pyramid.Rules
	Settings Settings
	// Exact computes each win rate as Calculator.Rating does, in place of simulating it.
	Exact bool
	// Cuts, if set, level the deals in place of their own thirds.
	Cuts *Cuts
	// Workers is how many deals to play at once. It does not change the ratings.
	Workers int
	// Progress, if set, is told of finished plays, or with Exact of finished deals, from any goroutine.
	Progress func(plays int64)
}

// Grade rates and levels a set of deals. It also gives the cuts that set the levels: the job's, or else
// the deals' own thirds, or nil if there are neither. It fails only if the job or a deck is invalid, or ctx ends.
func Grade(ctx context.Context, deals []Deal, job Job) ([]Rating, *Cuts, error) {
	if err := job.validate(); err != nil || len(deals) == 0 {
		return nil, job.Cuts, err
	}
	for _, deal := range deals {
		if err := deal.Deck.Validate(); err != nil {
			return nil, nil, fmt.Errorf("deal %d: %w", deal.Number, err)
		}
	}
	rate := rateByPlays
	if job.Exact {
		rate = rateExactly
	}
	ratings, err := rate(ctx, deals, job)
	if err != nil {
		return nil, nil, err
	}
	scores := make([]Score, len(deals))
	for i, deal := range deals {
		scores[i] = ratings[i].Score(deal.Number)
	}
	cuts := cmp.Or(job.Cuts, Thirds(scores))
	for i, score := range scores {
		ratings[i].Level = cuts.Level(score)
	}
	return ratings, cuts, nil
}

func (job Job) validate() error {
	if job.Exact {
		return cmp.Or(ValidateExactRules(job.Rules), job.Settings.ValidateExact())
	}
	return cmp.Or(job.Rules.Validate(), job.Settings.Validate())
}

// rateByPlays gives ratings without levels.
func rateByPlays(ctx context.Context, deals []Deal, job Job) ([]Rating, error) {
	set := set{Job: job, deals: deals, tallies: make([]Tally, len(deals)), scores: make([]Score, len(deals))}
	round := make([]batch, len(deals))
	for i := range round {
		round[i] = batch{i, FirstPlays}
	}
	for budget := MeanPlays * int64(len(deals)); len(round) > 0; round = set.nextRound(budget) {
		if err := set.play(ctx, round); err != nil {
			return nil, err
		}
		for _, b := range round {
			budget -= b.plays
		}
	}
	ratings := make([]Rating, len(deals))
	for i, tally := range set.tallies {
		ratings[i] = tally.rating()
	}
	return ratings, nil
}

// rateExactly gives ratings without levels.
func rateExactly(ctx context.Context, deals []Deal, job Job) ([]Rating, error) {
	ratings := make([]Rating, len(deals))
	var claimed atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(1, job.Workers), len(deals)) {
		group.Go(func() error {
			calculator, err := NewCalculator(job.Rules, job.Settings)
			for i := claimed.Add(1) - 1; err == nil && i < int64(len(deals)); i = claimed.Add(1) - 1 {
				if ratings[i], err = calculator.Rating(ctx, deals[i].Deck); job.Progress != nil {
					job.Progress(1)
				}
			}
			return err
		})
	}
	return ratings, group.Wait()
}

// A set is deals in the course of being graded.
type set struct {
	Job
	deals      []Deal
	tallies    []Tally
	scores     []Score
	simulators []*Simulator
	// A deal gets more plays while its surety is below this bar, which rises from round to round.
	bar float64
}

// A batch is some more plays for the deal with an index.
type batch struct {
	index int
	plays int64
}

func (s *set) play(ctx context.Context, round []batch) error {
	var claimed atomic.Int64
	var group errgroup.Group
	for worker := range min(max(1, s.Workers), len(round)) {
		if worker == len(s.simulators) {
			s.simulators = append(s.simulators, NewSimulator(s.Rules, s.Settings))
		}
		simulator := s.simulators[worker]
		group.Go(func() error {
			for next := claimed.Add(1) - 1; next < int64(len(round)) && ctx.Err() == nil; next = claimed.Add(1) - 1 {
				i, plays := round[next].index, round[next].plays
				s.tallies[i] = simulator.Play(s.deals[i].Deck, s.tallies[i], plays)
				s.scores[i] = s.tallies[i].score(s.deals[i].Number)
				if s.Progress != nil {
					s.Progress(plays)
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
