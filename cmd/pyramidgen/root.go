package main

import (
	"cmp"

	"github.com/spf13/cobra"
)

func newRootCommand(app *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "pyramidgen",
		Short: "Shuffle, solve and grade Pyramid Solitaire deals",
		Long: `pyramidgen decides whether Pyramid Solitaire deals can be won, grades the winners
as easy, medium or hard, and writes a catalogue of them and the odds of winning.

Exit codes: 0 done, 1 a check failed or the work could not be finished,
2 bad flags or bad input, 130 interrupted.`,
		Example: `  pyramidgen run                               # make or grow the catalogue and the odds in out/
  pyramidgen odds --count 100000 --out large   # publish the odds from a larger sample
  pyramidgen bench                             # time the solver`,
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		Args:             refuseUnknownCommand,
		RunE:             func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		PersistentPreRun: func(*cobra.Command, []string) { app.started = true },
	}
	root.SetIn(app.stdin)
	root.SetOut(app.stdout)
	root.SetErr(app.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentFlags().BoolVarP(&app.quiet, "quiet", "q", false, "show no progress bar and no notes")
	groupFlagsInHelp(root)
	root.SetHelpCommand(newHelpCommand())
	for _, job := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Publish deals and odds:", []*cobra.Command{newRunCommand(app), newOddsCommand(app), newCampaignCommand(app)}},
		{"Work stage by stage, in a pipe:", []*cobra.Command{newShuffleCommand(app), newSolveCommand(app), newGradeCommand(app), newCatalogueCommand(app)}},
		{"Move a live site in:", []*cobra.Command{newAuditCommand(app), newAdoptCommand(app), newExportCommand(app)}},
		{"Look after a catalogue:", []*cobra.Command{newVerifyCommand(app), newDiffCommand(app), newDailyCommand(app), newRetireCommand(app)}},
		{"Look into a game:", []*cobra.Command{newShowCommand(app), newHintCommand(app), newPlayCommand(app)}},
	} {
		root.AddGroup(&cobra.Group{ID: job.title, Title: job.title})
		for _, command := range job.commands {
			command.GroupID = job.title
		}
		root.AddCommand(job.commands...)
	}
	root.AddCommand(newBenchCommand(app))
	return root
}

// The stages are listed in the order in which they run.
func init() { cobra.EnableCommandSorting = false }

// newHelpCommand is Cobra's own, but for refusing what is no command.
func newHelpCommand() *cobra.Command {
	topic := func(help *cobra.Command, args []string) (*cobra.Command, error) {
		command, rest, err := help.Root().Find(args)
		return command, cmp.Or(err, refuseUnknownCommand(command, rest))
	}
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Help about any command",
		Args: func(help *cobra.Command, args []string) error {
			_, err := topic(help, args)
			return err
		},
		ValidArgsFunction: func(help *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if command, err := topic(help, args); err == nil {
				return commandNames(command), cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(help *cobra.Command, args []string) error {
			command, _ := topic(help, args)
			command.InitDefaultHelpFlag()
			command.InitDefaultVersionFlag()
			return command.Help()
		},
	}
}
