package deckfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// A tally counts the cards of some rows.
type tally struct {
	copies       [lastInteger + 1]int
	kinds        [noKind + 1]int
	size, faults int // without gaps
}

func (t *tally) add(cards []card) {
	for _, c := range cards {
		t.size, t.faults = t.size+oneIf(c != gap), t.faults+oneIf(c == slip || t.isFull(c))
		t.copies[c]++
		t.kinds[c.kind()]++
	}
}

func (t *tally) isFull(c card) bool { return t.copies[c] >= copiesOf[c.kind()] }

// isWhole also counts the aces that hide in a "10" of a deck whose ten is 0.
func (t *tally) isWhole() bool {
	isMixed := t.kinds[suitedKind] > 0 && t.kinds[rankKind] > 0
	return t.faults == 0 && !isMixed && t.size+min(t.copies[digitZero], 1)*t.copies[digitsTen] == pyramid.DeckSize
}

// tidy settles what only the whole deck can, and counts it: whether "10" is two cards, and whether
// a dash or a dot is a gap. It is none in a whole deck, or in more places than a pyramid has.
func tidy(rows []*row) *tally {
	var written, t tally
	for _, next := range rows {
		written.add(next.cards)
	}
	hasGaps := written.size < pyramid.DeckSize && written.copies[gap] <= pyramid.PyramidSize+spare
	for _, next := range rows {
		for at, c := range slices.Backward(next.cards) {
			switch {
			case c == digitsTen && written.copies[digitZero] > 0:
				next.cards = slices.Replace(next.cards, at, at+1, bareAce, bareTen)
			case c == digitsTen, c == digitZero:
				next.cards[at] = bareTen
			case c == gap && !hasGaps:
				next.cards = slices.Delete(next.cards, at, at+1)
			}
		}
		t.add(next.cards)
	}
	return &t
}

// checkCards names the cards that are repeated or missing, and the words that may have been meant for them.
func (r *reader) checkCards(line int, rows []*row, t *tally, inProgress bool) *Error {
	most := kind(slices.Index(t.kinds[:noKind], slices.Max(t.kinds[:noKind])))
	switch {
	case r.Order.Cards == nil && t.size > pyramid.Rows && isNumbers(rows):
		return r.unless(ErrCardIDs, fatalAt(line, "bare integers are ambiguous, because programs number cards in different ways"))
	case t.faults == 0 && t.kinds[most]+t.copies[unseen] == t.size && (t.size == pyramid.DeckSize || inProgress):
		return nil
	}
	var unreadable, repeated, missing, faults []string
	var sofar tally
	blamed := 0
	for _, next := range rows {
		if sofar.add(next.cards); next.slips != "" {
			unreadable = append(unreadable, quote(next.slips))
		}
		if sofar.faults > 0 {
			blamed = cmp.Or(blamed, next.line)
		}
	}
	for c := range lastInteger + 1 {
		// Card ids count from 0 unless there is a 52.
		unused := c == digitZero || c == digitsTen || c == lastInteger || c == firstInteger && t.copies[lastInteger] > 0
		switch n := t.copies[c]; {
		case c.kind() == noKind:
		case c.kind() != most && n > 0:
			unreadable = append(unreadable, quote(c.String()))
		case n > copiesOf[most]:
			repeated = append(repeated, c.String())
		case c.kind() == most && !unused && !inProgress && t.size > spare:
			missing = append(missing, slices.Repeat([]string{c.String()}, copiesOf[most]-n)...)
		}
	}
	if t.size > pyramid.DeckSize {
		faults = append(faults, fmt.Sprintf("the deck has %d cards, not 52", t.size))
	} else if t.size < pyramid.DeckSize && !inProgress {
		faults = append(faults, fmt.Sprintf("the deck has %d of 52 cards", t.size))
	}
	for i, cards := range [][]string{unreadable, repeated, missing} {
		if cards != nil {
			faults = append(faults, fmt.Sprintf("%s: %.100s", []string{"unreadable", "repeated", "missing"}[i], strings.Join(cards, " ")))
		}
	}
	cause := cmp.Or(strings.Join(faults, "; "), "some cards are not known")
	if len(rows) > 0 && rows[len(rows)-1].line != line {
		cause += fmt.Sprintf(" (the deck on lines %d to %d)", line, rows[len(rows)-1].line)
	}
	return &Error{Line: cmp.Or(blamed, line), Cause: cause}
}
