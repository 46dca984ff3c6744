// Package pipeline runs pyramidgen's jobs from a Go program, as the commands of the same names do.
//
// A deal flows one way: number, deck, verdict, grade, file. Run owns that whole way. Shuffle, Solve,
// Grade and Catalogue each do one step of it, on a stream of records, and end in the same bytes.
//
// Each job checks its inputs before it starts. No file is replaced until all of a job's files are ready.
package pipeline

import (
	"runtime"

	"pyramidgen/internal/usage"
)

// MaxDeals is the most deals that one job grades and lists. It holds them all in memory,
// at up to 7 kB each. Counting the odds has no such limit.
const MaxDeals = 1_000_000

// IsBadInput reports whether an error is the caller's to mend: an invalid job, or a file
// that cannot be read as what it should be. Any other error is work that could not be finished.
func IsBadInput(err error) bool { return usage.Is(err) }

// Work says how a job runs. None of it changes the results, and the zero value is ready to use.
type Work struct {
	// Workers is how many deals to work on at once, or 0 for one on each core.
	Workers int
	// Progress, if set, is called as each step begins. The total is -1 if it is not known.
	Progress func(step, unit string, total int64) Meter
	// Note, if set, is told of what the user might not expect, in a sentence.
	Note func(string)
}

// A Meter follows one step of a job.
type Meter interface {
	// Add counts finished units, from any goroutine.
	Add(units int64)
	Close()
}

const unknownTotal = -1

func (w Work) workers() int {
	if w.Workers < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return w.Workers
}

func (w Work) meter(step, unit string, total int64) Meter {
	if w.Progress == nil {
		return noMeter{}
	}
	return w.Progress(step, unit, total)
}

func (w Work) note(sentence string) {
	if w.Note != nil {
		w.Note(sentence)
	}
}

type noMeter struct{}

func (noMeter) Add(int64) {}
func (noMeter) Close()    {}
