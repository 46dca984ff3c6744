package deckfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pyramidgen/pyramid"
)

// A label is what some words beside cards, a key or a header say. A word is understood only
// if it is in the vocabulary, so a qualifier that nobody foresaw is noticed, in any language.
type label struct {
	text    string
	role    role
	has     [roles]int16 // how many words of each role
	unknown int
	// opensWithPile tells "Deck (hard)" and "cards_rev" from "my daily deck".
	opensWithPile bool
	// number is that of "Row 3", "s12" or "r2c1", plus 1, and series the letters of such a label.
	number int
	series string
	isSize bool // it has the number of the cards in a pile or a deck
	// Whether it has one of the listingWords, and "card" or "pile". Only a note is judged by these.
	saysListed, saysCard bool
}

var blankLabel = &label{}

// namesCards tells "Board (28)", which is a pile's label, from "Board 7", which is a title.
func (l *label) namesCards() bool { return l.role.holdsCards() && (l.number == 0 || l.isSize) }

// label parses a text, and remembers it. A field that is declared takes the place of the usual ones.
func (r *reader) label(text string) *label {
	const mostKept = 512
	if text == "" {
		return blankLabel
	} else if l, found := r.labels[text]; found {
		return l
	}
	l := parseLabel(strings.Clone(text))
	switch {
	case r.IDField != "" && slices.Equal(wordsOf(l.text), wordsOf(r.IDField)):
		l.role = idRole
	case r.LevelField != "" && slices.Equal(wordsOf(l.text), wordsOf(r.LevelField)):
		l.role = levelRole
	case r.IDField != "" && (l.role.isID() || l.role == seedRole), r.LevelField != "" && l.role == levelRole:
		l.role = unreadRole
	}
	if len(r.labels) == mostKept {
		clear(r.labels)
	}
	if len(text) <= maxSearched {
		r.labels[l.text] = l
	}
	return l
}

func parseLabel(text string) *label {
	l, series := &label{text: text}, make([]byte, 0, 64)
	words := appendWords(make([]string, 0, 32), text[:min(len(text), maxSearched)])
	for _, word := range words {
		if !allDigits(word) {
			series = append(series, word...)
			l.saysListed, l.saysCard = l.saysListed || listingWords[word] > 0, l.saysCard || word == "card" || word == "pile"
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return wordRoles[word] == fillerWord })
	for i := 0; i < len(words); {
		role, length := firstPhrase(words[i:])
		if role == noRole && allDigits(words[i]) {
			role = l.addNumber(words[i], words[:i])
		} else if (role == usualWord || role == topFirstWord) && isDenied(words[:i], words[i+length:]) {
			role = turningWord
		}
		l.has[role]++
		l.unknown += oneIf(role == noRole || role >= ruleWord)
		// The first pile that is named counts, as in "draw pile" or "pyramid row".
		if role != noRole && role <= passRole && (l.role == noRole || l.role == deckRole || role == movesRole) {
			l.role, l.opensWithPile = role, l.opensWithPile || i == 0 && role.holdsCards()
		}
		i += length
	}
	if l.series = string(series); l.number == 0 && keyRoles[l.series] != noRole {
		l.role = keyRoles[l.series]
	} else if l.number > 0 && initials[l.series] != noRole {
		l.role, l.unknown = initials[l.series], 0
	}
	return l
}

// isDenied is true of the words around a phrase in "not in draw order" and in "topFirst: false".
func isDenied(before, after []string) bool {
	next := strings.Join(after[:min(len(after), 1)], "")
	return isRecent(before, "not") || next == "false" || len(after) == 1 && (next == "no" || next == "0")
}

// isRecent is true of one of the last three words.
func isRecent(words []string, word string) bool {
	return slices.Contains(words[max(0, len(words)-3):], word)
}

// firstPhrase gives the longest phrase that the words begin with, which may be one word.
func firstPhrase(words []string) (_ role, length int) {
	const longest = 3
	for length < min(longest, len(words)) && phraseWords[words[length]] {
		length++
	}
	for ; length > 1; length-- {
		if role := wordRoles[strings.Join(words[:length], "_")]; role != noRole {
			return role, length
		}
	}
	return wordRoles[words[0]], 1
}

// addNumber keeps numbers such as those of "r2c1" in their order, two digits to each.
func (l *label) addNumber(digits string, before []string) role {
	number, _ := strconv.Atoi(digits)
	// As in "Stock (24 to 1)" and "Stock (52 down to 29)".
	countsDown := l.role.isPile() && (l.isSize && number <= 1 || isRecent(before, "52") && number == pyramid.PyramidSize+1)
	l.number = (100*l.number + number%1e4 + 1) % 1e7
	l.isSize = l.isSize || number == pyramid.StockSize || number == pyramid.PyramidSize || number == pyramid.DeckSize
	if countsDown {
		return turningWord
	}
	return plainWord
}

// spaced joins two texts so that no two words become one.
func spaced(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + " " + second
}

func wordsOf(text string) []string { return appendWords(nil, text) }

// appendWords appends the words and numbers of a text, in lower case. A capital begins a word, and so does a digit.
func appendWords(words []string, text string) []string {
	const other, digit, capital, small = 0, 1, 2, 3
	start, last := 0, other
	for i, r := range text + "\n" {
		next := other
		if 'a' <= r && r <= 'z' || r > ' ' && unicode.IsLetter(r) {
			next = small - oneIf(unicode.IsUpper(r))
		} else if unicode.IsDigit(r) {
			next = digit
		}
		if next != last && (last != capital || next != small) {
			if last != other {
				words = appendCompound(words, strings.ToLower(text[start:i]))
			}
			start = i
		}
		switch last = next; {
		case r == '←', r == '<' && strings.HasPrefix(text[i:], "<-"):
			words = append(words, "back")
		case r == ':' && strings.HasPrefix(text[i:], "::-1"): // as Python reverses a list
			words = append(words, "::-1")
		case r == '[' && strings.HasPrefix(text[i:], "[-1]"):
			words = append(words, "last")
		case r == '↑':
			words = append(words, "up")
		case r == '#' && i+1 == len(text):
			words = append(words, "number")
		}
	}
	return words
}

// appendCompound parts "stocktop", but not "stockholm" or "topic".
func appendCompound(words []string, word string) []string {
	for _, stem := range stems {
		if len(word) > len(stem)+1 && word[0] == stem[0] && strings.HasPrefix(word, stem) {
			if rest := word[len(stem):]; wordRoles[rest] != noRole || phraseWords[rest] {
				return append(words, stem, rest)
			}
		}
	}
	return append(words, word)
}
