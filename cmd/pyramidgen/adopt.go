package main

import (
	"github.com/spf13/cobra"

	"pyramidgen/pipeline"
)

type adoptOptions struct {
	listingFlags
	site    siteFlags
	job     pipeline.AdoptJob
	daily   string
	partial bool
}

func newAdoptCommand(app *app) *cobra.Command {
	var options adoptOptions
	cmd := &cobra.Command{
		Use:   "adopt [FILE...]",
		Short: "List a site's deals as they stand",
		Long: `Adopt adds a site's deals to catalogue.json with their own ids, levels and dailies, and our lines
and win rates. If a deal is not winnable, it exits 1 and writes nothing. The order of the cards
must be declared, by a flag or by the file; the catalogue then remembers it.`,
		Example: `  printf 'date,id\n2027-01-01,2\n2027-01-05,1\n' > daily.csv
  pyramidgen adopt decks.txt --stock-order top-first --drop-unwinnable --daily daily.csv --out site`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runAdopt(app, cmd, args, &options) },
	}
	cmd.Flags().BoolVar(&options.job.DropUnwinnable, "drop-unwinnable", false, "leave out the deals that cannot be won, and give their dailies to others")
	cmd.Flags().StringVar(&options.daily, "daily", "", "your schedule: a CSV `FILE` of date,id")
	options.register(cmd)
	options.registerCatalogue(cmd, "if you have no schedule, make one from this date on")
	options.site.register(cmd, &options.settingFlags)
	partialFlag(cmd, &options.partial)
	return cmd
}

func runAdopt(app *app, cmd *cobra.Command, args []string, options *adoptOptions) (err error) {
	job := options.job
	job.Dir, job.Work = options.dir, app.work(options.workers)
	if job.Site, err = options.site.read(app, args, &options.settingFlags); err != nil {
		return err
	}
	job.Site.Decks.Partial = options.partial
	if job.Listing, err = options.listing(app); err != nil {
		return err
	}
	if anyGiven(cmd, "daily") {
		if job.Daily, err = app.file(cmd, options.daily); err != nil {
			return err
		}
	}
	report, err := pipeline.Adopt(cmd.Context(), job)
	if err != nil {
		return err
	}
	return app.report(report, &options.format)
}
