package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/pipeline"
)

// siteFlags say how to read and judge the deals that a site has published.
type siteFlags struct {
	reading deckFlags
	names   levelNamesValue
}

func (f *siteFlags) register(cmd *cobra.Command, settings *settingFlags) {
	f.reading.register(cmd)
	f.names = levelNamesValue{}
	valueFlag(cmd, f.names, flagname.LevelNames, "our level for each of yours: a third, or a name to keep it under, as in beginner=easy,master=master")
	settings.cmd = cmd
	settings.rules.register(cmd)
	limitFlag(cmd, &settings.search.Limit)
	gradingFlags(cmd, &settings.grading)
}

func (f *siteFlags) read(app *app, args []string, settings *settingFlags) (pipeline.Site, error) {
	decks, err := app.decks(settings.cmd, args, &f.reading, &settings.rules)
	return pipeline.Site{Decks: decks, LevelNames: f.names}, err
}

type levelNamesValue map[string]grader.Level

func (v levelNamesValue) String() string { return "" }
func (v levelNamesValue) Type() string   { return "LIST" }

func (v levelNamesValue) Set(text string) error {
	for pair := range strings.SplitSeq(text, ",") {
		name, ours, found := strings.Cut(pair, "=")
		level := grader.Level(strings.TrimSpace(ours))
		if !found {
			return errors.New("give YOURS=OURS for each name, such as beginner=easy,expert=hard")
		} else if v[name] != "" && v[name] != level {
			return fmt.Errorf("%q stands for two levels", name)
		}
		v[name] = level
	}
	return nil
}
