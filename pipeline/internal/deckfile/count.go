package deckfile

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// tidy settles what only the whole deck can: whether "10" is two cards, and whether a dash is a gap.
// It is none in a new deal, or in a pile that has no gaps.
func tidy(rows []row) []row {
	if !hasCard(rows, func(c card) bool { return c == gap || c == digitZero || c == digitsTen }) {
		return rows
	}
	hasZero, hasGaps := slices.Contains(cardsOf(rows), digitZero), withoutGaps(rows) < pyramid.DeckSize || hasCardInCell(rows)
	tidied := slices.Clone(rows)
	for i, next := range rows {
		cards := make([]card, 0, len(next.cards))
		for _, c := range next.cards {
			switch {
			case c == digitsTen && hasZero:
				cards = append(cards, bareAce, bareTen)
			case c == digitsTen, c == digitZero:
				cards = append(cards, bareTen)
			case c != gap, hasGaps && next.pile != stockRole && next.pile != wasteRole && next.pile != cellRole:
				cards = append(cards, c)
			}
		}
		tidied[i].cards = cards
	}
	return tidied
}

func hasCardInCell(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return r.pile == cellRole && withoutGaps([]row{r}) > 0 })
}

// isPlain is a short cut for one row of the 52 cards.
func isPlain(rows []row) bool {
	return len(rows) == 1 && len(rows[0].cards) == pyramid.DeckSize && pyramid.Deck(rows[0].cards).Validate() == nil
}

func isWhole(rows []row) bool {
	return isPlain(rows) || size(rows) >= nearlyWhole && checkCount(0, tidy(rows), false) == nil
}

// checkCount names the cards that are repeated or missing, and the words that may have been meant for them.
func checkCount(line int, rows []row, mayLackCards bool) *Error {
	var notations [mark + 1]int
	for _, c := range cardsOf(rows) {
		notations[notationOf(c)]++
	}
	own := notation(slices.Index(notations[:], slices.Max(notations[:mark])))
	left := fullDeck(own, slices.Contains(cardsOf(rows), lastInteger))
	var unreadable, repeated, missing []string
	blamed := 0
	for _, next := range rows {
		for _, c := range next.cards {
			switch {
			case notationOf(c) == mark:
			case notationOf(c) != own:
				unreadable = append(unreadable, quote(nameOf(c)))
			case left[c] == 0:
				repeated = append(repeated, nameOf(c))
			default:
				left[c]--
			}
		}
		if blamed == 0 && len(unreadable)+len(repeated) > 0 {
			blamed = next.line
		}
	}
	cards := withoutGaps(rows)
	if blamed == 0 && (cards == pyramid.DeckSize || cards < pyramid.DeckSize && mayLackCards) {
		return nil
	}

	for _, next := range rows {
		beside := next.label[strings.LastIndexAny(next.label, ":=")+1:] + " " + next.remark
		for _, w := range splitWords(beside) {
			if len(w.text) <= len("Qx") && !w.isCard() && next.place == 0 {
				unreadable = append(unreadable, quote(beside[w.start:w.end]))
				blamed = next.line
			}
		}
	}
	for c, copies := range left {
		if !mayLackCards && cards > pyramid.Rows {
			missing = append(missing, slices.Repeat([]string{nameOf(card(c))}, int(copies))...)
		}
	}
	var faults []string
	if cards > pyramid.DeckSize {
		faults = append(faults, fmt.Sprintf("the deck has %d cards, not 52", cards))
	} else if cards < pyramid.DeckSize && !mayLackCards {
		faults = append(faults, fmt.Sprintf("the deck has %d of 52 cards", cards))
	}
	for i, names := range [][]string{unreadable, repeated, missing} {
		if len(names) > 0 {
			faults = append(faults, fmt.Sprintf("%s: %.100s", []string{"unreadable", "repeated", "missing"}[i], strings.Join(names, " ")))
		}
	}
	cause := strings.Join(faults, "; ")
	if len(rows) > 0 && rows[len(rows)-1].line != line {
		cause += fmt.Sprintf(" (the deck on lines %d to %d)", line, rows[len(rows)-1].line)
	}
	return &Error{Line: max(blamed, line), Cause: cause}
}

// fullDeck gives how often a deck holds each card of a notation.
func fullDeck(of notation, countsFromOne bool) (copies [lastInteger + 1]uint8) {
	for c := range card(pyramid.DeckSize) {
		switch {
		case of == suited:
			copies[c]++
		case of == rankAlone:
			copies[bareAce+c/suits]++
		case countsFromOne:
			copies[firstInteger+c+1]++
		default:
			copies[firstInteger+c]++
		}
	}
	return copies
}
