package deckfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"pyramidgen/catalogue"
	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

type member = rawjson.Member

// found is what a JSON value holds: whole decks, be they right or wrong, or else some rows of one.
type found struct {
	decks []*candidate
	rows  []*row
}

// readValue sends the decks of a value, or of a part of one. One that holds a few cards is a row of the text around it.
func (r *reader) readValue(value member, isPart bool) {
	switch f := r.find(value); {
	case isPart && len(f.decks) == 1 && !f.decks[0].isListed && (f.decks[0].key == nil || f.decks[0].key.role == deckRole):
		r.reject(fatalAt(value.Line, "the record is longer than the limit of %d MiB", maxHeld>>20))
	case isPart && f.decks == nil && f.rows == nil: // other fields, such as the dailies of a catalogue
	case f.decks != nil:
		if r.settle(true); f.decks[0].Fields == nil && !f.decks[0].isListed {
			f.decks[0].id = r.identify(r.above.titles, "")
		}
		r.deliverWhole(f.decks...)
	case value.Value[0] == '[' && r.parse(value.Value).isMoves(): // the solution of the deck before it
	case places(f.rows) > 0 && (value.Value[0] == '[' || places(f.rows) == 1):
		r.addRows(f.rows)
	default:
		r.deliverWhole(r.brokenDeck(value, f.rows))
	}
}

// find looks for cards in any value. A string is read as lines of text, and so is an array of short items.
func (r *reader) find(value member) (f found) {
	text := rawjson.Text(value.Value)
	if rawjson.IsNested(value.Value) {
		members := rawjson.Members(text[1:len(text)-1], value.Line)
		if text[0] == '{' {
			return r.object(members, value.Line)
		}
		if slices.ContainsFunc(members, isLong) {
			f, text = r.list(members), ""
		} else {
			text = rawjson.Text(`"` + asLine.Replace(text[1:len(text)-1]) + `"`)
		}
	}
	if deck, ok := quickDeck(text); ok {
		return found{decks: []*candidate{new(r.bulk(value.Line, deck))}}
	}
	if f.rows = append(f.rows, r.rowsOfText(value.Line, text)...); isDeckSized(f.rows) {
		return found{decks: []*candidate{r.assemble(value.Line, f.rows, true)}}
	}
	return f
}

func (r *reader) rowsOfText(number int, text string) (rows []*row) {
	if c, isOne := rankFirst[strings.ToLower(strings.Replace(text[:min(len(text), longRun)], " ", "", 1))]; isOne {
		return []*row{{line: number, cards: []card{c}}}
	}
	for line := range strings.Lines(text) {
		rows = append(rows, r.rowsOf(number, r.parse(line))...)
	}
	return rows
}

// asLine makes one string of the items of an array, with a gap for a null.
var asLine = strings.NewReplacer(`\"`, " ", `"`, "", "null", "--", "\n", "", "\t", "")

func isLong(item member) bool {
	return len(item.Value) >= pyramid.StockSize || rawjson.IsNested(item.Value) || item.Value[0] == '-'
}

// list reads the rows of one deck, or else decks. If some items are decks, all are meant as decks and
// keep their places, but for a deck's id before it and its solution and score after it.
func (r *reader) list(items []member) (all found) {
	each := make([]found, len(items))
	for i, item := range items {
		each[i] = r.find(item)
	}
	hasDecks := slices.ContainsFunc(each, func(f found) bool { return f.decks != nil })
	for i, item := range items {
		switch f := each[i]; {
		case !hasDecks:
			all.rows = append(all.rows, f.rows...)
		case f.decks != nil:
			all.decks = append(all.decks, f.decks...)
		case i == 0 && len(items) <= 3 && len(each[1].decks) == 1 && !isLong(item) && item.Value != "null":
			each[1].decks[0].id = cmp.Or(each[1].decks[0].id, identityOfJSON(item.Value))
		case !allDigits(item.Value) && (item.Value[0] == '{' || !r.parse(item.Value).isMoves()):
			all.decks = append(all.decks, r.brokenDeck(item, f.rows))
		}
	}
	for _, c := range all.decks {
		c.isListed = true
	}
	return all
}

// isDeckSized is true of more cards than any part of a deck has. Numbers must be just 52, for they may be anything.
func isDeckSized(rows []*row) bool {
	size := places(rows)
	return size == pyramid.DeckSize || size > pyramid.PyramidSize+pyramid.Rows && !isNumbers(rows)
}

// isNumbers is true of rows with no suit and no court card, which are card ids or no cards at all.
func isNumbers(rows []*row) bool {
	isLettered := func(c card) bool { return c.kind() == suitedKind || bareTen < c && c < digitZero }
	return !slices.ContainsFunc(rows, func(r *row) bool { return slices.ContainsFunc(r.cards, isLettered) })
}

// brokenDeck is the fault of a value that should have been a deck.
func (r *reader) brokenDeck(value member, rows []*row) *candidate {
	noDeck := faultAt(value.Line, `the record has no deck; give it a field "cards" with 52 cards`)
	if value.Value[0] == '{' && rows == nil {
		return &candidate{fault: noDeck}
	}
	return &candidate{fault: cmp.Or(r.checkCards(value.Line, rows, tidy(rows), false), noDeck)}
}

// object reads a record of one deck, a map of decks, one card, or what wraps any of those.
// Each field is a fact about the deck, some of its cards, or a note.
func (r *reader) object(members []member, line int) (all found) {
	if c := r.ownRecord(members, line); c != nil {
		return found{decks: []*candidate{c}}
	}
	if slices.ContainsFunc(members, func(m member) bool { return m.Key == PositionField || m.Key == "legal_moves" }) {
		defer r.inOurOrder()() // show or hint wrote it
	}
	var about facts
	notes := make([]member, 0, 8)
	for _, m := range members {
		key := r.label(m.Key)
		about.take(key, m.Value)
		isRead := key.role < rulesRole && (key.role.holdsCards() || !isPlainProse(m.Value))
		if isRead && !r.takeCards(&all, key, m, len(members)) && mayBeNote(key, m.Value) {
			notes = append(notes, m)
		}
	}
	if all.decks == nil && places(all.rows) == 0 {
		if rows := r.rowsOfText(line, about.card()); places(rows) == 1 {
			r.placeCard(rows[0], members)
			return found{rows: rows}
		}
	}
	for _, m := range notes {
		if rawjson.IsNested(m.Value) {
			m.Value = "..." // its own fields have been heeded
		}
		for _, pile := range all.rows { // beside "pioche", which may be the stock, "pioche_sens" speaks of it
			if name := strings.TrimSpace(pile.label); name != "" && r.label(name).role == noRole && strings.HasPrefix(m.Key, name) {
				m.Key = "stock " + m.Key[len(name):]
			}
		}
		r.heed(m.Line, m.Key+": "+rawjson.Text(m.Value))
	}
	// Piles are a deck if they have the cards for one, or are named as those of a game in progress are.
	hasOthers := slices.ContainsFunc(all.rows, func(r *row) bool { return r.pile > pyramidRole })
	if isDeckSized(all.rows) || hasOthers && indexOfPile(all.rows, pyramidRole) >= 0 && places(all.rows) > 0 {
		all.decks = append(all.decks, r.assemble(line, all.rows, true))
	}
	if c := r.chooseDeck(all.decks); c != nil {
		// A deck that is an object with an id stays the record, though it be wrapped as in {"data": {...}}.
		if id := about.identity(); c.Fields == nil || c.id.own.IsZero() && id != (identity{}) {
			c.Line, c.id, c.Fields = line, cmp.Or(id, c.id), members
		}
		all.decks = append(all.decks[:0], c)
	}
	for _, c := range all.decks {
		// In a map of decks, a deck's key is its id unless it has its own.
		if !c.isListed && c.id.own.IsZero() && c.key != nil && (len(all.decks) > 1 || c.key.role == noRole && c.key.number > 0) {
			c.id = c.id.or(parseID(c.key.text))
		}
		c.isListed = c.isListed || len(all.decks) > 1
		c.Rules, c.Level = cmp.Or(c.Rules, about[rulesRole]), cmp.Or(c.Level, about[levelRole])
	}
	return all
}

// facts has the JSON of an object's fields by their roles.
type facts [mostRoles]string

// take keeps the first value for each role, unless a later one has the usual key.
func (f *facts) take(key *label, value string) {
	isUsual := key.series == "id" || key.series == "level" || key.series == "rank"
	if value != "null" && value != `""` && (key.role == rulesRole || !rawjson.IsNested(value)) && (f[key.role] == "" || isUsual) {
		f[key.role] = value
	}
}

func (f *facts) text(of role) string { return rawjson.Text(cmp.Or(f[of], "null")) }

func (f *facts) card() string {
	if f[rankRole] != "" && (f[suitRole] != "" || f[cardRole] == "") {
		return f.text(rankRole) + " " + f.text(suitRole)
	}
	return cmp.Or(f.text(cardRole), f.text(nameRole), identityOfJSON(f[idRole]).name)
}

func (f *facts) identity() identity {
	id := identityOfJSON(cmp.Or(f[idRole], f[dealRole]))
	id.deal, id.name = cmp.Or(identityOfJSON(f[dealRole]).deal, id.deal), cmp.Or(f.text(nameRole), id.name)
	id.seed = identityOfJSON(f[seedRole]).own
	return id
}

func identityOfJSON(value string) identity {
	var own catalogue.ID
	if allDigits(value) && len(value) <= exactDigits {
		own = catalogue.ParseID(value)
	} else if value == "" || own.UnmarshalJSON([]byte(value)) != nil {
		return identity{}
	}
	return identityOf(own)
}

func mayBeNote(key *label, value string) bool {
	hasWords := key.isLoaded() || len(key.text) >= nearlyWhole || strings.ContainsFunc(value, unicode.IsLetter)
	return hasWords && value != "null" && value != `""` && !strings.HasPrefix(value, `"http`)
}

// isPlainProse spares a long text the search, if it lacks the nines of a deck and any word that a note must have.
// Words such as "first" and "end" do not count, for any long text has those.
func isPlainProse(value string) bool {
	const long = 400
	if len(value) <= long || value[0] != '"' || strings.Count(value, "9") >= suits || strings.Contains(value, "🃙") {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(rawjson.Text(value)), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if role := wordRoles[word]; role == stockRole || role == passRole || role >= ruleWord && role != endWord || word == "nine" {
			return false
		}
	}
	return true
}

// takeCards reports whether a field holds decks, or rows that its key labels.
func (r *reader) takeCards(all *found, key *label, m member, fields int) bool {
	isNamed := key.role.holdsCards() || key.role == cardRole && m.Value[0] == '{' || key.number > 0 && fields >= pyramid.DeckSize
	// "stock": 24 is a size and "draw": 3 a rule, but "stock1": 3 and "row1": 3 are cards.
	isCount := key.number == 0 && len(m.Value) <= len(`"24"`) && allDigits(rawjson.Text(m.Value))
	switch {
	case key.series == "pass" && isCount:
		all.rows = append(all.rows, &row{line: m.Line, pile: passRole, place: r.label(m.Value).number - 1})
		return true
	case key.role == movesRole && strings.Contains(m.Value, "draw"):
		return true
	case isCount, !isNamed && !rawjson.IsNested(m.Value) && len(m.Value) < pyramid.StockSize:
		return false
	}
	f := r.find(m)
	size := places(f.rows)
	isPile := size > 0 && (f.rows[0].pile.isPile() || size >= pyramid.StockSize && !isNumbers(f.rows) && key.role != movesRole)
	switch {
	case f.decks != nil:
		r.takeDecks(all, key, m.Line, f.decks)
		return true
	case size == 0 && key.role.holdsCards() && key.unknown == 0:
		f.rows = []*row{{line: m.Line}}
	case size == 0, !isNamed && !isPile:
		return false
	}
	first := f.rows[0]
	first.label, first.place = key.text+" "+first.label, cmp.Or(first.place, key.number)
	if first.pile = cmp.Or(first.pile, deckRole); key.role.isPile() {
		first.pile = key.role
	}
	all.rows = append(all.rows, f.rows...)
	return size > 0
}

func (r *reader) takeDecks(all *found, key *label, line int, decks []*candidate) {
	r.heed(line, key.text)
	for _, c := range decks {
		// "cards_rev" qualifies the cards, where "deck_order" and "daily_deck" only name them.
		isQualified := (key.opensWithPile || strings.Contains(key.text, "(")) && key.unknown > 0 && key.number == 0 && !strings.HasSuffix(key.series, "order")
		if c.key = key; isQualified && !c.isListed {
			c.fault = cmp.Or(c.fault, r.notUnderstood(ErrStockOrder, line, key.text))
		}
		if c.isListed && (key.series == "easy" || key.series == "medium" || key.series == "hard") {
			c.Level = cmp.Or(c.Level, rawjson.Quote(key.text))
		}
	}
	all.decks = append(all.decks, decks...)
}

// chooseDeck gives the deck of an object that is a record, or nil if it is a map of decks.
// The deck is under "cards" or "deck", or else in piles. Piles beside it may be its game in progress.
func (r *reader) chooseDeck(decks []*candidate) *candidate {
	isMain := func(c *candidate) bool {
		return !c.isListed && c.key != nil && c.key.number == 0 && (c.key.series == "cards" || c.key.series == "deck")
	}
	at := slices.IndexFunc(decks, isMain)
	if at < 0 {
		at = slices.IndexFunc(decks, func(c *candidate) bool { return c.key == nil })
	}
	isAlone := len(decks) == 1 || len(decks) == 2 && at < 0 && decks[1].key.series == "solution"
	if at < 0 && (!isAlone || decks[0].isListed) {
		return nil
	}
	chosen := decks[max(at, 0)]
	for _, other := range decks {
		switch {
		case other.Table != nil && chosen.Table == nil:
			chosen.Table, chosen.Assumed = other.Table, other.Assumed
		case other == chosen, other.HasDeck && other.Deck == chosen.Deck, other.fault != nil && errors.Is(other.fault, ErrCardIDs):
		case isMain(other) && other.HasDeck:
			chosen.fault = faultAt(chosen.Line, "the record holds two different decks")
		default:
			r.passOver(other.Line, quote(cmp.Or(other.key, r.label("pyramid")).text))
		}
	}
	return chosen
}

// placeCard gives the card of an object what its other fields say of where it lies. Any number may be its place.
func (r *reader) placeCard(single *row, members []member) {
	const rowWeight = 1e6 // a row's number outweighs those within the row
	var stated, guessed, own int
	for _, m := range members {
		key := r.label(m.Key)
		switch value := r.label(rawjson.Text(m.Value)); {
		case key.role >= seedRole:
		case value.number == 0 && (key.role == placeRole || value.role.holdsCards() || m.Value == "true" || m.Value == "false"):
			single.label += " " + value.text
		case key.role == placeRole:
			stated = value.number
		case len(value.series) > 1: // text with a number in it
		case key.role.isID():
			own = value.number
		case key.role == rowRole || key.series == "y":
			guessed += rowWeight * value.number
		default:
			guessed += value.number
		}
	}
	if role := r.label(single.label).role; role.isPile() || role == deckRole {
		single.pile = role
	}
	single.place, single.isGuess = cmp.Or(stated, guessed, own), stated == 0
}
