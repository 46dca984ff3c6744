// Package bench times the solver and the grader.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"pyramidgen/grader"
	"pyramidgen/internal/pool"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Mode is how much the solver is asked for.
type Mode string

// The modes, from the least work to the most.
const (
	Verdicts Mode = "verdicts"
	Lines    Mode = "lines"
	Shortest Mode = "shortest"
)

// A Job is one benchmark. It needs at least one deal.
type Job struct {
	Deals []grader.Deal
	Rules pyramid.Rules
	Limit int64
	Mode  Mode
	// Challenge, unless it is nil, is timed in place of the mode. The verdicts are then those of
	// winning, or unknown where the limit left the challenge open.
	Challenge *solver.Challenge
	Workers   int // the most to scale to
	Player    grader.Settings
	// Sample is how many of the deals to give to the unpruned search too.
	Sample int
}

// A Report is what a job measured. Times are in seconds, and of one worker unless they say otherwise.
type Report struct {
	Rules    pyramid.Rules          `json:"rules"`
	Mode     Mode                   `json:"mode"`
	Limit    int64                  `json:"limit"`
	Deals    int                    `json:"deals"`
	Verdicts map[solver.Verdict]int `json:"verdicts"`
	// Signature is the sum of the positions searched. It changes only when the search does.
	Signature          int64           `json:"signature"`
	DealsPerSecond     float64         `json:"deals_per_second"`
	PositionsPerSecond float64         `json:"positions_per_second"`
	Seconds            Spread[float64] `json:"seconds"`
	Positions          Spread[int64]   `json:"positions"`
	// Slowest are the deals with the most positions, since one deal's time is mostly noise.
	Slowest []Search `json:"slowest"`
	Scaling []Scale  `json:"scaling"`
	// Grader is nil if no deal was won.
	Grader *Plays `json:"grader"`
	// PeakMemory is the bytes that the process had taken from the system before any baseline.
	PeakMemory uint64    `json:"peak_memory_bytes"`
	Baseline   *Baseline `json:"baseline,omitempty"`
}

// A Spread is the cost of one deal: the median, the 99th percentile and the worst.
type Spread[T any] struct {
	P50 T `json:"p50"`
	P99 T `json:"p99"`
	Max T `json:"max"`
}

// A Search is the cost of one deal.
type Search struct {
	Deal      uint64         `json:"deal"`
	Verdict   solver.Verdict `json:"verdict"`
	Positions int64          `json:"positions"`
	Seconds   float64        `json:"seconds"`
}

// A Scale is the whole workload's rate with some workers.
type Scale struct {
	Workers        int     `json:"workers"`
	DealsPerSecond float64 `json:"deals_per_second"`
	Speedup        float64 `json:"speedup"`
	// Seconds are by the clock. CPUSeconds are of all cores, and vary less on a busy machine.
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
}

// Plays is the grader's rate.
type Plays struct {
	Player         grader.Player `json:"player"`
	Plays          int64         `json:"plays"`
	PlaysPerSecond float64       `json:"plays_per_second"`
}

// Run does the job.
func (j *Job) Run(ctx context.Context) (*Report, error) {
	searches, err := j.timeEach(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{Rules: j.Rules, Mode: j.mode(), Limit: j.Limit, Deals: len(j.Deals), Grader: j.timeGrader(ctx, searches)}
	for workers := 1; workers < 2*j.Workers; workers *= 2 {
		scale, err := j.timeWorkers(ctx, min(workers, j.Workers))
		if err != nil {
			return nil, err
		}
		report.Scaling = append(report.Scaling, scale)
		report.Scaling[len(report.Scaling)-1].Speedup = scale.DealsPerSecond / report.Scaling[0].DealsPerSecond
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	report.PeakMemory = memory.Sys
	if j.Sample > 0 {
		if report.Baseline, err = j.timeBaseline(ctx, searches); err != nil {
			return nil, err
		}
	}
	report.sumUp(searches)
	return report, nil
}

// mode names what is timed, such as "lines" or "score,target:500,shortest".
func (j *Job) mode() Mode {
	c := j.Challenge
	if c == nil {
		return j.Mode
	}
	name := string(c.Aim)
	if c.Target != 0 {
		name += fmt.Sprint(",target:", c.Target)
	}
	if c.MaxMoves != 0 {
		name += fmt.Sprint(",moves:", c.MaxMoves)
	}
	if c.Shortest {
		name += ",shortest"
	}
	return Mode(name)
}

func (j *Job) newSearch() func(context.Context, pyramid.Position) (solver.Result, error) {
	s := solver.New(j.Limit)
	if j.Challenge != nil {
		return func(ctx context.Context, start pyramid.Position) (solver.Result, error) {
			attempt, err := s.Best(ctx, start, *j.Challenge)
			if !attempt.Proved || j.Challenge.Shortest && !attempt.Shortest {
				attempt.Verdict = solver.Unknown
			}
			return solver.Result{Verdict: attempt.Verdict, Positions: attempt.Positions}, err
		}
	}
	return map[Mode]func(context.Context, pyramid.Position) (solver.Result, error){Verdicts: s.Decide, Lines: s.Solve, Shortest: s.Shortest}[j.Mode]
}

// secondsSince is never 0, which a coarse clock could give.
func secondsSince(start time.Time) float64 { return max(time.Since(start), time.Nanosecond).Seconds() }

func (j *Job) timeEach(ctx context.Context) ([]Search, error) {
	search, searches := j.newSearch(), make([]Search, len(j.Deals))
	for i, deal := range j.Deals {
		start := time.Now()
		result, err := search(ctx, pyramid.Deal(deal.Deck, j.Rules))
		searches[i] = Search{deal.Number, result.Verdict, result.Positions, secondsSince(start)}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return searches, nil
}

// timeWorkers hands the deals out in batches, as a census does.
func (j *Job) timeWorkers(ctx context.Context, workers int) (Scale, error) {
	const largestBatch, batchesPerWorker = 250, 100
	batches := slices.Chunk(j.Deals, min(1+len(j.Deals)/(batchesPerWorker*workers), largestBatch))
	newWorker := func() pool.Worker[[]grader.Deal, struct{}] {
		search := j.newSearch()
		return func(ctx context.Context, batch []grader.Deal) (_ struct{}, err error) {
			for i := 0; i < len(batch) && err == nil; i++ {
				_, err = search(ctx, pyramid.Deal(batch[i].Deck, j.Rules))
			}
			return struct{}{}, err
		}
	}
	start, cpuBefore := time.Now(), cpuTime()
	err := pool.Ordered(ctx, workers, pool.Each(batches), newWorker, func(struct{}) error { return nil })
	seconds := secondsSince(start)
	return Scale{Workers: workers, DealsPerSecond: float64(len(j.Deals)) / seconds, Seconds: seconds, CPUSeconds: (cpuTime() - cpuBefore).Seconds()}, err
}

func (j *Job) timeGrader(ctx context.Context, searches []Search) *Plays {
	const mostPlays = 1000 * grader.FirstPlays
	simulator, plays, start := grader.NewSimulator(j.Rules, j.Player), int64(0), time.Now()
	for i := 0; i < len(searches) && plays < mostPlays && ctx.Err() == nil; i++ {
		if searches[i].Verdict == solver.Winnable {
			plays += simulator.Play(j.Deals[i].Deck, grader.Tally{}, grader.FirstPlays).Plays
		}
	}
	if plays == 0 {
		return nil
	}
	return &Plays{j.Player.Player, plays, float64(plays) / secondsSince(start)}
}

// sumUp reorders the searches.
func (r *Report) sumUp(searches []Search) {
	r.Verdicts = map[solver.Verdict]int{solver.Winnable: 0, solver.Unwinnable: 0, solver.Unknown: 0}
	for _, search := range searches {
		r.Verdicts[search.Verdict]++
		r.Signature += search.Positions
	}
	r.DealsPerSecond = r.Scaling[0].DealsPerSecond
	r.PositionsPerSecond = r.DealsPerSecond * float64(r.Signature) / float64(r.Deals)
	r.Seconds = spreadOf(searches, func(s Search) float64 { return s.Seconds })
	r.Positions = spreadOf(searches, func(s Search) int64 { return s.Positions })
	const slowest = 5
	r.Slowest = slices.Clone(searches[:min(slowest, len(searches))])
}

// spreadOf leaves the searches sorted, the dearest first.
func spreadOf[T cmp.Ordered](searches []Search, cost func(Search) T) Spread[T] {
	slices.SortFunc(searches, func(a, b Search) int { return cmp.Or(cmp.Compare(cost(b), cost(a)), cmp.Compare(a.Deal, b.Deal)) })
	return Spread[T]{cost(searches[len(searches)/2]), cost(searches[len(searches)/100]), cost(searches[0])}
}
