package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"pyramidgen/advice"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/pyramid"
)

// DeckOptions are what a site declares of its files: its Order of the cards, and the IDField and
// LevelField that hold its ids and levels. The zero value declares nothing.
type DeckOptions = deckfile.Options

// A fault of a deck that wraps one of these would be settled by declaring that option.
var (
	ErrStockOrder   = deckfile.ErrStockOrder
	ErrPyramidOrder = deckfile.ErrPyramidOrder
	ErrCardIDs      = deckfile.ErrCardIDs
	ErrRules        = deckfile.ErrRules
)

// ParseCardIDs is pyramid.ParseCardIDs for a list whose cards may be spelled in any way that a deck's may.
func ParseCardIDs(text string) (*pyramid.CardIDs, error) { return deckfile.ParseCardIDs(text) }

// Decks are files of decks in any form that docs/decks.md lists, records included.
type Decks struct {
	File
	// More are read after File, in order. The decks of all the files are numbered as one list.
	More    []File
	Options DeckOptions
	// Rules, if set, gives the rules to play a deck by. It is passed those that the file
	// states, or else the standard ones, by several workers at once.
	Rules func(stated pyramid.Rules) pyramid.Rules
	// Skip, if set, is told of each broken deck, and the job goes on without it.
	Skip func(fault error)
	// Partial lets a job that publishes take a stream of records that was cut on purpose.
	Partial bool

	// A job sets the rest. By default it gets deals alone, with nothing that a stage has added.
	keep       record.Stages
	usualRules pyramid.Rules // of a deck whose file states none, in place of the standard ones
	games      bool          // takes games in progress too
	whole      bool          // refuses records of ours that end without their last one, unless Partial is set
	aimless    bool          // refuses records that were solved for an aim, which the job would lose
	relays     bool          // only passes the kept fields on, and so need not trust them
}

func (in Decks) files() []File { return append([]File{in.File}, in.More...) }

func (in Decks) name() string {
	var names []string
	for _, file := range in.files() {
		names = append(names, file.name())
	}
	return strings.Join(names, ", ")
}

func (in Decks) errNoWholeDeck() error { return usage.Errorf("%s has no whole deck", in.name()) }

// A deck is one deck of a file on its way through the workers.
type deck struct {
	Record
	file string
	line int
	// entry is the deck as it was read, until it is decoded.
	entry *deckfile.Entry
	size  int64 // of the entry
	// game is set if the deck is a game in progress, or has moves beside it.
	game *advice.Game
	// statedNumber is its field "deal", which may have been another deck's number already.
	statedNumber string
	// imported is set unless the file held one of our own records.
	imported bool
	// afterCut is set if records of ours before it have ended without their last one.
	afterCut bool
	// text is the record as it is to be printed, if it is.
	text []byte

	// These two take the place of a deck: why there is none, or something to do at this point of the input.
	fault error
	event func() error
}

// readAhead bounds the bytes of the decks that have been read and not yet passed on. Small ones
// are not counted, because the pool bounds their number.
const readAhead, smallDeck = 32 << 20, 2 << 10

func sizeOf(entry *deckfile.Entry) int64 {
	size := len(entry.Rules) + len(entry.Name)
	for _, field := range entry.Fields {
		const overhead = 40 // of the field's place in the list
		size += overhead + len(field.Key) + len(field.JSON)
	}
	return min(readAhead, int64(size))
}

// A deckWorker adds to one deck at a time.
type deckWorker func(context.Context, *deck) error

func noWorker() deckWorker { return func(context.Context, *deck) error { return nil } }

// Each calls visit with the record of every deal, in order. An error from visit is given the deck's place.
func (in Decks) Each(ctx context.Context, visit func(Record) error) error {
	return in.each(ctx, Work{}.workers(), noWorker, func(d *deck) error { return d.placed(visit(d.Record)) })
}

// each is the one reading step. It has workers add to the decks, and calls emit with them in the files' order.
// Options.Around and Skip are called in that order too, and never at the same time as emit.
func (in Decks) each(ctx context.Context, workers int, newWorker func() deckWorker, emit func(*deck) error) error {
	if err := in.Options.Order.Validate(); err != nil {
		return usage.Wrap(err)
	}
	ctx, stop := context.WithCancel(ctx) // frees a reader that still waits for room
	defer stop()
	newPoolWorker := func() pool.Worker[*deck, *deck] {
		work := newWorker()
		return func(ctx context.Context, d *deck) (*deck, error) {
			if d.fault == nil && d.event == nil {
				d.fault = in.decode(d)
			}
			if d.fault != nil || d.event != nil {
				return d, nil
			}
			return d, work(ctx, d)
		}
	}
	room, ends := semaphore.NewWeighted(readAhead), streamEnds{mustBeWhole: in.whole && !in.Partial}
	return pool.Ordered(ctx, workers, in.read(ctx, room, ends.endFile), newPoolWorker, func(d *deck) error {
		if d.size > smallDeck {
			defer room.Release(d.size)
		}
		switch {
		case d.event != nil:
			return d.event()
		case d.fault != nil:
			ends.skip()
			return in.skipOrFail(d.fault)
		}
		if err := ends.pass(d); err != nil {
			return err
		}
		return emit(d)
	})
}

// read yields the decks of each file, and takes room for each before it does.
func (in Decks) read(ctx context.Context, room *semaphore.Weighted, endFile func() error) iter.Seq2[*deck, error] {
	return func(yield func(*deck, error) bool) {
		goesOn := true
		send := func(d *deck) bool {
			var err error
			if d.size > smallDeck {
				err = room.Acquire(ctx, d.size)
			}
			goesOn = goesOn && yield(d, err)
			return goesOn
		}
		reader := deckfile.Reader{Options: in.Options}
		if around := in.Options.Around; around != nil {
			reader.Around = func(file string, fields map[string]json.RawMessage) error {
				send(&deck{event: func() error { return around(file, fields) }})
				return nil
			}
		}
		for _, file := range in.files() {
			input, err := file.Open()
			if err != nil {
				send(&deck{fault: err})
				return
			}
			for entry, fault := range reader.Read(input, file.name()) {
				if !send(&deck{file: file.name(), line: entry.Line, entry: &entry, size: sizeOf(&entry), fault: fault}) {
					break
				}
			}
			input.Close()
			if !send(&deck{event: endFile}) {
				return
			}
		}
	}
}

// decode is left to the workers, because it can take longer than a search.
func (in Decks) decode(d *deck) error {
	decoder := record.Decoder{Keep: in.keep, Games: in.games, UsualRules: in.usualRules, ChooseRules: in.Rules}
	var err error
	d.game, err = decoder.Decode(&d.Record, d.entry)
	if at := slices.IndexFunc(d.entry.Fields, func(f deckfile.Field) bool { return f.Key == "deal" }); at >= 0 {
		d.statedNumber = d.entry.Fields[at].JSON
	}
	losesAim := in.aimless && record.HasAttempt(d.entry)
	d.imported, d.entry = !d.entry.IsRecord, nil
	if fault, ok := errors.AsType[*deckfile.Error](err); ok {
		fault.File, fault.Line = d.file, d.line
		return fault
	}
	switch {
	case err != nil:
		return d.brokenBy(err.Error())
	case losesAim:
		return d.brokenBy(fmt.Sprintf("deal %d was solved for an aim, which would be lost; list it with pyramidgen catalogue --level NAME", d.Deal))
	case d.Winnable() && len(d.Line) == 0 && !in.relays:
		return d.brokenBy(fmt.Sprintf(`deal %d is "winnable" but has no "line" to show it; solve it again`, d.Deal))
	}
	return nil
}

// brokenBy gives a fault of this deck alone, which Skip may pass over.
func (d *deck) brokenBy(cause string) error {
	return &deckfile.Error{File: d.file, Line: d.line, Cause: cause}
}

func (in Decks) skipOrFail(err error) error {
	fault, inFile := errors.AsType[*deckfile.Error](err)
	switch {
	case !inFile:
		return err
	case fault.Fatal || in.Skip == nil:
		return usage.Wrap(err)
	}
	in.Skip(err)
	return nil
}

func (d *deck) place() string { return fmt.Sprintf("%s, line %d", d.file, d.line) }

// placed gives bad input the place of its deck. Nil stays nil.
func (d *deck) placed(err error) error {
	if err == nil {
		return nil
	}
	return usage.Errorf("%s: %w", d.place(), err)
}
