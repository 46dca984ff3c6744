package shortest

import (
	"slices"

	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/solver/internal/search"
)

// A frontier holds A*'s open and closed sets: the states that wait their turn, in a list for
// each estimate, and those that have been visited.
type frontier struct {
	waiting    []linked
	byEstimate []ref // its length is the bound: a higher estimate is of no use
	lowest     int
	unused     ref // a list of the places in waiting that can be used again
	visits     []linked
	buckets    []ref // chains of visits; a hashtable.Table beside them would cost a cache miss more
	game       *board.Game
}

// A ref is an index into waiting or visits. Their first places stay empty, so 0 ends a list.
type ref uint32

type linked struct {
	state
	link ref
}

// A search that outgrows either of these gives up. They cap a solver's memory.
const (
	maxVisits  = 4_000_000
	maxWaiting = 8_000_000
)

func (f *frontier) reset(bound int, game *board.Game) {
	f.waiting, f.visits = zeroed(f.waiting, 1), zeroed(f.visits, 1)
	f.byEstimate = zeroed(f.byEstimate, bound)
	f.buckets = zeroed(f.buckets, 1<<12)
	f.lowest, f.unused, f.game = 0, 0, game
}

func zeroed[T any](slice []T, length int) []T { return append(slice[:0], make([]T, length)...) }

func (f *frontier) full() bool { return len(f.visits) > maxVisits || len(f.waiting) > maxWaiting }

func (f *frontier) push(g *state, estimate int) {
	if estimate >= len(f.byEstimate) {
		return
	}
	place := f.unused
	if place == 0 {
		place, f.waiting = ref(len(f.waiting)), append(f.waiting, linked{})
	}
	f.unused = f.waiting[place].link
	f.waiting[place], f.byEstimate[estimate] = linked{*g, f.byEstimate[estimate]}, place
	f.lowest = min(f.lowest, estimate)
}

// pop takes the newest of the states with the lowest estimate.
func (f *frontier) pop() (g state, found bool) {
	for ; f.lowest < len(f.byEstimate); f.lowest++ {
		if place := f.byEstimate[f.lowest]; place != 0 {
			first := &f.waiting[place]
			f.byEstimate[f.lowest], first.link, f.unused = first.link, f.unused, place
			return first.state, true
		}
	}
	return state{}, false
}

func (f *frontier) bucket(g *state) *ref {
	return &f.buckets[int(hashtable.Key{A: uint64(g.Key), B: uint64(g.Stock)}.Hash()>>33)&(len(f.buckets)-1)]
}

// isDominated reports whether a visited state with the same cards can draw on to g,
// in no more moves and no more passes.
func (f *frontier) isDominated(g *state) bool {
	for place := *f.bucket(g); place != 0; place = f.visits[place].link {
		old := &f.visits[place]
		if old.Key == g.Key && old.Stock == g.Stock && old.hasDrawnKingsOf(g) &&
			int(old.moves)+search.SpotOf(old.Piles).TurnsTo(search.SpotOf(g.Piles), f.game, g.Stock.Count()) <= int(g.moves) {
			return true
		}
	}
	return false
}

func (f *frontier) visit(g *state) ref {
	f.visits = append(f.visits, linked{state: *g})
	unlinked := len(f.visits) - 1
	if unlinked > len(f.buckets)/2 {
		f.buckets, unlinked = zeroed(f.buckets, 4*len(f.buckets)), 1
	}
	for place := unlinked; place < len(f.visits); place++ {
		bucket := f.bucket(&f.visits[place].state)
		f.visits[place].link, *bucket = *bucket, ref(place)
	}
	return ref(len(f.visits) - 1)
}

// wayTo lists the visits that led to a state, and then that state.
func (f *frontier) wayTo(g *state) []*state {
	way := []*state{g}
	for g.from != 0 {
		g = &f.visits[g.from].state
		way = append(way, g)
	}
	slices.Reverse(way)
	return way
}
