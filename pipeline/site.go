package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Site is the deals that a site has published already.
type Site struct {
	Decks Decks
	// LevelNames gives our level for each of the site's own names: one of the thirds, or a named level.
	// Easy, medium and hard need no entry, and the letter case of the site's names does not matter.
	LevelNames map[string]grader.Level
}

// A siteDeal is what a site says of one deal, with what we have found out about it.
type siteDeal struct {
	Record
	place string // the file and the line
	// hasID is false if the ID is only the deck's place in the file.
	hasID bool
	// level is the name that the site gives it, if any, and group the level that it is judged with.
	level grader.Level
	group *siteLevel
	step  int
}

// verdict is that of the deal's challenge, if it has one.
func (d *siteDeal) verdict() solver.Verdict {
	switch {
	case d.Attempt == nil:
		return d.Verdict
	case d.Best >= d.Target:
		return solver.Winnable
	case d.BestProved:
		return solver.Unwinnable
	}
	return solver.Unknown
}

// siteDeals are a site's deals, in the order of its file.
type siteDeals struct {
	list   []*siteDeal
	byID   map[string]*siteDeal
	levels *siteLevels
}

// outerFields are those of a JSON object around some decks.
type outerFields map[string]json.RawMessage

func (f outerFields) kind() string { return rawjson.Text(string(f["kind"])) }

func (f outerFields) areOurs() bool {
	return f["format"] != nil && (f.kind() == exportKind || f.areCatalogue())
}

func (f outerFields) areCatalogue() bool {
	return f["format"] != nil && strings.HasSuffix(f.kind(), "catalogue")
}

// read gathers the deals. It shows each to visit, with the earlier one that has its id, if any.
// An error from visit is given the deck's place.
func (s Site) read(ctx context.Context, work Work, levels *siteLevels, visit func(d *deck, deal, namesake *siteDeal) error) (*siteDeals, error) {
	deals := &siteDeals{byID: map[string]*siteDeal{}, levels: levels}
	s.Decks.Options.Remembered = s.Decks.Options.Remembered.Or(catalogue.Reading{LevelNames: levels.declared})
	around := s.Decks.Options.Around
	s.Decks.Options.Around = func(file string, fields map[string]json.RawMessage) error {
		err := deals.levels.describe(file, fields)
		if err == nil && around != nil {
			err = around(file, fields)
		}
		if err != nil {
			return usage.Errorf("%s: %w", file, err)
		}
		return nil
	}
	add := func(d *deck) (err error) {
		deal := &siteDeal{Record: d.Bare(), place: d.place(), hasID: !d.ID.IsZero() || d.Method != shuffle.Imported}
		deal.ID = cmp.Or(d.ID, catalogue.ParseID(strconv.FormatUint(d.Deal, 10)))
		deal.step, _ = strconv.Atoi(d.Extra(stepField)) // the catalogue's check finds one that is missing
		if deal.level, err = deals.levels.enter(d); err != nil {
			return err
		}
		if err := visit(d, deal, deals.byID[deal.ID.String()]); err != nil {
			return err
		}
		if len(deals.list) == MaxDeals {
			return fmt.Errorf("one job takes at most %s", words.Count(MaxDeals, "deal"))
		}
		deals.list, deals.byID[deal.ID.String()] = append(deals.list, deal), deal
		return nil
	}
	err := s.Decks.each(ctx, work.workers(), noWorker, func(d *deck) error {
		return d.placed(add(d))
	})
	if err == nil && deals.list == nil {
		err = s.Decks.errNoWholeDeck()
	}
	return deals, err
}

// solve gives each deal its verdict, under the plan of its level.
func (d *siteDeals) solve(ctx context.Context, work Work) error {
	meter := work.meter("solving", "deals", int64(len(d.list)))
	defer meter.Close()
	for _, group := range d.levels.groups {
		newWorker := func() pool.Worker[*siteDeal, struct{}] {
			t := newTrial(group.plan)
			return func(ctx context.Context, deal *siteDeal) (_ struct{}, err error) {
				deal.Record, err = t.solve(ctx, deal.Record)
				return struct{}{}, err
			}
		}
		err := pool.Ordered(ctx, work.workers(), pool.Each(slices.Values(group.deals)), newWorker, func(struct{}) error {
			meter.Add(1)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func errRepeatedID(namesake *siteDeal) error {
	return fmt.Errorf("the id %.40q comes twice, first in %s; give each deck its own", namesake.ID, namesake.place)
}

// with gives those of some deals that have a verdict.
func with(verdict solver.Verdict, deals []*siteDeal) []*siteDeal {
	return slices.DeleteFunc(slices.Clone(deals), func(d *siteDeal) bool { return d.verdict() != verdict })
}

func idsOf(deals []*siteDeal) []catalogue.ID {
	ids := make([]catalogue.ID, len(deals))
	for i, deal := range deals {
		ids[i] = deal.ID
	}
	return ids
}

func recordsOf(deals []*siteDeal) []*Record {
	records := make([]*Record, len(deals))
	for i, deal := range deals {
		records[i] = &deal.Record
	}
	return records
}

// someIDs lists the first few ids, for a message.
func someIDs(deals []*siteDeal) string {
	const most = 10
	var names []string
	for _, id := range idsOf(deals[:min(len(deals), most)]) {
		names = append(names, fmt.Sprintf("%.40s", id))
	}
	if len(deals) > most {
		return strings.Join(names, ", ") + " and " + words.Number(len(deals)-most) + " more"
	}
	return strings.Join(names, ", ")
}
