package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// The flags that several commands share. Each has its default and its help here alone.

// seriesFlags choose how deals are numbered.
type seriesFlags struct {
	method string
	seed   uint64
}

func (f *seriesFlags) register(cmd *cobra.Command) {
	f.method = string(shuffle.SplitMix)
	choiceFlag(cmd, &f.method, flagname.Shuffle, "how deals are numbered; microsoft is FreeCell's numbering", string(shuffle.SplitMix), string(shuffle.Microsoft))
	numberFlag(cmd, &f.seed, flagname.Seed, "the shuffle's seed", 0, shuffle.MaxNumber)
}

// deals gives count deals from first on, or an error if the series lacks any of them.
func (f *seriesFlags) deals(first, count uint64) (shuffle.Range, error) {
	deals := shuffle.Range{Series: shuffle.Series{Method: shuffle.Method(f.method), Seed: f.seed}, First: first, Count: count}
	return deals, usage.Wrap(deals.Validate())
}

type rangeFlags struct {
	cmd          *cobra.Command
	series       seriesFlags
	first, count uint64
}

func (f *rangeFlags) register(cmd *cobra.Command) {
	*f = rangeFlags{cmd: cmd, first: 1, count: pipeline.DefaultCount}
	f.series.register(cmd)
	numberFlag(cmd, &f.first, flagname.First, "the first deal's number", 1, shuffle.MaxNumber)
	numberFlag(cmd, &f.count, flagname.Count, "how many deals", 1, shuffle.MaxNumber)
}

func (f *rangeFlags) given() bool { return anyGiven(f.cmd, "first", "count", "seed", "shuffle") }

func (f *rangeFlags) deals() (shuffle.Range, error) { return f.series.deals(f.first, f.count) }

func workersFlag(cmd *cobra.Command, workers *int) {
	numberFlag(cmd, workers, "workers", "how many deals to work on at once (default all cores)", 1, 4096)
	*workers = runtime.GOMAXPROCS(0)
}

func limitFlag(cmd *cobra.Command, limit *int64) {
	*limit = solver.DefaultLimit
	numberFlag(cmd, limit, flagname.Limit, "positions to search before a deal is unknown; 0 lifts the limit", 0, shuffle.MaxNumber)
}

func outFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, flagname.Out, "out", "write the files into this `DIR`")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
}

// formatFlag is --format. Its default is text on a terminal and json elsewhere.
type formatFlag struct{ name string }

func (f *formatFlag) register(cmd *cobra.Command) {
	choiceFlag(cmd, &f.name, "format", "what to print (default text on a terminal, else json)", "text", "json")
}

func (f *formatFlag) choose(app *app) string {
	switch {
	case f.name != "":
		return f.name
	case isTerminal(app.stdout):
		return "text"
	default:
		return "json"
	}
}

// registerReport is for a command whose output is a report to read, and so is text even on a pipe.
func (f *formatFlag) registerReport(cmd *cobra.Command, more ...string) {
	f.name = "text"
	choiceFlag(cmd, &f.name, "format", "what to print", append([]string{"text", "json"}, more...)...)
}

func searchFlags(cmd *cobra.Command, search *pipeline.Search) {
	limitFlag(cmd, &search.Limit)
	cmd.Flags().BoolVar(&search.Shortest, "shortest", false, "find lines with the fewest moves, which is far slower")
}

func playerFlags(cmd *cobra.Command, settings *grader.Settings) {
	settingsFlags(cmd, settings, "the simulated player that sets the levels", grader.Players())
}

func settingsFlags(cmd *cobra.Command, settings *grader.Settings, playerHelp string, choices []grader.Player) {
	*settings = grader.DefaultSettings()
	var players []string
	for _, player := range choices {
		players = append(players, string(player))
	}
	choiceFlag(cmd, (*string)(&settings.Player), flagname.Player, playerHelp, players...)
	valueFlag(cmd, (*chanceValue)(&settings.Overlook), flagname.Overlook, "the player's chance of missing a pair")
	playSeedFlag(cmd, &settings.PlaySeed)
}

func playSeedFlag(cmd *cobra.Command, seed *uint64) {
	numberFlag(cmd, seed, flagname.PlaySeed, "the seed of the player's random numbers", 0, shuffle.MaxNumber)
}

func partialFlag(cmd *cobra.Command, partial *bool) {
	cmd.Flags().BoolVar(partial, "partial", false, "accept a stream that was cut on purpose")
}

func randomSampleFlag(cmd *cobra.Command, isRandom *bool) {
	cmd.Flags().BoolVar(isRandom, "random-sample", false, "the decks are your shuffle's and were not picked, so they give odds")
}
