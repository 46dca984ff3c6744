package deckfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"pyramidgen/pyramid"
)

// A word is a card, or a run of letters and digits that is none.
type word struct {
	text       string // in lower case, unless it is a card
	start, end int    // in the line; cards that were run together share theirs
	card       card
	inLabel    bool // its place shows that it is no card, whatever it spells
}

func (w word) isSuited() bool { return notationOf(w.card) == suited }
func (w word) isCard() bool   { return w.card != noCard }

func isNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// decoration is a terminal's colour code, a tag of HTML, or the sign that makes an emoji of a suit.
var decoration = regexp.MustCompile("\x1b\\[[0-9;]*m|</?[a-z]+>|\uFE0F")

func plainText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '\x1b' || r == '<' }) {
		return text
	}
	return decoration.ReplaceAllString(width.Fold.String(text), " ")
}

type class int

const (
	separator class = iota
	letter
	sign // of a gap or an unseen card, if it stands alone
)

func classOf(r rune) class {
	switch {
	case unicode.IsLetter(r), unicode.IsDigit(r), '♠' <= r && r <= '♧', r == '❤', '🂠' <= r && r <= '🃟':
		return letter
	case strings.ContainsRune("?-_*.·<>", r):
		return sign
	}
	return separator
}

// splitWords finds the words of a line, and the cards with suits among them.
func splitWords(line string) []word {
	words := make([]word, 0, len(line)/3+1)
	start, before, current := 0, separator, separator
	for end, r := range line + " " {
		next := classOf(r)
		if next == current {
			continue
		}
		w := word{text: line[start:end], start: start, end: end, card: noCard}
		if current == letter {
			words = appendSuited(words, w)
		} else if current == sign && before == separator && next == separator && marks[w.text] != 0 {
			w.card = marks[w.text]
			words = append(words, w)
		}
		start, before, current = end, current, next
	}
	return joinNames(words)
}

func appendSuited(words []word, w word) []word {
	if len(w.text) == 2 && twoLetters(w.text) != noCard { // as most are
		w.card = twoLetters(w.text)
		return append(words, w)
	}
	w.text = strings.ToLower(w.text)
	if first, _ := utf8.DecodeRuneInString(w.text); suitNames[string(first)] > 0 {
		return appendRun(words, w, suitFirst)
	}
	return appendRun(words, w, rankFirst)
}

// appendRun appends the cards that are run together in a word, or else the word. So "this" holds no ten of
// hearts. A long word may have a few slips, or a deck with one would pass for a title.
func appendRun(words []word, w word, cards spelling) []word {
	const lettersPerSlip = 12
	run, slips := words, 0
	for rest := w.text; rest != ""; {
		c, length := cards.first(rest)
		if c == noCard {
			slips++
		}
		if slips > len(w.text)/lettersPerSlip {
			return append(words, w)
		}
		run = append(run, word{text: rest[:length], start: w.start, end: w.end, card: c})
		rest = rest[length:]
	}
	return run
}

// joinNames makes one card of "ace of spades", "5 ♣" or "hearts, 12".
func joinNames(words []word) []word {
	joined := words[:0]
	for i := 0; i < len(words); i++ {
		w, last := words[i], i+1
		if last+1 < len(words) && words[last].text == "of" {
			last++
		}
		if !w.isCard() && last < len(words) && w.start < words[last].start {
			c := namedCard(w.text, words[last].text)
			if c == noCard {
				c = namedCard(words[last].text, w.text)
			}
			if c != noCard {
				w.card, w.end = c, words[last].end
				i = last
			}
		}
		joined = append(joined, w)
	}
	return joined
}

// withoutSuits reads the words of a line that has no suits as ranks, or as a site's integers.
func withoutSuits(words []word, hasCardIDs bool) []word {
	numbers := count(words, func(w word) bool { return !w.inLabel && isNumber(w.text) })
	lettered := count(words, func(w word) bool {
		return !w.inLabel && !isNumber(w.text) && strings.Trim(w.text, "0123456789atjqkx") == ""
	})
	hasNoRank := count(words, func(w word) bool { return isNumber(w.text) && len(w.text) == 2 && w.text > "10" }) > 0
	areIntegers := pyramid.Rows*lettered < numbers && (hasCardIDs || numbers > pyramid.Rows && hasNoRank)

	read := make([]word, 0, len(words))
	for _, w := range words {
		if w.isSuited() {
			w.card = noCard
		}
		switch {
		case w.inLabel, w.isCard():
			read = append(read, w)
		case areIntegers:
			read = append(read, w.asInteger())
		default:
			read = appendRun(read, w, bareRanks)
		}
	}
	return read
}

func (w word) asInteger() word {
	if number, err := strconv.Atoi(w.text); err == nil && number <= pyramid.DeckSize {
		w.card = firstInteger + card(number)
	}
	return w
}
