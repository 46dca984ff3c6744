package deckfile

import (
	"strings"
	"unicode/utf8"

	"pyramidgen/pyramid"
)

// A title, a comment or a field may say that the cards run in another order, or that the game has
// other rules. Free text cannot be understood, so such a note stops the reading unless the user has
// declared the option that it speaks of. It may hold for every deck, also those above it. No list of
// words finds every such note, so the user is also told of the first other one that is not understood.

// UsualOrder ends what the user is told of such a note.
const UsualOrder = "the cards were read from the apex, and from the top of the stock"

// longNote is the length from which any text has words such as "first" and "end".
const longNote = 400

// weight says how much a text speaks of an order.
func (l *label) weight() int16 {
	ends := l.has[endWord]
	if len(l.text) > longNote {
		ends = min(ends, 1)
	}
	return ends + l.has[orderWord] + 2*l.has[turningWord] + 3*l.has[topLastWord]
}

// heed takes any text that is not read as cards. If it holds a deck, the user is told.
func (r *reader) heed(line int, note string) {
	if isSolution(note) {
		return
	}
	if mayHoldDeck(note) {
		if parsed := r.parse(note); !parsed.isMoves() && count(parsed.words, word.isCard) >= nearlyWhole {
			r.passOver(line, quote(note))
		}
	}
	mayTell := r.unread == nil && r.Order.Stock == "" && r.Order.Pyramid == ""
	if !hasCue(note) && (!mayTell || !mayBeProse(note)) {
		return
	}
	l := r.label(note)
	for _, option := range r.doubts(l) {
		if fault := r.notUnderstood(option, line, note); fault != nil {
			r.deliver(&candidate{fault: fault})
			return
		}
	}
	if mayTell && l.mayStateOrder() && !r.parse(note).isMoves() {
		r.unread = &Error{File: r.file, Line: line, Cause: quote(strings.TrimSpace(note)) + " is not understood, so " + UsualOrder}
	}
}

// sentenceWords is the fewest unknown words that make a sentence. A name such as "Stuck on this one" has fewer.
const sentenceWords = 4

func isComment(text string) bool { return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "/") }

// isWideSentence is true of about eight letters of a script that has no spaces to count words by.
func isWideSentence(text string) bool { return len(text)-utf8.RuneCountInString(text) >= 16 }

// mayBeProse spares names, dates and numbers the search for words.
func mayBeProse(text string) bool {
	return isComment(text) || strings.Count(text, " ") >= sentenceWords-1 || isWideSentence(text)
}

// mayStateOrder is true of a comment or a sentence in any language, and of what comes close to a doubt.
func (l *label) mayStateOrder() bool {
	isSentence := l.unknown >= sentenceWords && mayBeProse(l.text) || isWideSentence(l.text)
	return l.unknown > 0 && (isSentence || isComment(l.text) || l.weight() > 1 || l.has[stockRole]+l.has[drawWord] > 0)
}

// mayHoldDeck spares most texts the search for cards, for a deck has four nines however it is written.
func mayHoldDeck(text string) bool {
	if len(text) < pyramid.DeckSize {
		return false
	}
	nines := 0
	for _, nine := range []string{"9", "９", "nine", "Nine", "NINE", "🃙", "🃉", "🂹", "🂩"} {
		nines += strings.Count(text, nine)
	}
	return nines >= suits
}

// hasCue spares most texts the search for words, for every such note has a cue.
func hasCue(text string) bool {
	cues, pair := &shortCues, 0
	if len(text) > longNote {
		cues = &longCues
	}
	for i := range min(len(text), maxSearched) {
		if pair = withLetter(pair, text[i]); cues[pair] == nil || i == 0 {
			continue
		}
		for _, cue := range cues[pair] {
			end := i - 1 + len(cue)
			if end <= len(text) && text[end-1]%letterCodes == cue[len(cue)-1]%letterCodes && strings.EqualFold(text[i-1:end], cue) {
				return true
			}
		}
	}
	return false
}

// doubts lists the options that a note may speak of.
func (r *reader) doubts(l *label) (options []error) {
	if l.unknown == 0 {
		return nil
	}
	// Any word of order counts beside the stock. Elsewhere "my first deck" is too common, so it takes more.
	ofStock, isTurned := l.has[stockRole]+l.has[drawWord] > 0, l.has[turningWord]+l.has[topLastWord] > 0
	ofRows := l.has[rowRole] > 0 || l.has[pyramidRole] > 0 && !ofStock
	ofCards, weight := l.role.holdsCards() || l.saysListed && l.saysCard || l.has[noRole] == 0, l.weight()+int16(oneIf(l.saysListed))
	ofOrder := weight > 0 && ofStock || weight > 1 && ofCards || weight > 2
	if (ofOrder || r.isOrderField(l)) && l.role != wasteRole {
		if ofRows {
			options = append(options, ErrPyramidOrder)
		}
		if ofStock || !ofRows {
			options = append(options, ErrStockOrder)
		}
	}
	if l.has[ruleWord] > 0 {
		options = append(options, ErrRules)
	}
	if options != nil && !isTurned && r.parse(l.text).isMoves() { // so "draw 3" is no rule
		return nil
	}
	return options
}

// isOrderField is true of "topIndex: 23", whose key speaks of an order and of nothing else, and of
// "stock_sens: fin", which says something unknown of the stock. "order: 7" and "stock_seen: 12" are counts.
func (r *reader) isOrderField(l *label) bool {
	name, value, isField := strings.Cut(strings.Replace(l.text, "=", ":", 1), ":")
	key, isCount := r.label(name), allDigits(strings.TrimSpace(value))
	if key.role == stockRole && key.opensWithPile {
		return isField && l.has[noRole] > 0 && (!isCount || value == " 1")
	}
	isListOrder := isCount && strings.HasPrefix(key.series, "order")
	return isField && l.weight() > 0 && key.has[orderWord] > 0 && key.has[noRole] == 0 && !isListOrder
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
