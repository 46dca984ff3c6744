package bench

import (
	"fmt"
	"runtime"
	"strings"
	"text/tabwriter"

	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// Text gives the report for people.
func (r *Report) Text() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(label, format string, args ...any) { fmt.Fprintf(table, label+"\t"+format+"\n", args...) }
	row("workload", "%s; %v; %s", words.Count(r.Deals, "deal"), r.Rules, r.Mode)
	row("verdicts", "%s winnable, %s unwinnable, %s unknown",
		words.Number(r.Verdicts[solver.Winnable]), words.Number(r.Verdicts[solver.Unwinnable]), words.Number(r.Verdicts[solver.Unknown]))
	row("signature", "%d", r.Signature)
	row("one worker", "%s deals a second, %s positions a second", rate(r.DealsPerSecond), rate(r.PositionsPerSecond))
	row("in all", "%s by the clock, %s of CPU time", duration(r.Scaling[0].Seconds), duration(r.Scaling[0].CPUSeconds))
	row("time a deal", "mean %s, p50 %s, p99 %s, max %s", duration(1/r.DealsPerSecond), duration(r.Seconds.P50), duration(r.Seconds.P99), duration(r.Seconds.Max))
	row("positions", "mean %s, p50 %s, p99 %s, max %s", rate(float64(r.Signature)/float64(r.Deals)),
		words.Number(r.Positions.P50), words.Number(r.Positions.P99), words.Number(r.Positions.Max))
	for _, scale := range r.Scaling[1:] {
		row(words.Count(scale.Workers, "worker"), "%s deals a second, %.2f times one, in %s of CPU time", rate(scale.DealsPerSecond), scale.Speedup, duration(scale.CPUSeconds))
	}
	if r.Grader != nil {
		row("grader", "%s plays a second (%s player)", rate(r.Grader.PlaysPerSecond), r.Grader.Player)
	}
	row("peak memory", "%.0f MB", float64(r.PeakMemory)/1e6)
	label := "slowest"
	for _, s := range r.Slowest {
		row(label, "deal %d: %s, %s, %s", s.Deal, words.Count(s.Positions, "position"), duration(s.Seconds), s.Verdict)
		label = ""
	}
	if b := r.Baseline; b != nil {
		row("baseline", "the solver is %s times as fast as the unpruned search on the first %s", rate(b.Ratio), words.Count(b.Deals, "deal"))
		row("", "that search took %s a deal and left %s unknown, of which %s can be won", duration(1/b.DealsPerSecond), words.Number(b.Unknown), words.Number(b.MissedWins))
	}
	table.Flush()
	return text.String()
}

func rate(x float64) string {
	if x < 100 {
		return fmt.Sprintf("%.1f", x)
	}
	return words.Number(int64(x + 0.5))
}

func duration(seconds float64) string {
	switch {
	case seconds >= 1:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds >= 1e-3:
		return fmt.Sprintf("%.1f ms", seconds*1e3)
	default:
		return fmt.Sprintf("%.1f µs", seconds*1e6)
	}
}

// GoFormat gives the report as `go test -bench` would, for benchstat.
func (r *Report) GoFormat() string {
	text := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: pyramidgen\n", runtime.GOOS, runtime.GOARCH)
	rules := fmt.Sprintf("passes=%v/stock-top=%v/overlap=%v/goal=%s", r.Rules.Passes, r.Rules.StockTop, r.Rules.Overlap, r.Rules.Goal)
	for _, option := range pyramid.Options()[4:] { // these are left out where they are standard, so that the names stay the same
		if value := option.Value(r.Rules); value != option.Value(pyramid.Standard()) {
			rules += "/" + option.Name + "=" + value
		}
	}
	for _, scale := range r.Scaling {
		text += fmt.Sprintf("BenchmarkSolve/%s/mode=%s/workers=%d\t%d\t%.1f ns/op\t%.1f cpu-ns/op\t%.5f positions/op\n",
			rules, r.Mode, scale.Workers, r.Deals, 1e9/scale.DealsPerSecond, 1e9*scale.CPUSeconds/float64(r.Deals), float64(r.Signature)/float64(r.Deals))
	}
	if g := r.Grader; g != nil {
		text += fmt.Sprintf("BenchmarkPlay/%s/player=%s\t%d\t%.1f ns/op\n", rules, g.Player, g.Plays, 1e9/g.PlaysPerSecond)
	}
	if b := r.Baseline; b != nil {
		text += fmt.Sprintf("BenchmarkUnpruned/%s\t%d\t%.0f ns/op\n", rules, b.Deals, 1e9/b.DealsPerSecond)
	}
	return text
}
