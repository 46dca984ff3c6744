package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"pyramidgen/internal/flagname"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/shuffle"
)

type oddsOptions struct {
	job      pipeline.OddsJob
	deals    rangeFlags
	rules    rulesFlags
	reading  deckFlags
	partial  bool
	template string
	shard    shardValue
	include  []string
	format   formatFlag
}

func newOddsCommand(app *app) *cobra.Command {
	var options oddsOptions
	cmd := &cobra.Command{
		Use:   "odds [FILE... | --count N]",
		Short: "Write the odds of winning, as data and as a page",
		Long: `Odds counts how many deals can be won, and joins that with odds.json, odds.csv and odds.html.
Given --count, --first, --seed or --shuffle, it solves that range in constant memory. Otherwise it counts
the decks or the solved records of FILE, or, if FILE is an odds.json, draws its files again.

With --state, the same command resumes after a kill and a larger --count reuses what is there.
With --shard too, it does a share of the work and publishes nothing.`,
		Example: `  pyramidgen odds --count 100000 --expert 10 --state blocks --out large
  pyramidgen odds --count 100 --all-rules --out large --format markdown
  pyramidgen odds decks.txt --stock-order top-first --random-sample --out mine
  echo '{{with index .rows 0}}{{share .}} of {{number .deals}} deals{{end}}' > line.txt
  pyramidgen odds large/odds.json --template line.txt`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runOdds(app, cmd, args, &options) },
	}
	options.deals.register(cmd)
	options.rules.register(cmd)
	limitFlag(cmd, &options.job.Limit)
	gradingFlags(cmd, &options.job.Grading)
	workersFlag(cmd, &options.job.Workers)
	flags := cmd.Flags()
	flags.BoolVar(&options.job.AllRules, flagname.AllRules, false, "count all 32 rule sets that have this --draw")
	flags.BoolVar(&options.job.Players, flagname.Players, false, "also grade the deals, and compare the players")
	numberFlag(cmd, &options.job.Expert, flagname.Expert, "also have the expert, casual and tips players play the first N deals", 1, shuffle.MaxNumber)
	flags.StringVar(&options.job.State, "state", "", "keep finished blocks of deals in this `DIR`")
	cobra.CheckErr(cmd.MarkFlagDirname("state"))
	valueFlag(cmd, &options.shard, "shard", "do only share I of N, from 1")
	flags.StringArrayVar(&options.include, flagname.Include, nil, "add the rows of an earlier odds.json `FILE`; the surer count wins")
	flags.StringVar(&options.template, "template", "", "print this Go template `FILE` filled with the fields of odds.json, and write no file")
	options.reading.register(cmd)
	randomSampleFlag(cmd, &options.job.RandomSample)
	partialFlag(cmd, &options.partial)
	replaceFlag(cmd, &options.job.Replace)
	outFlag(cmd, &options.job.Dir)
	options.format.registerReport(cmd, "markdown")
	return cmd
}

func runOdds(app *app, cmd *cobra.Command, args []string, options *oddsOptions) (err error) {
	if err := options.refuseMixtures(cmd, args); err != nil {
		return err
	}
	job := options.job
	job.Rules, job.Work = options.rules.rules(), app.work(job.Workers)
	job.Regrade = anyGiven(cmd, "player", "exact", "overlook", "play-seed")
	switch {
	case options.deals.given():
		job.Deals, err = options.deals.deals()
	case len(args) > 0 || options.include == nil || !isDevice(app.stdin):
		job.Decks, err = app.decks(cmd, args, &options.reading, &options.rules)
		job.Decks.Partial = options.partial
	}
	if err != nil {
		return err
	}
	if job.Include, err = app.files(cmd, options.include); err != nil {
		return err
	}
	if anyGiven(cmd, "template") {
		return runTemplate(app, cmd, job, options.template)
	}
	if options.shard.Of > 0 {
		return runShard(app, cmd, job, &options.shard)
	}
	report, err := pipeline.Odds(cmd.Context(), job)
	if err != nil {
		return err
	}
	return app.report(report, &options.format)
}

func runTemplate(app *app, cmd *cobra.Command, job pipeline.OddsJob, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return usage.Errorf("--template: %w", err)
	}
	table, err := pipeline.CountOdds(cmd.Context(), job)
	if err != nil {
		return err
	}
	filled, err := table.Fill(path, string(text))
	if err != nil {
		return usage.Wrap(err)
	}
	_, err = app.stdout.Write(filled)
	return err
}

func runShard(app *app, cmd *cobra.Command, job pipeline.OddsJob, shard *shardValue) error {
	deals, games, err := pipeline.CountShard(cmd.Context(), job, pipeline.Shard(*shard))
	if err != nil {
		return err
	}
	done := words.Count(deals, "deal")
	if job.Expert > 0 {
		done += " and " + words.Count(games, "game")
	}
	app.note("Shard %v is done: %s in %s. Once all are, run this without --shard.", shard, done, job.State)
	return nil
}

// isDevice reports whether a stream is a terminal or the null device, so that nothing is piped in.
func isDevice(stream io.Reader) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (o *oddsOptions) refuseMixtures(cmd *cobra.Command, args []string) error {
	switch overRange := o.deals.given(); {
	case overRange && len(args) > 0:
		return usage.Errorf("give FILE or a range, not both")
	case overRange && o.reading.given():
		return usage.Errorf("the flags that say how to read decks need a FILE")
	case !overRange && anyGiven(cmd, "state", "shard"):
		return usage.Errorf("--state and --shard are for a range: add --count N")
	case anyGiven(cmd, "template") && anyGiven(cmd, "out", "replace", "shard", "format"):
		return usage.Errorf("--template prints and writes no file, so leave out --out, --replace, --shard and --format")
	case anyGiven(cmd, "state") && o.job.State == "":
		return usage.Errorf("--state needs the name of a folder")
	case o.shard.Of > 0 && o.job.State == "":
		return usage.Errorf("--shard needs --state DIR, where it leaves its blocks")
	case !o.job.Players && anyGiven(cmd, "player", "exact"):
		return usage.Errorf("--player and --exact need --players")
	case !o.job.Players && o.job.Expert == 0 && anyGiven(cmd, "overlook", "play-seed"):
		return usage.Errorf("--overlook and --play-seed need --players or --expert")
	case o.job.Players && o.deals.count > pipeline.MaxDeals:
		return usage.Errorf("--players grades at most %s deals; grade a smaller range, and add it to this count with --include", words.Number(pipeline.MaxDeals))
	}
	return nil
}
