package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline"
)

func keepGoingFlag(cmd *cobra.Command, keepGoing *bool) {
	cmd.Flags().BoolVar(keepGoing, "keep-going", false, "report and skip broken decks, and exit 2 at the end")
}

// A faultReporter applies --keep-going to the faults of a file of decks.
type faultReporter struct {
	app       *app
	cmd       *cobra.Command
	keepGoing bool
	skipped   int
}

// watch has a job skip broken decks, if --keep-going asks for that.
func (f *faultReporter) watch(decks *pipeline.Decks) {
	if f.keepGoing {
		decks.Skip = f.report
	}
}

func (f *faultReporter) report(fault error) {
	f.skipped++
	fmt.Fprintf(f.app.stderr, "%s: skipped %v%s\n", f.cmd.CommandPath(), fault, cureFor(f.cmd, fault))
}

// verdict is the error that ends a command that skipped decks.
func (f *faultReporter) verdict() error {
	if f.skipped > 0 {
		return usage.Errorf("broken decks skipped: %d", f.skipped)
	}
	return nil
}
