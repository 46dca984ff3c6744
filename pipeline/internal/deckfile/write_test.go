package deckfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// The helpers here write decks in many forms, and sum up what is read.

type cards []string

func dealt(n uint64) pyramid.Deck { return shuffle.Series{Method: shuffle.SplitMix}.Deck(n) }
func deal(n uint64) cards         { return strings.Fields(dealt(n).String()) }

var one, two, three = deal(1), deal(2), deal(3)

// quiet declares nothing.
var quiet Options

func readWith(o Options, input io.Reader, name string) iter.Seq2[Entry, error] {
	return (&Reader{Options: o}).Read(input, name)
}

var longSolution = strings.Repeat("Draw, remove 9s and 4♥, 6d+7h, ", 20)

var triangleRows = []int{1, 2, 3, 4, 5, 6, 7, 24}

func (c cards) join(separator string) string { return strings.Join(c, separator) }
func (c cards) String() string               { return c.join(" ") }
func (c cards) json() string                 { return `["` + c.join(`", "`) + `"]` }
func (c cards) triangle() string             { return c.rows(" ", triangleRows...).join("\n") + "\n" }
func (c cards) without(place int) cards      { return slices.Delete(slices.Clone(c), place, place+1) }
func (c cards) ranks() cards                 { return c.each(func(_ int, s string) string { return s[:1] }) }

func (c cards) with(place int, word string) cards {
	c = slices.Clone(c)
	c[place] = word
	return c
}

func (c cards) each(change func(i int, text string) string) (changed cards) {
	for i, text := range c {
		changed = append(changed, change(i, text))
	}
	return changed
}

func (c cards) format(format string) cards {
	return c.each(func(i int, text string) string {
		return strings.NewReplacer("N", fmt.Sprint(i+1), "@", text).Replace(format)
	})
}

// spelled writes each card as format(rank, suit), given the words for the ranks and for the suits.
func (c cards) spelled(format, ranks, suits string) cards {
	return c.each(func(_ int, text string) string {
		card, _ := pyramid.ParseCard(text)
		return fmt.Sprintf(format, strings.Fields(ranks)[card.Rank()-1], strings.Fields(suits)[card%4])
	})
}

// rows repeats the last size for as long as there are cards.
func (c cards) rows(separator string, sizes ...int) (rows cards) {
	for i := 0; len(c) > 0; i++ {
		n := min(sizes[min(i, len(sizes)-1)], len(c))
		rows, c = append(rows, c[:n].join(separator)), c[n:]
	}
	return rows
}

func (c cards) reversed() cards {
	c = slices.Clone(c)
	slices.Reverse(c)
	return c
}

func lines(parts ...any) (text string) {
	for _, part := range parts {
		text += strings.TrimSuffix(fmt.Sprint(part), "\n") + "\n"
	}
	return text
}

// summary gives a line a deck: "Deal=which Name", with an id that is not the deal for a missing name, where which is the deal of seed 0 with those
// cards, or with those ranks if it is marked "r". An error is "!line: cause", or "!!" if fatal.
func summary(r io.Reader) (found []string) {
	for entry, err := range readWith(quiet, r, "decks.txt") {
		if fault, ok := errors.AsType[*Error](err); ok {
			found = append(found, fmt.Sprintf("%s%d: %s", map[bool]string{false: "!", true: "!!"}[fault.Fatal], fault.Line, fault.Cause))
			continue
		} else if err != nil {
			return append(found, err.Error())
		}
		if entry.IsRecord {
			entry.Deck, _ = pyramid.ParseDeck(strings.Trim(jsonOf(entry.Fields, "cards"), `"`))
		}
		if entry.Name == "" && entry.ID.String() != fmt.Sprint(entry.Deal) {
			entry.Name = entry.ID.String()
		}
		which := "?"
		for n := range uint64(4) {
			if entry.Deck == dealt(n+1) {
				which = fmt.Sprint(n + 1)
			} else if slices.Equal(cards(strings.Fields(entry.Deck.String())).ranks(), deal(n+1).ranks()) {
				which = fmt.Sprint(n+1, "r")
			}
		}
		found = append(found, strings.TrimSpace(fmt.Sprintf("%d=%s %s", entry.Deal, which, entry.Name)))
	}
	return found
}
