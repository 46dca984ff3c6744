package pipeline

import (
	"errors"
	"fmt"
	"strconv"

	"pyramidgen/catalogue"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A roll gives imported decks their deal numbers. A file numbers its decks with no regard to the
// catalogue, so a deck is known by its id, or else by its cards, and its own number is only a wish.
type roll struct {
	byKey, byCards map[string]*catalogue.Entry // of the catalogue
	taken          map[uint64]bool
	next           uint64          // where to look for a free number
	ids            map[string]bool // of the decks so far; a deck with none adds ""
	idField        string          // where the catalogue's decks had their ids, if that was declared
	// firstUnnamed is the least number for a deck with no id. A lower one may be the id of a deal that was dropped.
	firstUnnamed uint64
}

// errSomeIDs is the fault of decks of which only some have an id. The others would get one that the site does not know.
var errSomeIDs = errors.New("some decks have an id and others have none; give each its own")

// ErrLostID is the fault of a deck with no id that is to join a site's decks, which have ids under a declared field.
var ErrLostID = errors.New("the deck has no id")

func newRoll(c *catalogue.Catalogue) *roll {
	r := &roll{byKey: map[string]*catalogue.Entry{}, byCards: map[string]*catalogue.Entry{}, taken: map[uint64]bool{}, next: 1, ids: map[string]bool{}}
	r.idField = c.ReadAs.IDField
	for i := range c.Deals {
		entry := &c.Deals[i]
		r.byKey[entry.Key().String()], r.byCards[entry.Cards], r.taken[entry.Deal] = entry, entry, true
		if entry.Deal < shuffle.MaxNumber/2 { // leave room above
			r.next = entry.Deal + 1
		}
	}
	if c.Adopted != nil {
		r.firstUnnamed = max(r.next, c.FirstUntried())
	}
	return r
}

func (r *roll) isListed(deck pyramid.Deck) bool { return r.byCards[deck.String()] != nil }

// enter gives a deck the number that the catalogue has for it, or else a free one.
func (r *roll) enter(deck *Record) error {
	if deck.Method != shuffle.Imported {
		return nil
	}
	if err := r.enterID(deck.ID); err != nil {
		return err
	}
	entry, err := r.find(deck.ID, deck.Cards.String())
	if err != nil {
		return err
	}
	if entry != nil {
		deck.Deal = entry.Deal
		return nil
	}
	if deck.ID.IsZero() {
		if r.idField != "" {
			return r.errLostID()
		}
		deck.Deal, r.next = max(deck.Deal, r.firstUnnamed), max(r.next, r.firstUnnamed)
	}
	deck.Deal = r.take(deck.Deal)
	// A deck with no id is known by its number, so that must not be another's id.
	for deck.ID.IsZero() && r.byKey[strconv.FormatUint(deck.Deal, 10)] != nil {
		deck.Deal = r.take(deck.Deal)
	}
	return nil
}

// adopt is enter for a deal that a site has published, which stays even if another has the same cards.
func (r *roll) adopt(deal *siteDeal) error {
	if !deal.hasID && r.idField != "" {
		return r.errLostID()
	}
	if r.byKey[deal.ID.String()] == nil {
		deal.Deal = r.take(deal.Deal)
		return nil
	}
	entry, err := r.find(deal.ID, deal.Cards.String())
	switch {
	case err == nil:
		deal.Deal = entry.Deal
	case !deal.hasID:
		return errPlaceTaken(deal)
	}
	return err
}

func (r *roll) errLostID() error {
	return fmt.Errorf("%w, and the catalogue's decks have theirs under %q", ErrLostID, r.idField)
}

func errPlaceTaken(deal *siteDeal) error {
	return fmt.Errorf("a deck with no id is known by its place in the file, and deal %v had other cards; put new decks after the old ones", deal.ID)
}

func (r *roll) enterID(id catalogue.ID) error {
	switch {
	case len(r.ids) > 0 && id.IsZero() != r.ids[""]:
		return errSomeIDs
	case !id.IsZero() && r.ids[id.String()]:
		return fmt.Errorf("the id %.40q comes twice; give each deck its own", id)
	}
	r.ids[id.String()] = true
	return nil
}

// find gives the catalogue's entry for a deck, or nil if the deck is new.
func (r *roll) find(id catalogue.ID, cards string) (*catalogue.Entry, error) {
	named, twin := r.byKey[id.String()], r.byCards[cards]
	switch {
	case named != nil && named.Cards == cards:
		return named, nil
	case twin != nil && (id.IsZero() || twin.ID.IsZero() && named == nil):
		return twin, nil
	case named != nil:
		return nil, fmt.Errorf("deal %.40s has other cards than in the catalogue, so the new deck needs another id", id)
	case twin != nil:
		return nil, fmt.Errorf("id %.40q has the same cards as id %.40q of the catalogue; leave it out", id, twin.Key())
	}
	return nil, nil
}

// take gives the number that a deck wishes for if that is free, and else the next that is.
func (r *roll) take(wish uint64) uint64 {
	for r.taken[wish] {
		wish, r.next = r.next, r.next+1
	}
	r.taken[wish] = true
	return wish
}

func callDeck(deck *Record) string {
	if deck.ID.IsZero() {
		return fmt.Sprintf("deal %d", deck.Deal)
	}
	return fmt.Sprintf("id %.40q", deck.ID)
}
