// Package progress draws a progress bar with the rate and the time left.
package progress

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Unknown is the total of a job whose size is not known, such as a pipe.
const Unknown = -1

// A Bar counts finished work. A nil Bar draws nothing.
type Bar struct{ bar *progressbar.ProgressBar }

// New starts a bar on a terminal. With a nil writer it returns a nil Bar.
func New(terminal io.Writer, label, unit string, total int64) *Bar {
	if terminal == nil || total == 0 {
		return nil
	}
	return &Bar{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(terminal),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetItsString(unit),
		progressbar.OptionSetWidth(16),
		progressbar.OptionShowIts(),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts n more units. A bar that cannot be drawn is no reason to stop the work.
func (b *Bar) Add(n int64) {
	if b != nil {
		_ = b.bar.Add64(n)
	}
}

// Close wipes the bar from the terminal.
func (b *Bar) Close() {
	if b != nil {
		_ = b.bar.Finish()
	}
}
