package record

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// A Writer buffers a stream, but never for long, so that a slow pipe still flows.
type Writer struct {
	mutex   sync.Mutex
	buffer  *bufio.Writer
	waiting bool // a flush is due
}

const flushDelay = 50 * time.Millisecond

// NewWriter starts a stream. Call Flush at its end.
func NewWriter(w io.Writer) *Writer { return &Writer{buffer: bufio.NewWriterSize(w, 64<<10)} }

func (w *Writer) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.waiting {
		w.waiting = true
		// The buffer keeps an error, so the next Write or Flush reports it.
		time.AfterFunc(flushDelay, func() { _ = w.Flush() })
	}
	return w.buffer.Write(text)
}

// Flush writes what is buffered.
func (w *Writer) Flush() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.waiting = false
	return w.buffer.Flush()
}
