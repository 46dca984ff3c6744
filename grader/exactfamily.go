package grader

import (
	"math"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/pyramid"
)

// A family is all the tables that have the same pyramid and the same number of stock cards
// of each rank. They differ in which copies of a rank are left, and in the time. The same removal
// leads from any of them into the same next family, so moves are looked up once for them all.
type family struct {
	cards  board.Pyramid // with no free King
	stock  board.Stock   // the first copies of each rank stand for those that are left
	won    bool
	blanks uint16 // the ranks whose stock cards have no partner left
	// inflow has the chances that have reached the family and not yet flowed on.
	inflow   *page
	arrivals uint // in all the pages, of which only the newest may have room
}

// An arrival is a chance on its way into one table of a family.
type arrival struct {
	// table is the stock, with the pass and the size of the waste in the spare bits of its two words.
	table  sequence
	chance float64
}

const spareShift = 32 + 1 + pyramid.StockSize

func arrivalOf(stock sequence, pass, waste int, chance float64) arrival {
	return arrival{sequence{stock.low | uint64(pass)<<spareShift, stock.high | uint64(waste)<<spareShift}, chance}
}

func (a *arrival) unpack() (stock sequence, pass, waste int) {
	const ranks = 1<<spareShift - 1
	return sequence{a.table.low & ranks, a.table.high & ranks}, int(a.table.low >> spareShift), int(a.table.high >> spareShift)
}

// A page is a part of a family's inflow.
type page struct {
	arrivals [perPage]arrival
	older    *page
}

const perPage = 32

// The cap on memory: 128 MB of pages, and 72 MB of families with their hash table.
const (
	maxPages    = 150_000
	maxFamilies = 1_000_000
)

// families holds those that a deal has met.
type families struct {
	all hashtable.Table[*family] // nil for one that is lost even with an open stock
	// waiting lists the families that have an inflow, by their number of cards.
	waiting             [pyramid.DeckSize + 1][]*family
	spare               *page
	pagesUsed, pagesCap int
	full                bool // the cap has been reached, so the sum is void
}

// forget makes ready for another deal.
func (fs *families) forget() {
	for size, waiting := range fs.waiting { // none, unless a sum was cut short
		for _, f := range waiting {
			fs.drain(f)
		}
		fs.waiting[size] = waiting[:0]
	}
	fs.all.Reset()
	fs.full = false
}

// addPage gives a family room for more arrivals, or reports false at the cap.
func (fs *families) addPage(f *family) bool {
	if fs.pagesUsed == fs.pagesCap {
		fs.full = true
		return false
	}
	if f.inflow == nil {
		size := f.cards.Count() + f.stock.Count()
		fs.waiting[size] = append(fs.waiting[size], f)
	}
	if fs.spare == nil {
		fs.spare = new(page)
	}
	p := fs.spare
	fs.spare, fs.pagesUsed = p.older, fs.pagesUsed+1
	p.older, f.inflow = f.inflow, p
	return true
}

// drain takes a family's pages back.
func (fs *families) drain(f *family) {
	for f.arrivals = 0; f.inflow != nil; {
		p := f.inflow
		f.inflow = p.older
		p.older, fs.spare = fs.spare, p
		fs.pagesUsed--
	}
}

// familyOf takes the free Kings off a pyramid and gives its family, or nil if that is lost even with an open stock.
func (c *Calculator) familyOf(cards board.Pyramid, stock board.Stock) *family {
	fs := &c.families
	cards = cards.Without(c.game.InPyramid[pyramid.King])
	n, isNew := fs.all.Entry(hashtable.Key{A: uint64(cards), B: uint64(stock)})
	if isNew {
		fs.full = fs.full || n >= maxFamilies
		if _, mayWin := c.game.Wins(cards, stock); mayWin {
			*fs.all.At(n) = &family{cards: cards, stock: stock, won: c.game.Won(cards, stock), blanks: c.blanksOf(cards, stock)}
		}
	}
	return *fs.all.At(n)
}

func (c *Calculator) blanksOf(cards board.Pyramid, stock board.Stock) (ranks uint16) {
	for rank := 1; rank < pyramid.King; rank++ {
		if c.partners(cards, stock, rank) == 0 {
			ranks |= 1 << rank
		}
	}
	return ranks
}

// partners counts the cards that a stock card of a rank might leave with.
func (c *Calculator) partners(cards board.Pyramid, stock board.Stock, rank int) int {
	if !c.rules.StockTop {
		stock = 0
	}
	return (cards & c.game.InPyramid[board.Partner(rank)]).Count() + (stock & c.game.InStock[board.Partner(rank)]).Count()
}

// firstCopies gives the stock that stands for a real one in its family.
func (c *Calculator) firstCopies(stock board.Stock) board.Stock {
	first := board.FullStock
	for gone := board.FullStock &^ stock; gone != 0; gone &= gone - 1 {
		first = c.oneFewer(first, c.game.RankAt(gone.First()))
	}
	return first
}

// oneFewer takes the last card of a rank out of a stock.
func (c *Calculator) oneFewer(stock board.Stock, rank int) board.Stock {
	return stock &^ board.At((stock & c.game.InStock[rank]).Last())
}

// An exit is some removals that are in sight together, with the families that they lead to.
type exit struct {
	count int
	to    []*family // without the lost ones
}

func (e *exit) clear() { e.count, e.to = 0, e.to[:0] }

func (e *exit) add(f *family) {
	if e.count++; f != nil {
		e.to = append(e.to, f)
	}
}

// exits are the removals of the family whose chances are flowing on.
type exits struct {
	*family
	size        int         // of its stock
	inside      exit        // the pairs inside the pyramid
	taking      [16]exit    // by the rank of a stock card: its pairs with the pyramid
	alone       [16]*family // by rank: a stock King, or a pair of stock cards
	wanted      uint32      // the ranks in the stock that are Kings or pair with a free card
	alwaysStops uint32      // those that every stock has; see spread
	// By rank: the most stock cards that a win can do without, and the most that can ever leave.
	spare, mayLeave rankCounts
}

func (c *Calculator) findExits(f *family) {
	e, g := &c.exits, &c.game
	e.inside.clear()
	var pairs [board.MaxRemovals]board.Removal
	for _, pair := range g.AppendPyramidPairs(pairs[:0], f.cards) {
		e.inside.add(c.familyOf(f.cards&^pair.Cards, f.stock))
	}
	e.family, e.size, e.wanted = f, f.stock.Count(), 0
	e.alwaysStops = 2 << e.size
	if e.inside.count > 0 || c.rules.StockTop || c.rules.Draw != pyramid.DrawOne {
		e.alwaysStops = math.MaxUint32
	}
	e.mayLeave = noneOfAnyRank + suits*oneOfRank(pyramid.King)
	e.spare = e.mayLeave
	if f.stock&g.InStock[pyramid.King] != 0 {
		e.wanted = 1 << pyramid.King
		e.alone[pyramid.King] = c.familyOf(f.cards, c.oneFewer(f.stock, pyramid.King))
	}
	for rank := 1; rank < pyramid.King; rank++ {
		e.taking[rank].clear()
		if f.stock&g.InStock[rank] == 0 {
			continue
		}
		partner := board.Partner(rank)
		needed := max(0, (f.cards&g.InPyramid[partner]).Count()-(f.cards&g.InPyramid[rank]).Count())
		e.spare += rankCounts((f.stock&g.InStock[rank]).Count()-needed) * oneOfRank(rank)
		e.mayLeave += rankCounts(c.partners(f.cards, f.stock, rank)) * oneOfRank(rank)
		for takers := f.cards.Free() & g.InPyramid[partner]; takers != 0; takers &= takers - 1 {
			e.taking[rank].add(c.familyOf(f.cards&^takers.Lowest(), c.oneFewer(f.stock, rank)))
			e.wanted |= 1 << rank
		}
		if c.rules.StockTop && rank < partner && f.stock&g.InStock[partner] != 0 {
			e.alone[rank] = c.familyOf(f.cards, c.oneFewer(c.oneFewer(f.stock, rank), partner))
			e.alone[partner] = e.alone[rank]
		}
	}
}
