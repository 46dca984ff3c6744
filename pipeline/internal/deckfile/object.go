package deckfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// decksIn finds the decks of any value, be they right or wrong. A value is one deck, or else its items are searched.
func (f *file) decksIn(v *value, s scope) []*draft {
	if v.kind != objectValue {
		if rows := f.rowsIn(v, s); isDeckSized(rows) {
			return []*draft{{line: v.line, rows: rows, scope: s}}
		}
		return f.decksOfList(v, s)
	}
	if v.field("shuffle") != nil && isRecord(asFields(v.items)) {
		return []*draft{{line: v.line, fields: v.items, isRecord: true}}
	}
	s = f.within(s, v)
	if d := f.deckOfObject(v, s); d != nil {
		return []*draft{d}
	}
	return f.decksOfMap(v, s)
}

// isDeckSized is true of more cards than any part of a deck has. Numbers may be anything, so there must be just 52.
func isDeckSized(rows []row) bool {
	cards := size(rows)
	return cards == pyramid.DeckSize || cards > pyramid.PyramidSize+pyramid.Rows && !isNumbers(rows)
}

// decksOfList takes every item for a deck if any is one, so that a broken one keeps its place.
// But a short list may be a lone deck, with its id before it and its solution or score after it.
func (f *file) decksOfList(v *value, s scope) (decks []*draft) {
	each, found := make([][]*draft, len(v.items)), 0
	for i, item := range v.items {
		each[i] = f.decksIn(item, s)
		found += len(each[i])
	}
	if found == 0 && !v.isParted {
		return nil
	}
	isLone := found == 1 && len(v.items) <= 4 && !v.isParted
	for i, item := range v.items {
		switch {
		case each[i] != nil, item.isParted:
			decks = append(decks, each[i]...)
		case isLone && i == 0 && each[1] != nil && !isLong(item):
			each[1][0].id = idOf(item)
		case !isLone, item.kind == objectValue, has(f.rowsIn(item, s), suited):
			decks = append(decks, f.brokenDeck(item, s))
		}
	}
	for _, d := range decks {
		d.isListed = true
	}
	return decks
}

func (f *file) brokenDeck(v *value, s scope) *draft {
	d := &draft{line: v.line, rows: f.rowsIn(v, s), scope: s}
	if v.kind == objectValue {
		d.scope = f.within(s, v)
	}
	if size(d.rows) == 0 && d.scope.fault == nil {
		d.scope.fault = faultAt(v.line, `there is no deck here; give it 52 cards, in a field or column "cards"`)
	}
	return d
}

// decksOfMap searches an object that is no deck itself. It may wrap one, hold lists of them, or map their ids to them.
func (f *file) decksOfMap(v *value, s scope) (decks []*draft) {
	var keys []*label
	for _, field := range v.items {
		inner := s
		if _, isLevel := f.Remembered.LevelNames[strings.ToLower(field.key.text)]; isLevel || slices.Contains([]string{"easy", "medium", "hard"}, field.key.key) {
			inner.level = &value{kind: textValue, text: field.key.text}
		}
		isOwnFile := s.isOurs || s.isExport
		if mayHoldCards(field) && (!isOwnFile || field.key.key == "deals" || field.key.key == "steps") {
			inside := f.decksIn(field, inner)
			field.isRead = inside != nil || field.isParted
			decks = append(decks, inside...)
			keys = append(keys, slices.Repeat([]*label{field.key}, len(inside))...)
		}
	}
	if ids := fieldNamed(v.items, sheet.Key(cmp.Or(f.IDField, "id"))); ids != nil && !ids.isRead && len(decks) > 1 && len(ids.items) == len(decks) {
		decks[0].scope.fault = fatalAt(ids.line, "%s lists the ids apart from the decks; give each deck an object with its own", quote(ids.key.text))
	}
	for i, d := range decks {
		switch {
		case d.isListed, d.isRecord:
		case len(decks) > 1, v.isParted, keys[i].place > 0:
			d.id, d.isListed = catalogue.ParseID(keys[i].text), true
		case f.idField(d.fields) == nil && f.idField(v.items) != nil: // as in {"id": 7, "data": {...}}
			d.fields = v.items
		}
	}
	return decks
}

// mayHoldCards is false of a field that we read as something else, and of a text too short for a pile.
func mayHoldCards(field *value) bool {
	isOther := field.key.role == rulesRole || field.key.role == movesRole || isOrder(field)
	return !isOther && (field.isNested() || len(field.text) >= pyramid.StockSize)
}

// deckOfObject gives the deck that an object's own fields hold, or nil.
func (f *file) deckOfObject(v *value, s scope) *draft {
	if v.isParted {
		return nil
	}
	d := &draft{line: v.line, fields: v.items, scope: s}
	var taken []*value
	for _, field := range f.fieldsWithCards(v, s) {
		taken = append(taken, field.value)
		switch {
		case field.key.pile() != deckRole || !isDeckSized(field.rows):
			d.game = append(d.game, field.rows...)
		case d.rows == nil:
			d.rows = field.rows
		case !slices.Equal(cardsOf(d.rows), cardsOf(field.rows)) && !isNumbers(field.rows):
			d.scope.fault = secondDeck(field.value)
		}
	}
	// The piles are the deck, or else they may be its game in progress.
	if game := v.field("inprogress"); game != nil && game.kind == objectValue {
		if inner := f.deckOfObject(game, s); inner != nil {
			d.game, game.isRead = inner.rows, true
		}
	}
	if d.rows == nil {
		d.rows, d.game = d.game, nil
	}
	if size(d.rows) < pyramid.PyramidSize && (size(d.rows) < 2 || isNumbers(d.rows)) {
		return nil
	}
	isNamed := slices.ContainsFunc(taken, func(field *value) bool { return field.key.role.holdsCards() })
	for _, field := range v.items {
		if slices.Contains(taken, field) || !mayHoldCards(field) || isNamed && !slices.ContainsFunc(field.items, isLong) {
			continue
		}
		if others := f.decksIn(field, s); others != nil && !isNamed {
			return nil // it is a map of decks
		} else if slices.ContainsFunc(others, isNewDeal) {
			d.scope.fault = secondDeck(field)
		}
	}
	for _, field := range taken {
		field.isRead = true
	}
	return d
}

func isNewDeal(d *draft) bool { return d.isListed && !isNumbers(d.rows) && !isGame(d.rows) }

func secondDeck(field *value) *Error {
	return faultAt(field.line, "%s holds another deck than the one beside it; give each deck an object of its own", quote(field.key.text))
}

type fieldWithCards struct {
	*value
	rows []row
}

// fieldsWithCards gives the fields that are named for cards, and the pass. If those lack a deck, one or two
// fields of any other name may make it up.
func (f *file) fieldsWithCards(v *value, s scope) (named []fieldWithCards) {
	var others []*value
	cards, hasKeyForEachCard := 0, len(v.items) >= pyramid.DeckSize && len(v.items) < 2*pyramid.DeckSize && count(v.items, isCardsKey) == pyramid.DeckSize
	for _, field := range v.items {
		key := field.key
		number, err := strconv.Atoi(field.text)
		isNumbered := key.place > 0 && (key.role != noRole || hasKeyForEachCard && isCardsKey(field))
		switch {
		case key.role == passRole && err == nil:
			named = append(named, fieldWithCards{field, []row{{line: field.line, pile: passRole, place: number}}})
		case key.place == 0 && err == nil: // "stock": 24 is a size and "draw": 3 a rule, but "stock1": 3 is a card
		case key.role.holdsCards() || isNumbered:
			rows := f.labelledRows(field, s)
			// Under a key such as "stock_top" or "deck_size", one card or a few numbers are no pile.
			isPile := size(rows) >= pyramid.StockSize || size(rows) > 1 && !isNumbers(rows)
			if isPile || size(rows) > 0 && isNumbered && len(v.items) >= pyramid.Rows || key.extra == 0 && (size(rows) > 0 || key.role.isPile() && len(field.items) == 0) {
				named = append(named, fieldWithCards{field, rows})
				cards += size(rows)
			}
		case mayHoldCards(field) && key.place == 0:
			others = append(others, field)
		}
	}
	if cards >= nearlyWhole {
		return named
	}
	all := slices.Clone(named)
	for _, field := range others {
		rows := f.labelledRows(field, s)
		if size(rows) >= pyramid.StockSize && (!isNumbers(rows) || slices.Contains([]int{pyramid.StockSize, pyramid.PyramidSize, pyramid.DeckSize}, size(rows))) {
			all = append(all, fieldWithCards{field, rows})
			cards += size(rows)
		}
	}
	if cards < nearlyWhole || cards > pyramid.DeckSize+pyramid.Rows {
		return named
	}
	return all
}

// isCardsKey is true of a short field under a key such as "7" or "pos7".
func isCardsKey(field *value) bool {
	return 0 < field.key.place && field.key.place <= pyramid.DeckSize+1 && field.key.extra <= 1 && !isLong(field)
}

// labelledRows gives the rows of a field, with its key as the label of the first.
func (f *file) labelledRows(field *value, s scope) []row {
	rows := f.rowsIn(field, s)
	if inner := field.field("cards"); inner != nil && field.key.role.isPile() && !isDeckSized(f.rowsIn(inner, s)) {
		rows = f.rowsIn(inner, s)
	}
	if field.key.role == columnsRole && field.kind == listValue {
		rows = f.rowsAcross(field, s)
	}
	if len(rows) == 0 || rows[0].label != "" {
		rows = slices.Insert(rows, 0, row{line: field.line})
	}
	rows[0].label, rows[0].pile = field.key.text, cmp.Or(field.key.pile(), deckRole)
	if field.key.place > 0 && size(rows) <= pyramid.Rows {
		rows[0].place = field.key.place
	}
	return rows
}
