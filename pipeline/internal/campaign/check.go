package campaign

import (
	"context"
	"fmt"
	"slices"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
)

// Check lists every fault: those that a catalogue would have, and each step that is off the curve
// or whose win rate is not the exact one. It fails only if ctx ends.
func (c *Campaign) Check(ctx context.Context, workers int) ([]catalogue.Fault, error) {
	faults := c.Catalogue().Check()
	if slices.ContainsFunc(faults, func(f catalogue.Fault) bool { return f.Deal == 0 }) {
		return faults, nil // the steps cannot be held to settings that are wrong
	}
	stepOf := map[uint64]int{}
	for i, step := range c.Steps {
		stepOf[step.Deal] = i + 1
	}
	for i, fault := range faults {
		faults[i].Step = stepOf[fault.Deal]
	}
	rateFaults, err := c.checkRates(ctx, workers)
	faults = slices.Concat(faults, c.checkCurve(), rateFaults)
	slices.SortStableFunc(faults, func(a, b catalogue.Fault) int { return a.Step - b.Step })
	return faults, err
}

func (c *Campaign) checkCurve() (faults []catalogue.Fault) {
	stepWith := map[Ranks]int{}
	for i, target := range c.Curve.Targets() {
		step := c.Steps[i]
		fault := func(format string, args ...any) {
			faults = append(faults, catalogue.Fault{Deal: step.Deal, Step: i + 1, Cause: fmt.Sprintf(format, args...)})
		}
		if rate := rateAt(target.Height); step.Number != i+1 || step.Band != target.Band || step.Target != rate {
			fault("it must have the number %d, the band %d and the target %v", i+1, target.Band, rate)
		}
		if !within(stats.LogOdds(step.WinRate), target.Height, tolerance) {
			fault("its win rate %v is more than %v in log-odds from the curve's %v", step.WinRate, tolerance, rateAt(target.Height))
		}
		if deck, err := pyramid.ParseDeck(step.Cards); err == nil {
			if twin := stepWith[RanksOf(deck)]; twin != 0 {
				fault("it has the ranks of step %d", twin)
			}
			stepWith[RanksOf(deck)] = i + 1
		}
	}
	return faults
}

func (c *Campaign) checkRates(ctx context.Context, workers int) (faults []catalogue.Fault, _ error) {
	newWorker := func() pool.Worker[Step, error] {
		calculator, unusable := grader.NewCalculator(c.Rules, c.Settings)
		return func(ctx context.Context, step Step) (fault, _ error) {
			deck, err := pyramid.ParseDeck(step.Cards)
			if err != nil || unusable != nil {
				return unusable, nil // the catalogue's check has reported the cards
			}
			rate, fault := calculator.Rate(ctx, deck)
			if fault == nil && rate != step.WinRate {
				fault = fmt.Errorf("its win rate is %v, not %v", rate, step.WinRate)
			}
			return fault, ctx.Err()
		}
	}
	checked := 0
	err := pool.Ordered(ctx, workers, pool.Each(slices.Values(c.Steps)), newWorker, func(fault error) error {
		if checked++; fault != nil {
			faults = append(faults, catalogue.Fault{Deal: c.Steps[checked-1].Deal, Step: checked, Cause: fault.Error()})
		}
		return nil
	})
	return faults, err
}
