package deckfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"pyramidgen/pyramid"
)

// A file may keep a solution beside each deck. It names every card, but it is no deck.

var (
	moveVerbs   = strings.Fields("draw remove take redeal recycle")
	moveFillers = strings.Fields("and d r with from to pair king stock waste solution moves line")
)

// isMoves reports whether a line is one of moves, and not a pile of cards with a word in it.
func (l line) isMoves() bool {
	run, signs, hasPlus := 0, 0, strings.Contains(l.text, "+")
	for i, w := range l.words {
		isVerb := w.card == noCard && isAmong(w.text, moveVerbs) && (i > 0 || w.role() != stockRole) // "Draw" may be the stock's label
		if run++; isVerb || hasPlus && l.after(i) == "+" && (i == 0 || l.after(i-1) != "+") {
			run, signs = 0, signs+1
		} else if run > pyramid.StockSize {
			return false
		}
	}
	return signs > 0 && slices.ContainsFunc(l.words, word.isSuited)
}

// isSolution is a short cut for a long line of moves in the usual words, which parse is slow to part.
func isSolution(text string) bool {
	const fewestSigns = 4
	if len(text) < pyramid.DeckSize {
		return false
	}
	signs, run, start, hasCard := 0, 0, 0, false
	for end := range len(text) + 1 {
		if end < len(text) && (text[end] >= utf8.RuneSelf || asciiClasses[text[end]] == 'a') {
			continue
		}
		word, followsPlus := text[start:end], start > 0 && text[start-1] == '+'
		if start = end + 1; word == "" {
			continue
		}
		switch run++; {
		case run >= pyramid.StockSize:
			return false
		case isCardWord(word):
			if hasCard = true; followsPlus && !strings.HasPrefix(text[end:], "+") { // it ends a pair
				signs, run = signs+1, 1
			}
		case isAmong(word, moveVerbs):
			signs, run = signs+1, 0
		case !isAmong(word, moveFillers) && (len(word) > len("100") || !allDigits(word)):
			return false
		}
	}
	return hasCard && signs >= fewestSigns
}

// isCardWord is true of a rank and then a suit, as in "Th", "10H" and "T♥".
func isCardWord(word string) bool {
	suit, isTen := strings.CutPrefix(word, "10")
	if !isTen {
		suit = word[1:]
	}
	return (isTen || quickRanks[word[0]] > 0) && (len(suit) == 1 && quickSuits[suit[0]] > 0 || len(suit) == len("♥") && suitNames[suit] > 0)
}

func isAmong(word string, list []string) bool {
	return slices.ContainsFunc(list, func(known string) bool { return len(known) == len(word) && strings.EqualFold(known, word) })
}
