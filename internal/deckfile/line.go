package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

var markup = regexp.MustCompile(`</\w+>|<(t[dhr]|li|[uo]l|br|p|div|span|pre|code|table|tbody)( [^<>]*)?/?>|\x1b\[[0-9;]*m`)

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
	if hasAny(text, "<\x1b") {
		text = markup.ReplaceAllString(text, " ")
	}
	r.words = splitWords(r.words, text, r.Order.Cards != nil)
	l := line{text, r.words}
	if l.isOnlyCards() {
		return l
	}
	l.markLabels()
	var suited, rankWords, singleRanks, numbers int
	for _, w := range l.words {
		if suited += oneIf(!w.inLabel && w.isSuited()); !w.inLabel && w.isRanks() {
			rankWords, singleRanks, numbers = rankWords+1, singleRanks+oneIf(w.isCard()), numbers+oneIf(w.isNumber())
		}
	}
	hasSuits := suited > pyramid.Rows || suited > 0 && rankWords < pyramid.StockSize
	hasIntegers := !hasSuits && numbers == rankWords && numbers > 1 // a date, or card ids
	hasRuns := !hasSuits && 2*singleRanks <= rankWords              // such as "7k98"
	words := r.decided[:0]
	for i, w := range l.words {
		if w.inLabel || w.card.kind() != noKind && w.isSuited() != hasSuits {
			w.card = noCard
		}
		switch {
		case w.card == gap && suited+singleRanks >= pyramid.DeckSize: // in a whole deck a dash is no gap
		case w.inLabel, w.card != noCard:
			words = append(words, w)
		case hasIntegers && w.isNumber():
			words = append(words, w.asInteger())
		case hasRuns, !hasSuits && len(w.text) >= longRun:
			words = appendRun(words, w, bareRanks)
		case l.isSlip(i):
			words = append(words, word{text: text[w.start:w.end], start: w.start, end: w.end, card: slip})
		default:
			words = append(words, w)
		}
	}
	r.decided = words
	return line{text, words}
}

// isOnlyCards is true of most lines: cards of one kind, and no sign that would make a label of one.
func (l line) isOnlyCards() bool {
	for i := range l.words {
		if kind := l.words[i].card.kind(); kind == noKind || kind != l.words[0].card.kind() {
			return false
		}
	}
	return !hasAny(l.text, ":=#.)") && !strings.Contains(l.text, "：")
}

// isSlip is true of a short word that is not known, and stands between cards or begins with a rank beside one.
func (l line) isSlip(i int) bool {
	w, follows, precedes := l.words[i], i > 0 && l.words[i-1].isCard(), i+1 < len(l.words) && l.words[i+1].isCard()
	if len(w.text) > 2 || w.isNumber() || w.role() != noRole || l.after(i) == ":" {
		return false
	}
	isBeside := follows || precedes && len(l.words) <= pyramid.DeckSize // before a whole deck it is an id
	return follows && precedes || isBeside && rankNames[w.text[:1]] > 0
}

// markLabels marks the words before the first colon and in parentheses, unless they are mostly cards, and counters.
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
			mark(l.words[:i+1], l.isName(i) || i == 0 && !isPair && after != l.after(i+1))
			hasLabel = true
		}
		l.words[i].inLabel = l.words[i].inLabel || w.isNumber() && l.isCounter(i, before)
	}
}

// isName is true if the words up to last are such as "Level 2-1", and not "5 A" or "Waste 5 Stock".
func (l line) isName(last int) bool {
	mayOpenPile := func(w word) bool { return w.isSuited() || w.role().holdsCards() }
	return last < pyramid.Rows && l.words[0].card == noCard && !l.words[0].isRanks() && !slices.ContainsFunc(l.words[:last+1], mayOpenPile)
}

// isCounter is true of the numbers of "Row 3", "#7", "3." and "24 cards".
func (l line) isCounter(i int, before string) bool {
	last, after := l.words[max(i-1, 0)], l.after(i)
	isNamed := last.card == noCard && !last.inLabel && (last.role() == rowRole || keyRoles[last.text].isID())
	opensItem := i == 0 && len(l.words) > 1 && (after == "." || after == ")") && after != l.after(1)
	return isNamed || opensItem || strings.HasSuffix(before, "#") || strings.HasPrefix(l.text[l.words[i].end:], " cards")
}
