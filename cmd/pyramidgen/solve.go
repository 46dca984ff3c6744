package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/internal/display"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/solver"
)

type solveOptions struct {
	reading   deckFlags
	rules     rulesFlags
	search    pipeline.Search
	aim       aimFlags
	workers   int
	keepGoing bool
	format    formatFlag
}

func newSolveCommand(app *app) *cobra.Command {
	var options solveOptions
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Decide each deck, and give a winning line",
		Long: `Solve reads records, decks as people write them or games in progress, and gives each a verdict:
winnable with a line, unwinnable, or unknown if the search reached --limit. Rule flags override
a record's rules. With --aim it also finds the best score, the most cards or the most of a rank,
with a line for it.`,
		Example: `  pyramidgen shuffle --count 2 | pyramidgen solve --format text
  pyramidgen solve decks.txt --rules microsoft --shortest
  pyramidgen solve decks.txt --rules microsoft --aim score --target 500
  pyramidgen solve decks.txt --keep-going --stock-order top-first | pyramidgen grade | pyramidgen catalogue --out mine`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runSolve(app, cmd, args, &options) },
	}
	options.reading.register(cmd)
	options.rules.register(cmd)
	searchFlags(cmd, &options.search)
	options.aim.register(cmd)
	workersFlag(cmd, &options.workers)
	keepGoingFlag(cmd, &options.keepGoing)
	options.format.register(cmd)
	return cmd
}

func runSolve(app *app, cmd *cobra.Command, args []string, options *solveOptions) error {
	challenge, err := options.aim.challenge(options.search.Shortest)
	if err != nil {
		return err
	}
	decks, err := app.decks(cmd, args, &options.reading, &options.rules)
	if err != nil {
		return err
	}
	faults := faultReporter{app: app, cmd: cmd, keepGoing: options.keepGoing}
	faults.watch(&decks)
	err = pipeline.Solve(cmd.Context(), pipeline.SolveJob{
		Decks: decks, Search: options.search, Challenge: challenge,
		Output: app.output(&options.format, solutionInWords), Work: app.streamingWork(options.workers),
	})
	return cmp.Or(err, faults.verdict())
}

func solutionInWords(r *pipeline.Record) string {
	return assumptions(r.Assumed) + firstTurn(r, r.Start().Stock()) + verdictInWords(r)
}

func verdictInWords(r *pipeline.Record) string {
	title := titleOf(r.Deal, r.ID, r.Name)
	if r.InProgress != nil {
		title += ", in progress,"
	}
	if r.Attempt != nil {
		return fmt.Sprintf("%s is %s. %s\n", title, r.Verdict, attemptInWords(r.Start(), r.Attempt))
	}
	switch r.Verdict {
	case solver.Unwinnable:
		return title + " is unwinnable.\n"
	case solver.Unknown:
		return fmt.Sprintf("%s is unknown: the search gave up after %s. Raise --limit, or lift it with --limit 0.\n", title, words.Count(r.Positions, "position"))
	}
	return fmt.Sprintf("%s is winnable in %s:\n%s\n", title, lengthInWords(r.Line, r.Shortest), display.Steps(r.Start(), r.Line))
}
