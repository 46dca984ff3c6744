// Package console hides how terminals and pipes differ between Windows and the other systems.
package console

import (
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/term"
)

// IsClosedPipe reports whether a write failed because its reader has gone, as head does when it has enough.
func IsClosedPipe(err error) bool {
	return slices.ContainsFunc(closedPipeErrors, func(closed error) bool { return errors.Is(err, closed) })
}

// EnableColour reports whether colour may be sent to a stream, and prepares the terminal for it.
func EnableColour(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapeCodes(file)
}
