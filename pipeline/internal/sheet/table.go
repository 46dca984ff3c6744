package sheet

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

// Separators are those that a table may have between its cells.
const Separators = ",;\t|"

// Key is a column's name without its letter case, spaces and punctuation.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Split gives the cells of one line, for a caller that is looking for a table's first row.
func Split(line string, separator rune) []Cell {
	texts, _ := newCSV(strings.NewReader(line), separator).Read() // with lazy quotes, any line is a row
	return cellsOf(texts)
}

func newCSV(input io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(input)
	rows.Comma = separator
	rows.FieldsPerRecord = -1
	rows.LazyQuotes = true // for cells such as 5" wide
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

func cellsOf(texts []string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = Cell(text)
	}
	return cells
}

// A Table reads the rest of a file as rows of cells.
type Table struct {
	rows *csv.Reader
	text *rowText
}

// NewTable begins at the next line.
func NewTable(lines *Lines, separator rune) *Table {
	text := &rowText{lines: lines}
	return &Table{newCSV(text, separator), text}
}

// Next gives the next row that is not blank, and the line on which it begins. The error is io.EOF at the end.
func (t *Table) Next() (cells []Cell, line int, err error) {
	for {
		t.text.Reset()
		texts, err := t.rows.Read()
		if err != nil {
			return nil, 0, err
		}
		joined := strings.Join(texts, "")
		if strings.Contains(joined, "\n") && !t.isWellQuoted() {
			return nil, 0, t.text.notClosed()
		}
		if strings.TrimSpace(joined) != "" {
			return cellsOf(texts), t.text.firstLine, nil
		}
	}
}

// isWellQuoted reads the last row again with strict quotes, because a stray one swallows the rows below it.
func (t *Table) isWellQuoted() bool {
	strict := newCSV(strings.NewReader(t.text.String()), t.rows.Comma)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return err == nil
}

// rowText hands the CSV reader one line at a time, and keeps the lines of the row that it is reading.
type rowText struct {
	strings.Builder
	lines     *Lines
	firstLine int
	unread    string
}

func (t *rowText) Read(p []byte) (int, error) {
	for t.unread == "" {
		line, ok := t.lines.Next()
		switch {
		case t.lines.Err() != nil:
			return 0, t.lines.Err()
		case !ok:
			return 0, io.EOF
		case line.GoesOn:
			return 0, line.Whole()
		case t.Len() > MaxLine:
			return 0, t.notClosed()
		case t.Len() == 0 && line.Text == "":
			continue
		case t.Len() == 0:
			t.firstLine = line.Number
		}
		t.unread = line.Text + "\n"
		t.WriteString(t.unread)
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *rowText) notClosed() error { return &Fault{t.firstLine, "a quoted cell is not closed"} }
