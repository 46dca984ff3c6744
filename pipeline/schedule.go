package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/sheet"
)

// readDailies reads a table of dates and ids, with or without a header, below any title.
// The options of the decks may name the column of the ids.
func (h *history) readDailies(file File, decks DeckOptions) error {
	input, err := file.Open()
	if err != nil {
		return err
	}
	defer input.Close()
	h.namesIDs = true
	lines := sheet.NewLines(input)
	columns, found := findSchedule(lines, decks)
	if found {
		err = h.readSchedule(sheet.NewTable(lines, columns.separator), columns, file.name())
	}
	err = cmp.Or(err, lines.Err())
	_, isInText := errors.AsType[*sheet.Fault](err)
	switch {
	case isInText:
		return usage.Errorf("%s, %w", file.name(), err)
	case lines.Err() != nil:
		return fmt.Errorf("cannot read %s: %w", file.name(), err)
	case err == nil && h.dates.count == 0:
		return usage.Errorf("%s has no daily; give a date and then an id on each line, or a header that names them", file.name())
	}
	return usage.Wrap(cmp.Or(err, h.dates.endFile()))
}

// scheduleColumns say where a schedule has its dates and its ids.
type scheduleColumns struct {
	separator rune
	date      int
	ids       []int // each that may be meant
	header    []sheet.Cell
	count     int
}

// findSchedule reads up to the first row of a schedule. That follows a header which names the date. Without one
// it is the first line that has a date or begins with a digit, so that a mistyped date does not pass for a title.
func findSchedule(lines *sheet.Lines, decks DeckOptions) (scheduleColumns, bool) {
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		for _, looksDated := range []func(sheet.Cell) bool{isDate, beginsWithDigit} {
			for _, separator := range sheet.Separators {
				columns, found := columnsOf(sheet.Split(line.Text, separator), looksDated, decks)
				if !found {
					continue
				}
				if columns.separator = separator; columns.header == nil {
					lines.Back()
				}
				return columns, true
			}
		}
	}
	return scheduleColumns{}, false
}

func columnsOf(cells []sheet.Cell, looksDated func(sheet.Cell) bool, decks DeckOptions) (columns scheduleColumns, found bool) {
	var filled []int
	for i, cell := range cells {
		if cell.Text() != "" {
			filled = append(filled, i)
		}
	}
	if len(filled) < 2 {
		return columns, false
	}
	columns = scheduleColumns{date: filled[0], count: len(cells)}
	switch {
	case slices.IndexFunc(cells, isDate) > filled[0]:
		return columns, false // the date comes first in a schedule with no header, so this is a note such as "Exported, 2026-12-01"
	case !looksDated(cells[filled[0]]):
		columns.header, columns.date, columns.ids = cells, dateColumn(cells), decks.IDColumns(cells)
	}
	if len(filled) == 2 {
		columns.ids = []int{filled[0] + filled[1] - columns.date} // the other one
	}
	return columns, columns.date >= 0
}

func beginsWithDigit(cell sheet.Cell) bool { return strings.ContainsAny(cell.Text()[:1], "0123456789") }

func isDate(cell sheet.Cell) bool {
	_, ok := sheet.ParseDate(cell.Text())
	return ok
}

// dateColumn tries "day" last, because beside a date that is the weekday or a count.
func dateColumn(header []sheet.Cell) int {
	for _, name := range []string{"date", "dailydate", "day"} {
		if i := slices.IndexFunc(header, func(cell sheet.Cell) bool { return sheet.Key(cell.Text()) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func (h *history) readSchedule(rows *sheet.Table, columns scheduleColumns, file string) error {
	if len(columns.ids) > 1 {
		return fmt.Errorf("%s: the ids may be under %.40q or %.40q; delete the column that is not meant",
			file, columns.header[columns.ids[0]].Text(), columns.header[columns.ids[1]].Text())
	}
	// A daily for each day of a thousand years fits, and a wrong file cannot take all memory.
	const mostRows = 400_000
	for range mostRows {
		cells, line, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if sheet.Key(fmt.Sprint(cells)) == "" { // a rule or a code fence
			continue
		}
		place := fmt.Sprintf("%s, line %d", file, line)
		surplus := fmt.Sprint(cells[min(len(cells), columns.count):])
		if columns.ids == nil || sheet.Key(surplus) != "" || max(columns.ids[0], columns.date) >= len(cells) {
			return fmt.Errorf(`%s: give a date and an id on each line; a file with more columns needs a header that names "date" and "id"`, place)
		}
		id := cells[columns.ids[0]].ID().String()
		if !utf8.ValidString(id) {
			return fmt.Errorf("%s: %.40q is not UTF-8 text; save it as UTF-8", place, id)
		}
		if err := h.addDaily(cells[columns.date].Text(), id, place); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	return fmt.Errorf("%s is longer than the limit of %d rows", file, mostRows)
}
