package pipeline

import (
	"context"
	"slices"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// An AuditJob checks a site's deals.
type AuditJob struct {
	Site Site
	// Set, if set, changes the default search and grading, as in a Listing.
	Set func(*catalogue.Level)
	Work
}

// Findings are what an audit found. Each list is in the order of the site's file.
type Findings struct {
	// Rules are those of the first level.
	Rules pyramid.Rules `json:"rules"`
	Deals int           `json:"deals"`
	// Winnable counts a challenge if it can be met.
	Winnable   int            `json:"winnable"`
	Unwinnable []catalogue.ID `json:"unwinnable"`
	Unknown    []catalogue.ID `json:"unknown"`
	// Repeated are the deals with the same cards as an earlier one, which SameAs names in the same order.
	Repeated []catalogue.ID `json:"repeated"`
	SameAs   []catalogue.ID `json:"same_as"`
	// Levels is nil if no winnable deal has a level.
	Levels *Agreement `json:"levels,omitempty"`
	// ReadAs is the order in which the decks were read.
	ReadAs pyramid.Order `json:"-"`
	// Readings are other ways to read or play the decks that would explain many losses.
	Readings []Reading `json:"readings,omitempty"`
}

// An Agreement compares a site's levels with the thirds that Grade would cut.
type Agreement struct {
	Compared int `json:"compared"`
	Same     int `json:"same"`
	// Table counts the deals by the site's level, and then by ours.
	Table map[grader.Level]map[grader.Level]int `json:"table"`
}

// Sound reports whether every deal is winnable and none repeats. Levels are a matter of opinion.
func (f *Findings) Sound() bool { return f.Winnable == f.Deals && len(f.Repeated) == 0 }

// Audit solves a site's deals, and compares its levels with ours. It writes nothing.
func Audit(ctx context.Context, job AuditJob) (*Findings, error) {
	found := &Findings{Repeated: []catalogue.ID{}, SameAs: []catalogue.ID{}}
	firstWith := map[pyramid.Deck]*siteDeal{}
	blank := catalogue.New()
	levels, err := newSiteLevels(job.Site.LevelNames, blank)
	if err != nil {
		return nil, err
	}
	deals, err := job.Site.read(ctx, job.Work, levels, func(_ *deck, deal, namesake *siteDeal) error {
		if namesake != nil && namesake.Cards != deal.Cards {
			return errRepeatedID(namesake)
		}
		if first := firstWith[deal.Cards]; first != nil {
			found.Repeated, found.SameAs = append(found.Repeated, deal.ID), append(found.SameAs, first.ID)
		} else {
			firstWith[deal.Cards] = deal
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := levels.group(deals.list, blank, job.Set); err != nil {
		return nil, err
	}
	if err := deals.solve(ctx, job.Work); err != nil {
		return nil, err
	}
	first := levels.groups[0]
	found.Rules, found.Deals, found.Winnable = first.plan.Rules, len(deals.list), len(with(solver.Winnable, deals.list))
	found.Unwinnable, found.Unknown = idsOf(with(solver.Unwinnable, deals.list)), idsOf(with(solver.Unknown, deals.list))
	for _, group := range levels.groups {
		if group.plan.Name == catalogue.Thirds {
			if found.Levels, err = job.compareLevels(ctx, group); err != nil {
				return nil, err
			}
		}
	}
	found.ReadAs = first.deals[0].ReadAs.Order
	found.Readings, err = otherReadings(ctx, job.Work, first)
	return found, err
}

func (job AuditJob) compareLevels(ctx context.Context, thirds *siteLevel) (*Agreement, error) {
	winners := with(solver.Winnable, thirds.deals)
	if !slices.ContainsFunc(winners, func(deal *siteDeal) bool { return deal.level != "" }) {
		return nil, nil
	}
	if err := gradingOf(thirds.plan).rate(ctx, job.Work, thirds.plan.Rules, recordsOf(winners), nil); err != nil {
		return nil, err
	}
	agreement := &Agreement{Table: map[grader.Level]map[grader.Level]int{}}
	for _, level := range grader.Levels() {
		agreement.Table[level] = map[grader.Level]int{grader.Easy: 0, grader.Medium: 0, grader.Hard: 0}
	}
	for _, deal := range winners {
		if deal.level == "" {
			continue
		}
		ours := deal.Level
		agreement.Table[deal.level][ours]++
		if agreement.Compared++; deal.level == ours {
			agreement.Same++
		}
	}
	return agreement, nil
}
