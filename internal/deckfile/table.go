package deckfile

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/internal/base/sheet"
	"pyramidgen/pyramid"
)

// A table is what a header line says of the lines below it. Each is read as an object with those keys.
type table struct {
	delimiter rune
	keys      []*label
	begun     string // the lines of a row whose quoted cell has not ended
	hasRows   bool
	deckAt    int // the first of 52 columns that are in the order of a deck, or -1
}

// readHeader takes a line that may name some columns: one that is known, or one for each card. It gives the notes
// in the line. A name of one word is none, and the lines below that are no such rows are still read as text.
func (r *reader) readHeader(text string) (notes []string) {
	for _, delimiter := range "\t;|, " {
		if !strings.ContainsRune(text, delimiter) {
			continue
		}
		t, cells := &table{delimiter: delimiter}, splitCells(text, delimiter)
		if len(cells) < 2 || cells[1] == "" && cells[len(cells)-1] == "" || delimiter == ' ' && len(cells) < pyramid.DeckSize {
			continue
		}
		isKnown := len(cells) >= pyramid.DeckSize || len(cells) > 2 && !strings.ContainsAny(text, digits+" ")
		for i, cell := range cells {
			if cell == "" || slices.Contains(cells[:min(i, maxDepth)], cell) { // it passes on, so it needs a name of its own
				cell += "_" + strconv.Itoa(i+1)
			}
			key := r.label(cell)
			t.keys, isKnown = append(t.keys, key), isKnown || key.role != noRole && key.number == 0
		}
		mayBeHeader := isKnown || !strings.Contains(text, " ") && r.label(text).weight() > 0 // as "layout,direction" is
		if !mayBeHeader || slices.ContainsFunc(cells, numberedTitle.MatchString) {
			continue
		}
		r.columns, t.deckAt = t, deckColumn(t.keys)
		if mayBeSentence := !isKnown || delimiter != ' ' && strings.Contains(text, string(delimiter)+" "); mayBeSentence {
			break
		}
		return slices.DeleteFunc(cells, func(cell string) bool { return !strings.Contains(cell, " ") })
	}
	return []string{text}
}

// deckColumn finds the columns card1 to card52, or p1 to p28 and s1 to s24, if they stand in that
// order and no other is part of a game.
func deckColumn(keys []*label) int {
	isOfGame := func(key *label) bool { return key.number > 0 || key.role.holdsCards() || key.role == passRole }
	at := slices.IndexFunc(keys, isOfGame)
	if count(keys, isOfGame) != pyramid.DeckSize || !slices.Contains([]role{noRole, deckRole, pyramidRole}, keys[at].role) {
		return -1
	}
	for i, key := range keys[at : at+pyramid.DeckSize] {
		role, number := keys[at].role, keys[at].number+i
		if role == pyramidRole && i >= pyramid.PyramidSize {
			role, number = stockRole, number-pyramid.PyramidSize
		}
		if key.role != role || key.number != number || key.number == 0 || key.unknown > 0 {
			return -1
		}
	}
	return at
}

// joinDeck is a short cut that makes one cell of a plain deck in those columns.
func (r *reader) joinDeck(cells []string) ([]*label, []string) {
	keys, from, to := r.columns.keys, r.columns.deckAt, r.columns.deckAt+pyramid.DeckSize
	if from < 0 || to > len(cells) || slices.Contains(cells[from:to], "") {
		return keys, cells
	}
	joined := strings.Join(cells[from:to], " ")
	if _, isPlain := quickDeck(joined); !isPlain {
		return keys, cells
	}
	return slices.Concat(keys[:from], []*label{r.label("cards")}, keys[to:]), slices.Replace(cells, from, to, joined)
}

var countingOn = regexp.MustCompile(`15\D+16\D+17\D+18\D+19\D+20\D+21\D+22|22\D+21\D+20\D+19\D+18\D+17\D+16\D+15`)

// numbersColumns tells a header such as "Card 1, Card 2, ..." from ranks and card ids.
func numbersColumns(text string) bool {
	return strings.Contains(text, "17") && countingOn.MatchString(text)
}

func splitCells(text string, delimiter rune) []string {
	cells := strings.Split(text, string(delimiter))
	if strings.Contains(text, `"`) {
		parser := csv.NewReader(strings.NewReader(text))
		parser.Comma, parser.LazyQuotes, parser.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		cells, _ = parser.Read() // with lazy quotes, any line is a record
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// opensCell is a quoted cell that goes on past the end of the line.
var opensCell = regexp.MustCompile(`^(?:(?:"(?:[^"]|"")*"|[^",;|\t][^,;|\t]*)?[,;|\t])*"(?:[^"]|"")*$`)

// readTableRow reports whether the line was a row under a header, or part of one.
func (r *reader) readTableRow(text string) bool {
	t := r.columns
	if t == nil || t.begun == "" && (strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "//") || strings.Trim(text, " \t\",;|:-") == "") {
		return false
	}
	isInside := t.begun != "" && !strings.Contains(text, `"`)
	text, t.begun = t.begun+text, ""
	number := r.line - strings.Count(text, "\n")
	if isInside || strings.Count(text, `"`)%2 == 1 && opensCell.MatchString(text) {
		if t.begun = text + "\n"; len(text) > maxLine {
			r.reject(fatalAt(number, "a quoted cell is not closed"))
		}
		return true
	}
	cells := splitCells(text, t.delimiter)
	extra := strings.Join(cells[min(len(cells), len(t.keys)):], "")
	if len(cells) >= 2 && extra == "" && r.readCells(number, cells[:min(len(cells), len(t.keys))]) {
		t.hasRows = true
		return true
	}
	for line := range strings.SplitSeq(text, "\n") {
		r.readText(number, line)
	}
	return true
}

const exactDigits = 15 // that any number of JavaScript holds

func (r *reader) readCells(number int, cells []string) bool {
	keys, cells := r.joinDeck(cells)
	fields, hasID := make([]value, 0, len(cells)), false
	for i, cell := range cells {
		key := keys[i]
		hasID = hasID || key.role.isID() && allDigits(cell)
		isJSON := len(cell) <= exactDigits && !key.role.holdsCards() || key.role == rulesRole
		if text, _ := sheet.Unguard(cell); !isJSON || !gjson.Valid(cell) {
			cell = rawjson.Quote(text)
		}
		if cell != `""` || key.number == 0 {
			fields = append(fields, value{key: key, json: cell, line: number})
		}
	}
	// A short row may also be one card, a row of a triangle, a second header or a line of totals.
	switch f := r.object(fields, number); {
	case f.decks != nil:
		for _, c := range f.decks { // the other columns pass on
			c.fields = slices.DeleteFunc(c.fields, func(field value) bool {
				return field.key == c.key || field.key.role.holdsCards() || field.key.number > 0 && len(cells) >= pyramid.DeckSize
			})
		}
		r.deliverWhole(f.decks...)
	case places(f.rows) == 1 && (f.rows[0].label == "" || f.rows[0].place > 0):
		r.addRows(f.rows)
	case f.rows != nil && (hasID || r.columns.hasRows && places(f.rows) > 1):
		r.deliverWhole(r.brokenDeck(value{json: "[]", line: number}, f.rows))
	default:
		return false
	}
	return true
}
