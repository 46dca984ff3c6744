package deckfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A role is what a word, a label, a JSON key or the head of a column stands for.
type role int

const noRole, mostRoles role = 0, 28

var wordRoles, keyRoles, lastRole = map[string]role{}, map[string]role{}, noRole

func newRole(table map[string]role, synonyms string) role {
	lastRole++
	for word := range strings.FieldsSeq(synonyms) {
		table[word] = lastRole
	}
	return lastRole
}

// The whole vocabulary. An underscore joins a phrase.
var (
	pyramidRole = newRole(wordRoles, "pyramid tableau triangle board rows pyramidcards")
	stockRole   = newRole(wordRoles, "stock talon draw reserve stockpile drawpile stockcards")
	wasteRole   = newRole(wordRoles, "waste discard discards wastepile discardpile")
	deckRole    = newRole(wordRoles, "deck pack hand cards") // all the cards, or whichever pile is not named
	rowRole     = newRole(wordRoles, "row r")
	movesRole   = newRole(wordRoles, "line moves solution played")
	passRole    = newRole(wordRoles, "pass")

	// These say nothing of the order or the rules, or only what holds anyway. A filler may stand inside a phrase.
	fillerWord = newRole(wordRoles, "the card is of on be comes listed")
	plainWord  = newRole(wordRoles, `and true false in are as by to here my then c pile remaining rest empty none solitaire
		table layout size count length total left initial start starting dealt shuffled hidden free const let var data list
		array sequence string str text json id ids code codes pos position place index deal game no easy medium hard
		apex_first from_apex left_to_right face_up face_down draw_order deal_order in_order reversed_false top_index_0
		standard_rules rules_standard variant_standard variant_pyramid passes_3 3_passes three_passes redeals_2 draw_1
		draw_count_1 stock_top_false overlap_false in_2_passes in_1_pass in_one_pass passes_used redeals_used`)
	topFirstWord = newRole(wordRoles, "top_first first_top top_to_bottom from_top order_top_first top_stock_first first_drawn first_turned")

	// These are looked for in notes. In a pile's label they count as unknown.
	ruleWord = newRole(wordRoles, `rules ruleset variant passes redeals recycles cycles overlap relaxed tripeaks stock_top_true goal_all
		1_pass one_pass single_pass no_redeal redeal_false deals_allowed once_through time_through draw_3 draw_three draw_count_3`)
	drawWord    = newRole(wordRoles, "draws drawn drawing turned")
	endWord     = newRole(wordRoles, "first last end ends back right up base apex way round tail final next starts begins side widest descending")
	orderWord   = newRole(wordRoles, "top bottom order ordered ordre orden ordem direction dir first_index next_index topidx")
	turningWord = newRole(wordRoles, `reverse reversed rev backward backwards inverse inversé inversée inverso inverted invertido
		umgekehrt flipped mirrored upside lifo rtl opposite pop popped not_top top_first_false from_top_false`)
	topLastWord = newRole(wordRoles, "top_last last_top bottom_first bottom_up bottom_to_top")

	// These are whole keys, without their spaces and punctuation.
	dealRole   = newRole(keyRoles, "deal")
	idRole     = newRole(keyRoles, "id no nr num number game puzzle dealid dealno dealnumber deckid deckno decknumber gameid gameno gamenumber puzzleid")
	placeRole  = newRole(keyRoles, "position pos place slot pile zone area location where")
	seedRole   = newRole(keyRoles, "seed")
	nameRole   = newRole(keyRoles, "name title dealname deckname")
	levelRole  = newRole(keyRoles, "level difficulty")
	rankRole   = newRole(keyRoles, "rank value face val")
	suitRole   = newRole(keyRoles, "suit")
	cardRole   = newRole(keyRoles, "card code")
	rulesRole  = newRole(keyRoles, "rules")
	unreadRole = newRole(keyRoles, "cardids assumed reason") // ours, and of no use to the reader

	// initials name the numbered columns of a pile, as in p1 to p28.
	initials = map[string]role{"p": pyramidRole, "s": stockRole, "c": deckRole, "card": deckRole}
)

func (r role) isPile() bool     { return r == pyramidRole || r == stockRole || r == wasteRole }
func (r role) holdsCards() bool { return r.isPile() || r == deckRole || r == rowRole }
func (r role) isID() bool       { return r == dealRole || r == idRole }

// A label is what some words beside cards, a key or a header say. A word is understood only
// if it is listed above, so a qualifier that nobody foresaw is noticed, in any language.
type label struct {
	text    string
	role    role
	has     [mostRoles]int16 // how many words of each role
	unknown int
	// opensWithPile tells "Deck (hard)" and "cards_rev" from "my daily deck".
	opensWithPile bool
	// number is that of "Row 3", "s12" or "r2c1", plus 1, and series the letters of such a label.
	number int
	series string
	isSize bool // it has the number of the cards in a pile or a deck
}

// namesCards tells "Board (28)", which is a pile's label, from "Board 7", which is a title.
func (l *label) namesCards() bool { return l.role.holdsCards() && (l.number == 0 || l.isSize) }

// label parses a text, and remembers it. A field that is declared takes the place of the usual ones.
func (r *reader) label(text string) *label {
	const mostKept = 512
	if l, found := r.labels[text]; found {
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
	const longestPhrase = 3
	l, words := &label{text: text}, wordsOf(text[:min(len(text), maxSearched)])
	l.series = strings.Join(slices.DeleteFunc(slices.Clone(words), allDigits), "")
	words = slices.DeleteFunc(words, func(word string) bool { return wordRoles[word] == fillerWord })
	for i := 0; i < len(words); i++ {
		role := wordRoles[words[i]]
		for start, end := i, i+2; end <= min(start+longestPhrase, len(words)); end++ {
			if phrase := wordRoles[strings.Join(words[start:end], "_")]; phrase != noRole {
				role, i = phrase, end-1
			}
		}
		if role == noRole && allDigits(words[i]) {
			number, _ := strconv.Atoi(words[i])
			if role = plainWord; l.isSize && l.role.isPile() && (number <= 1 || number == 29) {
				role = turningWord // as in "Stock (24 to 1)"
			}
			l.number, l.isSize = (100*l.number+number%1e4+1)%1e7, l.isSize || number == 24 || number == 28 || number == 52
		}
		l.has[role]++
		l.unknown += oneIf(role == noRole || role >= ruleWord)
		// The first pile that is named counts, as in "draw pile" or "pyramid row".
		if role != noRole && role <= passRole && (l.role == noRole || l.role == deckRole || role == movesRole) {
			l.role, l.opensWithPile = role, l.opensWithPile || i == 0 && role.holdsCards()
		}
	}
	if l.number == 0 && keyRoles[l.series] != noRole {
		l.role = keyRoles[l.series]
	} else if l.number > 0 && initials[l.series] != noRole {
		l.role, l.unknown = initials[l.series], 0
	}
	return l
}

var signsInWords = strings.NewReplacer("<-", " back ", "←", " back ", "↑", " up ", "#\n", "number\n")

// wordsOf gives the words and numbers of a text, in lower case. A capital begins a word.
func wordsOf(text string) (words []string) {
	text, start, last := signsInWords.Replace(text+"\n"), 0, ' '
	for i, next := range text {
		changes := unicode.IsLetter(next) != unicode.IsLetter(last) || unicode.IsDigit(next) != unicode.IsDigit(last)
		if !unicode.IsLetter(last) && !unicode.IsDigit(last) {
			start = i
		} else if changes || unicode.IsLower(last) && unicode.IsUpper(next) {
			words, start = append(words, strings.ToLower(text[start:i])), i
		}
		last = next
	}
	return words
}

// A title, a comment or a field may say that the cards run in another order, or that the game has
// other rules. Free text cannot be understood, so such a note stops the reading unless the user has
// declared the option that it speaks of. It may hold for every deck, also those above it.

// weight says how much a text speaks of an order.
func (l *label) weight() int16 {
	return l.has[endWord] + l.has[orderWord] + 2*l.has[turningWord] + 3*l.has[topLastWord]
}

// isLoaded is true of any text that may be part of such a note.
func (l *label) isLoaded() bool { return l.weight()+l.has[ruleWord]+l.has[stockRole] > 0 }

// heed takes any text that is not read as cards. If it holds a deck, the user is told.
func (r *reader) heed(number int, note string) {
	l := r.label(note)
	if len(note) < nearlyWhole && (l.unknown == 0 || !l.isLoaded()) {
		return
	}
	parsed := r.parse(note)
	if parsed.isMoves() && l.has[turningWord]+l.has[topLastWord] == 0 { // so "draw 3" is no rule
		return
	} else if count(parsed.words, word.isCard) >= nearlyWhole {
		r.passOver(number, quote(note))
	}
	// Any word of order counts beside the stock. Elsewhere "my first deck" is too common, so it takes more.
	ofStock := l.has[stockRole]+l.has[drawWord] > 0
	ofRows := l.has[rowRole] > 0 || l.has[pyramidRole] > 0 && !ofStock
	ofOrder := l.weight() > 0 && ofStock || l.weight() > 1 && (l.role.holdsCards() || l.has[noRole] == 0) || l.weight() > 2
	ofOrder = (ofOrder || r.isOrderField(l)) && l.role != wasteRole
	isDoubted := [...]bool{ofOrder && ofRows, ofOrder && (ofStock || !ofRows), l.has[ruleWord] > 0}
	for i, option := range [...]error{ErrPyramidOrder, ErrStockOrder, ErrRules} {
		if isDoubted[i] && !r.declares(option) {
			r.deliver(&candidate{fault: r.notUnderstood(option, number, note)})
		}
	}
}

// isOrderField is true of "topIndex: 23", whose key speaks of an order and of nothing else, and of
// "stock_sens: fin", which says something unknown of the stock. "order: 7" and "stock_seen: 12" are counts.
func (r *reader) isOrderField(l *label) bool {
	name, value, isField := strings.Cut(strings.Replace(l.text, "=", ":", 1), ":")
	key, isCount := r.label(name), allDigits(strings.TrimSpace(value))
	if key.role == stockRole && key.opensWithPile {
		return isField && l.has[noRole] > 0 && (!isCount || value == " 1")
	}
	return isField && l.weight() > 0 && key.has[orderWord] > 0 && key.has[noRole] == 0 && (!isCount || key.series != "order")
}

func (r *reader) declares(option error) bool {
	return map[error]bool{ErrStockOrder: r.Order.Stock != "", ErrPyramidOrder: r.Order.Pyramid != "", ErrRules: r.RulesDeclared}[option]
}

// unless gives a fault that an option would settle, or nil if it is declared.
func (r *reader) unless(option error, fault *Error) *Error {
	if fault.Undeclared = option; r.declares(option) {
		return nil
	}
	return fault
}

func (r *reader) notUnderstood(option error, line int, text string) *Error {
	return r.unless(option, fatalAt(line, "%s is not understood, and may speak of another order or other rules", quote(strings.TrimSpace(text))))
}
