package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/internal/display"
	"pyramidgen/pipeline"
)

func newDiffCommand(app *app) *cobra.Command {
	var format formatFlag
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what a new catalogue changes for players",
		Long: `Diff compares two catalogues, full or compact, or two campaigns. It exits 1 if a level's rules or
a published deal, level, step or daily changed or went, or if only OLD is fair, so it can gate a release.
Added deals and dates, and other lines or win rates, pass. So do deals retired on purpose, unless that
changes a daily up to tomorrow. A NEW that verify would fault does not pass.`,
		Example: `  pyramidgen run --count 1600 --keep out/catalogue.json --out next
  pyramidgen diff out/catalogue.json next/catalogue.json`,
		Args: arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return runDiff(app, cmd, args[0], args[1], &format) },
	}
	format.registerReport(cmd)
	return cmd
}

func runDiff(app *app, cmd *cobra.Command, oldPath, newPath string, format *formatFlag) error {
	files, err := app.files(cmd, []string{oldPath, newPath})
	if err != nil {
		return err
	}
	found, err := pipeline.Diff(cmd.Context(), pipeline.DiffJob{Published: files[0], Next: files[1]})
	if err != nil {
		return err
	}
	if format.name == "json" {
		err = app.printJSON(found)
	} else {
		err = cmp.Or(printLines(app, found.Breaks), printLines(app, found.Retired), printLines(app, []catalogue.Changes{found.Changes}))
	}
	switch {
	case len(found.Breaks) > 0:
		return fmt.Errorf("%s changes what players have seen in %s", files[1].Name, files[0].Name)
	case found.NextFaults != nil:
		return fmt.Errorf("%s %w: %v", files[1].Name, pipeline.ErrUnsound, found.NextFaults[0])
	case found.PublishedFaults != nil:
		app.note("%s was not sound: %s", files[0].Name, display.Plain(found.PublishedFaults[0].String()))
	}
	return err
}
