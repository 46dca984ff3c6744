package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
)

type gradeOptions struct {
	grading pipeline.Grading
	workers int
	format  formatFlag
}

func newGradeCommand(app *app) *cobra.Command {
	var options gradeOptions
	cmd := &cobra.Command{
		Use:   "grade [FILE]",
		Short: "Rate the winnable records and cut them into thirds",
		Long: `Grade has a simulated player play each winnable deal 1,000 times, and more near a cut.
The third with the highest win rates is easy, and the third with the lowest is hard.
With --exact it computes the casual player's chance itself, so no level depends on luck.
It needs every record before it can print one.`,
		Example: `  pyramidgen shuffle --count 9 | pyramidgen solve | pyramidgen grade --format text
  pyramidgen solve decks.txt | pyramidgen grade --player tips --overlook 0.2
  pyramidgen shuffle --count 9 | pyramidgen solve | pyramidgen grade --exact --format text`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runGrade(app, cmd, args, &options) },
	}
	gradingFlags(cmd, &options.grading)
	workersFlag(cmd, &options.workers)
	options.format.register(cmd)
	return cmd
}

func gradingFlags(cmd *cobra.Command, grading *pipeline.Grading) {
	playerFlags(cmd, &grading.Settings)
	cmd.Flags().BoolVar(&grading.Exact, flagname.Exact, false, "compute the casual player's chance exactly, in place of simulating it")
}

func runGrade(app *app, cmd *cobra.Command, args []string, options *gradeOptions) error {
	file, err := app.file(cmd, fileArgument(args))
	if err != nil {
		return err
	}
	return pipeline.Grade(cmd.Context(), pipeline.GradeJob{
		Records: file, Grading: options.grading, Output: app.output(&options.format, ratingInWords), Work: app.work(options.workers),
	})
}

func ratingInWords(r *pipeline.Record) string {
	if r.Rating == nil {
		return fmt.Sprintf("%s is %s.\n", dealTitle(r.Deal, r.Name), r.Verdict)
	}
	if r.Rated == grader.Exactly {
		return fmt.Sprintf("%s is %s: won with a chance of %s.\n", dealTitle(r.Deal, r.Name), r.Level, words.Chance(r.WinRate))
	}
	return fmt.Sprintf("%s is %s: won in %s of %s.\n", dealTitle(r.Deal, r.Name), r.Level, words.Percent(r.WinRate, 1), words.Count(r.Plays, "play"))
}
