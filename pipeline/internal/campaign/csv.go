package campaign

import (
	"bytes"

	"pyramidgen/pipeline/internal/sheet"
)

// EncodeCSV gives a row for each step. It has columns for ids and names only if a step has one.
func (c *Campaign) EncodeCSV() ([]byte, error) {
	header, rows := []string{"step", "band", "deal", "id", "name", "target", "win_rate", "cards", "line"}, make([][]sheet.Cell, len(c.Steps))
	for i, s := range c.Steps {
		rows[i] = []sheet.Cell{
			sheet.Number(s.Number), sheet.Number(s.Band), sheet.Number(s.Deal), sheet.ID(s.ID), sheet.Text(s.Name),
			sheet.Number(s.Target), sheet.Number(s.WinRate), sheet.Plain(s.Cards), sheet.Plain(s.Line),
		}
	}
	var text bytes.Buffer
	err := sheet.Write(&text, header, rows, "id", "name")
	return text.Bytes(), err
}
