package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/grader"
	"pyramidgen/internal/display"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
)

type playOptions struct {
	reading   deckFlags
	rules     rulesFlags
	settings  grader.Settings
	workers   int
	keepGoing bool
	format    formatFlag
}

func newPlayCommand(app *app) *cobra.Command {
	var options playOptions
	cmd := &cobra.Command{
		Use:   "play [FILE...]",
		Short: "Play each deck once, without seeing the stock",
		Long: `Play reads records, or decks as people write them, and has a simulated player play each once.
No player sees a stock card before it is turned, and none undoes. The expert wins nearly every
standard deal that can be won; casual and tips are the players that grade deals.`,
		Example: `  pyramidgen shuffle --count 2 | pyramidgen play --player expert --format text
  pyramidgen play decks.txt --player tips --rules microsoft`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runPlay(app, cmd, args, &options) },
	}
	options.reading.register(cmd)
	options.rules.register(cmd)
	settingsFlags(cmd, &options.settings, "who plays", pipeline.Players())
	workersFlag(cmd, &options.workers)
	keepGoingFlag(cmd, &options.keepGoing)
	options.format.register(cmd)
	return cmd
}

func runPlay(app *app, cmd *cobra.Command, args []string, options *playOptions) error {
	if options.settings.Player == pipeline.Expert && anyGiven(cmd, "overlook") {
		return usage.Errorf("the expert overlooks nothing; leave --overlook out")
	}
	decks, err := app.decks(cmd, args, &options.reading, &options.rules)
	if err != nil {
		return err
	}
	faults := faultReporter{app: app, cmd: cmd, keepGoing: options.keepGoing}
	faults.watch(&decks)
	err = pipeline.Play(cmd.Context(), pipeline.PlayJob{
		Decks: decks, Settings: options.settings, Output: app.output(&options.format, playInWords), Work: app.streamingWork(options.workers),
	})
	return cmp.Or(err, faults.verdict())
}

func playInWords(r *pipeline.Record) string {
	outcome := "lost after"
	if r.Won {
		outcome = "won in"
	}
	return fmt.Sprintf("%s: the %s player %s %s:\n%s\n", titleOf(r.Deal, r.ID, r.Name), r.PlayedBy.Player, outcome,
		words.Count(len(r.Played), "move"), display.Steps(pyramid.Deal(r.Cards, r.Rules), r.Played))
}
