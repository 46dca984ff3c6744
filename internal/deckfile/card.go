package deckfile

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyramidgen/pyramid"
)

// A card is a pyramid.Card, or one of the other things that may stand in a card's place.
type card uint8

const (
	suits = 4

	gap, unseen = card(pyramid.Gone), card(pyramid.Unseen)
	slip        = max(gap, unseen) + 1 // a word that stands where a card should
	noCard      = slip + 1
	bareAce     = noCard + 1 // and twelve more: a rank with no suit
	bareTen     = bareAce + 9
	// The digit 0 is a ten. In a deck that has it, "10" is two cards: an ace and a ten.
	digitZero, digitsTen = bareAce + pyramid.King, bareAce + pyramid.King + 1
	// A site's card ids run from 0 to 52.
	firstInteger, lastInteger = digitsTen + 1, digitsTen + 1 + pyramid.DeckSize
)

// A kind is a way to write cards. A deck has one throughout.
type kind int

const (
	suitedKind kind = iota
	rankKind
	integerKind
	noKind
)

// copiesOf says how many of a card a deck may hold.
var copiesOf = [...]int{suitedKind: 1, rankKind: suits, integerKind: 1, noKind: math.MaxInt}

func (c card) kind() kind {
	switch {
	case c < pyramid.DeckSize:
		return suitedKind
	case c < bareAce:
		return noKind
	case c < firstInteger:
		return rankKind
	}
	return integerKind
}

func (c card) String() string {
	switch c.kind() {
	case rankKind:
		return string("A23456789TJQKTT"[c-bareAce])
	case integerKind:
		return strconv.Itoa(int(c - firstInteger))
	}
	return pyramid.Card(c).String()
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
)

func suitedCard(rank, suit int) card { return card(suits*(rank-1) + suit - 1) }

// A spelling reads the card that a text in lower case begins with. If there is none, its length is 0.
type spelling func(text string) (c card, length int)

func rankFirst(text string) (card, int) {
	rank, n := cutRank(text)
	if suit, m := cutSuit(text[n:]); n > 0 && m > 0 {
		return suitedCard(rank, suit), n + m
	}
	return slip, 0
}

func suitFirst(text string) (card, int) {
	suit, n := cutSuit(text)
	if rank, m := cutRank(text[n:]); n > 0 && m > 0 {
		return suitedCard(rank, suit), n + m
	}
	return slip, 0
}

func bareRank(text string) (card, int) {
	switch {
	case strings.HasPrefix(text, "10"):
		return digitsTen, 2
	case text[0] == '0':
		return digitZero, 1
	case quickRanks[text[0]] > 0:
		return bareAce + card(quickRanks[text[0]]) - 1, 1
	}
	return slip, 0
}

// pictured reads Unicode's playing cards, which have 16 places to a suit and a knight between the jack and the queen.
func pictured(text string) (card, int) {
	const knight = 12
	r, length := utf8.DecodeRuneInString(text)
	if place := int(r % 16); '🂡' <= r && r <= '🃞' && place != knight && 1 <= place && place <= pyramid.King+1 {
		return suitedCard(place-place/knight, suits-int(r-'🂠')/16), length
	}
	return slip, 0
}

func cutRank(text string) (rank, length int) {
	if len(text) > 1 && text[0] <= '1' && isDigit(rune(text[1])) && rankNames[text[:2]] > 0 {
		return rankNames[text[:2]], 2
	} else if text != "" && quickRanks[text[0]] > 0 {
		return int(quickRanks[text[0]]), 1
	}
	return 0, 0
}

func cutSuit(text string) (suit, length int) {
	if text != "" && quickSuits[text[0]] > 0 {
		return int(quickSuits[text[0]]), 1
	} else if length = len("♣"); len(text) >= length && text[0] == "♣"[0] && suitNames[text[:length]] > 0 {
		return suitNames[text[:length]], length
	}
	return 0, 0
}

// quickRanks and quickSuits number the ranks and suits of one character, in either case.
var quickRanks, quickSuits = func() (ranks, suits [256]uint8) {
	for b := range rune(128) {
		letter := strings.ToLower(string(b))
		ranks[b], suits[b] = uint8(rankNames[letter]), uint8(suitNames[letter])
	}
	return ranks, suits
}()

// quickDeck reads the bulk form: a whole deck and no more, with one separator throughout.
// It is only a short cut, for the general path gives the same deck.
func quickDeck[T string | []byte](text T) (deck pyramid.Deck, ok bool) {
	var seen uint64
	var first, last byte // of the separator, which has n bytes, as after the first card
	at, n := 0, 0
	for i := range deck {
		if at+n+1 >= len(text) || n > 0 && (text[at] != first || text[at+n-1] != last) {
			return deck, false
		}
		rank := quickRanks[text[at+n]]
		if at += n + 1; text[at-1] == '1' && text[at] == '0' && at+1 < len(text) {
			rank, at = 10, at+1
		}
		suit := quickSuits[text[at]]
		if at++; rank == 0 || suit == 0 {
			return deck, false
		}
		deck[i] = pyramid.Card(suitedCard(int(rank), int(suit)))
		for seen |= 1 << (deck[i] % 64); i == 0 && n < min(2, len(text)-at) && strings.IndexByte(" ,;\t", text[at+n]) >= 0; n++ {
			first, last = text[at], text[at+n]
		}
	}
	return deck, at == len(text) && seen == 1<<pyramid.DeckSize-1
}
