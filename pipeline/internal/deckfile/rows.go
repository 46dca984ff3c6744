package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// A row is a run of cards and what the file says of it. A heading such as "Stock:" is a row with no cards.
type row struct {
	line  int
	cards []card
	// label is the text or the key before the cards, and remark any other text beside them.
	label, remark string
	// pile is the one that the row begins, which lasts until another does.
	pile role
	// place is the number beside the cards, plus 1. It is a guess if nothing says that it is a place.
	place      int
	isGuess    bool
	afterBlank bool
}

// nearlyWhole is the size of a deck that lacks less than a row of its pyramid.
const nearlyWhole = pyramid.DeckSize - pyramid.Rows + 1

// size counts the places of some rows, gaps included.
func size(rows []row) (total int) {
	for i := range rows {
		total += len(rows[i].cards)
	}
	return total
}

func has(rows []row, wanted notation) bool {
	return hasCard(rows, func(c card) bool { return notationOf(c) == wanted })
}

// isNumbers is true of rows with no suit and no court card, which are card ids or no cards at all.
func isNumbers(rows []row) bool {
	return !hasCard(rows, func(c card) bool { return notationOf(c) == suited || bareTen < c && c < digitZero })
}

func hasCard(rows []row, holds func(card) bool) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return slices.ContainsFunc(r.cards, holds) })
}

func hasPile(rows []row, pile role) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return r.pile == pile })
}

func cardsOf(rows []row) []card {
	cards := make([]card, 0, pyramid.DeckSize)
	for i := range rows {
		cards = append(cards, rows[i].cards...)
	}
	return cards
}

// A line is some text, and all or some of its words.
type line struct {
	text  string
	words []word
}

// rowsOf gives the rows of cards in a line of text. It gives none for a title or for moves.
func (r *Reader) rowsOf(text string, number int, s scope) []row {
	// Short cuts take the bulk of all input: a plain deck after any number, and one card.
	start := max(0, len(text)-(3*pyramid.DeckSize-1))
	if id := strings.TrimRight(text[:start], ",;:\t "); start == 0 || isNumber(id) && len(id) < start {
		if deck, ok := PlainDeck(text[start:]); ok {
			return []row{{line: number, cards: slices.Clone(deck[:]), label: text[:start]}}
		}
	}
	if len(text) == 2 && twoLetters(text) != noCard {
		return []row{{line: number, cards: []card{twoLetters(text)}}}
	}
	l := parseLine(text, cmp.Or(s.order.Cards, r.Order.Cards, r.Remembered.Cards) != nil)
	rows := l.wholeDecks()
	if rows == nil && l.isMostlyCards() && !l.isMoves() {
		rows = l.pileRows()
	}
	for i := range rows {
		label := r.label(rows[i].label)
		rows[i].line, rows[i].pile = number, label.pile()
		if len(rows[i].cards) <= pyramid.Rows {
			rows[i].place = label.place
		}
		if remark := r.label(rows[i].remark); len(rows[i].cards) == 1 && remark.extra == 0 { // as in "5c,17"
			rows[i].place = cmp.Or(label.place, remark.place)
		}
	}
	return rows
}

func parseLine(text string, hasCardIDs bool) line {
	text = plainText(text)
	l := line{text, splitWords(text)}
	l.markLabels()
	if withSuits := count(l.words, word.isSuited); withSuits == 0 || withSuits <= 2 && len(l.words) > pyramid.DeckSize {
		l.words = withoutSuits(l.words, hasCardIDs)
	}
	isGap := func(w word) bool { return w.card == gap }
	if count(l.words, word.isCard)-count(l.words, isGap) >= pyramid.DeckSize { // among 52 cards, a dash is no gap
		l.words = slices.DeleteFunc(l.words, isGap)
	}
	return l
}

// after gives the text between a word and the next.
func (l line) after(i int) string {
	if i+1 == len(l.words) {
		return l.text[l.words[i].end:]
	}
	return l.text[l.words[i].end:max(l.words[i].end, l.words[i+1].start)]
}

// markLabels marks the few words before a colon, and the numbers of "Row 3", "Deal 7", "3." and "(24)".
func (l line) markLabels() {
	colon := strings.IndexAny(l.text, ":=")
	end := count(l.words, func(w word) bool { return w.start < colon })
	if end > pyramid.Rows || count(l.words[:end], word.isSuited) > 1 || end == 1 && l.words[0].isSuited() && l.after(0) != ": " {
		end = 0 // those are cards
	}
	for i, w := range l.words {
		if i < end || isNumber(w.text) && l.isCounter(i) {
			l.words[i].card, l.words[i].inLabel = noCard, true
		}
		if i+1 < len(l.words) && !w.isCard() && isNumber(l.words[i+1].text) && i >= end && countsNext(w.text) {
			l.words[i].inLabel, l.words[i+1].inLabel, l.words[i+1].card = true, true, noCard
		}
	}
}

func (l line) isCounter(i int) bool {
	after := l.after(i)
	return i == 0 && (after == ". " || after == ") ") || strings.HasPrefix(after, ")") && strings.HasSuffix(l.text[:l.words[i].start], "(")
}

func countsNext(name string) bool { return role(names[name]) == rowRole || role(names[name]) == idRole }

// wholeDecks takes each run of 52 cards that other words or other separators set apart.
// The rest of the line is a sentence, other cells or a solution.
func (l line) wholeDecks() (rows []row) {
	var runs []line
	for from, to := 0, 0; to <= len(l.words); to++ {
		if to < len(l.words) && l.words[to].isCard() {
			continue
		}
		run := line{l.text, l.words[from:to]}
		// Ranks may follow their id, and a solution its deck. Any other card beside them is one too many.
		parts := []line{run}
		if len(run.words) > pyramid.DeckSize {
			parts = run.parts()
			if run.words[0].isSuited() && (len(parts[0].words) < nearlyWhole || len(run.words) == pyramid.DeckSize+1 && !l.hasMove()) {
				parts = []line{run}
			}
		}
		runs = append(runs, parts...)
		from = to + 1
	}
	start := 0
	for _, run := range runs {
		if len(run.words) == pyramid.DeckSize {
			own := run.markedRows()
			own[0].label = l.text[start:max(start, run.words[0].start)]
			rows = append(rows, own...)
			start = run.words[len(run.words)-1].end
		}
	}
	if count(l.words, word.isCard)-size(rows) >= nearlyWhole && !l.hasMove() {
		return nil // the rest is a broken deck, which must not be lost
	}
	return rows
}

// parts cuts a run wherever it has another separator than its usual one.
func (l line) parts() (parts []line) {
	const midRow = 25 // it ends no row or pile in any order
	from := 0
	for i := range l.words {
		if i+1 == len(l.words) || len(l.words) >= pyramid.PyramidSize && l.after(i) != l.after(midRow) {
			parts = append(parts, line{l.text, l.words[from : i+1]})
			from = i + 1
		}
	}
	return parts
}

// markedRows makes one row of a run, unless it marks off a triangle or a leading stock, as in "5c / As 9c / ...".
func (l line) markedRows() (rows []row) {
	for _, part := range l.parts() {
		cards := make([]card, len(part.words))
		for i, w := range part.words {
			cards[i] = w.card
		}
		rows = append(rows, row{cards: cards})
	}
	if sizes := widths(rows); hasTriangle(sizes) || slices.Equal(sizes, []int{pyramid.StockSize, pyramid.PyramidSize}) {
		return rows
	}
	return []row{{cards: cardsOf(rows)}}
}

// isMostlyCards tells "As 9c oops" from "As dealt", and "Row 2: A 9" from "Won in 2 passes".
func (l line) isMostlyCards() bool {
	cards, hasSuits := count(l.words, word.isCard), slices.ContainsFunc(l.words, word.isSuited)
	others := count(l.words, func(w word) bool {
		if w.isCard() || w.inLabel || l.isInBrackets(w) {
			return false
		}
		return !hasSuits || len(w.text) > len("Qx") && !role(names[w.text]).holdsCards() // a short word may be a slip
	})
	return cards > 0 && others == 0 || cards > others && (hasSuits || cards >= pyramid.StockSize)
}

func (l line) isInBrackets(w word) bool {
	const longestRemark = 80
	before := l.text[max(0, w.start-longestRemark):w.start]
	return strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')')
}

// hasMove is true of a line with a move's word or a pair. "Draw:" is the stock's label.
func (l line) hasMove() bool {
	for i, w := range l.words {
		after := strings.TrimSpace(l.after(i))
		isVerb := !w.isCard() && !w.inLabel && after != ":" && slices.Contains([]string{"draw", "redeal", "recycle", "take", "remove"}, w.text)
		if isVerb || w.isCard() && after == "+" {
			return true
		}
	}
	return false
}

// isMoves is true of a line with a move, unless it has a pile's cards in a row.
func (l line) isMoves() bool {
	run := 0
	for i, w := range l.words {
		run++
		if !w.isCard() || i > 0 && l.after(i-1) != l.after(max(0, i-2)) && run > 2 {
			run = 0
		}
		if run == pyramid.StockSize {
			return false
		}
	}
	return l.hasMove()
}

// pileRows begins a row at each name of a pile. Other words among the cards are a remark.
func (l line) pileRows() (rows []row) {
	start := 0
	var cards []word
	endRow := func(end int) {
		own := []row{{label: l.text[start:end]}}
		if cards != nil {
			own = line{l.text, cards}.markedRows()
			own[0].label = l.text[start:cards[0].start]
			for i := range cards {
				if between := (line{l.text[:end], cards}).after(i); i+1 == len(cards) || sheet.Key(between) != "" {
					own[0].remark += between
				}
			}
		}
		rows = append(rows, own...)
		start, cards = end, nil
	}
	for _, w := range l.words {
		if w.isCard() {
			cards = append(cards, w)
		} else if cards != nil && role(names[w.text]).holdsCards() && !l.isInBrackets(w) {
			endRow(w.start)
		}
	}
	endRow(len(l.text))
	return rows
}
