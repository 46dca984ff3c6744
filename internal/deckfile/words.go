package deckfile

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"pyramidgen/pyramid"
)

// A word is one card, the mark for a gap or an unseen card, or a run of letters and digits that is none.
type word struct {
	text       string // in lower case
	start, end int    // in the line; cards that were run together share theirs
	card       card
	inLabel    bool // its place shows that it is no card, whatever it spells
}

func (w word) isCard() bool   { return w.card.kind() != noKind || w.card == unseen }
func (w word) isSuited() bool { return w.card.kind() == suitedKind }
func (w word) isNumber() bool { return allDigits(w.text) && !w.isSuited() }
func (w word) role() role     { return wordRoles[w.text] }

// isRanks is true of one rank, and of ranks run together.
func (w word) isRanks() bool {
	return w.card.kind() == rankKind || !w.isSuited() && strings.Trim(w.text, digits+"atjqkx") == ""
}

const digits = "0123456789"

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func allDigits(text string) bool {
	return text != "" && text[0] <= '9' && !strings.ContainsFunc(text, func(r rune) bool { return !isDigit(r) })
}

// hasAny is strings.ContainsAny for a few ASCII signs, without the set that it builds at each call.
func hasAny(text, signs string) bool {
	for i := range len(signs) {
		if strings.IndexByte(text, signs[i]) >= 0 {
			return true
		}
	}
	return false
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		n += oneIf(holds(item))
	}
	return n
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

const (
	emojiSuit   = '\uFE0F' // asks for the symbol before it to be drawn in colour
	wideOrEmoji = 0xEF     // the first byte of that, and of every full-width letter
)

// lowerASCII keeps each byte in its place, which strings.ToLower does not. It adds a space, which ends the last word.
func lowerASCII(text string) string {
	lower := append(append(make([]byte, 0, 256), text...), ' ')
	for i, b := range lower {
		lower[i] += ('a' - 'A') * byte(oneIf('A' <= b && b <= 'Z')) // with no branch, for cards mix the cases
	}
	return string(lower)
}

// classOf is a letter for the characters of a word, a dash for those of a mark, and else a space.
func classOf(r rune) byte {
	switch {
	case '♠' <= r && r <= '♧', r == '❤', '🂠' <= r && r <= '🃟', r == emojiSuit, unicode.IsLetter(r), unicode.IsDigit(r):
		return 'a'
	case strings.ContainsRune("?-_.·<>", r):
		return '-'
	}
	return ' '
}

var asciiClasses = func() (classes [utf8.RuneSelf]byte) {
	for r := range rune(len(classes)) {
		classes[r] = classOf(r)
	}
	return classes
}()

var marks = map[string]card{"??": unseen, "?": unseen, "--": gap, "-": gap, "__": gap, "___": gap, "_": gap, ".": gap, "..": gap, "·": gap}

// splitWords reads a line into a slice that it reuses. With integers, numbers are card ids and not ranks.
func splitWords(words []word, line string, integers bool) []word {
	lower, start, before, class := lowerASCII(line), 0, byte(' '), byte(' ')
	words = words[:0]
	for end, r := range lower {
		next := asciiClasses[r%utf8.RuneSelf]
		if r >= utf8.RuneSelf {
			next = classOf(r)
		}
		if next == class {
			continue
		}
		switch text := lower[start:end]; {
		case class == 'a':
			if len(text) > 2 && strings.IndexByte(text, wideOrEmoji) >= 0 {
				text = cmp.Or(strings.ToLower(width.Fold.String(strings.ReplaceAll(text, string(emojiSuit), ""))), "?")
			}
			words = appendCards(words, word{text: text, start: start, end: end, card: noCard}, integers)
		case class == '-' && before == ' ' && next == ' ' && marks[text] != 0:
			words = append(words, word{text: text, start: start, end: end, card: marks[text]})
		}
		start, before, class = end, class, next
	}
	return joinNames(words)
}

// appendCards appends the suited cards, the rank or the card id that a word spells, or else the word.
func appendCards(words []word, w word, integers bool) []word {
	switch {
	case len(w.text) == 2 && quickRanks[w.text[0]] > 0 && quickSuits[w.text[1]] > 0: // as most are
		w.card = suitedCard(int(quickRanks[w.text[0]]), int(quickSuits[w.text[1]]))
		return append(words, w)
	case integers && w.isNumber():
		return append(words, w.asInteger())
	case len(w.text) == 1 && quickRanks[w.text[0]] > 0:
		w.card = bareAce + card(quickRanks[w.text[0]]-1)
		return append(words, w)
	case len(w.text) >= longRun && w.isRanks(): // it has no suit, and parse will part it
		return append(words, w)
	case len(w.text) == 1 || w.text == "10":
		return appendRun(words, w, bareRanks)
	case quickSuits[w.text[0]] > 0 || w.text[0] == "♣"[0]:
		return appendRun(words, w, suitFirst)
	}
	return appendRun(words, w, rankFirst)
}

func (w word) asInteger() word {
	if number, err := strconv.Atoi(w.text); err == nil && number <= pyramid.DeckSize {
		w.card = firstInteger + card(number)
	}
	return w
}

// longRun is the length from which a word is taken for cards though it has a slip in it.
const longRun = 20

// appendRun appends the cards that are run together in a word, or else the word.
func appendRun(words []word, w word, spellings map[string]card) []word {
	if c, isOne := spellings[w.text]; isOne {
		w.card = c
		return append(words, w)
	}
	split, slips := words, 0
	for text := w.text; text != ""; {
		next := word{text: text[:1], start: w.start, end: w.end, card: slip}
		// Only a digit can make a longer card of one that has been found, as in "h1" and "h10".
		for length := 1; length <= min(len(text), len("10♣")) && (next.card == slip || text[length-1] <= '4'); length++ {
			if c, found := spellings[text[:length]]; found {
				next.text, next.card = text[:length], c
			}
		}
		if slips += oneIf(next.card == slip); slips > 0 && (len(w.text) < longRun || 8*slips > len(w.text)) {
			return append(words, w)
		}
		split, text = append(split, next), text[len(next.text):]
	}
	return split
}

// joinNames makes one card of "ace of spades", "5 ♣" or "hearts, 12".
func joinNames(words []word) []word {
	joined := words[:0]
	for i := 0; i < len(words); i++ {
		w, last := words[i], i+1
		if last+1 < len(words) && words[last].text == "of" {
			last++
		}
		if last < len(words) && !w.isSuited() && (w.card == noCard || words[last].card == noCard) && w.start < words[last].start {
			rank, suit := w.text, words[last].text
			if suitNames[rank] > 0 {
				rank, suit = suit, rank
			}
			if c, ok := namedCard(rank, suit); ok {
				w.end, w.card, i = words[last].end, c, last
			}
		}
		joined = append(joined, w)
	}
	return joined
}
