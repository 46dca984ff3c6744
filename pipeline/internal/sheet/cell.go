package sheet

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"pyramidgen/catalogue"
)

// A Cell is a value as it stands in the file. The zero value is an empty cell.
type Cell string

const (
	// textMark tells a spreadsheet that the rest of a cell is text.
	textMark = "'"
	// numberMark does the same for an id that is a number, so that it reads back as one.
	numberMark = textMark + "#"
	// exactDigits is the length of the numbers that a spreadsheet does not round.
	exactDigits = 15
)

const (
	formulaStart = `['" ]*[=+\-@＝＋－＠]`
	month        = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`
	numeric      = `[\d\s.,:/%+\-e$€£()]*`
)

var (
	// changed matches text that a spreadsheet would run, or turn into a number, a date or a truth value.
	changed = regexp.MustCompile(`(?i)^'*(` + formulaStart + `|(true|false)$|` +
		numeric + `(\d` + numeric + `(` + month + numeric + `|[ap]m)?|` + month + numeric + `\d)$)`)
	// Where the separator is a semicolon, a spreadsheet begins a new cell inside ours, so that needs a mark too.
	innerFormula = regexp.MustCompile(`([;\t\r\n])(` + formulaStart + `)`)
	innerMark    = regexp.MustCompile(`([;\t\r\n])'(` + formulaStart + `)`)
	wholeNumber  = regexp.MustCompile(`^(0|[1-9]\d*)$`)
	markedNumber = regexp.MustCompile(`^'+#-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`)
)

func needsMark(text string) bool {
	unmarked := strings.TrimLeft(text, textMark)
	isPadded := unmarked != strings.TrimSpace(unmarked)
	return isPadded || changed.MatchString(text) || innerFormula.MatchString(text) || markedNumber.MatchString(text)
}

// Text is the cell for a user's text, which stays text in a spreadsheet.
func Text(text string) Cell {
	if !needsMark(text) {
		return Cell(text)
	}
	return Cell(textMark + innerFormula.ReplaceAllString(text, "$1"+textMark+"$2"))
}

// ID is the cell for a site's id. It reads back as the same number, or the same text.
func ID(id catalogue.ID) Cell {
	written, _ := id.MarshalJSON() // it cannot fail
	switch {
	case written[0] == '"':
		return Text(id.String())
	case len(written) <= exactDigits && id == catalogue.ParseID(id.String()):
		return Cell(written)
	}
	return Cell(numberMark + id.String())
}

// Number is the cell for a count or a rate.
func Number[N ~int | ~int64 | ~uint64 | ~float64](n N) Cell { return Cell(fmt.Sprint(n)) }

// Plain is the cell for text that no user wrote, such as cards, moves, dates or rules. It gets no mark.
func Plain(text string) Cell { return Cell(text) }

// Text gives what the cell holds, without its marks or the spaces around it.
func (c Cell) Text() string {
	text, isMarked := strings.CutPrefix(strings.TrimLeft(string(c), " "), textMark)
	switch {
	case isMarked && needsMark(text):
		return innerMark.ReplaceAllString(text, "$1$2")
	case isMarked && markedNumber.MatchString(string(c)):
		return strings.TrimPrefix(text, "#")
	}
	return strings.TrimSpace(string(c))
}

// ID gives the id that the cell holds, which is zero if the cell is blank.
func (c Cell) ID() catalogue.ID {
	text := c.Text()
	if text == strings.TrimSpace(string(c)) {
		return catalogue.ParseID(TrimPoint(text))
	}
	written := []byte(text)
	if string(c) != numberMark+text {
		written, _ = json.Marshal(text) // a string always can be
	}
	var id catalogue.ID
	_ = id.UnmarshalJSON(written) // it is a number or a string
	return id
}

// TrimPoint turns "7.0" into "7", because some programs save every number with a point. Other text stays.
func TrimPoint(text string) string {
	if whole, hasPoint := strings.CutSuffix(text, ".0"); hasPoint && wholeNumber.MatchString(whole) {
		return whole
	}
	return text
}
