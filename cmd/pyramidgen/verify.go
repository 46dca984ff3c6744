package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
)

func newVerifyCommand(app *app) *cobra.Command {
	var format formatFlag
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check a catalogue, a campaign or the odds, without the solver",
		Long: `Verify deals each deck of a catalogue again from its number, replays each line, and checks the levels,
the schedule and the format. For a campaign it also computes each win rate, and holds it to the curve.
For odds.json it checks that every figure, command and citation follows from the counts and the rules.
It lists the faults, and exits 1 if there is one.`,
		Example: `  pyramidgen verify out/catalogue.json
  pyramidgen verify out/odds.json`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runVerify(app, cmd, args, &format) },
	}
	format.registerReport(cmd)
	return cmd
}

func runVerify(app *app, cmd *cobra.Command, args []string, format *formatFlag) error {
	file, err := app.file(cmd, fileArgument(args))
	if err != nil {
		return err
	}
	found, err := pipeline.Verify(cmd.Context(), pipeline.VerifyJob{File: file})
	if err != nil {
		return err
	}
	fields, inWords := describe(found)
	switch {
	case format.name == "json":
		fields["kind"], fields["faults"] = found.Kind, append([]catalogue.Fault{}, found.Faults...)
		err = app.printJSON(fields)
	case len(found.Faults) == 0:
		err = printLines(app, []string{file.Name + " is sound: " + inWords + "."})
	default:
		err = printLines(app, found.Faults)
	}
	if len(found.Faults) > 0 {
		return fmt.Errorf("%s has %s", file.Name, words.Count(len(found.Faults), "fault"))
	}
	return err
}

// describe says what a file holds, as JSON fields and in words.
func describe(found *pipeline.Verification) (map[string]any, string) {
	switch {
	case found.Campaign != nil:
		steps := len(found.Campaign.Steps)
		return map[string]any{"steps": steps}, words.Count(steps, "step") + ", every line wins, every win rate is exact and on the curve"
	case found.Odds != nil:
		rows := len(found.Odds.Rows)
		return map[string]any{"rows": rows}, words.Count(rows, "rule set") + ", every figure follows from its counts"
	case found.Catalogue == nil:
		return map[string]any{}, ""
	}
	c, lines, rules := found.Catalogue, "every line wins", []string{}
	if c.IsCompact() {
		lines = "no lines"
	}
	for _, level := range c.Levels {
		rules = append(rules, level.Rules.String())
	}
	return map[string]any{"deals": len(c.Deals), "dates": len(c.Daily), "rules": rules},
		fmt.Sprintf("%s, %s, %s", words.Count(len(c.Deals), "deal"), lines, words.Count(len(c.Daily), "scheduled date"))
}
