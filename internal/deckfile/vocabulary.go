package deckfile

import (
	"slices"
	"strings"
)

// A role is what a word, a label, a JSON key or the head of a column stands for.
type role uint8

const (
	noRole role = iota

	// Words that say what some cards are.
	pyramidRole
	stockRole
	wasteRole
	deckRole // all the cards, or whichever pile is not named
	rowRole
	movesRole
	passRole

	// Words that say nothing of the order or the rules, or only what holds anyway.
	fillerWord // it may stand inside a phrase
	plainWord
	topFirstWord

	// Words that are looked for in notes. In a pile's label they count as unknown.
	ruleWord
	drawWord
	endWord
	orderWord
	turningWord
	topLastWord

	// Whole keys.
	dealRole
	idRole
	placeRole
	seedRole
	nameRole
	levelRole
	rankRole
	suitRole
	cardRole
	rulesRole
	unreadRole // ours, and of no use to the reader

	roles
)

func (r role) isPile() bool     { return r == pyramidRole || r == stockRole || r == wasteRole }
func (r role) holdsCards() bool { return r.isPile() || r == deckRole || r == rowRole }
func (r role) isID() bool       { return r == dealRole || r == idRole }

// An underscore joins a phrase.
var wordRoles = synonymsOf(map[role]string{
	pyramidRole: "pyramid tableau triangle board rows",
	stockRole:   "stock talon draw reserve draw_first",
	wasteRole:   "waste discard discards",
	deckRole:    "deck pack hand cards",
	rowRole:     "row r",
	movesRole:   "line moves solution played",
	passRole:    "pass",
	fillerWord:  "the card is of on be comes listed",
	plainWord: `and true false in are as by to here my then c pile remaining rest empty none solitaire
		table layout size count length total left initial start starting dealt shuffled hidden free const let var data list
		array sequence string str text json id ids code codes pos position place index deal game no easy medium hard
		apex_first from_apex left_to_right face_up face_down draw_order deal_order in_order reversed_false top_index_0
		standard_rules rules_standard variant_standard variant_pyramid passes_3 3_passes three_passes redeals_2 draw_1
		draw_count_1 stock_top_false overlap_false passes_used redeals_used
		in_1_pass in_one_pass in_2_passes in_two_passes needs_2_passes needs_two_passes`,
	topFirstWord: "top_first first_top top_to_bottom from_top order_top_first top_stock_first first_drawn first_turned",
	ruleWord: `rules ruleset variant passes redeals recycles cycles overlap relaxed tripeaks stock_top_true goal_all
		1_pass one_pass single_pass no_redeal redeal_false deals_allowed once_through time_through draw_3 draw_three draw_count_3`,
	drawWord:  "draws drawn drawing turned",
	endWord:   "first last end ends back right up base apex way round tail final next starts begins side widest descending",
	orderWord: "top bottom order ordered ordre orden ordem direction dir first_index next_index topidx",
	turningWord: `reverse reversed rev backward backwards inverse inversé inversée inverso inverted invertido
		umgekehrt flipped mirrored upside lifo rtl opposite pop popped not_top top_first_false from_top_false`,
	topLastWord: "top_last last_top bottom_first bottom_up bottom_to_top",
})

// Keys are without their spaces and punctuation.
var keyRoles = synonymsOf(map[role]string{
	dealRole:   "deal",
	idRole:     "id no nr num number game puzzle dealid dealno dealnumber deckid deckno decknumber gameid gameno gamenumber puzzleid",
	placeRole:  "position pos place slot pile zone area location where",
	seedRole:   "seed",
	nameRole:   "name title dealname deckname",
	levelRole:  "level difficulty",
	rankRole:   "rank value face val",
	suitRole:   "suit",
	cardRole:   "card code",
	rulesRole:  "rules",
	unreadRole: "cardids assumed reason",
})

// initials name the numbered columns of a pile, as in p1 to p28.
var initials = map[string]role{"p": pyramidRole, "s": stockRole, "c": deckRole, "card": deckRole}

// stems are the words that keys run together with another, as in "stocktop".
var stems = strings.Fields("stock draw talon top pyramid waste discard deck cards")

// phraseWords has every word of every phrase.
var phraseWords = func() map[string]bool {
	words := map[string]bool{}
	for phrase := range wordRoles {
		for word := range strings.SplitSeq(phrase, "_") {
			words[word] = words[word] || word != phrase
		}
	}
	return words
}()

// cues has a word of each phrase that notes are searched for, by its first two letters. Modulo 32, case is lost.
var cues = func() (cues [32][32][]string) {
	for phrase, role := range wordRoles {
		words := slices.DeleteFunc(strings.Split(phrase, "_"), func(word string) bool { return word != phrase && wordRoles[word] == endWord })
		if role == stockRole || role >= ruleWord {
			cue := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
			cues[cue[0]%32][cue[1]%32] = append(cues[cue[0]%32][cue[1]%32], cue)
		}
	}
	return cues
}()

func synonymsOf(lists map[role]string) map[string]role {
	table := map[string]role{}
	for role, list := range lists {
		for word := range strings.FieldsSeq(list) {
			table[word] = role
		}
	}
	return table
}
