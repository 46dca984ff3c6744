package sheet

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine bounds the memory that a line, or a row of a table, can take.
const MaxLine = 256 << 10

// A Fault is a mistake in a file's text. Any other error is a failure to read it.
type Fault struct {
	Line  int
	Cause string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s", f.Line, f.Cause) }

// A Line has no line end. One that is longer than MaxLine comes in pieces, which share its Number.
type Line struct {
	Text   string
	Number int
	GoesOn bool // more pieces follow
}

// Whole returns a fault if the line is only a piece.
func (l Line) Whole() *Fault {
	if l.GoesOn {
		return &Fault{l.Number, fmt.Sprintf("the line is longer than the limit of %d KiB", MaxLine>>10)}
	}
	return nil
}

// Lines reads text that is UTF-8, or UTF-16 with a byte-order mark. A line may end in LF, CRLF or CR.
type Lines struct {
	scanner *bufio.Scanner
	afterCR bool
	last    Line
	isBack  bool // Next is to give the last line again
	fault   *Fault
}

// NewLines begins to read a file.
func NewLines(input io.Reader) *Lines {
	l := &Lines{scanner: bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, 64<<10), 2*MaxLine)
	l.scanner.Split(l.split)
	return l
}

// Next gives false at the end of the file, or after an error.
func (l *Lines) Next() (Line, bool) {
	if l.isBack {
		l.isBack = false
		return l.last, true
	}
	// A failure is known before the line that it cut short is read.
	if l.fault != nil || !l.scanner.Scan() || l.scanner.Err() != nil {
		return Line{}, false
	}
	if !l.last.GoesOn {
		l.last.Number++
	}
	text := l.scanner.Text()
	l.last.GoesOn = len(text) > MaxLine
	l.last.Text = strings.TrimPrefix(text, byteOrderMark) // files that were joined have one on any line
	if strings.Contains(text, "\x00") {
		l.fault = &Fault{l.last.Number, "a NUL byte, so this is not text; save it as UTF-8, and a spreadsheet as CSV"}
	}
	return l.last, l.fault == nil
}

// Back makes Next give its last line again.
func (l *Lines) Back() { l.isBack = true }

// Err tells why Next gave false. It is nil at the end of the file.
func (l *Lines) Err() error {
	if l.fault != nil {
		return l.fault
	}
	return l.scanner.Err()
}

// split does not wait for the LF that may follow a CR, so that a pipe flows.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, _ error) {
	if l.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		advance = 1
	}
	line, _, endsInLF := bytes.Cut(data[advance:], []byte("\n"))
	line, _, endsInCR := bytes.Cut(line, []byte("\r"))
	switch {
	case len(line) > MaxLine:
		line, endsInCR = line[:MaxLine+1], false
	case endsInLF, endsInCR:
		advance++
	case !atEOF, len(line) == 0:
		return 0, nil, nil
	}
	l.afterCR = endsInCR
	return advance + len(line), line, nil
}
