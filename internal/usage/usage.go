// Package usage marks the errors that are the caller's to mend, bad flags and bad
// input, so that one place can give them their exit code.
package usage

import (
	"errors"
	"fmt"
)

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Errorf is fmt.Errorf for a mistake in flags or input.
func Errorf(format string, args ...any) error { return mistake{fmt.Errorf(format, args...)} }

// Wrap marks err as a mistake in flags or input. Nil stays nil.
func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// Is reports whether err, or an error that it wraps, is so marked. Asking for what is unsupported is a mistake too.
func Is(err error) bool { return errors.As(err, new(mistake)) || errors.Is(err, errors.ErrUnsupported) }
