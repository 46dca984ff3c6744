package main

import (
	"math"

	"github.com/spf13/cobra"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
)

type retireOptions struct {
	catalogue string
	from      dateValue
	format    formatFlag
}

func newRetireCommand(app *app) *cobra.Command {
	var options retireOptions
	cmd := &cobra.Command{
		Use:   "retire ID...",
		Short: "Stop dealing a deal, and refill its later dailies",
		Long: `Retire marks deals of a catalogue as no longer dealt, and changes the file in place. They stay
listed, so past dailies and players' stats stay valid, and no later run brings them back.
Their dailies from the day after tomorrow on go to other deals of the same level.

An ID is the site's own id where a deal has one, and else the deal's number.`,
		Example: `  pyramidgen retire 2 13 --catalogue out/catalogue.json`,
		Args:    arguments(1, math.MaxInt),
		RunE:    func(cmd *cobra.Command, ids []string) error { return runRetire(app, cmd, ids, &options) },
	}
	catalogueFlag(cmd, &options.catalogue)
	valueFlag(cmd, &options.from, "from", "the first date whose daily may change (default the day after tomorrow)")
	options.format.registerReport(cmd)
	return cmd
}

func runRetire(app *app, cmd *cobra.Command, ids []string, options *retireOptions) error {
	if options.catalogue == "-" || options.catalogue == "" {
		return usage.Errorf("--catalogue must name a file, because it is changed in place")
	}
	report, err := pipeline.Retire(cmd.Context(), pipeline.RetireJob{Catalogue: options.catalogue, IDs: ids, From: options.from.day})
	if err != nil {
		return err
	}
	return app.report(report, &options.format)
}
