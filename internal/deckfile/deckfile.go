// Package deckfile reads decks, and games in progress, as people and programs write them. It accepts
// only what it understands, because a misread deck gets a wrong verdict. docs/decks.md has the grammar.
//
// Reading has three steps.
//
//   - Tokens: the lines of the input (source.go) become words (words.go), which are cards (card.go) or the
//     words of labels (label.go, vocabulary.go). line.go decides which.
//   - Layout: every form becomes labelled rows of cards (rows.go). text.go reads lines of text, and extent.go
//     finds where each deck ends. JSON (json.go) and tables (table.go) become values (value.go), whose keys
//     are the labels (object.go, facts.go). Any text that is left is searched for doubts (note.go).
//   - Deck: the cards are counted (tally.go), and labels, places and shape say which rows are which pile
//     (piles.go, shape.go). They make a deck (deck.go) with its id (identity.go), or a game in progress (position.go).
//
// ours.go knows what we print ourselves, and moves.go reads a line of moves with the same tokens.
package deckfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/pyramid"
)

// The limits that bound memory and time. A line of JSON may be of any length.
const (
	maxLine     = 256 << 10
	maxRecord   = 1 << 20
	maxHeld     = 4 << 20 // JSON that waits for the end of the object around it
	maxDepth    = 64
	maxSearched = 4 << 10 // of a note, for words of order
)

// Options are what a site declares of its files. The zero value declares nothing.
type Options struct {
	Order pyramid.Order
	// IDField and LevelField name the field or column with the site's id, and with its level.
	// If they are empty, the usual names are tried.
	IDField, LevelField string
	// RulesDeclared says that the caller has chosen the rules, so a file may speak of others.
	RulesDeclared bool
	// Note is told of a deck that the file holds and that is not read, such as one in a comment.
	// If it is nil, that is an error. Unless an order is declared, it is also told of the first
	// sentence or comment that is not understood.
	Note func(string)
}

// An Entry is one deck of a file.
type Entry struct {
	// Deal is the deck's own id if that is a whole number from 1 to 2^53-1, and else a number that
	// is free, as a rule its place in the file. Broken decks keep their places.
	Deal uint64
	// Name is its title, or an id that Deal could not be. It is the user's text: escape it for each output.
	Name string
	// ID is the site's own id, exactly as it was written.
	ID catalogue.ID
	// Deck is the deal. A game in progress may lack one.
	Deck    pyramid.Deck
	HasDeck bool
	// Table is set for a game in progress, and Assumed lists what its text left unsaid.
	Table   *pyramid.Table
	Assumed []string
	// Line is where the deck begins.
	Line int
	// Fields are those of the JSON object, or the other columns of the row, that held the deck.
	Fields []Field
	// IsRecord is set if the object is a record of our own. Only its Deck and Fields are then read.
	IsRecord bool
	// Rules and Level are JSON, or empty. The rules are those of the nearest object that has any.
	Rules, Level string
}

// A Field has its Value as JSON.
type Field struct{ Key, Value string }

// An Error that wraps one of these would be settled by declaring that option.
var (
	ErrStockOrder   = errors.New("the order of the stock is not declared")
	ErrPyramidOrder = errors.New("the order of the pyramid is not declared")
	ErrCardIDs      = errors.New("the card ids are not declared")
	ErrRules        = errors.New("the rules are not declared")
)

// An Error is a fault in the file. Unless it is Fatal, reading goes on.
type Error struct {
	File string
	// Line is 0 for a fault of the whole file.
	Line  int
	Cause string
	Fatal bool
	// Undeclared is one of the errors above, or nil.
	Undeclared error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s, line %d: %s", e.File, e.Line, e.Cause)
}

func (e *Error) Unwrap() error { return e.Undeclared }

func faultAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

func fatalAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...), Fatal: true}
}

// Read yields each deck as soon as it is known to be whole. A file with no deck is an error.
// Every error is an *Error, but for a failure of input, which ends the sequence.
func (o Options) Read(input io.Reader, fileName string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		r, lines := &reader{Options: o, file: fileName, yield: yield, labels: map[string]*label{}, line: 1}, scanLines(input)
		r.words, r.decided = make([]word, 0, 2*pyramid.DeckSize), make([]word, 0, 2*pyramid.DeckSize)
		// A failure is known before the line that it cut short is read.
		for !r.stopped && lines.Scan() && lines.Err() == nil {
			goesOn := len(lines.Bytes()) > maxLine
			r.readLine(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")), goesOn) // joined files have that mark on any line
			r.line += oneIf(!goesOn)
		}
		switch r.line--; {
		case lines.Err() != nil:
			r.send(Entry{}, fmt.Errorf("cannot read %s: %w", r.file, lines.Err()))
			return
		case len(r.json.open) > 0:
			r.cutOff()
		case r.columns != nil && r.columns.begun != "":
			r.reject(fatalAt(r.line-strings.Count(r.columns.begun, "\n")+1, "a quoted cell is not closed"))
		}
		if r.settle(true); r.numbers.places == 0 {
			r.reject(fatalAt(0, "no deck found; a deck is 52 cards, such as 5c As 9c 4h ..."))
		} else if r.unread != nil && r.anyRead && r.Note != nil {
			r.Note(r.unread.Error())
		}
	}
}

type reader struct {
	Options
	line    int
	file    string
	yield   func(Entry, error) bool
	stopped bool
	anyRead bool   // a deck has been sent
	unread  *Error // the first note that may state an order, and was passed over
	numbers numbering
	labels  map[string]*label // those met so far, which most files repeat for each deck
	// The words of a line, before and after parse has decided which are cards. The next line reuses them.
	words, decided []word

	pending   []*row // rows of text that are not yet known to be a deck
	above     row    // what stands between the last of them and the next
	ranksEnd  int    // the last line of a deck in several rows of ranks, or of what came right below it
	columns   *table // set by a header line
	lastRules string // of the last record of our own
	json      copier
}

func (r *reader) send(entry Entry, err error) { r.stopped = r.stopped || !r.yield(entry, err) }

// deliver numbers a deck and sends it, or its fault. A broken deck keeps its place.
func (r *reader) deliver(c *candidate) {
	if c.id.own.IsZero() && c.id.seed != r.numbers.lastSeed { // a seed that decks share is no id
		c.id.own, r.numbers.lastSeed = c.id.seed, c.id.seed
	}
	if c.fault == nil && r.IDField != "" && c.id.own.IsZero() && !c.IsRecord {
		c.fault = faultAt(c.Line, "the deck has no id under %s", quote(r.IDField))
	}
	if r.numbers.places++; c.fault != nil {
		c.fault.File = r.file
		r.send(Entry{}, c.fault)
		r.stopped = r.stopped || c.fault.Fatal
		return
	}
	if c.ID, c.Deal, c.Name = c.id.own, r.numbers.next(c.id.deal), c.id.name; c.id.deal != 0 && c.Deal != c.id.deal {
		c.Name = cmp.Or(c.Name, c.ID.String())
	}
	c.Fields = slices.Grow(c.Fields, len(c.fields))
	for _, field := range c.fields {
		c.Fields = append(c.Fields, Field{field.key.text, field.json})
	}
	r.anyRead = true
	r.send(c.Entry, nil)
}

// deliverWhole sends decks that came in one piece, and so end the rows and the titles above them.
func (r *reader) deliverWhole(decks ...*candidate) {
	r.settle(true)
	for _, c := range decks {
		r.deliver(c)
	}
	r.above = row{}
}

func (r *reader) reject(fault *Error) { r.deliverWhole(&candidate{fault: fault}) }

// passOver tells the user of a deck that is not read.
func (r *reader) passOver(line int, where string) {
	if note := (&Error{File: r.file, Line: line, Cause: where + " holds a deck, which was not read"}); r.Note == nil {
		r.send(Entry{}, note)
	} else {
		r.Note(note.Error())
	}
}

// quote makes a user's text safe and short enough for a one-line message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
