package deckfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// A role is what a label, a key or the head of a column stands for.
type role int

const (
	noRole role = iota
	// These hold cards.
	pyramidRole
	stockRole
	wasteRole
	cellRole
	columnsRole
	deckRole // all the cards, or whichever pile is not named
	rowRole
	// These describe one card.
	cardRole
	rankRole
	suitRole
	placeRole
	// These describe a deck.
	movesRole
	passRole
	idRole
	seedRole
	nameRole
	levelRole
	// These say how to read and play every deck inside.
	rulesRole
	stockOrderRole
	pyramidOrderRole
	cardIDsRole
)

func (r role) isPile() bool     { return pyramidRole <= r && r <= columnsRole }
func (r role) holdsCards() bool { return pyramidRole <= r && r <= rowRole }
func (r role) isSetting() bool  { return r >= rulesRole }

// bareNumbers are the names of an id that do not say what it is the number of.
var bareNumbers = []string{"no", "nr", "num", "number"}

// names has the names of each role, in the order of the constants, as sheet.Key spells them.
var names = numbered(
	"pyramid tableau triangle board rows", "stock talon draw reserve stockpile drawpile", "waste discard discards wastepile discardpile",
	"cell", "columns", "deck pack hand cards", "row",
	"card code", "rank value face val", "suit", "position pos place slot index",
	"line moves solution played", "pass", strings.Join(bareNumbers, " ")+" id deal game puzzle dealid dealno dealnumber deckid deckno decknumber gameid gameno gamenumber puzzleid",
	"seed", "name title dealname deckname", "level difficulty",
	"rules", "stockorder", "pyramidorder", "cardids",
)

// initials are names too, before a number: p1 to p28, and s1 to s24.
var initials = map[string]role{"p": pyramidRole, "s": stockRole, "c": deckRole, "card": deckRole, "r": rowRole}

// fillers may stand in a pile's name, as in "const drawPile" or "Waste: empty".
var fillers = strings.Fields("the card pile empty none const let var")

// orderWords are the values of the order's fields, which a pile's label may have too.
var orderWords = map[string]pyramid.Order{
	"topfirst": {Stock: pyramid.TopFirst}, "toplast": {Stock: pyramid.TopLast},
	"apexfirst": {Pyramid: pyramid.ApexFirst}, "basefirst": {Pyramid: pyramid.BaseFirst},
}

// A label is the text beside some cards, a key or the head of a column.
type label struct {
	text string
	key  string // as sheet.Key spells it
	role role
	// place is the number in "Row 3" or "s12", plus 1.
	place int
	order pyramid.Order
	// extra counts the words that are no part of a pile's name, its number or its order.
	extra int
}

var noLabel = new(label)

// label parses a text, and remembers it, because most files repeat their labels for each deck.
func (r *Reader) label(text string) *label {
	const mostKept, longestKept = 512, 100
	if text == "" {
		return noLabel
	}
	if l, found := r.labels[text]; found {
		return l
	}
	l := parseLabel(strings.Clone(text))
	if r.labels == nil || len(r.labels) == mostKept {
		r.labels = map[string]*label{}
	}
	if len(text) <= longestKept {
		r.labels[l.text] = l
	}
	return l
}

// labelWord also parts the words of keys such as "stockTopLast" and "card12".
var labelWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+|\d+`)

func parseLabel(text string) *label {
	l := &label{text: text, key: sheet.Key(text)}
	l.role = role(names[l.key])
	if text == "#" {
		l.role = idRole
	}
	if l.role != noRole {
		return l
	}
	var others []string
	for _, word := range labelWord.FindAllString(text, -1) {
		word = strings.ToLower(word)
		number, err := strconv.ParseUint(word, 10, 16)
		switch named := role(names[word]); {
		case err == nil && l.place == 0:
			l.place = int(number) + 1
		case named.holdsCards() && (l.role == noRole || l.role == deckRole && named != rowRole):
			l.role = named
		case named != deckRole && named != rowRole && !slices.Contains(fillers, word):
			others = append(others, word)
		}
	}
	l.extra = len(others)
	if l.role == noRole && strings.HasPrefix(l.key, "stock") { // as in "stockreversed"
		l.role = stockRole
	}
	if order, found := orderWords[strings.Join(others, "")]; found {
		l.order, l.extra = order, 0
	}
	if initial, found := initials[strings.TrimRight(l.key, "0123456789")]; found && l.place > 0 {
		l.role, l.extra = initial, 0
	}
	return l
}

// pile gives the pile that the label begins, if it names one. "Deck 7" and "card7" name none.
func (l *label) pile() role {
	if l.role.isPile() || l.role == deckRole && !l.hasNumber() {
		return l.role
	}
	return noRole
}

// hasNumber is true of "Board 7", but not of "Board (28)", which gives its size.
func (l *label) hasNumber() bool {
	return l.place > 0 && !strings.Contains(l.text, "(") && !strings.HasSuffix(l.key, "cards")
}

func (l *label) isBareNumber() bool {
	return l.text == "#" || slices.Contains(bareNumbers, l.key)
}
