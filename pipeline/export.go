package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
)

// An ExportJob writes a catalogue in a site's own form.
type ExportJob struct {
	Catalogue File
	// Order is how the site lists a deck, and what its integers stand for.
	Order pyramid.Order
	// FirstCardID is the integer of the first of Order.Cards: 0 or 1.
	FirstCardID int
	// CSV writes a table in place of JSON.
	CSV    bool
	Writer io.Writer
}

type exportedDeal struct {
	ID   catalogue.ID `json:"id"`
	Name string       `json:"name,omitempty"`
	// Cards is a list of the site's integers, or else the cards' names in one string.
	Cards       any          `json:"cards"`
	Level       grader.Level `json:"level"`
	Step        int          `json:"step,omitempty"`
	WinRate     *float64     `json:"win_rate,omitempty"`
	Line        string       `json:"line"`
	LineByPlace string       `json:"line_by_place"`
	Number      uint64       `json:"deal_number"`
	Dates       []string     `json:"daily_dates,omitempty"`
	Retired     string       `json:"retired,omitempty"`
}

// Export writes a sound catalogue as JSON or CSV. docs/formats.md specifies both.
func Export(ctx context.Context, job ExportJob) error {
	if err := job.validate(); err != nil {
		return usage.Wrap(err)
	}
	c, err := job.Catalogue.readSound()
	if err != nil {
		return err
	}
	// An export states its whole order, so that it is never read back in another.
	job.Order = job.Order.Or(pyramid.DeckOrder())
	dates := map[uint64][]string{}
	for _, date := range c.Dates() {
		dates[c.Daily[date]] = append(dates[c.Daily[date]], date)
	}
	deals := make([]exportedDeal, len(c.Deals))
	for i, entry := range c.Deals {
		deals[i], err = job.export(&entry, c.Level(entry.Level).Rules)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		deals[i].Dates = dates[entry.Deal]
	}
	if job.CSV {
		return job.writeCSV(c, deals)
	}
	return job.writeJSON(c, deals)
}

func (job ExportJob) validate() error {
	if job.FirstCardID != 0 && (job.FirstCardID != 1 || job.Order.Cards == nil) {
		return errors.New("card ids count from 0 or from 1, and only if their order is given")
	}
	return cmp.Or(job.Order.Validate(), Output{Writer: job.Writer}.validate())
}

func (job ExportJob) export(entry *catalogue.Entry, rules pyramid.Rules) (exportedDeal, error) {
	deck, deckErr := pyramid.ParseDeck(entry.Cards)
	line, lineErr := pyramid.ParseLine(entry.Line)
	if err := cmp.Or(deckErr, lineErr); err != nil {
		return exportedDeal{}, err
	}
	name := entry.Name
	if name == entry.ID.String() { // an id that is no deal number is also read as the name
		name = ""
	}
	byPlace, err := lineByPlace(pyramid.Deal(deck, rules), line, job.Order)
	deal := exportedDeal{
		ID: entry.Key(), Name: name, Cards: job.list(deck), Level: entry.Level, Step: entry.Step,
		Line: entry.Line, LineByPlace: byPlace, Number: entry.Deal, Retired: entry.Retired,
	}
	if entry.Rating != nil {
		deal.WinRate = &entry.WinRate
	}
	return deal, err
}

func (job ExportJob) list(deck pyramid.Deck) any {
	listed := job.Order.List(deck)
	if job.Order.Cards == nil {
		return pyramid.Deck(listed).String()
	}
	var ids cardIDs
	for i, card := range listed {
		ids[i] = uint8(job.FirstCardID + job.Order.Cards.ID(card))
	}
	return ids
}

// cardIDs are a deck as a site's integers.
type cardIDs [pyramid.DeckSize]uint8

func (ids cardIDs) String() string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = strconv.Itoa(int(id))
	}
	return strings.Join(names, " ")
}

// lineByPlace spells a line with each card's place in place of its name: its index in the site's
// list if it was dealt face up, "waste" or "stock" for the top of that pile, or "cell".
func lineByPlace(now pyramid.Position, line pyramid.Line, order pyramid.Order) (_ string, err error) {
	deck, moves := now.Deck(), make([]string, len(line))
	for i, move := range line {
		var places []string
		cards, verb := move.Cards(), ""
		if card, isHold := move.Held(); isHold {
			cards, verb = []pyramid.Card{card}, "hold:"
		}
		for _, card := range cards {
			place := slices.Index(deck[:], card)
			name := now.Pile(place)
			if name == "pyramid" || name == "column" {
				name = strconv.Itoa(order.Index(place))
			}
			places = append(places, name)
		}
		moves[i] = cmp.Or(verb+strings.Join(places, "+"), move.String())
		if now, err = now.Play(move); err != nil {
			return "", err
		}
	}
	return strings.Join(moves, " "), nil
}
