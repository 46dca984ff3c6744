package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

var (
	comment    = regexp.MustCompile(`(^|\s)(//|#($|\D|\d+\pL)).*`) // "#12" is a number
	hashedCell = regexp.MustCompile(`^#\pL{3,}[,;\t|]`)            // and "#hard," a cell
	fieldLine  = regexp.MustCompile(`^(\s*-?\s*)(?:const |let |var )?([\w ]+?)\s*[:=]\s*["']?(.*?)["'\s,;]*$`)
	passLine   = regexp.MustCompile(`(?i)^(.*(?:stock|waste).*\s)?\W*(?:current |this is )?pass\W+(\d+)(?: of (\d)\b|(, with no limit))?`)
	recordEnd  = regexp.MustCompile(`^[^{]*":.*}$`)
	// These are the first and the last line that show prints.
	shownHeading = regexp.MustCompile(`^Deal (\d+)(?: \((.*)\))?(?:, in progress)?(?: after [\d,]+ moves?)?; ([^;]*clear [^;]*)$`)
	shownStatus  = regexp.MustCompile(`(piles read from the top|in \[brackets\]|game is won|No move is left)\.\s*$`)
)

// match spares most lines the regular expression, by a sign that every match has.
func match(pattern *regexp.Regexp, text, signs string) []string {
	for i := range len(signs) {
		if strings.IndexByte(text, signs[i]) >= 0 {
			return pattern.FindStringSubmatch(text)
		}
	}
	return nil
}

func withoutComment(text string) string {
	if found := match(comment, text, "#/"); found != nil && !hashedCell.MatchString(text) {
		return strings.TrimSuffix(text, found[0])
	}
	return text
}

// readLine tries each form in turn. Here and below, a method that reports true has taken the line.
func (f *file) readLine(line sheet.Line) {
	if fields := splitRecord(line.Text); fields != nil {
		f.endText()
		f.send(f.recordOf(line.Number, fields))
		return
	}
	switch start := startOfLiteral(line.Text); {
	case start >= 0:
		f.readLiteral(line, start)
	case line.GoesOn:
		f.failed(line.Whole())
	case strings.Trim(line.Text, " \t\f,;") == "":
		f.afterBlank = true
	case match(recordEnd, line.Text, "}") != nil:
		f.reject(faultAt(line.Number, "the record has lost its beginning"))
	case strings.HasPrefix(line.Text, "Assumed: "): // show prints it
	case f.decks == 0 && numberedColumns.MatchString(line.Text) && f.readTable(line):
	case !f.readPass(line):
		f.readText(line)
	}
}

// readText takes a line as rows of cards, or else as a field, a table's header or a title.
func (f *file) readText(line sheet.Line) {
	text := withoutComment(line.Text)
	rows := f.rowsOf(text, line.Number, f.settings)
	if rows == nil && text != line.Text && strings.TrimSpace(text) != "" { // as in "Deal # 7: 5c As ..."
		rows = f.rowsOf(line.Text, line.Number, f.settings)
	}
	switch {
	case f.readField(text, line.Number, size(rows)):
	case strings.HasPrefix(strings.TrimSpace(text), "(") && size(rows) <= 1 && !f.afterBlank && hasPile(f.pending.rows, stockRole):
		f.pending.rows[len(f.pending.rows)-1].remark += text
	case rows != nil && (has(rows, suited) || size(rows) >= pyramid.StockSize || rows[0].pile.isPile() || f.isAmongRanks(rows)):
		f.addRows(rows)
		f.afterRanks = !has(rows, suited) && size(rows) < pyramid.StockSize
		return
	case size(f.pending.rows) != pyramid.PyramidSize && isSolution(text): // below a pyramid, "Draw" is a heading
	case !f.readTable(line):
		f.readTitle(line)
	}
	f.afterRanks = false
}

// isSolution tells moves from a title such as "Take your time", and from a header such as "id,pyramid,draw".
func isSolution(text string) bool {
	l := parseLine(text, false)
	isOneWord := sheet.Key(text) == strings.ToLower(text)
	return l.isMoves() && (isOneWord || slices.ContainsFunc(l.words, word.isSuited))
}

// isAmongRanks tells whether a short line with no suits, such as "7", is part of a deck and not a title.
// It is if such a deck has begun, or if the line right above or below is like it.
func (f *file) isAmongRanks(rows []row) bool {
	if size(f.pending.rows) > 0 {
		return !has(f.pending.rows, suited) || !has(rows, rankAlone) && !has(rows, integer)
	}
	if f.afterRanks && !f.afterBlank {
		return true
	}
	next, ok := f.lines.Next()
	if !ok {
		return false
	}
	f.lines.Back()
	below := f.rowsOf(withoutComment(next.Text), next.Number, f.settings)
	return below != nil && size(below) <= size(rows)+2 && !has(below, suited)
}

// readField takes a line such as "id: 7" or "rules: classic", if its key is one that we read.
func (f *file) readField(text string, number, cards int) bool {
	parts := match(fieldLine, text, ":=")
	if parts == nil {
		return false
	}
	indent, key := parts[1], f.label(parts[2])
	if strings.Contains(indent, "-") && !key.role.isPile() {
		f.endText() // an item of a list begins, so the fields above belong to the one before
	}
	switch {
	case key.role.isSetting() && (indent != "" || f.decks > 0 || size(f.pending.rows) > 0 || parts[3] == ""):
		f.reject(fatalAt(number, "in text, %s must be one line at the top, and holds for every deck; a table or JSON can give each its own", quote(key.text)))
	case key.role.isSetting():
		f.settings = f.with(f.settings, f.valueOfCell(key, sheet.Cell(parts[3]), number))
	case cards < pyramid.StockSize && (key.role >= idRole || f.isChosenField(key)):
		f.endDeckAtTitle()
		if f.decks > 0 && size(f.pending.rows) == 0 && !f.afterBlank && indent == "" && key.role != nameRole {
			f.pending.fieldBelowDeck = cmp.Or(f.pending.fieldBelowDeck, number)
		}
		if fieldNamed(f.pending.fields, key.key) == nil {
			f.pending.fields = append(f.pending.fields, f.valueOfCell(key, sheet.Cell(parts[3]), number))
		}
	default:
		return false
	}
	return true
}

// readTitle takes a line with no cards as a pile's heading, or as the id and name of the next deck.
func (f *file) readTitle(line sheet.Line) {
	if shown := match(shownHeading, line.Text, ";"); shown != nil {
		f.endText()
		f.pending.id, f.pending.name = catalogue.ParseID(shown[1]), shown[2]
		f.pending.scope.rules = &value{kind: textValue, text: shown[3]}
		return
	}
	if hasPile(f.pending.rows, columnsRole) && shownStatus.MatchString(line.Text) { // Giza has no pass to stand before it
		f.pending.scope.isOurs = true
		f.endDeck()
		return
	}
	text := strings.TrimSpace(withoutComment(line.Text))
	l, cards := f.label(text), size(f.pending.rows)
	isStockDue := pyramid.Rows < cards && cards <= pyramid.PyramidSize
	isLabel := strings.HasSuffix(text, ":")
	namesPile := l.pile() != noRole && !l.hasNumber()
	if namesPile && (l.extra == 0 || isLabel || isStockDue) || isLabel && isStockDue {
		f.addRows([]row{{line: line.Number, label: text, pile: l.pile()}})
		return
	}
	if len(l.key) > len("Qx") || isNumber(l.key) { // or else it may be a slip for a card
		f.endDeckAtTitle()
		f.afterBlank = true
	}
	if size(f.pending.rows) > 0 {
		return
	}
	id, name := identifyTitle(line.Text)
	if !id.IsZero() {
		f.pending.id, f.pending.name = id, "" // any title above is that of the file
	}
	f.pending.name = cmp.Or(name, f.pending.name)
}

// readPass takes a line that ends in "Pass 2" or "Pass 2 of 3".
func (f *file) readPass(line sheet.Line) bool {
	if !strings.Contains(line.Text, "ass") && !strings.Contains(line.Text, "ASS") {
		return false
	}
	parts := passLine.FindStringSubmatch(line.Text)
	if parts == nil {
		return false
	}
	if parts[1] != "" {
		f.readText(sheet.Line{Text: parts[1], Number: line.Number})
	}
	if f.pending.rows == nil && f.decks > 0 && !f.afterBlank {
		f.reject(fatalAt(line.Number, `the pass comes after a deck that was read as a new deal; label its "Stock:"`))
	}
	pass, _ := strconv.Atoi(parts[2])
	f.addRows([]row{{line: line.Number, pile: passRole, place: pass}})
	s := &f.pending.scope
	s.isOurs = shownStatus.MatchString(line.Text)
	if parts[3]+parts[4] != "" && s.rules == nil {
		s.rules = &value{text: `{"passes":` + cmp.Or(parts[3], `"unlimited"`) + "}"}
	}
	return true
}
