package advice

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pyramidgen/advice/internal/expert"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

func TestAdviceIsTheSameForAnyUnseenOrder(t *testing.T) {
	s, random := solver.New(0), rand.New(rand.NewPCG(1, 2))
	for draws := 1; draws <= 4; draws++ {
		start, moves := deal(uint64(draws), pyramid.Standard()), slices.Repeat(pyramid.Line{pyramid.Draw()}, draws)
		now, _ := start.PlayLine(moves)
		other := pyramid.Deal(now.View().Guess(random.Uint64N).Deck(), start.Rules())
		a, err := New(s, NewHurriedExpert(0)).Advise(t.Context(), gameOf(t, start, moves))
		b, _ := New(s, NewHurriedExpert(0)).Advise(t.Context(), gameOf(t, other, moves))
		if err != nil || other == start || a.Unseen != pyramid.StockSize-draws || !reflect.DeepEqual(a, b) {
			t.Errorf("deal %d: %+v, and with another order %+v (%v)", draws, a, b, err)
		}
	}
}

// With unlimited passes the expert wins whatever can be won, so its hints must, and must not circle.
func TestFollowingAdviceWinsWithUnlimitedPasses(t *testing.T) {
	s, e := solver.New(0), NewHurriedExpert(0)
	for _, rules := range []pyramid.Rules{preset("standard", pyramid.Unlimited), preset("tut", pyramid.Unlimited)} {
		start := deal(1, rules)
		var moves pyramid.Line
		for start.Replay(moves) != nil {
			advice, err := New(s, e).Advise(t.Context(), gameOf(t, start, moves))
			if err != nil || advice.Chance == 0 || len(moves) > 400 {
				t.Fatalf("%v, after %v: %+v (%v)", rules, moves, advice, err)
			}
			moves = append(moves, advice.line[0])
		}
	}
}

func TestReview(t *testing.T) {
	s, e := solver.New(0), NewHurriedExpert(0)
	review := func(start pyramid.Position, moves pyramid.Line) Review {
		found, err := New(s, e).Review(t.Context(), gameOf(t, start, moves))
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	if found := review(deal(1, pyramid.Standard()), nil); found != (Review{Verdict: solver.Winnable}) {
		t.Errorf("a new game that can be won: %+v", found)
	}
	if found := review(deal(3, pyramid.Standard()), pyramid.Line{pyramid.Draw()}); found != (Review{Verdict: solver.Unwinnable}) {
		t.Errorf("a deal that never could be won: %+v", found)
	}

	// One who only draws loses in the end with every card known, which is no bad luck.
	start := deal(1, pyramid.Standard())
	pass := append(slices.Repeat(pyramid.Line{pyramid.Draw()}, pyramid.StockSize), pyramid.Redeal())
	idle := slices.Concat(pass, pass, pass[:pyramid.StockSize])
	slip := review(start, idle).Slip
	if slip == nil || slip.Cause != Mistake || slip.Winning != slip.Better || slip.Chance != 0 || slip.BetterChance != 1 || slip.Move != idle[slip.Index] {
		t.Fatalf("an idle game: %+v", slip)
	}
	if found := review(start, append(idle[:slip.Index:slip.Index], slip.Better)); found.Verdict != solver.Winnable {
		t.Errorf("going back to %+v leaves the game %v", slip, found.Verdict)
	}

	// Whoever follows the hints and still loses had bad luck.
	onePass, unlucky := pyramid.Rules{Passes: 1, Goal: pyramid.ClearPyramid}, 0
	for n := uint64(1); unlucky < 3; n++ {
		start := deal(n, onePass)
		var moves pyramid.Line
		for now := start; verdict(t, s, now) == solver.Winnable && !now.Won(); now, _ = start.PlayLine(moves) {
			line, _ := e.player.AppendMoves(t.Context(), nil, now.View())
			moves = append(moves, line[0])
		}
		if len(moves) == 0 {
			continue
		}
		if slip := review(start, moves).Slip; slip != nil {
			if unlucky++; slip.Cause != BadLuck || slip.Better != slip.Move || slip.Index != len(moves)-1 || slip.Chance == 0 {
				t.Errorf("deal %d: %+v", n, slip)
			}
			if found := review(start, append(moves[:slip.Index], slip.Winning)); found.Verdict != solver.Winnable {
				t.Errorf("deal %d: the winning move of %+v leaves the game %v", n, slip, found.Verdict)
			}
		}
	}
}

func TestACauseIsNamedOnlyWhenTheOrdersShowIt(t *testing.T) {
	for _, test := range []struct {
		orders, both, onlyOther, onlyOwn int
		want                             Cause
	}{
		{10, 2, 2, 0, Unclear}, {100, 22, 22, 0, Mistake}, // the same shares, from few orders or many
		{10, 4, 0, 0, Unclear}, {100, 40, 0, 0, BadLuck},
		{1000, 960, 40, 0, BadLuck}, {1000, 940, 60, 0, Mistake}, // a trifle, or not
		{1000, 500, 0, 100, BadLuck}, {1000, 10, 30, 0, Mistake}, {1000, 0, 0, 0, BadLuck},
		{100, 10, 20, 15, Unclear},
	} {
		own := expert.Choice{Wins: test.both + test.onlyOwn}
		other := expert.Choice{Wins: test.both + test.onlyOther}
		for order := range test.orders {
			own.WinsIn = append(own.WinsIn, order >= test.onlyOther && order < test.onlyOther+own.Wins)
			other.WinsIn = append(other.WinsIn, order < other.Wins)
		}
		if got := causeOf(own, other); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// An order costs most under draw three. The true chances are those of a thousand orders.
func TestAHurriedAdviserSamplesEnoughUnderDrawThree(t *testing.T) {
	rules := pyramid.Standard()
	rules.Draw = pyramid.DrawThree
	adviser := New(solver.New(0), NewHurriedExpert(0))

	found, err := adviser.Advise(t.Context(), gameOf(t, deal(9, rules), slices.Repeat(pyramid.Line{pyramid.Draw()}, 4)))
	if err != nil || math.Abs(found.Chance-0.175) > 0.1 || found.High-found.Low > 0.2 || found.Low == 0 {
		t.Errorf("deal 9 has a chance of 0.175, and gets %+v (%v)", found, err)
	}

	halving, _ := pyramid.ParseLine("6d+7d")
	review, err := adviser.Review(t.Context(), gameOf(t, deal(62, rules), halving))
	if err != nil || review.Slip == nil || review.Slip.Cause != Mistake || review.Slip.Better != pyramid.Draw() {
		t.Errorf("a move that takes deal 62 from 0.44 to 0.23 gets %+v (%v)", review.Slip, err)
	}
}
