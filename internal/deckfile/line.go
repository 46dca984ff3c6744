package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

var (
	markup      = regexp.MustCompile(`</\w+>|<(t[dhr]|li|[uo]l|br|p|div|span|pre|code|table|tbody)( [^<>]*)?/?>|\x1b\[[0-9;]*m`)
	remarkFirst = regexp.MustCompile(`^\W*\(.*?\)`)
)

// A line is a line of a file, a cell or a JSON string: runs of cards, with text around them.
type line struct {
	text  string
	words []word
}

// between gives what stands after a word, up to the next.
func (l line) between(i int) string {
	end := len(l.text)
	if i+1 < len(l.words) {
		end = l.words[i+1].start
	}
	return l.text[min(l.words[i].end, end):end]
}

// after gives that separator without the spaces around any punctuation.
func (l line) after(i int) string {
	separator := l.between(i)
	if len(separator) <= 1 {
		return separator
	}
	return cmp.Or(strings.Trim(separator, " "), separator)
}

// parse splits a line into words, and decides which stand for cards: those with suits, or else those without.
func (r *reader) parse(text string) line {
	if strings.IndexByte(text, '<') >= 0 || strings.IndexByte(text, '\x1b') >= 0 {
		text = markup.ReplaceAllString(text, " ")
	}
	r.words = splitWords(r.words, text, r.Order.Cards != nil)
	l := line{text, r.words}
	if count(l.words, word.isSuited) == len(l.words) && !strings.ContainsAny(text, ":=") {
		return l
	}
	l.markLabels()
	var suited, ranks, singles, numbers int
	for _, w := range l.words {
		if suited += oneIf(!w.inLabel && w.isSuited()); !w.inLabel && w.isRanks() {
			ranks, singles, numbers = ranks+1, singles+oneIf(w.isCard()), numbers+oneIf(w.isNumber())
		}
	}
	isSuited := suited > pyramid.Rows || suited > 0 && ranks < pyramid.StockSize
	words := r.decided[:0]
	for i, w := range l.words {
		if w.inLabel || w.card.kind() != noKind && w.isSuited() != isSuited {
			w.card = noCard
		}
		switch isOpen := !w.inLabel && w.card == noCard; {
		case w.card == gap && suited+singles >= pyramid.DeckSize: // in a whole deck a dash is no gap
		case isOpen && !isSuited && w.isNumber() && numbers == ranks && numbers > 1: // part of a date, or a card id
			words = append(words, w.asInteger())
		case isOpen && !isSuited && (2*singles <= ranks || len(w.text) >= longRun): // such as "7k98"
			words = appendRun(words, w, bareRanks)
		case isOpen && l.isSlip(i):
			words = append(words, word{text: text[w.start:w.end], start: w.start, end: w.end, card: slip})
		default:
			words = append(words, w)
		}
	}
	r.decided = words
	return line{text, words}
}

// isSlip is true of a short word that is not known, and stands between cards or begins as its neighbour does.
func (l line) isSlip(i int) bool {
	w, follows, precedes := l.words[i], i > 0 && l.words[i-1].isCard(), i+1 < len(l.words) && l.words[i+1].isCard()
	isAmong := follows && precedes || (follows || precedes && len(l.words) <= pyramid.DeckSize) && rankNames[w.text[:1]] > 0
	return isAmong && len(w.text) <= 2 && !w.isNumber() && w.role() == noRole && l.after(i) != ":"
}

// markLabels marks the words before the first colon and in parentheses, unless they are mostly cards,
// and the numbers of "Row 3", "24 cards", "#7" and "3."
func (l line) markLabels() {
	mark := func(words []word, always bool) {
		isLabel := always || 2*count(words, func(w word) bool { return w.isCard() || w.isRanks() && !w.isNumber() }) <= len(words)
		for i := range words {
			words[i].inLabel = words[i].inLabel || isLabel && len(words[0].text) < longRun
		}
	}
	opened, hasLabel := -1, false
	for i, w := range l.words {
		before, after, isLast := strings.TrimRight(l.text[:w.start], " "), l.after(i), i+1 == len(l.words)
		if strings.HasSuffix(before, "(") {
			opened = i
		}
		if opened >= 0 && strings.Contains(after, ")") {
			mark(l.words[opened:i+1], false)
			opened = -1
		}
		if !hasLabel && !isLast && after != " " && strings.ContainsAny(after, ":=：") {
			// "A: " is a label, unless colons part the cards.
			isPair := len(l.words) == 2 && !strings.Contains(l.text, ": ") && w.card.kind() == l.words[1].card.kind()
			mark(l.words[:i+1], i == 0 && !isPair && after != l.after(i+1))
			hasLabel = true
		}
		last := l.words[max(i-1, 0)]
		isNamed := last.card == noCard && !last.inLabel && (last.role() == rowRole || keyRoles[last.text].isID()) || strings.HasSuffix(before, "#")
		isListed := i == 0 && !isLast && (after == "." || after == ")") && after != l.after(1)
		l.words[i].inLabel = l.words[i].inLabel || w.isNumber() && (isNamed || isListed || strings.HasPrefix(l.text[w.end:], " cards"))
	}
}

// rowsOf gives the rows of a line, with the text around them. It gives none for a title or for moves.
func (r *reader) rowsOf(number int, l line) (rows []*row) {
	runs := r.runs(l)
	if len(runs) > 1 && slices.ContainsFunc(runs, func(run line) bool { return len(run.words) == pyramid.DeckSize }) {
		// Beside a deck, a few cards are words of a sentence, or of its solution.
		runs = slices.DeleteFunc(runs, func(run line) bool { return len(run.words) < pyramid.StockSize || run.isMoves() })
	} else if !l.isMostlyCards() || places(r.pending)%pyramid.DeckSize == 0 && l.isMoves() {
		return nil
	}
	start := 0
	for i, run := range runs {
		parts, end := run.rows(number), run.words[len(run.words)-1].end
		first := parts[0]
		first.label, first.remark = l.text[start:max(start, run.words[0].start)], l.text[end:]
		if i+1 < len(runs) { // the text up to the next run is its label, but for a remark in parentheses
			first.remark = remarkFirst.FindString(l.text[end:max(end, runs[i+1].words[0].start)])
		}
		if len(run.words) < nearlyWhole && first.label+first.remark != "" {
			name := r.label(first.label)
			first.place = cmp.Or(name.number, r.label(first.remark).number)
			if name.role.isPile() && (name.unknown == 0 || name.opensWithPile || len(run.words) > 1) || name.role == deckRole && name.number == 0 {
				first.pile = name.role
			}
		}
		rows, start = append(rows, parts...), end+len(first.remark)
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

// runs finds the runs of cards. Of one that is longer than a deck, it takes 52 that separators set apart.
func (r *reader) runs(l line) (runs []line) {
	const size = pyramid.DeckSize
	for from, to := 0, 0; from < len(l.words); from = max(to, from+1) {
		for to = max(to, from); to < min(len(l.words), from+2*size) && l.words[to].card != noCard; {
			to++
		}
		isApart := func(i, start int) bool {
			return l.after(i) != l.after(start+midRow) && l.after(i) != "" && (l.after(i) != " " || !l.words[i].isSuited())
		}
		for start := from; to-from > size && start < min(from+pyramid.StockSize, to-size+1); start++ {
			isID := start == from+1 && r.numbers.isDue(l.words[from].text)
			if (start == from || isID || isApart(start-1, start)) && (start+size == to || isApart(start+size-1, start)) {
				from, to = start, start+size
			}
		}
		if from < to {
			runs = append(runs, line{l.text, l.words[from:to]})
		}
	}
	return runs
}

// rows makes one row of a run, or those that it marks off with other separators than its usual one.
// A stray comma or space marks off nothing, so they must look like the rows of a deck.
func (l line) rows(number int) (rows []*row) {
	whole := &row{line: number, cards: make([]card, len(l.words))}
	for i, w := range l.words {
		if whole.cards[i] = w.card; w.card == slip {
			whole.slips += w.text
		}
	}
	if len(l.words) < pyramid.PyramidSize || whole.slips != "" {
		return []*row{whole}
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
		return []*row{whole}
	}
	for _, size := range sizes {
		rows, whole.cards = append(rows, &row{line: number, cards: whole.cards[:size:size]}), whole.cards[size:]
	}
	return rows
}

// isSpacedOut is true of the only separator that has such spaces around it, as in "5d-9s - 4s-Kc".
func (l line) isSpacedOut(i int) bool {
	return len(l.between(i)) > len(l.between(i-1)) && strings.Count(l.text[l.words[0].start:], l.between(i)) == 1
}
