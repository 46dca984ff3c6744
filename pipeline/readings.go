package pipeline

import (
	"cmp"
	"context"
	"slices"

	"pyramidgen/internal/pool"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Reading is one way to lay out a site's decks and play them.
type Reading struct {
	StockOrder   pyramid.StockOrder `json:"stock_order"`
	PyramidOrder pyramid.RowOrder   `json:"pyramid_order"`
	Rules        pyramid.Rules      `json:"rules"`
	// Winnable counts the deals that can be won so.
	Winnable int `json:"winnable"`
}

func (r Reading) order() pyramid.Order {
	return pyramid.Order{Stock: r.StockOrder, Pyramid: r.PyramidOrder}
}

// changesFrom counts the orders and rules in which two readings differ.
func (r Reading) changesFrom(other Reading) (changes int) {
	differences := []bool{r.StockOrder != other.StockOrder, r.PyramidOrder != other.PyramidOrder}
	for _, option := range pyramid.Options() {
		differences = append(differences, option.Value(r.Rules) != option.Value(other.Rules))
	}
	return len(slices.DeleteFunc(differences, func(differs bool) bool { return !differs }))
}

// otherReadings looks for the cause of many losses. It gives the readings nearest to the declared one
// that win every deal. If those need other rules, or there are none, it also gives any order that
// alone takes away most of the losses.
func otherReadings(ctx context.Context, work Work, level *siteLevel) ([]Reading, error) {
	lost, order := len(with(solver.Unwinnable, level.deals)), level.deals[0].ReadAs.Order.Or(pyramid.DeckOrder())
	if lost < 2 || level.plan.Aim != "" {
		return nil, nil
	}
	t := rereading{
		declared: Reading{StockOrder: order.Stock, PyramidOrder: order.Pyramid, Rules: level.plan.Rules},
		limit:    level.plan.Search.Limit, workers: work.workers(), meter: work.meter("trying other readings", "deals", unknownTotal),
	}
	defer t.meter.Close()
	// The lost deals go first, because they refute a wrong reading soonest.
	for _, verdict := range []solver.Verdict{solver.Unwinnable, solver.Unknown, solver.Winnable} {
		t.deals = append(t.deals, with(verdict, level.deals)...)
	}

	candidates := t.candidates()
	orders, err := t.thoseThatWin(ctx, slices.DeleteFunc(slices.Clone(candidates), func(r Reading) bool { return r.Rules != t.declared.Rules }), lost/4)
	if err != nil || slices.ContainsFunc(orders, func(r Reading) bool { return r.Winnable == len(t.deals) }) {
		return orders, err
	}
	for changes := 1; changes <= changesWorthTrying(lost, len(t.deals)); changes++ {
		tier := slices.DeleteFunc(slices.Clone(candidates), func(r Reading) bool { return r.changesFrom(t.declared) != changes })
		if found, err := t.thoseThatWin(ctx, tier, 0); err != nil || found != nil {
			return append(orders, strictest(found)...), err
		}
	}
	return orders, nil
}

// changesWorthTrying says how far from the declared reading to look. With enough easier rules,
// a few lost deals are won by chance, and that would show nothing.
func changesWorthTrying(lost, deals int) int {
	switch {
	case lost >= 5 || 4*lost >= deals:
		return 2 + len(pyramid.Options())
	case lost >= 3:
		return 1
	}
	return 0
}

// A rereading solves a site's deals under other readings than the declared one.
type rereading struct {
	declared Reading
	deals    []*siteDeal
	limit    int64
	workers  int
	meter    Meter
}

// candidates lists the readings that might win a deal that the declared one loses.
func (t rereading) candidates() (readings []Reading) {
	for _, rules := range pyramid.EveryRuleSet() {
		// A site knows whether its table has a cell or columns, and a cell would win nearly any deal.
		isSameGame := rules.Cell == t.declared.Rules.Cell && rules.Layout == t.declared.Rules.Layout
		for _, stock := range []pyramid.StockOrder{pyramid.TopFirst, pyramid.TopLast} {
			for _, rows := range []pyramid.RowOrder{pyramid.ApexFirst, pyramid.BaseFirst} {
				if r := (Reading{StockOrder: stock, PyramidOrder: rows, Rules: rules}); isSameGame && !r.isNoEasierThan(t.declared) {
					readings = append(readings, r)
				}
			}
		}
	}
	return readings
}

func (r Reading) isNoEasierThan(other Reading) bool {
	return r.order() == other.order() && r.Rules.Implies(other.Rules)
}

// thoseThatWin gives the readings that win all the deals but at most mayLose.
func (t rereading) thoseThatWin(ctx context.Context, readings []Reading, mayLose int) (found []Reading, err error) {
	newWorker := func() pool.Worker[Reading, Reading] {
		own := solver.New(t.limit)
		return func(ctx context.Context, r Reading) (Reading, error) {
			for tried := 0; tried < len(t.deals) && tried-r.Winnable <= mayLose; tried++ {
				cards := r.order().Deck(t.declared.order().List(t.deals[tried].Cards))
				result, err := own.Decide(ctx, pyramid.Deal(cards, r.Rules))
				if err := cmp.Or(err, ctx.Err()); err != nil {
					return r, err
				}
				if t.meter.Add(1); result.Verdict == solver.Winnable {
					r.Winnable++
				}
			}
			return r, nil
		}
	}
	err = pool.Ordered(ctx, t.workers, pool.Each(slices.Values(readings)), newWorker, func(r Reading) error {
		if r.Winnable >= len(t.deals)-mayLose {
			found = append(found, r)
		}
		return nil
	})
	return found, err
}

// strictest leaves out each reading that wins only because a stricter one of the list does.
func strictest(readings []Reading) []Reading {
	return slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool {
		return slices.ContainsFunc(readings, func(other Reading) bool { return other != r && other.isNoEasierThan(r) })
	})
}
