package main

import (
	"io"
	"math"

	"github.com/spf13/cobra"

	"pyramidgen/internal/flagname"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
)

// benchWorkload is the same under any rules. A shortest line or an aim takes a thousand times as long as a verdict.
const benchWorkload, slowBenchWorkload = 100_000, pipeline.DefaultCount

type benchOptions struct {
	job      pipeline.BenchJob
	reading  deckFlags
	deals    rangeFlags
	rules    rulesFlags
	aim      aimFlags
	baseline bool
	format   formatFlag
}

func newBenchCommand(app *app) *cobra.Command {
	options := benchOptions{job: pipeline.BenchJob{Baseline: 100, Repeat: 1}}
	cmd := &cobra.Command{
		Use:   "bench [FILE...]",
		Short: "Time the solver and the grader",
		Long: `Bench times deals 1 to 100,000 under any rules, or 1 to 1,536 with --shortest or --aim.
A range, or files of decks (- for standard input), replace them.

The signature is the sum of the positions searched, so it changes only when the search does.`,
		Example: `  pyramidgen bench
  pyramidgen bench --count 200 --passes 2 --baseline --sample 3
  pyramidgen bench decks.txt --rules microsoft --shortest --format go --repeat 2`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runBench(app, cmd, args, &options) },
	}
	options.deals.register(cmd)
	count := cmd.Flags().Lookup(flagname.Count)
	count.Usage, count.DefValue = "how many deals (default 100,000, or 1,536 with --shortest or --aim)", "0"
	options.reading.register(cmd)
	options.rules.register(cmd)
	limitFlag(cmd, &options.job.Search.Limit)
	workersFlag(cmd, &options.job.Workers)
	playerFlags(cmd, &options.job.Player)
	cmd.Flags().BoolVar(&options.job.Lines, "lines", false, "time winning lines, not verdicts alone")
	cmd.Flags().BoolVar(&options.job.Search.Shortest, "shortest", false, "time shortest lines")
	options.aim.register(cmd)
	cmd.Flags().BoolVar(&options.baseline, "baseline", false, "compare with the unpruned search on a sample")
	numberFlag(cmd, &options.job.Baseline, "sample", "how many deals the baseline gets", 1, math.MaxInt32)
	numberFlag(cmd, &options.job.Repeat, "repeat", "how many times to measure; benchstat wants 10", 1, 1000)
	options.format.registerReport(cmd, "go")
	return cmd
}

func runBench(app *app, cmd *cobra.Command, args []string, options *benchOptions) (err error) {
	job := options.job
	job.Rules, job.Work = options.rules.rules(), app.work(job.Workers)
	if !options.baseline && !anyGiven(cmd, "sample") {
		job.Baseline = 0
	}
	if job.Challenge, err = options.aim.challenge(job.Search.Shortest); err != nil {
		return err
	}
	if !anyGiven(cmd, flagname.Count) {
		options.deals.count = benchWorkload
		if job.Search.Shortest || job.Challenge != nil {
			options.deals.count = slowBenchWorkload
		}
	}
	switch {
	case job.Challenge != nil && (job.Lines || job.Baseline > 0):
		return usage.Errorf("--lines, --baseline and --sample are about winning; leave them out with --aim")
	case len(args) > 0 && options.deals.given():
		return usage.Errorf("give FILE or a range, not both")
	case len(args) > 0:
		job.Decks, err = app.decks(cmd, args, &options.reading, &options.rules)
	default:
		job.Deals, err = options.deals.deals()
	}
	if err != nil {
		return err
	}
	return pipeline.Bench(cmd.Context(), job, func(report *pipeline.BenchReport) (err error) {
		switch options.format.name {
		case "json":
			err = app.printJSON(report)
		case "go":
			_, err = io.WriteString(app.stdout, report.GoFormat())
		default:
			_, err = io.WriteString(app.stdout, report.Text())
		}
		return err
	})
}
