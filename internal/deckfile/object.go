package deckfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

// object reads a record of one deck, a map of decks, one card, or what wraps any of those.
// Each field is a fact about the deck, some of its cards, or a note.
func (r *reader) object(object value) (all found) {
	if c := r.ownRecord(object); c != nil {
		return found{decks: []*candidate{c}}
	}
	if object.field(PositionField).json != "" || object.field("legal_moves").json != "" {
		defer r.inOurOrder()() // show or hint wrote it
	}
	var about facts
	members, line := object.items, object.line
	notes := make([]value, 0, 8)
	for _, m := range members {
		key := m.key
		about.take(m)
		isRead := key.role < rulesRole
		if isRead && !r.takeCards(&all, key, m, len(members)) && mayBeNote(m) {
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
		key := m.key.text
		if m.isNested() {
			m.json = "..." // its own fields have been heeded
		}
		for _, pile := range all.rows { // beside "pioche", which may be the stock, "pioche_sens" speaks of it
			if name := strings.TrimSpace(pile.label); name != "" && r.label(name).role == noRole && strings.HasPrefix(key, name) {
				key = "stock " + key[len(name):]
			}
		}
		r.heed(m.line, key+": "+rawjson.Text(m.json))
	}
	// Piles are a deck if they have the cards for one, or are named as those of a game in progress are.
	hasOthers := slices.ContainsFunc(all.rows, func(r *row) bool { return r.pile > pyramidRole })
	if isDeckSized(all.rows) || hasOthers && indexOfPile(all.rows, pyramidRole) >= 0 && places(all.rows) > 0 {
		all.decks = append(all.decks, r.assemble(line, all.rows, true))
	}
	if c := r.chooseDeck(all.decks); c != nil {
		// A deck that is an object with an id stays the record, though it be wrapped as in {"data": {...}}.
		if id := about.identity(); c.fields == nil || c.id.own.IsZero() && id != (identity{}) {
			c.Line, c.id, c.fields = line, cmp.Or(id, c.id), members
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
type facts [roles]string

// take keeps the first value for each role, unless a later one has the usual key.
func (f *facts) take(m value) {
	key, value := m.key, m.json
	isUsual := key.series == "id" || key.series == "level" || key.series == "rank"
	if value != "null" && value != `""` && (key.role == rulesRole || !m.isNested()) && (f[key.role] == "" || isUsual) {
		f[key.role] = m.whole()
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

func mayBeNote(field value) bool {
	return field.json != "null" && field.json != `""` && !strings.HasPrefix(field.json, `"http`)
}

func mayHoldPile(text string) bool {
	const longest = pyramid.PyramidSize * len("queen of diamonds, ")
	return len(text) >= pyramid.StockSize && (len(text) <= longest || mayHoldDeck(text))
}

// takeCards reports whether a field holds decks, or rows that its key labels.
func (r *reader) takeCards(all *found, key *label, m value, fields int) bool {
	isNamed := key.role.holdsCards() || key.role == cardRole && m.json[0] == '{' || key.number > 0 && fields >= pyramid.DeckSize
	// "stock": 24 is a size and "draw": 3 a rule, but "stock1": 3 and "row1": 3 are cards.
	isCount := key.number == 0 && len(m.json) <= len(`"24"`) && allDigits(rawjson.Text(m.json))
	switch {
	case key.series == "pass" && isCount:
		all.rows = append(all.rows, &row{line: m.line, pile: passRole, place: r.label(m.json).number - 1})
		return true
	case key.role == movesRole && strings.Contains(m.whole(), "draw"):
		return true
	case isCount, !isNamed && !m.isNested() && !mayHoldPile(m.text()):
		return false
	}
	f := r.find(m)
	size := places(f.rows)
	isPile := size > 0 && (f.rows[0].pile.isPile() || size >= pyramid.StockSize && !isNumbers(f.rows) && key.role != movesRole)
	switch {
	case f.decks != nil:
		r.takeDecks(all, key, m.line, f.decks)
		return true
	case size == 0 && key.role.holdsCards() && key.unknown == 0:
		f.rows = []*row{{line: m.line}}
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
func (r *reader) placeCard(single *row, members []value) {
	const rowWeight = 1e6 // a row's number outweighs those within the row
	var stated, guessed, own int
	for _, m := range members {
		key := m.key
		switch value := r.label(rawjson.Text(m.json)); {
		case key.role >= seedRole:
		case value.number == 0 && (key.role == placeRole || value.role.holdsCards() || m.json == "true" || m.json == "false"):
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
