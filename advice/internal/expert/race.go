package expert

import (
	"context"
	"math"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A setback is how badly a plan does in one sample. Each includes those before it.
type setback int

const (
	none setback = iota
	// slow: the quick policy does not win.
	slow
	// tight: nor does the solver, once the quick policy has finished this pass.
	tight
	// lost: nor does the solver at once, though it knows the order.
	lost
)

// A style says what each setback costs, and how long to think. Counting lost samples alone would be
// too bold, for it trusts every later choice to a player who peeks. The other setbacks stand for the
// chance that the expert gets those choices wrong.
type style struct {
	costs [lost + 1]int64
	// nearMiss is the most that is let off a cost if the quick policy's pass leaves a short wait.
	// It tells plans apart when hardly any sample is won.
	nearMiss   int64
	maxSamples int
	// price is the expected saving, in costs, for which a race runs one more sample.
	price float64
}

var (
	lastPass      = style{costs: [...]int64{0, 10_000, 10_000, 10_000}, nearMiss: 1000, maxSamples: 4096, price: 1e-4}
	onePassMore   = style{costs: [...]int64{0, 3, 25, 100}, maxSamples: 128, price: 2e-3}
	passesToSpare = style{costs: [...]int64{0, 1, 12, 100}, maxSamples: 1024, price: 2e-3}
	// Drawing three is tight even with passes to spare, and far slower to search.
	threes = style{costs: [...]int64{0, 10, 30, 100}, maxSamples: 32, price: 2e-3}
)

func (e *Expert) style() style {
	game, piles := &e.sample.game, e.sample.table.Piles
	s := passesToSpare
	switch {
	case game.IsLastPass(piles):
		return lastPass
	case game.Rules.Draw != pyramid.DrawOne:
		return threes
	case game.IsLastPass(board.Piles{Pass: piles.Pass + 1}):
		s = onePassMore
	}
	if game.Rules.StockTop && game.ClearAll { // slow to search
		s.maxSamples /= 8
	}
	return s
}

// searches reports whether the solver's verdicts make any difference to the costs.
func (s *style) searches() bool { return s.costs[slow] != s.costs[lost] }

// letOff gives the part of nearMiss that a wait takes off a cost. It falls by about three quarters with each pass.
func (s *style) letOff(w wait) int64 {
	share := s.nearMiss
	for i := 0; i < 4 && share > 0; i++ {
		share = share * int64(2*onePass) / (int64(2*onePass) + int64(w))
	}
	return share
}

// race gives the plan with the least loss.
func (e *Expert) race(ctx context.Context) (*plan, error) {
	if sure := e.surePlan(); sure != nil {
		return sure, ctx.Err()
	}
	const firstBatch = 16
	e.passEnds.Reset()
	r := race{Expert: e, style: e.style()}
	for left := len(e.plans); left > 1 && r.samples < r.maxSamples; left = r.dropPlans() {
		for range max(firstBatch, r.samples/4) {
			if err := r.runSample(ctx); err != nil || e.searched > e.patience {
				return &e.plans[r.leader()], err
			}
		}
	}
	return &e.plans[r.leader()], ctx.Err()
}

// surePlan gives a plan that is known to be best with no sample. With unlimited passes, watching a
// pass costs nothing if the stock comes round to the same place. And if the order of the stock does
// not matter at all, no listed take can lose.
func (e *Expert) surePlan() *plan {
	rules, first := e.sample.game.Rules, &e.plans[0]
	if rules.Passes != pyramid.Unlimited || e.sample.table.Waste().Count()%rules.Draw.Cards() != 0 {
		return nil
	}
	if anyOrder := rules.Draw == pyramid.DrawOne && (!rules.StockTop || !e.sample.game.ClearAll); anyOrder && !e.sample.vague {
		return &e.plans[min(1, len(e.plans)-1)]
	}
	return first
}

type race struct {
	*Expert
	style
	samples int
	// danger is a weighted count of the samples in which some plan had a setback. Such samples cost
	// more time, and suggest that more losses would come up in further samples.
	danger float64
}

func (r *race) runSample(ctx context.Context) error {
	r.shuffle()
	worst := none
	for i := range r.plans {
		p := &r.plans[i]
		if p.dropped {
			continue
		}
		if r.sample.vague {
			p.stage = r.stageOf(p.after)
		}
		end := r.finishPass(playout{p.stage, p.after.Stock}, p.after.Next)
		s, err := r.setbackOf(ctx, p, end)
		if err != nil {
			return err
		}
		worst, p.last = max(worst, s), r.costs[s]
		if s != none {
			p.last -= r.letOff(r.waits.waitOf(end.stage))
		}
		p.loss += p.last
		for j := range i {
			p.spreads[j] += (p.last - r.plans[j].last) * (p.last - r.plans[j].last)
		}
	}
	r.samples++
	r.danger += [...]float64{0, 0.1, 1, 1}[worst]
	return nil
}

// setbackOf judges a plan, given where the quick policy ends the pass after it.
func (r *race) setbackOf(ctx context.Context, p *plan, end playout) (setback, error) {
	if r.waits.waitOf(p.stage) == forever {
		return lost, nil
	}
	if r.winsQuickly(end, p.after.Pass) {
		return none, nil
	}
	if !r.searches() {
		return lost, nil
	}
	if wins, err := r.mayWinAfterPass(ctx, end, p.after.Pass); wins {
		return slow, err
	}
	if wins, err := r.mayWin(ctx, p.after); wins {
		return tight, err
	}
	return lost, nil
}

// mayWinAfterPass is mayWin for the end of a playout's pass. Orders that differ only in the cards
// that were taken end alike, so it keeps the answers by the ranks that are left.
func (e *Expert) mayWinAfterPass(ctx context.Context, end playout, pass uint8) (bool, error) {
	cards := e.waits.stages[end.stage].cards
	var key hashtable.Key // four bits for each rank, and then the pyramid and the pass
	for rest := end.stock; rest != 0; rest &= rest - 1 {
		key = hashtable.Key{A: key.A<<4 | uint64(e.sample.game.RankAt(rest.First())), B: key.B<<4 | key.A>>60}
	}
	key.B |= cards.Places()<<32 | uint64(pass)<<60
	n, isNew := e.passEnds.Entry(key)
	if !isNew {
		return *e.passEnds.At(n), nil
	}
	wins, err := e.mayWin(ctx, board.Table{Cards: cards, Piles: board.Piles{Stock: end.stock, Next: pyramid.StockSize, Pass: pass}})
	*e.passEnds.At(n) = wins
	return wins, err
}

// mayWin is false only if a table of the sample is proved lost.
func (e *Expert) mayWin(ctx context.Context, t board.Table) (bool, error) {
	result, err := e.sequels.Decide(ctx, t)
	e.searched += result.Positions
	return result.Verdict != solver.Unwinnable, err
}

func (r *race) leader() int {
	best := -1
	for i := range r.plans {
		if !r.plans[i].dropped && (best < 0 || r.plans[i].loss < r.plans[best].loss) {
			best = i
		}
	}
	return best
}

// dropPlans drops each plan for which twice the samples would cost more than they are likely to save,
// and counts the plans that are left.
func (r *race) dropPlans() (left int) {
	leader, n := r.leader(), float64(r.samples)
	// A rare loss may not have come up yet, so add the variance of up to half a lost sample.
	unmet := float64(min(0.5, 0.05*(r.danger+0.3)) * float64(r.costs[lost]*r.costs[lost]))
	cost := r.price * (float64(0.1*n) + float64(5*r.danger))
	for i := range r.plans {
		p := &r.plans[i]
		if i != leader && !p.dropped {
			gap := float64(p.loss - r.plans[leader].loss)
			deviation := math.Sqrt(float64(r.plans[max(i, leader)].spreads[min(i, leader)]) - gap*gap/n + unmet)
			p.dropped = deviation/n*doubt(gap/deviation) < cost
		}
		if !p.dropped {
			left++
		}
	}
	return left
}

// doubt approximates the normal loss function E[max(0, Z-z)], up to a factor. A cube needs no library
// function, so it gives the same bits on every platform.
func doubt(z float64) float64 {
	root := max(0, 1-z/2.5)
	return root * root * root
}
