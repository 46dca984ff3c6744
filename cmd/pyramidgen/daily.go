package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/pipeline"
)

type dailyOptions struct {
	catalogue string
	date      dateValue
	format    formatFlag
}

func newDailyCommand(app *app) *cobra.Command {
	var options dailyOptions
	cmd := &cobra.Command{
		Use:   "daily",
		Short: "Give the deal of a day",
		Long: `Daily looks a calendar date up in a catalogue's schedule, checks that deal, and prints it with
the rules of its level. The same date gives the same deal in every time zone.`,
		Example: `  pyramidgen daily --catalogue out/catalogue.json`,
		Args:    arguments(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return runDaily(app, cmd, &options) },
	}
	catalogueFlag(cmd, &options.catalogue)
	valueFlag(cmd, &options.date, "date", "the day (default today's local date)")
	options.format.register(cmd)
	return cmd
}

func runDaily(app *app, cmd *cobra.Command, options *dailyOptions) error {
	file, err := app.file(cmd, options.catalogue)
	if err != nil {
		return err
	}
	deal, err := pipeline.Daily(cmd.Context(), pipeline.DailyJob{Catalogue: file, Date: options.date.day})
	if err != nil {
		return err
	}
	if options.format.choose(app) == "json" {
		return app.printJSON(deal)
	}
	return printLines(app, []string{fmt.Sprintf("%s: %s, %s; %v", deal.Date, dealTitle(deal.Deal, otherName(deal.Entry)), deal.Level, deal.Rules), deal.Cards})
}

// otherName is what a deal is called beside its number, if anything.
func otherName(entry *catalogue.Entry) string {
	if id := entry.Key().String(); entry.Name == "" && id != fmt.Sprint(entry.Deal) {
		return "id " + id
	}
	return entry.Name
}
