package pipeline

import (
	"cmp"
	"context"
	"slices"

	"pyramidgen/internal/pool"
)

// A recordWorker adds a step's fields to one record at a time, and may keep state between records.
type recordWorker = pool.Worker[Record, Record]

// stream is the frame of a step that adds to each deck by itself: it reads the decks, gives them
// to workers, and prints the records in order as they are done.
func stream(ctx context.Context, in Decks, out Output, work Work, step string, newWorker func() recordWorker) error {
	meter := work.meter(step, "deals", unknownTotal)
	defer meter.Close()
	marker := lastMarker{out: out.printer()}
	newDeckWorker := func() deckWorker {
		add := newWorker()
		var scratch []byte
		return func(ctx context.Context, d *deck) (err error) {
			if err := d.startAtGame(); err != nil {
				d.fault = err
				return nil
			}
			wasLast := d.Last
			d.Last = false
			if d.Record, err = add(ctx, d.Record); err == nil {
				scratch, err = marker.out.render(scratch[:0], &d.Record)
				d.text = slices.Clone(scratch)
			}
			d.Last = wasLast
			return err
		}
	}
	in.relays = true
	if skip := in.Skip; skip != nil {
		in.Skip = func(fault error) {
			marker.skipped()
			skip(fault)
		}
	}
	err := in.each(ctx, work.workers(), newDeckWorker, func(d *deck) error {
		meter.Add(1)
		return marker.add(d)
	})
	return cmp.Or(err, marker.release(err == nil), marker.out.Flush())
}

// startAtGame makes the record's start the table after any moves. A step can work on it only if every card is known.
func (d *deck) startAtGame() error {
	if d.game == nil {
		return nil
	}
	now, known := d.game.Position()
	if !known {
		return d.brokenBy("a game with unseen cards (??) has no verdict; pyramidgen hint gives its chances")
	}
	if len(d.game.Moves()) > 0 {
		d.InProgress = &Table{Table: now.Table()}
	}
	return nil
}

// A lastMarker prints records, and marks one as the last only if the input ends well after it, and none of it was cut.
// A record that may be the last, as any imported deck may, therefore waits for the next.
type lastMarker struct {
	out     *printer
	waiting *deck
}

func (m *lastMarker) add(d *deck) error {
	if err := m.release(false); err != nil {
		return err
	}
	if (d.imported || d.Last) && !d.afterCut && m.out.text == nil {
		m.waiting = d
		return nil
	}
	_, err := m.out.Write(d.text)
	return err
}

// skipped is told of a broken deck. After one of our records, that may be the stump of another.
func (m *lastMarker) skipped() {
	if m.waiting != nil && !m.waiting.imported {
		m.waiting.afterCut = true
	}
}

func (m *lastMarker) release(last bool) error {
	d := m.waiting
	m.waiting = nil
	switch {
	case d == nil:
		return nil
	case last && !d.afterCut:
		d.Last = true
		return m.out.print(&d.Record)
	}
	_, err := m.out.Write(d.text)
	return err
}
