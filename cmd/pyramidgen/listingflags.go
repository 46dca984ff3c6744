package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/internal/flagname"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
	"pyramidgen/shuffle"
)

// settingFlags hold the settings that a level remembers. A command registers those that it has,
// and only those that are given take the place of what is remembered.
type settingFlags struct {
	cmd                        *cobra.Command
	deals                      rangeFlags
	rules                      rulesFlags
	search                     pipeline.Search
	grading                    pipeline.Grading
	aim                        aimFlags
	fair                       bool
	floor, ceiling, dailyFloor chanceValue
}

func (f *settingFlags) set(level *catalogue.Level) {
	if f.rules.cmd != nil {
		level.Rules = f.rules.over(level.Rules)
	}
	ifGiven(f.cmd, flagname.Shuffle, &level.Source.Method, shuffle.Method(f.deals.series.method))
	ifGiven(f.cmd, flagname.Seed, &level.Source.Seed, f.deals.series.seed)
	ifGiven(f.cmd, flagname.Limit, &level.Search.Limit, f.search.Limit)
	ifGiven(f.cmd, "shortest", &level.Search.Shortest, f.search.Shortest)
	ifGiven(f.cmd, flagname.Player, &level.Grading.Player, f.grading.Player)
	ifGiven(f.cmd, flagname.Overlook, &level.Grading.Overlook, f.grading.Overlook)
	ifGiven(f.cmd, flagname.PlaySeed, &level.Grading.PlaySeed, f.grading.PlaySeed)
	ifGiven(f.cmd, flagname.Exact, &level.Grading.Exact, f.grading.Exact)
	ifGiven(f.cmd, flagname.Fair, &level.Fair, f.fair)
	ifGiven(f.cmd, flagname.Aim, &level.Aim, f.aim.asked.Aim)
	ifGiven(f.cmd, flagname.Target, &level.Target, f.aim.asked.Target)
	ifGiven(f.cmd, flagname.MaxMoves, &level.MaxMoves, f.aim.asked.MaxMoves)
	ifGiven(f.cmd, "min-win-rate", &level.Floors.WinRate, float64(f.floor))
	ifGiven(f.cmd, "max-win-rate", &level.MaxWinRate, float64(f.ceiling))
	ifGiven(f.cmd, "min-daily-win-rate", &level.Floors.DailyWinRate, float64(f.dailyFloor))
}

func ifGiven[T any](cmd *cobra.Command, name string, setting *T, value T) {
	if anyGiven(cmd, name) {
		*setting = value
	}
}

func (f *settingFlags) registerBounds(cmd *cobra.Command) {
	valueFlag(cmd, &f.floor, "min-win-rate", "add no deal with a lower win rate")
	valueFlag(cmd, &f.ceiling, "max-win-rate", "with --level, add no deal with a higher win rate")
	valueFlag(cmd, &f.dailyFloor, "min-daily-win-rate", "make no deal with a lower win rate a new daily (default 0.01)")
}

func (f *settingFlags) registerFair(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fair, flagname.Fair, false, "list only deals that the expert wins without seeing the stock")
}

// source gives the decks of a command's files, or else the span of its range flags.
// With an open end, the job itself says how far to deal unless there is a --count.
func (f *settingFlags) source(app *app, args []string, reading *deckFlags, openEnd bool) (span pipeline.Span, decks pipeline.Decks, err error) {
	switch {
	case len(args) > 0 && f.deals.given():
		err = usage.Errorf("give FILE or a range, not both")
	case len(args) > 0:
		decks, err = app.decks(f.cmd, args, reading, &f.rules)
	case reading.given():
		err = usage.Errorf("the flags that say how to read decks need a FILE, or - for standard input")
	case f.deals.given() && !openEnd || anyGiven(f.cmd, flagname.Count):
		span = pipeline.Span{First: f.deals.first, Count: f.deals.count}
	case anyGiven(f.cmd, flagname.First):
		span.First = f.deals.first
	}
	return span, decks, err
}

// listingFlags say which catalogue a command adds to.
type listingFlags struct {
	settingFlags
	pipeline.Listing
	dailyStart dateValue
	keep, dir  string
	workers    int
	format     formatFlag
}

func (f *listingFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	outFlag(cmd, &f.dir)
	replaceFlag(cmd, &f.Replace)
	workersFlag(cmd, &f.workers)
	f.format.registerReport(cmd)
}

func (f *listingFlags) registerLevel(cmd *cobra.Command, help string) {
	cmd.Flags().StringVar((*string)(&f.Level), "level", "", help)
}

// registerCatalogue adds the flags of a command whose work is always a catalogue.
func (f *listingFlags) registerCatalogue(cmd *cobra.Command, dailyStartHelp string) {
	valueFlag(cmd, &f.dailyStart, "daily-start", dailyStartHelp)
	cmd.Flags().BoolVar(&f.Compact, "compact", false, "also write catalogue.compact.json, without lines and win rates")
	cmd.Flags().StringVar(&f.keep, "keep", "", "grow the catalogue in this `FILE`, in place of the one in --out")
}

const (
	levelHelp      = "add to the level with this `NAME`, in place of easy, medium and hard"
	dailyStartHelp = "the first date of a new schedule (default yesterday)"
)

func (f *listingFlags) listing(app *app) (_ pipeline.Listing, err error) {
	if anyGiven(f.cmd, "level") && f.Level == "" {
		return f.Listing, usage.Errorf("--level needs a name")
	}
	f.Set, f.DailyStart = f.set, f.dailyStart.day
	if anyGiven(f.cmd, "keep") {
		f.Keep, err = app.file(f.cmd, f.keep)
	}
	return f.Listing, err
}

func replaceFlag(cmd *cobra.Command, replace *bool) {
	cmd.Flags().BoolVar(replace, "replace", false, "start afresh, and lose what is published")
}

func catalogueFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "catalogue", filepath.Join("out", "catalogue.json"), "the catalogue's `FILE`")
}
