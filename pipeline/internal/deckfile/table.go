package deckfile

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// numberedColumns tells the header "1,2,...,52" from a deck of card ids.
var numberedColumns = regexp.MustCompile(`\b20\W+21\W+22\W+23\W+24\W+25\W+26\W+27\b`)

// A header is a line that may name the columns of a table.
type header struct {
	separator rune
	cells     []sheet.Cell
	keys      []*label
	known     int // of the keys
}

// headerOf cuts a line by the separator that gives the most names that we know, or else the most cells.
func (f *file) headerOf(text string) (best header) {
	for _, separator := range sheet.Separators + " " {
		if !strings.ContainsRune(text, separator) || separator == ' ' && strings.Count(text, " ") < pyramid.DeckSize-1 {
			continue
		}
		h := header{separator: separator, cells: sheet.Split(text, separator)}
		for _, cell := range h.cells {
			key := f.label(cell.Text())
			h.keys = append(h.keys, key)
			if key.role != noRole && key.extra <= 1 || f.isChosenField(key) {
				h.known++
			}
		}
		isWords := separator == ' ' && 2*h.known < len(h.keys)
		if !isWords && (h.known > best.known || h.known == best.known && len(h.keys) > len(best.keys)) {
			best = h
		}
	}
	return best
}

// isHeader is true of two names that we know, one of them for cards, and of names above as many cells with a deck.
func (f *file) isHeader(h header, text string) bool {
	namesCards := slices.ContainsFunc(h.keys, func(key *label) bool {
		return key.role.holdsCards() && key.extra == 0 && (!key.hasNumber() || len(h.keys) > pyramid.Rows) || key.role == suitRole || key.key == "card"
	})
	switch {
	case len(h.keys) < 2, slices.ContainsFunc(h.keys, func(key *label) bool { return len(h.keys) < pyramid.Rows && numberedTitle.MatchString(key.text) }):
		return false
	case isComment(text):
		if h.known < 2 {
			return false
		}
	case h.known >= 2 && namesCards, slices.ContainsFunc(h.keys, func(key *label) bool { return key.text == "card" }):
		return true
	case h.known == 0 && len(h.keys) < pyramid.DeckSize && strings.Contains(strings.TrimSpace(text), string(h.separator)+" "):
		return false // a sentence
	case count(h.keys, func(key *label) bool { return key.text != "" }) < 2:
		return false // a title that a spreadsheet has padded
	}
	for {
		next, ok := f.lines.Next()
		if !ok {
			return false
		}
		if strings.Trim(next.Text, " \t,;|:-") != "" {
			f.lines.Back()
			cards := size(f.rowsOf(next.Text, next.Number, f.settings))
			return len(sheet.Split(next.Text, h.separator)) == len(h.keys) && cards >= pyramid.PyramidSize
		}
	}
}

// readTable reads the rest of the file as a table, if a line is its header. Each row is an object with the header's keys.
func (f *file) readTable(line sheet.Line) bool {
	if !strings.ContainsAny(line.Text, sheet.Separators) && len(line.Text) < pyramid.DeckSize {
		return false
	}
	h := f.headerOf(line.Text)
	if !f.isHeader(h, line.Text) {
		return false
	}
	f.endText()
	for i, key := range h.keys {
		isRepeated := slices.ContainsFunc(h.keys[:i], func(other *label) bool { return other.key == key.key && other.role == key.role })
		if isRepeated && key.role != noRole {
			f.reject(fatalAt(line.Number, "the column %s comes twice; keep one", quote(key.text)))
		} else if isRepeated || key.text == "" { // it passes on, so it needs a name of its own
			h.keys[i] = &label{text: key.text + "_" + strconv.Itoa(i+1), extra: 1}
		}
	}
	rows := sheet.NewTable(f.lines, h.separator)
	for !f.stopped {
		switch cells, number, err := rows.Next(); {
		case errors.Is(err, io.EOF):
			return true
		case err != nil:
			f.failed(err)
		case !slices.Equal(cells, h.cells): // files that were joined repeat their header
			f.readCells(h, cells, number)
		}
	}
	return true
}

func (f *file) readCells(h header, cells []sheet.Cell, line int) {
	object := &value{kind: objectValue, line: line}
	for i, cell := range cells {
		switch {
		case i < len(h.keys) && (cell != "" || h.cells[i] != ""):
			object.items = append(object.items, f.valueOfCell(h.keys[i], cell, line))
		case cell.Text() != "" && !isComment(string(cells[0])):
			f.reject(faultAt(line, "the row has %d cells, and the header %d; put quotes around a cell with %q in it", len(cells), len(h.keys), h.separator))
			return
		}
	}
	if decks := f.decksIn(object, f.settings); decks != nil {
		f.deliverAll(decks)
	} else if oneCard := f.cardOf(object, f.settings); oneCard != nil {
		if f.pending.rows == nil {
			f.pending.fields = slices.DeleteFunc(object.items, func(field *value) bool { return !field.key.role.isSetting() })
		}
		f.addRows(oneCard)
		if isWhole(f.pending.rows) {
			f.endDeck()
		}
	} else if !isRemark(cells) {
		f.deliverAll([]*draft{f.brokenDeck(object, f.settings)})
	}
}

// isRemark is true of a comment, of a rule such as "|---|---|", and of a short title.
func isRemark(cells []sheet.Cell) bool {
	first := string(cells[0])
	return isComment(first) || sheet.Key(fmt.Sprint(cells)) == "" || len(cells) == 1 && len(first) < pyramid.DeckSize
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "//")
}
