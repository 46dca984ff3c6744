package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"pyramidgen/cmd/pyramidgen/internal/progress"
	"pyramidgen/internal/display"
)

// app is what every command shares: the standard streams and --quiet.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	quiet          bool
	// started is set once the command line is parsed. An error before that is the caller's.
	started bool
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// note tells the user something that is not a result.
func (a *app) note(format string, args ...any) {
	if !a.quiet {
		fmt.Fprintf(a.stderr, format+"\n", args...)
	}
}

// progress starts a bar, which is drawn only if standard error is a terminal.
func (a *app) progress(label, unit string, total int64) *progress.Bar {
	if a.quiet || !isTerminal(a.stderr) {
		return nil
	}
	return progress.New(a.stderr, label, unit, total)
}

// printJSON writes one result as one line of JSON.
func (a *app) printJSON(result any) error { return json.NewEncoder(a.stdout).Encode(result) }

// printLines prints each item on a line. Items may quote a user's file, so they are made safe for a terminal.
func printLines[T any](a *app, items []T) error { return printLinesTo(a.stdout, items) }

func printLinesTo[T any](w io.Writer, items []T) error {
	out := bufio.NewWriter(w)
	for _, item := range items {
		fmt.Fprintln(out, display.Plain(fmt.Sprint(item)))
	}
	return out.Flush()
}
