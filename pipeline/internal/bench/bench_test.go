package bench

import (
	"testing"

	"pyramidgen/grader"
	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

func newJob(deals int, rules pyramid.Rules) *Job {
	job := &Job{Rules: rules, Limit: solver.DefaultLimit, Mode: Verdicts, Workers: 3, Player: grader.DefaultSettings()}
	for number := uint64(1); len(job.Deals) < deals; number++ {
		job.Deals = append(job.Deals, grader.Deal{Number: number, Deck: shuffle.Series{Method: shuffle.SplitMix}.Deck(number)})
	}
	return job
}

func TestTheReportAddsUp(t *testing.T) {
	job := newJob(300, pyramid.Standard())
	r, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	positions, s := int64(0), solver.New(0)
	for _, deal := range job.Deals {
		result, _ := s.Decide(t.Context(), pyramid.Deal(deal.Deck, job.Rules))
		positions += result.Positions
	}
	if r.Signature != positions || r.Verdicts[solver.Winnable] != 192 || r.Grader.Plays != 192_000 || len(r.Scaling) != 3 || r.Scaling[2].Workers != 3 {
		t.Errorf("%+v", r)
	}
	if r.Positions.P50 >= r.Positions.P99 || r.Positions.P99 >= r.Positions.Max || r.Slowest[0].Positions != r.Positions.Max || r.Slowest[4].Positions > r.Slowest[3].Positions {
		t.Errorf("%+v, %+v, %+v", r.Positions, r.Seconds, r.Slowest)
	}
}

// Run fails if the two searches contradict each other.
func TestTheUnprunedSearchAgreesUnderEveryRuleSet(t *testing.T) {
	decided, unknown := 0, 0
	for _, rules := range ruletest.All() {
		job := newJob(8, rules)
		job.Limit, job.Sample, job.Workers = 4000, 100, 1
		r, err := job.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		decided, unknown = decided+r.Baseline.Deals-r.Baseline.Unknown, unknown+r.Baseline.Unknown
	}
	if decided < 50 || unknown < 50 {
		t.Errorf("it decided %d deals and left %d unknown", decided, unknown)
	}
}
