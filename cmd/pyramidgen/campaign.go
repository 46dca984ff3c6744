package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/shuffle"
)

type campaignOptions struct {
	listingFlags
	curve   catalogue.Curve
	reading deckFlags
	exclude []string
}

func newCampaignCommand(app *app) *cobra.Command {
	var options campaignOptions
	cmd := &cobra.Command{
		Use:   "campaign [FILE...] --length N --easiest P --hardest P",
		Short: "Find a list of deals that get steadily harder",
		Long: `Campaign finds a deal for each step of a curve, and writes campaign.json, campaign.csv and
campaign.html. The casual player's exact win rate falls evenly in log-odds from --easiest to --hardest.
With --level the steps also become a level of the catalogue, which the game deals in order.

A greater --length adds steps after the last, and changes none. It tries numbered deals, or the
decks of some files. If some steps find no deal, it names them, writes nothing and exits 1.`,
		Example: `  pyramidgen campaign --level journey --length 6 --easiest 0.8 --hardest 0.2 --bands 3
  pyramidgen campaign --level journey --length 8 --hardest 0.1 --bands 4`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runCampaign(app, cmd, args, &options) },
	}
	numberFlag(cmd, &options.curve.Length, "length", "how many steps in all", 1, catalogue.MaxSteps)
	valueFlag(cmd, (*chanceValue)(&options.curve.Easiest), flagname.Easiest, "the first step's win rate, such as 0.9")
	valueFlag(cmd, (*chanceValue)(&options.curve.Hardest), "hardest", "the last step's win rate, such as 0.001")
	numberFlag(cmd, &options.curve.Bands, "bands", "cut the steps into this many runs of equal length (default 1)", 1, catalogue.MaxSteps)
	options.registerLevel(cmd, "also list the steps in the catalogue, as the level with this `NAME`")
	options.register(cmd)
	options.deals.register(cmd)
	count := cmd.Flags().Lookup(flagname.Count)
	count.Usage, count.DefValue = "the most deals to try (default until 100,000 in a row fill no step)", "0"
	cmd.Flags().StringArrayVar(&options.exclude, "exclude", nil, "leave out the deals of the catalogue or campaign in this `FILE`; may be repeated")
	options.rules.register(cmd)
	options.registerFair(cmd)
	options.grading.Settings = grader.DefaultSettings()
	valueFlag(cmd, (*chanceValue)(&options.grading.Overlook), flagname.Overlook, "the casual player's chance of missing a pair")
	numberFlag(cmd, &options.grading.PlaySeed, flagname.PlaySeed, "the seed of the expert's random numbers, for --fair", 0, shuffle.MaxNumber)
	limitFlag(cmd, &options.search.Limit)
	options.reading.register(cmd)
	return cmd
}

func runCampaign(app *app, cmd *cobra.Command, args []string, options *campaignOptions) (err error) {
	job := pipeline.CampaignJob{Curve: options.curve, Dir: options.dir, Work: app.work(options.workers)}
	if job.Deals, job.Decks, err = options.source(app, args, &options.reading, true); err != nil {
		return err
	}
	if job.Listing, err = options.listing(app); err != nil {
		return err
	}
	if job.Exclude, err = app.files(cmd, options.exclude); err != nil {
		return err
	}
	report, err := pipeline.Campaign(cmd.Context(), job)
	if err != nil {
		return err
	}
	return app.printCampaign(report, options.format.name)
}

func (a *app) printCampaign(report *pipeline.Report, format string) error {
	c := report.Campaign
	if format == "json" {
		return a.printJSON(map[string]any{"steps": len(c.Steps), "deals": c.Source.Count, "files": report.Files})
	}
	if a.quiet {
		return nil
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "rules\t%v\n", c.Rules)
	fmt.Fprintf(table, "steps\t%s, from %s to %s, at most %.3f off the curve in log-odds\n",
		words.Number(len(c.Steps)), words.Chance(c.Steps[0].WinRate), words.Chance(c.Steps[len(c.Steps)-1].WinRate), c.Stray())
	fmt.Fprintf(table, "tried\t%s\n", words.Count(c.Source.Count, "deal"))
	if report.Changes != nil {
		fmt.Fprintf(table, "for players\t%v\n", report.Changes)
	}
	fmt.Fprintf(table, "wrote\t%s\n", strings.Join(report.Files, ", "))
	return table.Flush()
}
