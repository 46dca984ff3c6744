package deckfile

import (
	"math"
	"strconv"
	"strings"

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

// Each of these tables has one way to spell a card, in lower case.
var rankFirst, suitFirst, bareRanks = func() (rankFirst, suitFirst, bare map[string]card) {
	rankFirst, suitFirst, bare = map[string]card{}, map[string]card{}, map[string]card{}
	for r, rank := range rankNames {
		for s, suit := range suitNames {
			if len(r) <= len("10") && len(s) <= len("♣") {
				rankFirst[r+s], suitFirst[s+r] = suitedCard(rank, suit), suitedCard(rank, suit)
			}
			// Unicode has a knight between the jack and the queen.
			rankFirst[string([]rune("🃐🃀🂰🂠")[suit-1]+rune(rank+rank/12))] = suitedCard(rank, suit)
		}
		if len(r) == 1 {
			bare[r] = bareAce + card(rank-1)
		}
	}
	bare["0"], bare["10"] = digitZero, digitsTen
	return rankFirst, suitFirst, bare
}()

// quickRanks and quickSuits number the plain letters, in either case.
var quickRanks, quickSuits = func() (ranks, suits [256]uint8) {
	for b := range rune(128) {
		letter := strings.ToLower(string(b))
		ranks[b], suits[b] = uint8(strings.Index("a23456789tjqk", letter)+1), uint8(strings.Index("cdhs", letter)+1)
	}
	return ranks, suits
}()

// namedCard gives the card of a rank and a suit that stand apart. "0" is no ten here, for some sites count ranks from 0.
func namedCard(rank, suit string) (_ card, ok bool) {
	if suitNames[suit] == 0 || rankNames[rank] == 0 || rank == "0" {
		return noCard, false
	}
	return suitedCard(rankNames[rank], suitNames[suit]), true
}

// oneCard is a short cut for a text that is a rank and a suit, and no more.
func oneCard(text string) (c card, ok bool) {
	rank, suit, _ := strings.Cut(strings.ToLower(text[:min(len(text), longRun)]), " ")
	if c, ok = rankFirst[rank+suit]; ok {
		return c, true
	}
	return namedCard(rank, suit)
}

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
		if at += n + 1; rank == 0 && text[at-1] == '1' && text[at] == '0' && at+1 < len(text) {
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
