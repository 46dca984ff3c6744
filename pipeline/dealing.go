package pipeline

import (
	"context"
	"errors"
	"fmt"

	"pyramidgen/catalogue"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A Span is some numbered deals of a catalogue's shuffle: Count of them, from First on, or else from 1.
// The zero value leaves the choice to the job.
type Span struct{ First, Count uint64 }

// of gives the span's deals. A zero span starts at first. With no Count it takes up to most deals.
func (s Span) of(series shuffle.Series, first, most uint64) (shuffle.Range, error) {
	deals := shuffle.Range{Series: series, First: max(1, s.First), Count: s.Count}
	if s == (Span{}) {
		deals.First = first
	}
	if s.Count == 0 && deals.First <= series.MaxDeal() {
		deals.Count = min(most, series.MaxDeal()-deals.First+1)
	}
	return deals, usage.Wrap(deals.Validate())
}

// errEnough stops the dealing when a job has all that it wants. It is no fault.
var errEnough = errors.New("enough deals")

func unlessEnough(err error) error {
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// tryRange has workers evaluate each deal of a range, and calls take with the results in order.
func (g *growth) tryRange(ctx context.Context, deals shuffle.Range, newWorker func() recordWorker, take func(Record) error) error {
	if err := g.out.prepare(); err != nil {
		return err
	}
	return unlessEnough(pool.Ordered(ctx, g.workers(), pool.Each(deal(deals, g.level.Rules)), newWorker, take))
}

// planRange is plan for numbered deals, which cannot join a site's own.
func (g *growth) planRange(own func(*catalogue.Level)) error {
	if g.list.Source.Method == shuffle.Imported && len(g.list.Deals) > 0 {
		return g.refusal(catalogue.ErrOtherSource)
	}
	return g.plan(func(level *catalogue.Level) {
		if level.Source.Method == shuffle.Imported {
			level.Source = catalogue.New().Source
		}
		own(level)
	})
}

// tryDecks is tryRange for a file of decks. The first deck settles the level's rules and shuffle.
// Each imported one is numbered before take sees it.
func (g *growth) tryDecks(ctx context.Context, decks Decks, own func(*catalogue.Level), newWorker func() recordWorker, take func(Record) error) error {
	decks, err := g.readAsRemembered(decks)
	if err != nil {
		return err
	}
	numbers, begun, levelled := newRoll(g.list), false, false
	err = decks.each(ctx, g.workers(), onRecords(newWorker), func(d *deck) error {
		if !begun {
			begun = true
			if err := g.begin(&d.Record, own); err != nil {
				return err
			}
		}
		err := g.checkOrder(&d.Record, d.imported, decks.Options.Order)
		if err == nil {
			err = numbers.enter(&d.Record)
		}
		if err == nil {
			levelled = levelled || d.SiteLevel() != "" && !numbers.isListed(d.Cards)
			err = take(d.Record)
		}
		return d.placed(err)
	})
	if err == nil && !begun {
		return decks.errNoWholeDeck()
	}
	if err = unlessEnough(err); err == nil && levelled {
		g.note("The levels in " + decks.name() + " are not used; only adopt keeps a site's own.")
	}
	return err
}

func (g *growth) begin(first *Record, own func(*catalogue.Level)) error {
	err := g.plan(func(level *catalogue.Level) {
		own(level)
		follow(level, first.Rules, first.Series)
	})
	if err != nil {
		return err
	}
	return g.out.prepare()
}

// follow gives a level the rules and the shuffle of some records.
func follow(level *catalogue.Level, rules pyramid.Rules, series shuffle.Series) {
	if level.Rules = rules; level.Source.Series != series {
		level.Source = catalogue.Source{Range: shuffle.Range{Series: series, First: 1}}
	}
}

// readAsRemembered has decks read as the catalogue's earlier ones were, where nothing else is declared.
func (g *growth) readAsRemembered(decks Decks) (Decks, error) {
	declared := catalogue.Reading{Order: decks.Options.Order, IDField: decks.Options.IDField, LevelField: decks.Options.LevelField}
	if err := g.list.ReadAs.Admits(declared); err != nil {
		return decks, g.refusal(err)
	}
	decks.Options.Remembered, decks.usualRules = g.list.ReadAs, g.level.Rules
	decks.whole, decks.aimless = true, g.level.Aim == ""
	return decks, nil
}

// An UndeclaredError refuses to publish a deck whose order nobody has declared. Nothing in the cards shows
// which end of the stock is turned first, and a misread deck is another deal.
type UndeclaredError struct {
	// AsRead is the deal as it was read.
	AsRead pyramid.Position
}

func (*UndeclaredError) Error() string { return "the order of this deck's cards is not declared" }

// ErrReadOtherwise is the fault of piped records whose decks were not read as the catalogue's were.
var ErrReadOtherwise = errors.New("was read otherwise")

// checkOrder refuses an imported deck of no declared order, and has the catalogue remember the first that is.
// A record that is not justRead was piped in, and so was read without the catalogue's order; the two must agree.
func (g *growth) checkOrder(r *Record, justRead bool, declared pyramid.Order) error {
	if r.Method != shuffle.Imported {
		return nil
	}
	if r.ReadAs.IsOurs {
		g.list.ReadAs = g.list.ReadAs.Or(catalogue.Reading{Order: declared}.Settled())
		return nil
	}
	readAs, known := r.ReadAs, declared.Or(g.list.ReadAs.Order)
	if !readAs.Declared() && known.Declared() && known.List(r.Cards) == r.Cards {
		readAs.Order = pyramid.Order{Stock: pyramid.TopFirst}
	}
	if !justRead {
		if err := g.list.ReadAs.Admits(readAs.Or(catalogue.Reading{Order: pyramid.DeckOrder()})); err != nil {
			return fmt.Errorf("the deck %w than those of %s: %w", ErrReadOtherwise, g.name, err)
		}
	}
	if !readAs.Declared() {
		return &UndeclaredError{pyramid.Deal(r.Cards, r.Rules)}
	}
	g.list.ReadAs = g.list.ReadAs.Or(readAs.Settled())
	return nil
}

// onRecords has a step's workers work on decks.
func onRecords(newWorker func() recordWorker) func() deckWorker {
	return func() deckWorker {
		add := newWorker()
		return func(ctx context.Context, d *deck) (err error) {
			d.Record, err = add(ctx, d.Record)
			return err
		}
	}
}
