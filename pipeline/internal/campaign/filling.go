package campaign

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync/atomic"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/stats"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

const (
	// tolerance is how far a step's true win rate may lie from the curve, in log-odds.
	tolerance = 0.1
	// fit is that less a margin for the rounding of a win rate.
	fit = tolerance - 0.001
)

// A Filling gathers deals for a curve. It wants a deal that lets one more step be filled, if
// need be by moving others along, and also each step's first deal that is nearer to it than to
// any other step. So it fills any curve that the deals can fill, and holds two deals a step at most.
//
// One goroutine offers deals, and any number may screen them meanwhile. What a Filling wants only
// shrinks, so a deal that an early screening drops would be refused later too. That makes the
// result the same for any workers.
type Filling struct {
	heights []float64 // of the steps to fill
	before  int       // the steps that the curve had already
	ceiling float64   // the win rate of the last of those
	deals   []found   // the easiest first
	seen    map[Ranks]bool
	empty   []int  // the indexes of the steps that have no deal
	hasNear []bool // by step
	// reach has, for each step, how far from it a deal is still wanted, or notWanted.
	reach atomic.Pointer[[]float64]
}

const notWanted = -1

type found struct {
	catalogue.Entry
	height float64
}

// NewFilling gathers deals for the steps of a valid curve that follow some published ones.
func NewFilling(curve catalogue.Curve, published []catalogue.Entry) *Filling {
	f := &Filling{before: len(published), ceiling: 1, seen: map[Ranks]bool{}}
	if f.before > 0 {
		f.ceiling = published[f.before-1].WinRate
	}
	for _, target := range curve.Targets()[f.before:] {
		f.heights, f.hasNear = append(f.heights, target.Height), append(f.hasNear, false)
	}
	f.survey()
	return f
}

// Empty counts the steps that have no deal yet.
func (f *Filling) Empty() int { return len(f.empty) }

// wants reports whether any win rate from low to high is wanted.
func (f *Filling) wants(low, high float64) bool {
	if low > f.ceiling {
		return false
	}
	lowest, highest := stats.LogOdds(low), stats.LogOdds(high)
	for i, reach := range *f.reach.Load() {
		if reach != notWanted && lowest <= f.heights[i]+reach && highest >= f.heights[i]-reach {
			return true
		}
	}
	return false
}

// Screen gives a deck's exact win rate if that is wanted. It narrows the rate by stages,
// and most decks are dropped by the first, at a thirtieth of the cost.
func (f *Filling) Screen(ctx context.Context, c *grader.Calculator, deck pyramid.Deck) (rate float64, wanted bool, err error) {
	const rounding = 1e-6 // more than a rate can move by, as a share of it
	for _, threshold := range []float64{1e-3, 1e-5, 1e-7, 1e-10} {
		low, high, err := c.Bounds(ctx, deck, threshold)
		if err != nil || !f.wants(low*(1-rounding), high*(1+rounding)) {
			return 0, false, unlessTooLarge(err)
		}
		if high-low < low/1000 {
			break
		}
	}
	rate, err = c.Rate(ctx, deck)
	return rate, err == nil && f.wants(rate, rate), unlessTooLarge(err)
}

// unlessTooLarge passes over a deal that has no exact rate.
func unlessTooLarge(err error) error {
	if errors.Is(err, grader.ErrTooLarge) {
		return nil
	}
	return err
}

// Offer takes a deal if it is wanted and no repeat.
func (f *Filling) Offer(deck pyramid.Deck, entry catalogue.Entry) {
	if !f.wants(entry.WinRate, entry.WinRate) || f.seen[RanksOf(deck)] {
		return
	}
	f.seen[RanksOf(deck)] = true
	deal := found{entry, stats.LogOdds(entry.WinRate)}
	place := sort.Search(len(f.deals), func(i int) bool { return f.deals[i].WinRate < entry.WinRate })
	f.deals = slices.Insert(f.deals, place, deal)
	near := f.near()
	for i, height := range f.heights {
		f.hasNear[i] = f.hasNear[i] || within(deal.height, height, near)
	}
	f.survey()
}

// near is the distance within which a deal is nearer to a step than to any other.
func (f *Filling) near() float64 {
	if len(f.heights) < 2 {
		return 0
	}
	return min(fit, (f.heights[0]-f.heights[1])/2)
}

func within(height, target, reach float64) bool {
	return height <= target+reach && height >= target-reach
}

// survey finds the empty steps, and what is still wanted.
func (f *Filling) survey() {
	// Each step takes the easiest deal that fits it. No other way fills more steps.
	taken, next := make([]*found, len(f.heights)), 0
	f.empty = f.empty[:0]
	for i, height := range f.heights {
		for next < len(f.deals) && f.deals[next].height > height+fit {
			next++
		}
		if next < len(f.deals) && within(f.deals[next].height, height, fit) {
			taken[i], next = &f.deals[next], next+1
		} else {
			f.empty = append(f.empty, i)
		}
	}
	// A step is as good as empty if its deal could move down to a step that is.
	reach, near, isOpen := make([]float64, len(f.heights)), f.near(), false
	for i, deal := range slices.Backward(taken) {
		switch isOpen = deal == nil || isOpen && within(deal.height, f.heights[i+1], fit); {
		case isOpen:
			reach[i] = fit
		case f.hasNear[i]:
			reach[i] = notWanted
		default:
			reach[i] = near
		}
	}
	f.reach.Store(&reach)
}

// Steps puts the deals on the curve, with the least sum of squared gaps. If a step has no deal,
// the error is ErrUnfilled, with the steps.
func (f *Filling) Steps() ([]catalogue.Entry, error) {
	if len(f.empty) > 0 {
		return nil, f.shortfall()
	}
	// costs[n] is the least for the steps so far if at most n deals are passed over,
	// and skips[i][n] says that step i does as well with fewer.
	spare := len(f.deals) - len(f.heights)
	costs, skips := make([]float64, spare+1), make([][]bool, len(f.heights))
	for i, height := range f.heights {
		skips[i] = make([]bool, spare+1)
		for n := range costs {
			if deal := f.deals[i+n].height; within(deal, height, fit) {
				costs[n] += float64((deal - height) * (deal - height))
			} else {
				costs[n] = math.Inf(1)
			}
			if skips[i][n] = n > 0 && costs[n-1] <= costs[n]; skips[i][n] {
				costs[n] = costs[n-1]
			}
		}
	}
	steps := make([]catalogue.Entry, len(f.heights))
	for i := range slices.Backward(f.heights) {
		for skips[i][spare] {
			spare--
		}
		steps[i] = f.deals[i+spare].Entry
		steps[i].Step = f.before + i + 1
	}
	return steps, nil
}

// ErrUnfilled is the fault of a curve that the deals cannot fill.
var ErrUnfilled = errors.New("no deal was found")

// shortfall names the empty steps, a run of them to a line.
func (f *Filling) shortfall() error {
	var text strings.Builder
	rate := func(i int) string { return strconv.FormatFloat(rateAt(f.heights[i]), 'g', 4, 64) }
	for rest := f.empty; len(rest) > 0; {
		first, length := rest[0], 1
		for length < len(rest) && rest[length] == first+length {
			length++
		}
		if last := first + length - 1; last == first {
			fmt.Fprintf(&text, "\n  step %d, with a win rate of %s", f.before+first+1, rate(first))
		} else {
			fmt.Fprintf(&text, "\n  steps %d to %d, with win rates from %s to %s", f.before+first+1, f.before+last+1, rate(first), rate(last))
		}
		rest = rest[length:]
	}
	return fmt.Errorf("%w for %s of the %s:%s", ErrUnfilled, words.Number(len(f.empty)), words.Count(len(f.heights), "step"), &text)
}
