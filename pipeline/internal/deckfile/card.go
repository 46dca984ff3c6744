package deckfile

import (
	"strconv"
	"strings"
	"unicode"

	"pyramidgen/pyramid"
)

// A card is one of the 52, or one of the values below, which stand in a card's place.
type card = pyramid.Card

const (
	suits = 4

	gap    = pyramid.Gone
	unseen = pyramid.Unseen
	noCard = card(63)

	bareAce = noCard + 1 // and twelve more: a rank with no suit
	bareTen = bareAce + 9
	// The digit 0 is a ten. In a deck that has it, "10" is two cards: an ace and a ten.
	digitZero = bareAce + pyramid.King
	digitsTen = digitZero + 1

	// A site's card ids run from 0 to 52.
	firstInteger = digitsTen + 1
	lastInteger  = firstInteger + pyramid.DeckSize
)

// A notation is a way to write cards. A deck has one throughout.
type notation int

const (
	suited notation = iota
	rankAlone
	integer
	mark // a gap, an unseen card or no card
)

func notationOf(c card) notation {
	switch {
	case c < pyramid.DeckSize:
		return suited
	case c < bareAce:
		return mark
	case c < firstInteger:
		return rankAlone
	}
	return integer
}

func nameOf(c card) string {
	switch notationOf(c) {
	case rankAlone:
		return string("A23456789TJQKTT"[c-bareAce])
	case integer:
		return strconv.Itoa(int(c - firstInteger))
	}
	return c.String()
}

// numbered gives each word the number, from 1, of the list of synonyms that it is in.
func numbered(lists ...string) map[string]int {
	numbers := map[string]int{}
	for i, list := range lists {
		for word := range strings.FieldsSeq(list) {
			numbers[word] = i + 1
		}
	}
	return numbers
}

var (
	rankNames = numbered("a 1 01 14 ace", "2 02 two deuce", "3 03 three", "4 04 four", "5 05 five", "6 06 six", "7 07 seven",
		"8 08 eight", "9 09 nine", "t x 10 0 ten", "j 11 jack knave", "q 12 queen", "k 13 king")
	suitNames = numbered("c ♣ ♧ club clubs", "d ♦ ♢ diamond diamonds", "h ♥ ♡ ❤ heart hearts", "s ♠ ♤ spade spades")
	marks     = map[string]card{"??": unseen, "?": unseen, "--": gap, "-": gap, "__": gap, "_": gap, "**": gap, "*": gap, "..": gap, ".": gap, "·": gap}
)

func suitedCard(rank, suit int) card { return card(suits*(rank-1) + suit - 1) }

// namedCard joins a rank and a suit that stand apart. "0" is no ten here, for some sites count ranks from 0.
func namedCard(rank, suit string) card {
	if suitNames[suit] == 0 || rankNames[rank] == 0 || rank == "0" {
		return noCard
	}
	return suitedCard(rankNames[rank], suitNames[suit])
}

// A spelling is one way to write each card in a word, in lower case.
type spelling map[string]card

const longestSpelling = len("10♣")

var rankFirst, suitFirst, bareRanks = spellings()

func spellings() (rankFirst, suitFirst, bareRanks spelling) {
	rankFirst, suitFirst, bareRanks = spelling{}, spelling{}, spelling{}
	for r, rank := range rankNames {
		for s, suit := range suitNames {
			if len(r) <= len("10") && len(s) <= len("♣") {
				rankFirst[r+s] = suitedCard(rank, suit)
				suitFirst[s+r] = suitedCard(rank, suit)
			}
			// Unicode's playing cards have a knight between the jack and the queen.
			picture := []rune("🃐🃀🂰🂠")[suit-1] + rune(rank+rank/12)
			rankFirst[string(picture)] = suitedCard(rank, suit)
		}
		if len(r) == 1 {
			bareRanks[r] = bareAce + card(rank-1)
		}
	}
	bareRanks["0"], bareRanks["10"] = digitZero, digitsTen
	return rankFirst, suitFirst, bareRanks
}

// first gives the card that a text begins with and its length in bytes, or else noCard and 1.
func (s spelling) first(text string) (card, int) {
	for length := min(len(text), longestSpelling); length > 0; length-- {
		if c, found := s[text[:length]]; found {
			return c, length
		}
	}
	return noCard, 1
}

// rankLetters and suitLetters number the plain letters from 1, in either case.
var rankLetters, suitLetters = numberedLetters("a23456789tjqk"), numberedLetters("cdhs")

func numberedLetters(letters string) (numbers [256]uint8) {
	for i, letter := range letters {
		numbers[letter], numbers[unicode.ToUpper(letter)] = uint8(i+1), uint8(i+1)
	}
	return numbers
}

// twoLetters is a short cut for a text that begins with a rank's letter and a suit's. It gives noCard for any other.
func twoLetters(text string) card {
	rank, suit := rankLetters[text[0]], suitLetters[text[1]]
	if rank == 0 || suit == 0 {
		return noCard
	}
	return suitedCard(int(rank), int(suit))
}

// PlainDeck is a short cut for a whole deck as we write it, which is the bulk of all input.
func PlainDeck(text string) (deck pyramid.Deck, ok bool) {
	if len(text) != 3*pyramid.DeckSize-1 {
		return deck, false
	}
	var seen uint64
	for i := range deck {
		if i > 0 && text[3*i-1] != ' ' {
			return deck, false
		}
		deck[i] = twoLetters(text[3*i:])
		seen |= 1 << (deck[i] % 64)
	}
	return deck, seen == 1<<pyramid.DeckSize-1
}
