package deckfile

import (
	"cmp"
	"slices"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/internal/base/rawjson"
)

// facts has the JSON of an object's fields by their roles.
type facts [roles]string

// take keeps the first value for each role, unless a later one has the usual key.
func (f *facts) take(field value) {
	key := field.key
	isUsual := key.series == "id" || key.series == "level" || key.series == "rank"
	isStated := field.json != "null" && field.json != `""` && (key.role == rulesRole || !field.isNested())
	if isStated && (f[key.role] == "" || isUsual) {
		f[key.role] = field.json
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
	if value == "" {
		return identity{}
	} else if allDigits(value) && len(value) <= exactDigits {
		return identityOf(catalogue.ParseID(value))
	}
	var own catalogue.ID
	if own.UnmarshalJSON([]byte(value)) != nil {
		return identity{}
	}
	return identityOf(own)
}

// placeCard gives the card of an object what its other fields say of where it lies. Any number may be its place.
func (r *reader) placeCard(single *row, fields []value) {
	const rowWeight = 1e6 // a row's number outweighs those within the row
	var stated, guessed, own int
	for _, field := range fields {
		key := field.key
		if key.role >= seedRole {
			continue
		} else if key.maySpeakOfDeck() {
			r.heedField(field, nil)
		}
		switch said := r.label(field.text()); {
		case field.json == "true": // whatever it is that is true, it tells one pile from another
			single.label += " face up"
		case field.json == "false":
			single.label += " face down"
		case said.number == 0 && (key.role == placeRole || said.role.isPile() || said.role.holdsCards() && said.unknown == 0):
			single.label += " " + said.text
		case key.role == placeRole:
			stated = said.number
		case len(said.series) > 1: // text with a number in it
		case key.role.isID():
			own = said.number
		case key.role == rowRole || key.series == "y":
			guessed += rowWeight * said.number
		default:
			guessed += said.number
		}
	}
	if role := r.label(single.label).role; role.isPile() || role == deckRole {
		single.pile = role
	}
	single.place, single.isGuess = cmp.Or(stated, guessed, own), stated == 0
}

// maySpeakOfDeck tells "direction" on a card from "back", "flipped" and "top", which are the card's own.
func (l *label) maySpeakOfDeck() bool {
	isOwn := slices.Contains([]string{"flipped", "top", "bottom"}, strings.TrimPrefix(l.series, "is"))
	return !isOwn && (l.has[stockRole]+l.has[ruleWord] > 0 || l.weight() > l.has[endWord])
}
