package jsonfile

import (
	"bytes"
	"fmt"
	"io"
)

const (
	// MaxSize is the most bytes that a file may have. A catalogue of a million deals has about 650 MB.
	MaxSize = 1 << 30
	// maxValue bounds the bytes from one quotation mark to the next. Our files have a key every few
	// bytes, so this refuses an endless text, or a file of another sort, long before MaxSize.
	maxValue = 8 << 20
)

// ErrTooLarge is the fault of a file that is past MaxSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxSize>>20)

// A limitedReader fails once its source passes either limit.
type limitedReader struct {
	source           io.Reader
	size, sinceQuote int
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.size += n
	r.sinceQuote += n
	if quote := bytes.LastIndexByte(p[:n], '"'); quote >= 0 {
		r.sinceQuote = n - quote
	}
	switch {
	case r.size > MaxSize:
		return n, ErrTooLarge
	case r.sinceQuote > maxValue:
		return n, fmt.Errorf("it has a value that is longer than the limit of %d MiB", maxValue>>20)
	}
	return n, err
}
