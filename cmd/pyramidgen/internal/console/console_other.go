//go:build !windows

package console

import (
	"os"
	"syscall"
)

var closedPipeErrors = []error{syscall.EPIPE}

func enableEscapeCodes(*os.File) bool { return true }
