package expert

import (
	"flag"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

var (
	endgames = flag.Int("endgames", 6, "how many endgames to solve exactly for each rule set")
	unseen   = flag.Int("unseen", 4, "how many cards are unseen in them")
)

// ordersOf gives a view's position for each order of its unseen cards.
func ordersOf(view pyramid.View) (all []pyramid.Position) {
	orders := uint64(1)
	for n := range view.Unseen() {
		orders *= uint64(n + 1)
	}
	for order := range orders {
		all = append(all, view.Guess(func(n uint64) (digit uint64) {
			digit, order = order%n, order/n
			return digit
		}))
	}
	return all
}

// An oracle knows the best chance of a player who cannot peek. It tries every move of pyramid's own
// rules and every card that could come up, and shares no code with the expert.
type oracle struct {
	t      *testing.T
	solver *solver.Solver
	known  map[pyramid.View]float64
}

func (o oracle) chance(view pyramid.View) (best float64) {
	if best, found := o.known[view]; found {
		return best
	}
	if p, known := view.Position(); known || view.Won() {
		if view.Won() || isWinnable(o.t, o.solver, p) {
			best = 1
		}
	} else {
		for _, move := range view.Moves() {
			if best = max(best, o.chanceAfter(view, move)); best == 1 {
				break
			}
		}
	}
	o.known[view] = best
	return best
}

func (o oracle) chanceAfter(view pyramid.View, move pyramid.Move) (sum float64) {
	positions := []pyramid.Position{view.Guess(func(uint64) uint64 { return 0 })}
	if next, _ := positions[0].Play(move); next.View().Unseen() < view.Unseen() {
		positions = ordersOf(view)
	}
	for _, p := range positions {
		next, _ := p.Play(move)
		sum += o.chance(next.View())
	}
	return sum / float64(len(positions))
}

// endgameOf follows a winning line until few cards are unseen.
func endgameOf(t *testing.T, s *solver.Solver, p pyramid.Position) (_ pyramid.View, ok bool) {
	result, err := s.Brief(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range result.Line {
		if view := p.View(); view.Unseen() <= *unseen {
			return view, view.Unseen() > 1
		}
		p, _ = p.Play(move)
	}
	return pyramid.View{}, false
}

// The endgames are those in which the order matters: the best play wins in some, but not in all.
// Both chances are sums over every order, so no luck is in them.
func TestTheExpertIsNearTheBestPlayInEndgames(t *testing.T) {
	s, e := solver.New(0), New(0, NoHurry)
	for _, rules := range []pyramid.Rules{passes(1), passes(2), passes(3)} {
		var best, own float64
		perfect := 0
		for deal, found := 1, 0; found < *endgames; deal++ {
			view, ok := endgameOf(t, s, dealOf(deal, rules))
			if !ok {
				continue
			}
			chance := oracle{t, s, map[pyramid.View]float64{}}.chance(view)
			if chance == 1 {
				continue
			}
			orders, wins := ordersOf(view), 0
			for _, p := range orders {
				if _, won := play(t, e, p); won {
					wins++
				}
			}
			share := float64(wins) / float64(len(orders))
			if share > chance+1e-9 {
				t.Errorf("deal %d, %v: the expert wins %v, which beats the best play's %v, so it peeks", deal, rules, share, chance)
			} else if share > chance-1e-9 {
				perfect++
			}
			best, own, found = best+chance, own+share, found+1
		}
		n := float64(*endgames)
		t.Logf("%v: the best play wins %.2f %% and the expert %.2f %%; it plays %d of %d perfectly", rules, 100*best/n, 100*own/n, perfect, *endgames)
		if own < 0.95*best {
			t.Errorf("%v: the expert wins %.3f, and the best play %.3f", rules, own/n, best/n)
		}
	}
}
