package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// rowsIn gives the cards of a value that is one deck, or part of one: a text, a list of cards or of rows, or one card.
func (f *file) rowsIn(v *value, s scope) (rows []row) {
	switch {
	case v.isParted:
	case v.kind == objectValue:
		return f.cardOf(v, s)
	case v.kind != listValue:
		for text := range strings.SplitSeq(v.text, "\n") {
			rows = append(rows, f.rowsOf(text, v.line, s)...)
		}
	case !slices.ContainsFunc(v.items, isLong):
		return f.rowsOf(asLine(v.items), v.line, s)
	default:
		for _, item := range v.items {
			inside := f.rowsIn(item, s)
			if isDeckSized(inside) || item.kind == textValue && parseLine(item.text, false).isMoves() {
				return nil // it is a list of decks, or a solution
			}
			rows = append(rows, inside...)
		}
	}
	return rows
}

// rowsAcross turns a list of columns into the rows that they lie in, with a gap for each card that has left.
func (f *file) rowsAcross(v *value, s scope) []row {
	rows := make([]row, len(gizaRows))
	for _, column := range v.items {
		cards := cardsOf(f.rowsIn(column, s))
		if len(cards) > len(rows) || len(cards) == 0 && (column.kind != listValue || len(column.items) > 0) {
			return f.rowsIn(v, s) // it is some other list
		}
		for i := range rows {
			rows[i].line = v.line
			rows[i].cards = append(rows[i].cards, append(cards, gap, gap, gap)[i])
		}
	}
	return rows
}

// isLong is true of an item that is more than a card or a row of the pyramid.
func isLong(v *value) bool { return v.isNested() || len(v.text) >= pyramid.DeckSize }

func asLine(items []*value) string {
	texts, separator := make([]string, len(items)), " "
	for i, item := range items {
		texts[i] = item.text
		if item.kind == bareValue && item.text == "null" {
			texts[i] = "--"
		}
		if strings.Contains(item.text, " ") { // they may be rows
			separator = ","
		}
	}
	return strings.Join(texts, separator)
}

// cardOf reads an object that is one card, with what its fields say of where it lies. It gives nil for any other.
func (f *file) cardOf(v *value, s scope) []row {
	var fields [passRole]*value
	for _, field := range v.items {
		if field.key.role.holdsCards() && isLong(field) {
			return nil
		}
		if role := field.key.role; role < passRole && !field.isBlank() && (fields[role] == nil || field.key.key == "rank") {
			fields[role] = field
		}
	}
	own := row{line: v.line}
	if c := namedCard(nameIn(fields[rankRole], rankNames), nameIn(fields[suitRole], suitNames)); c != noCard {
		own.cards = []card{c}
	} else if whole := cmp.Or(fields[cardRole], fields[rankRole], v.field("name"), v.field("id")); whole != nil {
		inside := f.rowsIn(whole, s)
		if size(inside) == 1 && (whole.key.role < passRole || has(inside, suited)) {
			own.cards = inside[0].cards
		}
	}
	if own.cards == nil {
		return nil
	}
	f.place(&own, v.items)
	return []row{own}
}

// place gives a card what its other fields say of where it lies. Any number may be its place, and any
// truth value may tell one pile from another, so those are kept for the checks of the piles.
func (f *file) place(own *row, fields []*value) {
	const rowWeight = 1_000_000 // a row's number outweighs those within the row
	stated, guessed := 0, 0
	for _, field := range fields {
		key := field.key
		if key.role == cardRole || key.role == rankRole || key.role == suitRole || len(field.text) > len("draw pile") {
			continue
		}
		switch said := f.label(field.text); {
		case field.text == "true" || field.text == "false":
			own.label += field.text
		case said.role.isPile() && said.extra == 0:
			own.pile = said.role
		case !isNumber(field.text):
		case key.role == placeRole:
			stated = said.place
		case key.role == rowRole || key.key == "y":
			guessed += rowWeight * said.place
		default:
			guessed += said.place
		}
	}
	own.place, own.isGuess = cmp.Or(stated, guessed), stated == 0
}

// nameIn gives the name of a rank or a suit, which may be wrapped as in {"hearts": {}} or {"name": "Ace", "value": 1}.
// A word goes before a number, because numbers may count from 0.
func nameIn(v *value, known map[string]int) (name string) {
	if v == nil {
		return ""
	}
	candidates := []string{strings.ToLower(strings.TrimSpace(plainText(v.text)))}
	for _, item := range v.items {
		candidates = append(candidates, nameIn(item, known))
		if item.key != nil && len(v.items) == 1 {
			candidates = append(candidates, item.key.key)
		}
	}
	for _, text := range candidates {
		if known[text] > 0 && text != "0" && (name == "" || isNumber(name) && !isNumber(text)) {
			name = text
		}
	}
	return name
}
