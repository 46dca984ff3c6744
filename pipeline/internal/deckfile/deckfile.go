// Package deckfile reads decks, and games in progress, as people and programs write them.
// It reads cards and named fields, and never interprets prose.
//
//	file    = { line | literal } [ table ]
//	line    = rows | moves | field | title | comment      text.go, pending.go
//	rows    = { [label] cards [remark] }                  rows.go, label.go
//	cards   = { card | rank | integer | gap | unseen }    words.go, card.go
//	literal = [declaration] JSON, JavaScript or Python    literal.go, stream.go, object.go
//	table   = header { cells }                            table.go
//
// Every form becomes a draft: rows of cards, and the fields around them. The fields give its order and
// rules (scope.go) and its id (identity.go). The cards are counted (count.go) and sorted into piles
// (piles.go), which make a deal (deck.go) or a game in progress (position.go).
package deckfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"pyramidgen/catalogue"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// Options are what a site declares of its files. The zero value declares nothing.
type Options struct {
	// Order must agree with any that the file states.
	Order pyramid.Order
	// IDField and LevelField name the field or column with the site's id, and with its level.
	// If they are empty, the usual names are tried.
	IDField, LevelField string
	// Remembered is how a catalogue's earlier decks were read. Each part holds where neither
	// the options above nor the file state it.
	Remembered catalogue.Reading
	// Around, if set, is given the other fields of each outermost object that has decks inside it, before
	// those decks. An object that is too long to hold is read in parts, and each gives the fields so far.
	// An error from it ends the reading.
	Around func(file string, fields map[string]json.RawMessage) error
}

// An Entry is one deck of a file.
type Entry struct {
	Line int
	// Deal is the id if that is a whole number from 1 to 2^53-1, and else a number that is free,
	// as a rule the deck's place in the input. Broken decks keep their places.
	Deal uint64
	ID   catalogue.ID
	Name string
	// Deck is in our order. It is zero for a game in progress whose deal is not known.
	Deck pyramid.Deck
	// Table is set for a game in progress, and Assumed lists what its text left unsaid.
	Table   *pyramid.Table
	Assumed []string
	ReadAs  catalogue.Reading
	// Rules and Level are JSON, or empty.
	Rules, Level string
	// Fields are the deck's other fields or columns.
	Fields []Field
	// IsRecord is set for a record of our own. It has only its Line, Deal and Fields, which package record decodes.
	IsRecord bool
}

// A Field has its value as JSON.
type Field struct{ Key, JSON string }

// The kinds of Error that a caller may want to tell apart. The first four would be settled by a declaration.
var (
	ErrStockOrder   = errors.New("the order of the stock is not declared")
	ErrPyramidOrder = errors.New("the order of the pyramid is not declared")
	ErrCardIDs      = errors.New("the card ids are not declared")
	ErrRules        = errors.New("the rules are not declared")
	ErrNoDeck       = errors.New("no deck found")
)

// An Error is a fault in the file. Unless it is Fatal, reading goes on.
type Error struct {
	File string
	// Line is 0 for a fault of the whole file.
	Line  int
	Cause string
	Fatal bool
	// Kind is one of the errors above, or nil.
	Kind error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s, line %d: %s", e.File, e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Kind }

func faultAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

func fatalAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...), Fatal: true}
}

func (e *Error) of(kind error) *Error {
	e.Kind = kind
	return e
}

// quote makes a user's text safe and short enough for a one-line message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// A Reader reads one file after another, and numbers their decks as one list.
type Reader struct {
	Options
	numbers numbering
	labels  map[string]*label
}

// Read yields each deck as soon as it is known to be whole. A file with no deck is an error.
// Every error is an *Error, but for a failure of the input or of Around, which ends the sequence.
func (r *Reader) Read(input io.Reader, name string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		f := &file{Reader: r, name: name, lines: sheet.NewLines(input), yield: yield}
		for !f.stopped {
			line, ok := f.lines.Next()
			if !ok {
				break
			}
			f.readLine(line)
		}
		if err := f.lines.Err(); err != nil {
			f.failed(err)
		}
		f.endDeck()
		if f.decks > 1 {
			f.refuseFieldBelowDeck()
		}
		if f.decks == 0 {
			f.reject(fatalAt(0, "no deck found; a deck is 52 cards, such as 5c As 9c 4h ...").of(ErrNoDeck))
		}
	}
}

// A file is the state of one call of Read.
type file struct {
	*Reader
	name    string
	lines   *sheet.Lines
	yield   func(Entry, error) bool
	stopped bool
	decks   int // so far, whole or broken

	// settings are those of lines such as "rules: classic" at the top of the file.
	settings scope
	// pending is the deck that the lines of text so far have begun, or given a title.
	pending    draft
	afterBlank bool
	afterRanks bool // the last line held part of a deck of ranks
}

func (f *file) deliver(d *draft) {
	entry, fault := f.entryOf(d)
	if fault != nil {
		f.reject(fault)
	} else {
		f.send(entry)
	}
}

func (f *file) send(entry Entry) {
	f.decks++
	f.stopped = f.stopped || !f.yield(entry, nil)
}

// reject sends a fault, which takes the place of a deck.
func (f *file) reject(fault *Error) {
	f.decks++
	f.numbers.places++
	fault.File = f.name
	f.stopped = f.stopped || !f.yield(Entry{}, fault) || fault.Fatal
}

// failed ends the reading with an error of the input.
func (f *file) failed(err error) {
	if fault, ok := errors.AsType[*sheet.Fault](err); ok {
		f.reject(fatalAt(fault.Line, "%s", fault.Cause))
	} else {
		f.stop(fmt.Errorf("cannot read %s: %w", f.name, err))
	}
}

func (f *file) stop(err error) {
	if !f.stopped {
		f.yield(Entry{}, err)
	}
	f.stopped = true
}
