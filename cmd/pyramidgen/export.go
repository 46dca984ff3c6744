package main

import (
	"github.com/spf13/cobra"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
)

type exportOptions struct {
	job    pipeline.ExportJob
	format string
}

func newExportCommand(app *app) *cobra.Command {
	options := exportOptions{format: "json"}
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Print a catalogue in a site's own order and card numbers",
		Long: `Export prints a catalogue's deals as JSON or CSV, each with its id, cards, level, dailies and a
winning line. The line is also given by place on the table, for an engine that does not name cards.
The file states its order, so every command reads it back with no flags.`,
		Example: `  pyramidgen export out/catalogue.json --card-ids by-suit:shdc --stock-order top-last
  pyramidgen export out/catalogue.json --format csv > deals.csv`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runExport(app, cmd, args, &options) },
	}
	orderFlags(cmd, &options.job.Order)
	numberFlag(cmd, &options.job.FirstCardID, "card-ids-from", "the integer of the first card of --card-ids: 0 or 1", 0, 1)
	choiceFlag(cmd, &options.format, "format", "what to print", "json", "csv")
	return cmd
}

func runExport(app *app, cmd *cobra.Command, args []string, options *exportOptions) (err error) {
	job := options.job
	if anyGiven(cmd, "card-ids-from") && job.Order.Cards == nil {
		return usage.Errorf("--card-ids-from needs --card-ids")
	}
	if job.Catalogue, err = app.file(cmd, fileArgument(args)); err != nil {
		return err
	}
	job.CSV, job.Writer = options.format == "csv", app.stdout
	return pipeline.Export(cmd.Context(), job)
}
