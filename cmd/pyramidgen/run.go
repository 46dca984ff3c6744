package main

import (
	"github.com/spf13/cobra"

	"pyramidgen/pipeline"
	"pyramidgen/shuffle"
)

type runOptions struct {
	listingFlags
	job     pipeline.RunJob
	reading deckFlags
	partial bool
}

func newRunCommand(app *app) *cobra.Command {
	var options runOptions
	cmd := &cobra.Command{
		Use:   "run [FILE...]",
		Short: "Make or grow the catalogue and the odds",
		Long: `Run shuffles, solves and grades a range of deals, or the decks of some files (- for standard input).
It adds the winners to catalogue.json, extends the dailies to a year ahead, and joins its counts
with odds.json, odds.csv and odds.html.

It is safe at any time: nothing that is published changes or goes. A catalogue remembers how it
was made, so give the rules, the seed and the rest only once.`,
		Example: `  pyramidgen run
  pyramidgen run --count 2000
  pyramidgen run --level expert --passes 1 --winners 20
  pyramidgen run --level "four aces" --aim rank:A --target 4 --max-moves 30 --winners 5
  pyramidgen run decks.txt --stock-order top-first --out mine`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runRun(app, cmd, args, &options) },
	}
	options.deals.register(cmd)
	numberFlag(cmd, &options.job.Winners, "winners", "deal until this many are listed in all, or with FILE this many new ones", 1, shuffle.MaxNumber)
	options.registerLevel(cmd, levelHelp)
	options.register(cmd)
	options.registerCatalogue(cmd, dailyStartHelp)
	options.rules.register(cmd)
	options.registerFair(cmd)
	gradingFlags(cmd, &options.grading)
	options.registerBounds(cmd)
	options.aim.register(cmd)
	searchFlags(cmd, &options.search)
	options.reading.register(cmd)
	randomSampleFlag(cmd, &options.job.RandomSample)
	partialFlag(cmd, &options.partial)
	return cmd
}

func runRun(app *app, cmd *cobra.Command, args []string, options *runOptions) (err error) {
	job := options.job
	job.Dir, job.Work = options.dir, app.work(options.workers)
	if job.Deals, job.Decks, err = options.source(app, args, &options.reading, job.Winners > 0); err != nil {
		return err
	}
	job.Decks.Partial = options.partial
	if job.Listing, err = options.listing(app); err != nil {
		return err
	}
	report, err := pipeline.Run(cmd.Context(), job)
	if err != nil {
		return err
	}
	return app.report(report, &options.format)
}
