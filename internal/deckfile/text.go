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
	if strings.ContainsAny(text, "#/") {
		if at := commentStart.FindStringSubmatchIndex(text); at != nil && !r.label(text[:at[2]]).role.isID() {
			text, comment = text[:at[2]], text[at[2]:]
			r.heed(number, comment)
		}
	}
	l := r.parse(text)
	switch rows := r.rowsOf(number, l); {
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

// mayBeCards looks at a line with no suits. "Row 1: 5" and "7" may be rows, but not "Seed: 5".
func (r *reader) mayBeCards(l line, rows []*row) bool {
	first, last, isNumbers := rows[0], l.words[len(l.words)-1], count(l.words, word.isNumber) >= count(l.words, word.isCard)
	switch {
	case slices.ContainsFunc(l.words, word.isSuited):
		return true
	case places(rows) > pyramid.Rows && (!isNumbers || len(strings.Fields(l.text)) > pyramid.Rows || places(rows) >= pyramid.StockSize):
		return true
	}
	if first.pile != stockRole && first.pile != wasteRole {
		first.asTitle = l.text
	}
	label := r.label(first.label)
	hasColon, isAlone := strings.Contains(label.text, ": ") || strings.Contains(label.text, "="), last.card != noCard || last.inLabel
	isRow := label.series == "" || (hasColon || label.unknown == 0) && (label.number > 0 || !isNumbers) || label.role.isPile() && strings.Contains(label.text, ":")
	return isRow && isAlone && (len(rows) == 1 || label.opensWithPile)
}

// readTitle takes a line with no cards as a pile's label or as a title.
func (r *reader) readTitle(number int, text string) {
	const mostTitles = 16
	l, above := r.label(text), places(r.pending)
	// "Stock (reversed):" is a label, and "Stock market special" a title unless a stock is due.
	isLabel := l.opensWithPile && l.namesCards() && (l.unknown == 0 || strings.ContainsAny(text, ":(")) ||
		l.role.holdsCards() && pyramid.Rows < above && above <= pyramid.PyramidSize
	switch {
	case isLabel && l.role != rowRole && saysEmpty.MatchString(text):
		if above > 0 {
			r.addRows([]*row{{line: number, pile: l.role}})
		}
	case isLabel && l.role != rowRole:
		r.above.label, r.above.pile = l.text, l.role
	case above > 0 && !r.above.blank && l.weight() > 0 && strings.HasPrefix(strings.TrimSpace(text), "("):
		r.pending[len(r.pending)-1].remark += text // it speaks of the row above it
	case l.series == "" && l.number == 0:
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

// Text does not say where a deck ends, and a broken one must take no cards from its neighbour.

const (
	nearlyWhole = pyramid.DeckSize - pyramid.Rows + 1 // a deck that lacks less than the base of its pyramid
	spare       = 2                                   // cards too many, or too few, that still make one deck or one pile
)

// settle delivers the pending decks whose ends are known. If ended, no more rows will join them.
func (r *reader) settle(ended bool) {
	for len(r.pending) > 0 && (ended || max(places(r.pending), len(r.pending)) >= pyramid.DeckSize) {
		n := firstDeck(r.pending, ended)
		if n == 0 {
			return
		}
		first, last, below := r.pending[0], r.pending[n-1], &r.above
		if n < len(r.pending) {
			below = r.pending[n]
		}
		if n == 1 && first.asTitle != "" {
			r.heed(first.line, first.asTitle)
			below.titles = slices.Concat(first.titles, []string{first.asTitle}, below.titles)
		} else {
			c := r.assembleText(r.pending[:n])
			isColumn := n > pyramid.StockSize && len(last.cards) <= spare && len(below.cards) == 1 && !isApex(r.pending[n:])
			if r.deliver(c); c.fault != nil && isColumn && !isSetApart(last, below) {
				const cause = "cannot tell where the deck after a broken one begins; put an empty line between decks"
				r.deliver(&candidate{fault: fatalAt(below.line, cause)})
			}
		}
		r.pending = slices.Delete(r.pending, 0, n)
	}
}

// firstDeck counts the rows of the first deck, or gives 0 if that depends on rows yet to come.
func firstDeck(rows []*row, ended bool) int {
	var t tally
	for i := range rows {
		if i > 0 && !ended && len(rows[i].cards) == 1 && len(rows[i-1].cards) > spare && i+2 >= len(rows) {
			return 0 // it may be the next apex
		}
		if i > 0 && beginsDeck(rows, i, &t) {
			return i
		}
		t.add(rows[i].cards)
	}
	// A stock that is labelled may be followed by its waste, or by the pass.
	if ended || len(rows) == 1 || t.isWhole() && indexOfPile(rows, stockRole) < 0 {
		return len(rows)
	}
	return 0
}

// beginsDeck reports whether rows[i] cannot belong with the rows before it, which t has counted.
func beginsDeck(rows []*row, i int, t *tally) bool {
	last, next := rows[i-1], rows[i]
	size := count(next.cards, func(c card) bool { return c != gap })
	pileComesAgain := next.pile != noRole && next.pile != deckRole && next.pile != last.pile && indexOfPile(rows[:i], next.pile) >= 0
	switch {
	case i == 1 && last.asTitle != "" && !goesOn(rows), pileComesAgain, i > 2*pyramid.DeckSize:
		return true
	case next.cards == nil:
		return false
	case t.isWhole(), t.size+size > pyramid.DeckSize+spare, size >= nearlyWhole && next.line != last.line:
		return true
	case isApex(rows[i:]):
		// About 24 cards above a triangle are its stock, unless it goes on to repeat them.
		both := *t
		for _, below := range rows[i:min(i+pyramid.Rows, len(rows))] {
			both.add(below.cards)
		}
		isStock := rows[0].pile > pyramidRole || pyramid.StockSize-spare <= t.size && t.size <= pyramid.StockSize+spare
		return !isStock || both.faults > 2*spare
	case t.size >= nearlyWhole && next.pile == noRole:
		isNumber := allDigits(next.asTitle) && t.kinds[suitedKind] > 0
		completes := t.faults+count(next.cards, t.isFull) == 0 && t.size+size == pyramid.DeckSize
		isBrokenApex := len(last.cards) >= pyramid.StockSize-spare && size <= spare && !completes && t.copies[gap] == 0
		if isSetApart(last, next) || isNumber || isBrokenApex {
			return true
		}
	}
	return count(next.cards, t.isFull) > max(spare, (size-1)/3)
}

// goesOn reports whether a first row that may be a title is rather the beginning of a deck of ranks.
func goesOn(rows []*row) bool {
	first, next := rows[0], rows[1]
	isAlike := max(len(first.cards), len(next.cards))-min(len(first.cards), len(next.cards)) <= spare
	differs := func(r *row) bool {
		return len(r.cards) > 0 && slices.Min(r.cards).kind() != slices.Min(first.cards).kind()
	}
	return isAlike && len(rows) > 3 && !slices.ContainsFunc(rows[1:4], differs) && next.titles == nil && !isApex(rows[1:])
}

func isApex(rows []*row) bool {
	return len(rows) >= 3 && len(rows[0].cards) == 1 && len(rows[1].cards) == 2 && len(rows[2].cards) == 3
}

// isSetApart is true of a title, or of an empty line in a file that is not double spaced.
func isSetApart(last, next *row) bool { return next.titles != nil || next.blank && !last.blank }
