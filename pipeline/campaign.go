package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline/internal/campaign"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A CampaignFile is what campaign.json holds. docs/formats.md lists its fields.
type CampaignFile = campaign.Campaign

var (
	// ErrUnfilled ends a campaign that has a step for which no deal was found. The error names the steps.
	ErrUnfilled = campaign.ErrUnfilled
	// ErrNoCurve is the fault of a new campaign whose curve is not whole.
	ErrNoCurve = errors.New("a new campaign needs a length, and the win rates of its first and last steps")
)

// A CampaignJob finds a deal for each step of a curve, by the casual player's exact win rates.
type CampaignJob struct {
	// Curve is the whole curve. Where it is zero, a campaign that is made longer keeps what it had.
	Curve catalogue.Curve
	// Deals are the deals to try. Without a Count it goes on until the curve is full,
	// or until 100,000 deals in a row have filled no step.
	Deals Span
	// Decks, if given, are tried in place of Deals.
	Decks Decks
	// Exclude are catalogues and campaigns whose deals are left out, in any suits.
	Exclude []File
	// Listing's Level, if set, lists the steps in the folder's catalogue. Without one they are in campaign.json alone.
	Listing Listing
	// Dir is the folder to write into.
	Dir string
	Work
}

// patience is how many deals in a row may fill no step, if the range has no end.
const patience = 100_000

// Campaign writes campaign.json, campaign.csv and campaign.html, or nothing if it cannot fill every step.
// If the campaign is there already, it adds steps after the last and changes none.
func Campaign(ctx context.Context, job CampaignJob) (*Report, error) {
	g, err := job.open()
	if err != nil {
		return nil, err
	}
	s := &scout{growth: g, published: g.list.DealsOf(g.Level), openEnded: !job.Decks.given() && job.Deals.Count == 0}
	curve, err := job.curveAfter(g.list.Level(g.Level), s.published)
	if err != nil {
		return nil, g.refusal(err)
	}
	if s.excluded, err = publishedRanks(g.list, job.Exclude); err != nil {
		return nil, err
	}
	if err := s.search(ctx, job, curve); err != nil {
		return nil, err
	}
	if err := s.listSteps(ctx); err != nil {
		return nil, err
	}
	p := publication{campaign: campaign.Of(g.list, g.Level)}
	if g.Level != campaign.Unlisted {
		p.catalogue, p.compact = g.list, g.Compact
	}
	return g.out.publish(ctx, p)
}

// open gives the catalogue that has the campaign's level. For a campaign by itself, that is made from its file.
func (job CampaignJob) open() (_ *growth, err error) {
	if job.Listing.Level != catalogue.Thirds {
		return job.Listing.open(job.Dir, job.Work, campaignFile)
	}
	g := &growth{Listing: job.Listing, Work: job.Work, list: catalogue.New()}
	if g.out, err = openFolder(job.Dir, g.Replace, campaignFile); err != nil {
		return nil, err
	}
	g.Level, g.name = campaign.Unlisted, g.out.paths[campaignFile]
	if published := g.out.campaign; published != nil && published.Level == "" && !g.Replace {
		g.list = published.Catalogue()
		err = checkSound(g.list, g.name)
	}
	return g, err
}

// curveAfter gives the curve that the job asks for, as it goes on from a level's published steps.
func (job CampaignJob) curveAfter(level *catalogue.Level, published []catalogue.Entry) (catalogue.Curve, error) {
	asked := job.Curve
	if published == nil || !level.Ordered {
		if asked.Length == 0 || asked.Easiest == 0 || asked.Hardest == 0 {
			return asked, ErrNoCurve
		}
		asked.Bands = max(1, asked.Bands)
		return asked, asked.Validate()
	}
	was := level.Curve
	asked.Length, asked.Bands, asked.Hardest = cmp.Or(asked.Length, was.Length), cmp.Or(asked.Bands, was.Bands), cmp.Or(asked.Hardest, was.Hardest)
	curve, err := was.Extend(asked.Length, asked.Bands, asked.Hardest, published[len(published)-1].WinRate)
	curve.Easiest = cmp.Or(asked.Easiest, was.Easiest) // Plan refuses another
	return curve, err
}

// A scout looks through deals for those that a curve wants.
type scout struct {
	*growth
	published []catalogue.Entry
	openEnded bool
	excluded  map[campaign.Ranks]bool
	filling   *campaign.Filling
	tried     sample
	lastFill  uint64 // the deals that had been tried when a step was last filled
	meter     Meter
}

func (s *scout) search(ctx context.Context, job CampaignJob, curve catalogue.Curve) error {
	ordered := func(level *catalogue.Level) {
		level.Ordered, level.Curve, level.Search.Shortest = true, curve, false
		level.Grading.Player, level.Grading.Exact = grader.Casual, true
	}
	plan := s.planRange
	if job.Decks.given() || curve.Length == len(s.published) {
		plan = s.plan
	}
	if err := plan(ordered); err != nil {
		return err
	}
	if s.filling = campaign.NewFilling(curve, s.published); s.filling.Empty() == 0 {
		return nil
	}
	s.meter = s.Work.meter("filling", "steps", int64(s.filling.Empty()))
	defer s.meter.Close()
	planned := s.level
	newWorker := func() recordWorker { return s.newWorker(planned) }
	if job.Decks.given() {
		return s.tryDecks(ctx, job.Decks, ordered, newWorker, s.offer)
	}
	deals, err := job.Deals.of(s.level.Source.Series, s.list.FirstUntried(), shuffle.MaxNumber)
	if err != nil {
		return err
	}
	return s.tryRange(ctx, deals, newWorker, s.offer)
}

// newWorker makes a worker that solves each record, and rates it if the curve may want it.
func (s *scout) newWorker(level catalogue.Level) recordWorker {
	t := newTrial(level)
	return func(ctx context.Context, r Record) (Record, error) {
		r, err := t.search(ctx, r)
		if err != nil || !r.Winnable() || s.excluded[campaign.RanksOf(r.Cards)] {
			return r, err
		}
		calculator, err := t.raters.calculator(r.Rules)
		if err != nil {
			return r, err
		}
		rate, wanted, err := s.filling.Screen(ctx, calculator, r.Cards)
		if !wanted {
			return r, err
		}
		r.Rating = &grader.Rating{WinRate: rate}
		return t.playIfFair(ctx, r)
	}
}

// offer passes a rated record to the filling, and gives errEnough when the search is over.
func (s *scout) offer(r Record) error {
	if err := s.tried.add(r, false); err != nil {
		return err
	}
	empty := s.filling.Empty()
	if r.Rating != nil && leftOut(&r, s.level, false) == none {
		s.filling.Offer(r.Cards, entryOf(&r, s.level))
	}
	if s.filling.Empty() < empty {
		s.lastFill = s.tried.Deals
		s.meter.Add(1)
	}
	if s.filling.Empty() == 0 || s.openEnded && s.tried.Deals-s.lastFill == patience {
		return errEnough
	}
	return nil
}

// listSteps adds the new steps to the catalogue, with whole ratings.
func (s *scout) listSteps(ctx context.Context) error {
	steps, err := s.filling.Steps()
	if err != nil {
		return fmt.Errorf("nothing was written: among %s, %w", words.Count(s.tried.Deals, "deal"), err)
	}
	if len(steps) == 0 {
		return nil
	}
	simulator := grader.NewSimulator(s.level.Rules, s.level.Grading.Settings)
	for _, step := range steps {
		deck, err := pyramid.ParseDeck(step.Cards)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		played := simulator.Rating(deck)
		step.CI95, step.Plays, step.Cleared, step.Rated = [2]float64{step.WinRate, step.WinRate}, played.Plays, played.Cleared, grader.Exactly
	}
	s.level.Source = s.level.Source.With(s.tried.source())
	return s.list.Add(s.level, steps)
}

// publishedRanks gives the decks of a sound catalogue, and of some other catalogues and campaigns.
func publishedRanks(own *catalogue.Catalogue, files []File) (map[campaign.Ranks]bool, error) {
	ranks := map[campaign.Ranks]bool{}
	add := func(c *catalogue.Catalogue) {
		for _, entry := range c.Deals {
			deck, _ := pyramid.ParseDeck(entry.Cards) // it is sound
			ranks[campaign.RanksOf(deck)] = true
		}
	}
	add(own)
	for _, file := range files {
		c, err := file.readDeals()
		if err != nil {
			return nil, err
		}
		if fault := c.Validate(); fault != nil {
			return nil, usage.Errorf("%s %w: %w", file.name(), ErrUnsound, fault)
		}
		add(c)
	}
	return ranks, nil
}
