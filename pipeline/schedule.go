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
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pipeline/internal/sheet"
)

// readDailies reads a table of dates and ids, with or without a header, below any title.
func (h *history) readDailies(file File) error {
	input, err := file.Open()
	if err != nil {
		return err
	}
	defer input.Close()
	h.namesIDs = true
	lines := sheet.NewLines(input)
	columns, found := findSchedule(lines)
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
	date, id  int // the id is -1 if it is not clear
	count     int
	hasHeader bool
}

// findSchedule reads up to the first row of a schedule. That follows a header which names the date. Without one
// it is the first line that has a date or begins with a digit, so that a mistyped date does not pass for a title.
func findSchedule(lines *sheet.Lines) (columns scheduleColumns, found bool) {
	for {
		line, ok := lines.Next()
		if !ok {
			return columns, false
		}
		for _, separator := range sheet.Separators {
			columns, found = columnsOf(sheet.Split(line.Text, separator))
			columns.separator = separator
			if found && !columns.hasHeader {
				lines.Back()
			}
			if found {
				return columns, true
			}
		}
	}
}

func columnsOf(cells []sheet.Cell) (columns scheduleColumns, found bool) {
	var filled []int
	for i, cell := range cells {
		if cell.Text() != "" {
			filled = append(filled, i)
		}
	}
	if len(filled) < 2 {
		return columns, false
	}
	first := cells[filled[0]].Text()
	columns = scheduleColumns{date: slices.IndexFunc(cells, isDate), id: -1, count: len(cells)}
	switch {
	case columns.date > filled[0]:
		return columns, false // the date comes first in a schedule with no header, so this is a note such as "Exported, 2026-12-01"
	case columns.date >= 0:
	case strings.ContainsAny(first[:1], "0123456789"):
		columns.date = filled[0]
	default:
		columns.date, columns.id, columns.hasHeader = slices.IndexFunc(cells, namesDate), deckfile.IDColumn(cells), true
	}
	if len(filled) == 2 {
		columns.id = filled[0] + filled[1] - columns.date // the other one
	}
	return columns, columns.date >= 0
}

func isDate(cell sheet.Cell) bool {
	_, ok := sheet.ParseDate(cell.Text())
	return ok
}

func namesDate(cell sheet.Cell) bool {
	return slices.Contains([]string{"date", "day", "dailydate"}, sheet.Key(cell.Text()))
}

func (h *history) readSchedule(rows *sheet.Table, columns scheduleColumns, file string) error {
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
		if columns.id < 0 || sheet.Key(surplus) != "" || max(columns.id, columns.date) >= len(cells) {
			return fmt.Errorf(`%s: give a date and an id on each line; a file with more columns needs a header that names "date" and "id"`, place)
		}
		id := cells[columns.id].ID().String()
		if !utf8.ValidString(id) {
			return fmt.Errorf("%s: %.40q is not UTF-8 text; save it as UTF-8", place, id)
		}
		if err := h.addDaily(cells[columns.date].Text(), id, place); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	return fmt.Errorf("%s is longer than the limit of %d rows", file, mostRows)
}
