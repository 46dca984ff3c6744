// Pyramidgen shuffles, solves and grades Pyramid Solitaire deals, and writes
// a catalogue of winnable deals and the odds of winning.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"pyramidgen/cmd/pyramidgen/internal/console"
	"pyramidgen/internal/usage"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// gracePeriod is how long an interrupted command may take to tidy up. Only a command
// that is stuck on a pipe uses it all.
const gracePeriod = 700 * time.Millisecond

func main() {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error like any other, which execute forgives
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(gracePeriod)
		os.Exit(exitInterrupted)
	})
	os.Exit(execute(ctx, os.Args[1:], &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}))
}

// execute runs one command line. It is the one place where errors become exit codes.
func execute(ctx context.Context, args []string, app *app) int {
	root := newRootCommand(app)
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	code := exitFailed
	switch {
	case err == nil, console.IsClosedPipe(err):
		return exitDone
	case ctx.Err() != nil:
		err, code = errors.New("interrupted"), exitInterrupted
	case usage.Is(err), !app.started:
		code = exitUsage
	}
	_ = printLinesTo(app.stderr, strings.Split(fmt.Sprintf("%s: %v%s", command.CommandPath(), err, cureFor(command, err)), "\n"))
	return code
}
