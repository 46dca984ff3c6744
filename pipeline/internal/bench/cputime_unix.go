//go:build unix

package bench

import (
	"syscall"
	"time"
)

// cpuTime is what the process has used so far, on all cores.
func cpuTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only on a bad argument
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
