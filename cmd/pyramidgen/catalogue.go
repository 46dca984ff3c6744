package main

import (
	"github.com/spf13/cobra"

	"pyramidgen/pipeline"
)

type catalogueOptions struct {
	listingFlags
	partial bool
}

func newCatalogueCommand(app *app) *cobra.Command {
	var options catalogueOptions
	cmd := &cobra.Command{
		Use:   "catalogue [FILE]",
		Short: "Make or grow catalogue.json from graded records",
		Long: `Catalogue adds the winnable records to catalogue.json, and extends the dailies, just as run does.
It replays every line first, and refuses a stream that an earlier stage did not finish.
With --level it also takes the records of solve --aim, which make a challenge.`,
		Example: `  pyramidgen shuffle --count 90 | pyramidgen solve | pyramidgen grade | pyramidgen catalogue --out small
  pyramidgen solve decks.txt --stock-order top-first | pyramidgen grade | pyramidgen catalogue --out mine`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runCatalogue(app, cmd, args, &options) },
	}
	options.registerLevel(cmd, levelHelp)
	options.register(cmd)
	options.registerCatalogue(cmd, dailyStartHelp)
	options.registerBounds(cmd)
	partialFlag(cmd, &options.partial)
	return cmd
}

func runCatalogue(app *app, cmd *cobra.Command, args []string, options *catalogueOptions) error {
	file, err := app.file(cmd, fileArgument(args))
	if err != nil {
		return err
	}
	listing, err := options.listing(app)
	if err != nil {
		return err
	}
	report, err := pipeline.Catalogue(cmd.Context(), pipeline.CatalogueJob{
		Records: pipeline.Records{File: file, Partial: options.partial}, Listing: listing, Dir: options.dir, Work: app.work(options.workers),
	})
	if err != nil {
		return err
	}
	return app.report(report, &options.format)
}
