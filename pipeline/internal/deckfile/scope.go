package deckfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// A scope is what the fields of a deck, and of the objects around it, say of it. The nearest counts.
type scope struct {
	order        pyramid.Order
	rules, level *value
	// levels is a list of objects, each with a name and its rules.
	levels *value
	// isOurs is set for what we write in our own order, whatever is declared. An export is in the order that it states.
	isOurs, isExport bool
	fault            *Error
}

var ownKinds = []string{"export", catalogue.Kind, catalogue.CompactKind, "campaign"}

// within gives the scope inside an object.
func (f *file) within(s scope, v *value) scope {
	if kind := v.field("kind").String(); slices.Contains(ownKinds, kind) && v.field("format") != nil {
		s.isOurs, s.isExport, s.order = kind != "export", kind == "export", pyramid.DeckOrder()
		if format, _ := strconv.ParseFloat(v.field("format").String(), 64); format > jsonfile.Format {
			s.fault = fatalAt(v.line, "this %s has format %v, and this version reads up to format %d: use a newer pyramidgen", kind, format, jsonfile.Format)
		}
	}
	if game := v.field("inprogress"); game != nil && game.isNested() || v.field("legalmoves") != nil { // hint or show wrote it
		s.isOurs = true
	}
	return f.with(s, v.items...)
}

// with adds what some fields say.
func (f *file) with(s scope, fields ...*value) scope {
	outerRules := s.rules
	for _, field := range fields {
		switch role := field.key.role; {
		case field.isBlank():
		case role == rulesRole:
			s.rules = field
		case isLevelList(field):
			s.levels = field
		case isOrder(field) && !s.isOurs:
			s.fault = cmp.Or(s.fault, s.setOrder(field))
		}
	}
	if level := f.levelField(fields, s); !level.isBlank() {
		s.level = level
	}
	if s.rules == outerRules {
		s.rules = cmp.Or(s.rulesOfLevel(), s.rules)
	}
	return s
}

func (s scope) rulesOfLevel() *value {
	if s.levels == nil || s.level == nil {
		return nil
	}
	for _, level := range s.levels.items {
		if level.field("name").String() == s.level.text && !level.field("rules").isBlank() {
			return level.field("rules")
		}
	}
	return nil
}

func isLevelList(field *value) bool {
	return field.key.key == "levels" && slices.ContainsFunc(field.items, func(level *value) bool { return level.field("rules") != nil })
}

// isOrder is true of a field that states part of the order. A list of numbers under such a key is a deck.
func isOrder(field *value) bool {
	return field.key.role > rulesRole && (!field.isNested() || field.key.role == cardIDsRole && strings.ContainsAny(asLine(field.items), "Kk"))
}

func (s *scope) setOrder(field *value) *Error {
	text, stated := strings.TrimSpace(field.text), pyramid.Order{}
	if field.isNested() {
		text = asLine(field.items)
	}
	var err error
	switch words := orderWords[sheet.Key(text)]; field.key.role {
	case stockOrderRole:
		stated.Stock = cmp.Or(words.Stock, pyramid.StockOrder(text))
	case pyramidOrderRole:
		stated.Pyramid = cmp.Or(words.Pyramid, pyramid.RowOrder(text))
	default:
		stated.Cards, err = ParseCardIDs(text)
	}
	if err = cmp.Or(err, stated.Validate()); err != nil {
		return fatalAt(field.line, "%s: %v", quote(field.key.text), err)
	}
	s.order = stated.Or(s.order)
	return nil
}

// ParseCardIDs is pyramid.ParseCardIDs for a list whose cards may be spelled in any way that a deck's may.
func ParseCardIDs(text string) (*pyramid.CardIDs, error) {
	if len(text) >= pyramid.DeckSize {
		if deck, err := pyramid.NewDeck(cardsOf(new(Reader).rowsOf(text, 0, scope{}))); err == nil {
			return (*pyramid.CardIDs)(&deck), nil
		}
	}
	return pyramid.ParseCardIDs(text)
}

// orderOf joins what a deck's labels, its scope, the options and the catalogue's memory declare.
func (r *Reader) orderOf(d *draft) (pyramid.Order, *Error) {
	if d.scope.isOurs {
		return pyramid.DeckOrder(), nil
	}
	order := r.Order
	stated := []pyramid.Order{d.scope.order}
	pile := noRole
	for _, next := range d.rows {
		pile = cmp.Or(next.pile, pile)
		if pile != wasteRole && pile != columnsRole && next.label+next.remark != "" {
			stated = append(stated, r.label(next.label).order, r.label(next.remark).order)
		}
	}
	for _, own := range stated {
		if said, declared := conflict(own, order); said != "" {
			return order, fatalAt(d.line, "the file says %s, but %s was declared too; only one can be right", said, declared)
		}
		order = order.Or(own)
	}
	return order.Or(r.Remembered.Order), nil
}

// conflict gives the first part on which two orders differ, as each has it, or "".
func conflict(a, b pyramid.Order) (string, string) {
	switch {
	case a.Stock != "" && b.Stock != "" && a.Stock != b.Stock:
		return "stock_order " + string(a.Stock), string(b.Stock)
	case a.Pyramid != "" && b.Pyramid != "" && a.Pyramid != b.Pyramid:
		return "pyramid_order " + string(a.Pyramid), string(b.Pyramid)
	case a.Cards != nil && b.Cards != nil && *a.Cards != *b.Cards:
		return "card_ids " + a.Cards.String(), b.Cards.String()
	}
	return "", ""
}
