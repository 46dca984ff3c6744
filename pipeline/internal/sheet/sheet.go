// Package sheet writes and reads the tables that people open in spreadsheets.
package sheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// Write writes a table as CSV, without those of the optional columns that no row fills.
// Excel takes a file for UTF-8 only if it begins with a byte-order mark, which many scripts
// trip over, so the mark is written only if some text is not ASCII.
func Write(w io.Writer, header []string, rows [][]Cell, optional ...string) error {
	lines := make([][]string, 1+len(rows))
	for column, name := range header {
		if slices.Contains(optional, name) && !slices.ContainsFunc(rows, func(row []Cell) bool { return row[column] != "" }) {
			continue
		}
		lines[0] = append(lines[0], name)
		for i, row := range rows {
			lines[1+i] = append(lines[1+i], string(row[column]))
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(lines); err != nil {
		return err
	}
	if utf8.RuneCount(text.Bytes()) < text.Len() {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	_, err := text.WriteTo(w)
	return err
}
