package pipeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/shuffle"
)

// A history is a site's dailies and retired deals, by the text of their ids.
type history struct {
	dailies []siteDaily // in the order in which they were read
	byDate  map[string]siteDaily
	retired map[string]string // the date from which
	// namesIDs is set if some dailies do not stand beside their decks, and so need those to have ids.
	namesIDs bool

	// A catalogue's dailies go by deal number, and may come after its deals.
	byNumber   []numberedDaily
	idOfNumber map[numberInFile]string

	dates     dateReader
	datesFile string
}

type siteDaily struct{ date, id, place string }

type numberInFile struct{ file, number string }

type numberedDaily struct {
	date string
	deal numberInFile
}

func newHistory() *history {
	return &history{byDate: map[string]siteDaily{}, retired: map[string]string{}, idOfNumber: map[numberInFile]string{}}
}

// addDaily reads a date as a site writes it.
func (h *history) addDaily(date, id, place string) error {
	return h.dates.read(date, place, func(date string) error { return h.add(siteDaily{date, id, place}) })
}

// add takes a daily whose date is YYYY-MM-DD.
func (h *history) add(day siteDaily) error {
	switch earlier, found := h.byDate[day.date]; {
	case !found:
		h.dailies, h.byDate[day.date] = append(h.dailies, day), day
	case earlier.id != day.id:
		return fmt.Errorf("%s has a daily already, %.40q (%s)", day.date, earlier.id, earlier.place)
	}
	if _, err := time.Parse(time.DateOnly, day.date); err != nil {
		return fmt.Errorf("%.40q is not a date of the calendar written YYYY-MM-DD", day.date)
	}
	return nil
}

// check returns an error if a daily names a deal that the site lacks, or has retired.
func (h *history) check(deals *siteDeals, deckFile string) error {
	for _, day := range h.dailies {
		if deals.byID[day.id] == nil {
			return usage.Errorf("%s: the daily of %s is %.40q, and %s has no deal with that id", day.place, day.date, day.id, deckFile)
		}
		if from := h.retired[day.id]; from != "" && from <= day.date {
			return usage.Errorf("%s: the daily of %s is %.40q, which is retired from %s", day.place, day.date, day.id, from)
		}
	}
	return nil
}

// exportedNumber gives the deal number that Export wrote beside a deck, or 0.
func exportedNumber(d *deck) uint64 {
	if number, err := strconv.ParseUint(d.Extra(numberField), 10, 64); err == nil && number <= shuffle.MaxNumber {
		return number
	}
	return 0
}

// enterFile is told of the file that the next dates come from. Each file may put the day or the month first.
func (h *history) enterFile(name string) (err error) {
	if name != h.datesFile {
		err, h.datesFile = h.dates.endFile(), name
	}
	return err
}

// readDailyMap takes a field "daily" that maps dates to ids, as an export has it, or to a catalogue's deal numbers.
func (h *history) readDailyMap(file string, around map[string]json.RawMessage) error {
	fields := outerFields(around)
	var daily map[string]catalogue.ID
	if fields["daily"] == nil {
		return nil
	}
	err := json.Unmarshal(fields["daily"], &daily)
	dates := slices.Sorted(maps.Keys(daily))
	if !fields.areOurs() && !slices.ContainsFunc(dates, func(key string) bool { return isDate(sheet.Cell(key)) }) {
		return nil // the site means something else by it
	}
	if err != nil {
		return fmt.Errorf(`"daily" must give each date an id: %w`, err)
	}
	err, h.namesIDs = h.enterFile(file), true
	for _, date := range dates {
		if fields.areCatalogue() {
			h.byNumber = append(h.byNumber, numberedDaily{date, numberInFile{file, daily[date].String()}})
		} else if err == nil {
			err = h.addDaily(date, daily[date].String(), file)
		}
	}
	return err
}

// end takes the dailies that had to wait for the last deck. Its error has its place.
func (h *history) end() error {
	for _, day := range h.byNumber {
		id, found := h.idOfNumber[day.deal]
		if !found {
			return fmt.Errorf("%s: the daily of %s is deal %.40s, which it does not list", day.deal.file, day.date, day.deal.number)
		}
		if err := h.add(siteDaily{day.date, id, day.deal.file}); err != nil {
			return fmt.Errorf("%s: %w", day.deal.file, err)
		}
	}
	return h.dates.endFile()
}

// readBeside takes the dailies and the retirement beside a deck.
func (h *history) readBeside(d *deck) error {
	if err := h.enterFile(d.file); err != nil {
		return err
	}
	id, place := d.ID.String(), d.place()
	h.idOfNumber[numberInFile{d.file, d.statedNumber}] = id
	if from := d.Extra(retiredField); from != "" && !strings.EqualFold(from, "false") {
		err := h.dates.read(from, place, func(date string) error {
			h.retired[id] = date
			return nil
		})
		if err != nil {
			return fmt.Errorf("%q must be the date from which the deal is retired: %w", retiredField, err)
		}
	}
	for _, date := range splitDates(cmp.Or(d.Extra(datesField), d.Extra("daily_date"))) {
		if err := h.addDaily(date, id, place); err != nil {
			return err
		}
	}
	return nil
}

// splitDates parts a list of JSON, or a cell. A date may have spaces of its own, as in "Fri 15 Jan 2027".
func splitDates(text string) (dates []string) {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[]\",;| \t\r\n", r) })
	for len(words) > 0 {
		length := min(len(words), 4)
		for length > 1 && !isDate(sheet.Cell(strings.Join(words[:length], " "))) {
			length--
		}
		dates = append(dates, strings.Join(words[:length], " "))
		words = words[length:]
	}
	return dates
}
