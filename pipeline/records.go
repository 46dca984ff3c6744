package pipeline

import (
	"context"
	"errors"
	"io"
	"math"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pipeline/internal/record"
)

// A Record is one deal with what the steps so far have added. docs/formats.md lists its fields.
type Record = record.Record

// ErrCutStream is the fault of a stream that lacks its last record.
var ErrCutStream = errors.New(`ends without a record marked "last", so an earlier stage may have died`)

// Records are a stream that an earlier step wrote.
type Records struct {
	File
	// Partial accepts a stream that was cut on purpose.
	Partial bool
}

// each calls visit with every record. An error from visit is given the record's place.
func (in Records) each(ctx context.Context, visit func(Record) error) error {
	return in.eachWithin(ctx, math.MaxInt64, visit)
}

// eachWithin is each for a job that holds what it reads, and so refuses a stream of too many bytes.
func (in Records) eachWithin(ctx context.Context, mostBytes int64, visit func(Record) error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	decks := Decks{File: File{Name: in.Name, Reader: &boundedReader{file, mostBytes}}, keep: record.AllStages, whole: true, Partial: in.Partial}
	err = decks.Each(ctx, visit)
	switch {
	case errors.Is(err, errTooLong):
		return usage.Errorf("%s is past the limit of %d MiB that this step can hold; split it, or drop its large fields", in.name(), mostBytes>>20)
	case errors.Is(err, deckfile.ErrNoDeck):
		return usage.Errorf("%s holds no records; did the stage before this one fail?", in.name())
	}
	return err
}

var errTooLong = errors.New("the input is too long")

// A boundedReader fails at its limit, where an io.LimitedReader would seem to end.
type boundedReader struct {
	io.Reader
	left int64
}

func (b *boundedReader) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.left -= int64(n)
	if b.left < 0 {
		return 0, errTooLong
	}
	return n, err
}

// streamEnds follows whether each run of our own records ends on one that is marked as the last.
type streamEnds struct {
	mustBeWhole bool
	last        *deck // the latest deck of this file
	isOpen      bool  // the run that it belongs to has not ended
	isCut       bool  // some run has stopped short
}

func (s *streamEnds) pass(d *deck) error {
	if d.imported {
		if err := s.endFile(); err != nil {
			return err
		}
	}
	d.afterCut = s.isCut
	s.last, s.isOpen = d, !d.imported && !d.Last
	return nil
}

// skip is told of a broken deck, which after a record may be the stump of another.
func (s *streamEnds) skip() { s.isOpen = s.last != nil && !s.last.imported }

func (s *streamEnds) endFile() error {
	if s.isOpen && s.mustBeWhole {
		return usage.Errorf("%s %w", s.last.file, ErrCutStream)
	}
	s.isCut = s.isCut || s.isOpen
	s.last, s.isOpen = nil, false
	return nil
}

// An Output takes the records of a job, in input order.
type Output struct {
	Writer io.Writer
	// Text, if set, gives what to write for a record in place of its line of JSON.
	// Several workers may call it at once.
	Text func(*Record) string
}

func (o Output) validate() error {
	if o.Writer == nil {
		return errors.New("the output has no writer")
	}
	return nil
}

// A printer writes records to an Output. Flush it at the end.
type printer struct {
	*record.Writer
	text func(*Record) string
	line []byte // for print to use again
}

func (o Output) printer() *printer { return &printer{Writer: record.NewWriter(o.Writer), text: o.Text} }

// render appends what is to be printed for a record.
func (p *printer) render(to []byte, r *Record) ([]byte, error) {
	if p.text != nil {
		return append(to, p.text(r)...), nil
	}
	return r.Encode(to)
}

func (p *printer) print(r *Record) (err error) {
	p.line, err = p.render(p.line[:0], r)
	if err == nil {
		_, err = p.Write(p.line)
	}
	return err
}
