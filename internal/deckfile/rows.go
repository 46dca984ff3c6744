package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

var remarkFirst = regexp.MustCompile(`^\W*\(.*?\)`)

// A row is a run of cards and what the file says of it. Every form of file is read into rows.
type row struct {
	line  int
	cards []card
	slips string // the words that stand in the place of cards
	// label is the text or the key before the cards, and remark the text after them.
	label, remark string
	// pile is the one that the label begins, which lasts until another does. The pass is a row with no cards.
	pile role
	// place is the number beside the cards, plus 1. It is a guess if nothing says that it is a place.
	place   int
	isGuess bool
	isShown bool // it is the pass as show prints it
	// What stands above it: an empty line, titles, or the rules as show prints them.
	blank  bool
	titles []string
	near   string // the last title, unless an empty line follows it
	rules  string
	// asTitle is the text of a row such as "7" or "Q1", which is a title unless a deck goes on from it.
	asTitle string
}

// places counts the cards of some rows, gaps included.
func places(rows []*row) (total int) {
	for _, next := range rows {
		total += len(next.cards)
	}
	return total
}

func indexOfPile(rows []*row, pile role) int {
	return slices.IndexFunc(rows, func(r *row) bool { return r.pile == pile })
}

// rowsOf gives the rows of a line, with the text around them. It gives none for a title or for moves.
// If mayHaveID, a number that counts on from the last deck's may open the line.
func (r *reader) rowsOf(number int, l line, mayHaveID bool) (rows []*row) {
	runs := l.appendRuns(make([]line, 0, 4), mayHaveID && len(l.words) > pyramid.DeckSize && r.numbers.isDue(l.words[0].text))
	if len(runs) > 1 && slices.ContainsFunc(runs, func(run line) bool { return len(run.words) == pyramid.DeckSize }) {
		// Beside a deck, a few cards are words of a sentence, or of its solution.
		runs = slices.DeleteFunc(runs, func(run line) bool { return len(run.words) < pyramid.StockSize || run.isMoves() })
	} else if !l.isMostlyCards() || places(r.pending)%pyramid.DeckSize == 0 && l.isMoves() {
		return nil
	}
	start := 0
	for i, run := range runs {
		first, end := run.row(number), run.words[len(run.words)-1].end
		rows = run.appendParts(append(rows, first))
		first.label, first.remark = l.text[start:max(start, run.words[0].start)], l.text[end:]
		if i+1 < len(runs) { // the text up to the next run is its label, but for a remark in parentheses
			first.remark = remarkFirst.FindString(l.text[end:max(end, runs[i+1].words[0].start)])
		}
		if len(run.words) < nearlyWhole && first.label+first.remark != "" {
			name := r.label(first.label)
			first.place = cmp.Or(name.number, r.label(first.remark).number)
			mayBeTitle := name.unknown > 0 && !name.opensWithPile && len(run.words) == 1 // as in "My pyramid 7"
			if name.role.isPile() && !mayBeTitle || name.role == deckRole && name.number == 0 {
				first.pile = name.role
			}
		}
		start = end + len(first.remark)
	}
	return rows
}

// isMostlyCards tells "As 9c oops" from "As dealt". Numbers and labels do not count.
func (l line) isMostlyCards() bool {
	cards, others := 0, 0
	for _, w := range l.words {
		if cards += oneIf(w.card != noCard); w.card == noCard && !w.inLabel && !w.isNumber() {
			role := wordRoles[strings.TrimRight(w.text, digits)]
			others += oneIf(!role.holdsCards() && (cards > 0 || role == noRole))
		}
	}
	return cards > others || cards >= pyramid.StockSize
}

// midRow is a place that ends no row or pile in any order, so the separator after it is the usual one.
const midRow = 25

// appendRuns finds the runs of cards. Of one that is longer than a deck, it takes 52 that separators set apart.
func (l line) appendRuns(runs []line, hasID bool) []line {
	const size = pyramid.DeckSize
	for from, to := 0, 0; from < len(l.words); from = max(to, from+1) {
		for to = max(to, from); to < min(len(l.words), from+2*size) && l.words[to].card != noCard; {
			to++
		}
		isApart := func(i, start int) bool {
			return l.after(i) != l.after(start+midRow) && l.after(i) != "" && (l.after(i) != " " || !l.words[i].isSuited())
		}
		for start := from; to-from > size && start < min(from+pyramid.StockSize, to-size+1); start++ {
			if (start == from || start == 1 && hasID || isApart(start-1, start)) && (start+size == to || isApart(start+size-1, start)) {
				from, to = start, start+size
			}
		}
		if from < to {
			runs = append(runs, line{l.text, l.words[from:to]})
		}
	}
	return runs
}

func (l line) row(number int) *row {
	whole := &row{line: number, cards: make([]card, len(l.words))}
	for i, w := range l.words {
		if whole.cards[i] = w.card; w.card == slip {
			whole.slips += w.text
		}
	}
	return whole
}

// appendParts parts the last row where its run marks off rows, with other separators than its usual one.
// A stray comma or space marks off nothing, so they must look like the rows of a deck.
func (l line) appendParts(rows []*row) []*row {
	whole := rows[len(rows)-1]
	if len(l.words) < pyramid.PyramidSize || whole.slips != "" {
		return rows
	}
	sizes, punctuated, usual := []int{1}, 0, l.after(midRow)
	for i := range len(l.words) - 1 {
		if after := l.after(i); after != usual || i+1 == pyramid.StockSize && l.isSpacedOut(i) {
			sizes, punctuated = append(sizes, 0), punctuated+oneIf(strings.Trim(after+usual, " ") != "")
		}
		sizes[len(sizes)-1]++
	}
	mayBeStockFirst := len(l.words) == pyramid.DeckSize && rowAt(sizes, pyramid.StockSize) > 0 && rowAt(sizes, pyramid.PyramidSize) < 0
	if !hasTriangle(sizes) && (len(sizes) > 2*pyramid.Rows || punctuated < 3 && !mayBeStockFirst) {
		return rows
	}
	for _, size := range sizes[:len(sizes)-1] {
		last := rows[len(rows)-1]
		rows, last.cards = append(rows, &row{line: last.line, cards: last.cards[size:]}), last.cards[:size:size]
	}
	return rows
}

// isSpacedOut is true of the only separator that has such spaces around it, as in "5d-9s - 4s-Kc".
func (l line) isSpacedOut(i int) bool {
	return len(l.between(i)) > len(l.between(i-1)) && strings.Count(l.text[l.words[0].start:], l.between(i)) == 1
}
