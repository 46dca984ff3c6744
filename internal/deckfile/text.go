package deckfile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

var (
	// "#12" is a number, "#," a header's cell, and neither "C#", "Deal # 7" nor "https://" opens a comment.
	commentStart = regexp.MustCompile(`(?:^|[\s,;"])(#(?:$|[^\d\s,;|"]|\d+[\pL♣♦♥♠♧♢♡♤]| )|//)`)
	recordEnd    = regexp.MustCompile(`^[^{]*"[^{]*}`)
	remarkBelow  = regexp.MustCompile(`^\s*[(^↑]`)
	saysEmpty    = regexp.MustCompile(`(?i)\b(empty|none)\b|\[\]`)
)

// readLine reads a line, or a piece of one that goes on.
func (r *reader) readLine(raw []byte, goesOn bool) {
	if len(r.json.open) == 0 && r.columns == nil && (r.readBulk(raw) || r.readShuffled(raw)) {
		return
	}
	switch rest := r.readJSON(raw, goesOn); {
	case rest == nil:
	case bytes.IndexByte(rest, 0) >= 0:
		r.reject(fatalAt(r.line, "a NUL byte, so this is not text; unpack an archive first, and save a spreadsheet as CSV"))
	case goesOn:
		r.reject(fatalAt(r.line, "the line is longer than the limit of %d KiB", maxLine>>10))
	case r.numbers.places > 0 && bytes.HasSuffix(rest, []byte("}")) && recordEnd.Match(rest):
		r.reject(faultAt(r.line, "the record has lost its beginning"))
	default:
		if text := asUTF8(rest); !r.readTableRow(text) && !r.readShown(text) {
			r.readText(r.line, text)
		}
	}
}

// readBulk is a short cut for a line that is one plain deck, with or without a number before it.
func (r *reader) readBulk(raw []byte) bool {
	if len(raw) < 2*pyramid.DeckSize {
		return false
	}
	id, cards := raw[:0], raw
	if rest := bytes.TrimLeftFunc(raw, isDigit); len(rest) > 0 && strings.IndexByte(",;:\t ", rest[0]) >= 0 {
		id, cards = raw[:len(raw)-len(rest)], rest[1:]
	}
	deck, ok := quickDeck(bytes.TrimSpace(cards))
	if ok = ok && len(r.pending) == 0 && r.above.label == ""; ok {
		c := r.bulk(r.line, deck)
		c.id = r.identify(r.above.titles, string(id))
		r.deliverWhole(&c)
	}
	return ok
}

// readText takes a line as rows of cards, as a header or as a title.
func (r *reader) readText(number int, text string) {
	if key, _, isField := strings.Cut(text, ":"); isField && strings.HasPrefix(strings.TrimSpace(key), "- ") && !r.label(key).role.isPile() {
		r.above = row{} // in YAML, the fields above belong to the item before
	}
	comment := ""
	if hasAny(text, "#/") {
		if at := commentStart.FindStringSubmatchIndex(text); at != nil && !r.label(text[:at[2]]).role.isID() {
			text, comment = text[:at[2]], text[at[2]:]
			r.heed(number, comment)
		}
	}
	if places(r.pending)%pyramid.DeckSize == 0 && isSolution(text) {
		return
	}
	l := r.parse(text)
	switch rows := r.rowsOf(number, l, true); {
	case len(l.words) == 0:
		r.above.blank = r.above.blank || comment == ""
		r.readTitle(number, comment)
	case len(rows) == 1 && rows[0].pile > pyramidRole && slices.Equal(rows[0].cards, []card{gap}): // "Waste: -"
		r.addRows([]*row{{line: number, pile: rows[0].pile}})
	case rows != nil && !numbersColumns(text) && r.mayBeCards(l, rows):
		if comment != "" && places(rows) < nearlyWhole {
			rows[0].remark, rows[0].place = rows[0].remark+comment, cmp.Or(rows[0].place, r.label(comment).number)
		}
		r.addRows(rows)
	case l.isMoves():
		r.heed(number, text)
	default:
		for _, note := range r.readHeader(text) {
			r.heed(number, note)
		}
		r.readTitle(number, l.text)
	}
}

// mayBeCards looks at a line with no suits. "Row 1: 5" and "7" may be rows, but not "Seed: 5" or a date and time.
func (r *reader) mayBeCards(l line, rows []*row) bool {
	size := places(rows)
	if size >= pyramid.StockSize || slices.ContainsFunc(l.words, word.isSuited) {
		return true
	}
	first, last, label := rows[0], l.words[len(l.words)-1], r.label(rows[0].label)
	hasLetters := count(l.words, word.isNumber) < count(l.words, word.isCard)
	if size > pyramid.Rows && (hasLetters || len(strings.Fields(l.text)) > pyramid.Rows) {
		return true
	}
	if first.pile != stockRole && first.pile != wasteRole {
		first.asTitle = l.text
	}
	isLabel := label.unknown == 0 || strings.Contains(label.text, ": ") || strings.Contains(label.text, "=")
	namesRow := label.series == "" || isLabel && (label.number > 0 || hasLetters)
	namesPile := label.role.isPile() && strings.Contains(label.text, ":")
	endsInCards := last.card != noCard || last.inLabel
	return (namesRow || namesPile) && endsInCards && (len(rows) == 1 || label.opensWithPile)
}

// readTitle takes a line with no cards as a pile's label, as a remark or as a title.
func (r *reader) readTitle(number int, text string) {
	const mostTitles = 16
	l, above := r.label(text), places(r.pending)
	// "Stock (reversed):" is a label, and "Stock market special" a title unless a stock is due.
	looksLikeLabel := l.opensWithPile && l.namesCards() && (l.unknown == 0 || strings.ContainsAny(text, ":("))
	isStatement := strings.Contains(text, " is ") && strings.HasSuffix(text, ".") && l.has[pyramidRole]+l.has[stockRole] == 1
	isStockDue := pyramid.Rows < above && above <= pyramid.PyramidSize
	isLabel := (looksLikeLabel && !isStatement || isStockDue && l.role.holdsCards()) && l.role != rowRole
	switch {
	case isLabel && saysEmpty.MatchString(text):
		if above > 0 {
			r.addRows([]*row{{line: number, pile: l.role}})
		}
	case isLabel:
		r.above.label, r.above.pile = l.text, l.role
	case above > 0 && !r.above.blank && l.weight() > 0 && remarkBelow.MatchString(text):
		r.pending[len(r.pending)-1].remark += text
	case l.series == "" && l.number == 0: // it has no words
		r.above.near = ""
	case r.above.pile == stockRole: // all that stands between a stock and its label speaks of it
		r.above.label = spaced(r.above.label[:min(len(r.above.label), maxSearched)], text)
	default:
		r.above.titles = append(r.above.titles[max(0, len(r.above.titles)-mostTitles):], text)
		r.above.near = text
	}
}

// addRows adds the rows of a line, and gives the first what stood above it.
func (r *reader) addRows(rows []*row) {
	first, above := rows[0], r.above
	first.titles, first.near, first.blank, first.rules = above.titles, above.near, above.blank, above.rules
	if above.label != "" && places(rows) >= nearlyWhole {
		first.titles, first.label, first.pile = append(first.titles, first.label), above.label, above.pile
	} else if first.pile == noRole && (above.pile != deckRole || first.label == "") || first.pile == above.pile {
		first.label, first.pile = spaced(above.label, first.label), above.pile
	}
	r.pending, r.above = append(r.pending, rows...), row{}
	r.settle(false)
}
