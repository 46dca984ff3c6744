package grader

import (
	"context"
	"math/bits"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// With unlimited passes, all that matters about a pass is whether it has removed a card,
// because the player gives up if not. So those games have two passes here: an idle one follows
// a fruitful one, and any removal leads back into the fruitful one.
const (
	fruitfulPass = 0
	idlePass     = 1
)

// sum lets a chance of 1 flow from a table, and gives the wins without and with the trickles.
// Every removal leads to a smaller family, so a family's inflow is whole once the larger ones are done.
func (c *Calculator) sum(ctx context.Context, start board.Table, threshold float64) (low, high float64, err error) {
	c.threshold, c.wins, c.trickles = threshold, 0, 0
	if first := c.familyOf(start.Cards, c.firstCopies(start.Stock)); first != nil {
		if c.rules.Passes == pyramid.Unlimited && first.cards == start.Cards {
			start.Pass = idlePass
		}
		c.exits.family = &family{} // nothing is blank yet
		c.send(first, sequenceOf(&c.game.Layout, start.Stock), int(start.Pass), start.Waste().Count(), 1)
	}
	fs := &c.families
	for size := pyramid.DeckSize; size > 0; size-- {
		for _, f := range fs.waiting[size] {
			if fs.full || ctx.Err() != nil {
				break
			}
			c.flowThrough(f)
		}
		if err := ctx.Err(); err != nil {
			return 0, 0, err
		}
		if fs.full {
			return 0, 0, ErrTooLarge
		}
		fs.waiting[size] = fs.waiting[size][:0]
	}
	return c.wins, c.wins + c.trickles, nil
}

// send adds a chance to a table of a family that is not lost.
func (c *Calculator) send(f *family, stock sequence, pass, waste int, chance float64) {
	switch {
	case f.won:
		c.wins += chance
	case chance <= c.threshold:
		c.trickles += chance
	case f.arrivals%perPage != 0 || c.families.addPage(f):
		for ranks := f.blanks &^ c.exits.blanks; ranks != 0; ranks &= ranks - 1 {
			stock = stock.blanked(bits.TrailingZeros16(ranks))
		}
		f.inflow.arrivals[f.arrivals%perPage] = arrivalOf(stock, pass, waste, chance)
		f.arrivals++
	}
}

// flowThrough gathers a family's inflow by stock, and passes it on.
func (c *Calculator) flowThrough(f *family) {
	c.findExits(f)
	if c.families.full {
		return
	}
	passes := int(c.rules.Passes)
	if c.rules.Passes == pyramid.Unlimited {
		passes = idlePass + 1
	}
	c.stocks.gather(f, passes, &c.exits)
	c.families.drain(f)
	for n := range c.stocks.stocks {
		s, turnedBack := &c.stocks.stocks[n], 0.0
		for pass := range passes {
			if times := &c.stocks.timelines[n*passes+pass]; times.reached != 0 || turnedBack != 0 {
				turnedBack = c.flowThroughPass(s, pass, times, turnedBack)
			}
		}
	}
}

// flowThroughPass follows one stock through one pass, empties its times, and gives the chance
// of reaching the end with nothing removed. A chance that meets the deadline counts as that too,
// because no pass follows.
func (c *Calculator) flowThroughPass(s *spread, pass int, times *timeline, turnedBack float64) (atEnd float64) {
	size, draw := c.exits.size, c.rules.Draw.Cards()
	deadline := size + 1
	if c.rules.Passes == pyramid.Unlimited {
		pass = fruitfulPass
	} else if pass+1 == int(c.rules.Passes) {
		deadline = s.deadline(&c.exits)
	}
	if turnedBack != 0 && size != 0 {
		times.add(s.nextStop(0), turnedBack)
	}
	reached := times.reached // a copy stays in a register
	times.reached = 0
	for ; reached != 0; reached &= reached - 1 {
		waste := bits.TrailingZeros32(reached) & 31
		chance := times.chances[waste]
		times.chances[waste] = 0
		if waste >= deadline {
			atEnd += chance
			continue
		}
		chance = c.look(s, pass, waste, chance)
		drawn := max(1, min(draw, size-waste))
		switch next := s.nextStop(waste + drawn); {
		case next >= deadline:
			atEnd += chance
		case chance <= c.threshold:
			c.trickles += chance
		default:
			reached |= 1 << (next & 31)
			times.chances[next&31] += chance
		}
	}
	return atEnd
}

// look shares a table's chance among the removals in sight, and gives what is left for a turn of the stock.
func (c *Calculator) look(s *spread, pass, waste int, chance float64) (overlooked float64) {
	e, wasteTop, stockTop := &c.exits, s.rankAt(waste), blank
	if c.rules.StockTop {
		stockTop = s.rankAt(waste + 1)
	}
	if wasteTop == pyramid.King || stockTop == pyramid.King {
		if wasteTop == pyramid.King {
			waste--
		}
		c.send(e.alone[pyramid.King], s.without(waste+1), pass, waste, chance)
		return 0
	}
	pairs := e.inside.count + e.taking[wasteTop].count + e.taking[stockTop].count
	pairInStock := wasteTop+stockTop == pyramid.King
	if pairInStock {
		pairs++
	}
	each := float64(chance * c.takeOne[pairs])
	for _, f := range e.inside.to {
		c.send(f, s.sequence, pass, waste, each)
	}
	for _, f := range e.taking[wasteTop].to {
		c.send(f, s.without(waste), pass, waste-1, each)
	}
	for _, f := range e.taking[stockTop].to {
		c.send(f, s.without(waste+1), pass, waste, each)
	}
	if pairInStock && e.alone[wasteTop] != nil {
		c.send(e.alone[wasteTop], s.without(waste).without(waste), pass, waste-1, each)
	}
	return float64(chance * c.missAll[pairs])
}
