package engine

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/pyramid"
)

// A site reads cards, tables and moves as a site writes them: in its own order and its own integers.
type site struct {
	order pyramid.Order
	// firstID is the integer of the first of order.Cards, if hasFirstID is set.
	firstID    uint64
	hasFirstID bool
}

func readSite(f *fields) site {
	s := site{order: pyramid.Order{
		Stock:   pyramid.StockOrder(f.text("stockOrder", "")),
		Pyramid: pyramid.RowOrder(f.text("pyramidOrder", "")),
	}}
	f.fail("stockOrder", pyramid.Order{Stock: s.order.Stock}.Validate())
	f.fail("pyramidOrder", pyramid.Order{Pyramid: s.order.Pyramid}.Validate())
	if ids := f.words("cardIds"); ids != "" {
		var err error
		s.order.Cards, err = pyramid.ParseCardIDs(ids)
		f.fail("cardIds", err)
	}
	s.firstID = f.whole("firstCardId", 0)
	_, s.hasFirstID = f.values["firstCardId"]
	if s.firstID > 1 {
		f.fail("firstCardId", errors.New("give 0 or 1"))
	}
	return s
}

// card reads a card's name, or the site's integer for it.
func (s site) card(item any) (pyramid.Card, error) {
	switch text, isText := item.(string); {
	case isText:
		return pyramid.ParseCard(text)
	case s.order.Cards == nil:
		return 0, errors.New("give a card, such as Td, or say with cardIds what " + spell(item) + " stands for")
	case !s.hasFirstID:
		return 0, errors.New("say with firstCardId whether your integers count from 0 or from 1, which only a whole deck shows")
	}
	id, err := wholeNumber(item)
	if err != nil || id < s.firstID || id >= s.firstID+pyramid.DeckSize {
		return 0, errors.New("cards are numbered from " + spell(float64(s.firstID)) + " to " +
			spell(float64(s.firstID+pyramid.DeckSize-1)) + ", so " + spell(item) + " does not fit")
	}
	return s.order.Cards[id-s.firstID], nil
}

func (s site) deck(list []any) (pyramid.Deck, error) {
	if !s.hasFirstID && !slices.Contains(list, any(0.0)) {
		s.firstID = 1
	}
	s.hasFirstID = true
	cards := make([]pyramid.Card, len(list))
	for i, item := range list {
		var err error
		if cards[i], err = s.card(item); err != nil {
			return pyramid.Deck{}, errors.New("cards[" + strconv.Itoa(i) + "]: " + err.Error())
		}
	}
	listed, err := pyramid.NewDeck(cards)
	return s.order.Deck(listed), err
}

func (s site) table(f *fields, rules pyramid.Rules) (table pyramid.Table, err error) {
	listed := s.pile(f, "pyramid")
	if len(listed) != pyramid.PyramidSize {
		f.fail("pyramid", errors.New("give 28 places, not "+strconv.Itoa(len(listed))))
		return table, f.err
	}
	for place := range table.Pyramid {
		table.Pyramid[place] = listed[s.order.Index(place)]
	}
	if rules.Layout == pyramid.Giza {
		f.assume(Object{"waste": []any{}, "stock": []any{}, "pass": 1.0})
	}
	table.Waste, table.Stock = s.pile(f, "waste"), s.pile(f, "stock")
	if s.order.Stock == pyramid.TopLast {
		slices.Reverse(table.Stock)
	}
	table.Pass = int(f.whole("pass", 0))
	if _, given := f.values["pass"]; !given {
		f.fail("pass", errors.New("say which pass through the stock this is, from 1"))
	}
	for i, column := range field[[]any](f, "columns", nil, "an array of columns") {
		table.Columns = append(table.Columns, s.cards(f, "columns["+strconv.Itoa(i)+"]", column))
	}
	if held, _ := f.get("cell"); held != nil && held != "--" {
		table.Cell = []pyramid.Card{s.cardOrBlank(f, "cell", held)}
	}
	return table, f.check()
}

func (s site) pile(f *fields, key string) []pyramid.Card {
	value, _ := f.get(key)
	return s.cards(f, key, value)
}

func (s site) cards(f *fields, key string, value any) []pyramid.Card {
	list, isList := value.([]any)
	if !isList {
		f.fail(key, errors.New("give an array of cards, not "+spell(value)))
	}
	cards := make([]pyramid.Card, len(list))
	for i, item := range list {
		cards[i] = s.cardOrBlank(f, key+"["+strconv.Itoa(i)+"]", item)
	}
	return cards
}

func (s site) cardOrBlank(f *fields, key string, item any) pyramid.Card {
	switch item {
	case nil, "--":
		return pyramid.Gone
	case "??":
		return pyramid.Unseen
	}
	card, err := s.card(item)
	f.fail(key, err)
	return card
}

// moveByPlace reads a move that gives places for its cards, such as 21+waste or hold:21.
func (s site) moveByPlace(move string, view pyramid.View) (pyramid.Move, error) {
	places := strings.TrimPrefix(move, "hold:")
	verb := strings.TrimSuffix(move, places)
	parts := strings.Split(places, "+")
	for i, part := range parts {
		card, isPlace := s.cardAt(part, view)
		if !isPlace {
			continue
		}
		if card == pyramid.Gone || card == pyramid.Unseen {
			return pyramid.Move{}, errors.New("no card is in sight at the place " + part)
		}
		parts[i] = card.String()
	}
	return pyramid.ParseMove(verb + strings.Join(parts, "+"))
}

// cardAt gives the top card of a pile, or the card that was dealt face up at an index of the site's list.
func (s site) cardAt(name string, view pyramid.View) (card pyramid.Card, isPlace bool) {
	table := view.Table()
	slices.Reverse(table.Waste)
	if pile, isPile := map[string][]pyramid.Card{"waste": table.Waste, "stock": table.Stock, "cell": table.Cell}[name]; isPile {
		return append(pile, pyramid.Gone)[0], true
	}
	index, err := strconv.Atoi(name)
	for place, lying := range view.Deck() {
		isFaceUp := place < pyramid.PyramidSize || view.Rules().Layout == pyramid.Giza
		if err == nil && s.order.Index(place) == index && isFaceUp && view.Has(place) {
			return lying, true
		}
	}
	return pyramid.Gone, err == nil
}
