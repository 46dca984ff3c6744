package deckfile

import "strings"

// A role is what a word, a label, a JSON key or the head of a column stands for.
type role uint8

const noRole, roles role = 0, 29

var wordRoles, keyRoles, lastRole = map[string]role{}, map[string]role{}, noRole

func newRole(table map[string]role, synonyms string) role {
	lastRole++
	for word := range strings.FieldsSeq(synonyms) {
		table[word] = lastRole
	}
	return lastRole
}

// The whole vocabulary. An underscore joins a phrase. A line of cards or moves looks up "stockpile" whole.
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
		face_up face_down reversed_false not_reversed top_index_0 pyramid_first_then
		standard_rules rules_standard variant_standard variant_pyramid passes_3 3_passes three_passes redeals_2 2_redeals two_redeals
		draw_1 draw_count_1 stock_top_false overlap_false passes_used redeals_used passes_needed first_move last_move final_round
		in_1_pass in_one_pass in_2_passes in_two_passes needs_2_passes needs_two_passes`)
	// These state the usual order, unless they are denied.
	usualWord = newRole(wordRoles, `apex_first order_apex_first from_apex base_last base_row_last left_to_right row_major
		top_row_first first_28 draw_order drawing_order deal_order dealing_order in_order from_front`)
	topFirstWord = newRole(wordRoles, "top_first first_top top_to_bottom from_top order_top_first top_stock_first first_drawn first_turned")

	// These are looked for in notes. In a pile's label they count as unknown.
	ruleWord = newRole(wordRoles, `rules ruleset variant passes redeals recycles cycles overlap relaxed tripeaks klondike stock_top_true goal_all
		1_pass one_pass single_pass no_redeal redeal_false deals_allowed once_through time_through draw_3 draw_three draw_count_3`)
	drawWord = newRole(wordRoles, "draws drawn drawing turned draw_first last_24")
	endWord  = newRole(wordRoles, `first last end ends back right up base apex way round tail final next starts begins side widest
		descending rightmost topmost uppermost upward upwards diagonal diagonals a_stack`)
	orderWord   = newRole(wordRoles, "top bottom order ordered ordre orden ordem direction dir first_index next_index topidx")
	turningWord = newRole(wordRoles, `reverse reversed rev backward backwards inverse inversé inversée inverso inverted invertido
		umgekehrt flipped mirrored upside lifo filo rtl opposite pop popped transposed not_top
		right_to_left back_to_front from_end from_back from_tail from_bottom off_end by_column by_columns column_major ::-1`)
	topLastWord = newRole(wordRoles, "top_last first_top_last last_top bottom_first bottom_up bottom_to_top")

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
	// listingWords tell how cards are written down, which a remark on the play seldom does.
	listingWords = numbered("listed written stored serialized reads")
	// columnNames label the lines of a triangle that are not its rows.
	columnNames = numbered("col cols column columns diagonal diagonals")
	// stems are the words that keys run together with another, as in "stocktop".
	stems = strings.Fields("stock draw talon top pyramid waste discard deck cards")
)

func (r role) isPile() bool     { return r == pyramidRole || r == stockRole || r == wasteRole }
func (r role) holdsCards() bool { return r.isPile() || r == deckRole || r == rowRole }
func (r role) isID() bool       { return r == dealRole || r == idRole }

var (
	phraseWords = map[string]bool{}
	// The cues are a word of each phrase that short and long notes are searched for, listed by their first pair of letters.
	shortCues, longCues [letterCodes * letterCodes][]string
)

const letterCodes = 32 // modulo this, a letter loses its case

// withLetter moves a pair of letters on by one.
func withLetter(pair int, next byte) int {
	return int(uint(pair)%letterCodes)*letterCodes + int(next%letterCodes)
}

func init() {
	for phrase, role := range wordRoles {
		cue := ""
		for word := range strings.SplitSeq(phrase, "_") {
			phraseWords[word] = phraseWords[word] || word != phrase
			if len(word) > len(cue) && (word == phrase || wordRoles[word] != endWord) {
				cue = word
			}
		}
		if role == stockRole || role >= ruleWord {
			pair := withLetter(int(cue[0]), cue[1])
			shortCues[pair] = append(shortCues[pair], cue)
			if wordRoles[cue] != endWord {
				longCues[pair] = append(longCues[pair], cue)
			}
		}
	}
}
