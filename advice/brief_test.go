package advice

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

func preset(name string, passes pyramid.Passes) pyramid.Rules {
	rules, err := pyramid.Preset(name)
	if err != nil {
		panic(err)
	}
	rules.Passes = passes
	return rules
}

func TestFollowedHintsWasteFewMoves(t *testing.T) {
	s := solver.New(0)
	for _, rules := range []pyramid.Rules{preset("standard", 3), preset("standard", pyramid.Unlimited), preset("par", 3), preset("tut", pyramid.Unlimited)} {
		followed, fewest := 0, 0
		for _, start := range winners(t, rules, 4) {
			exact, err := hinter(s).Hint(t.Context(), NewGame(start), HintOptions{Shortest: true})
			if err != nil || !exact.Shortest || start.Replay(exact.Line) != nil {
				t.Fatalf("%v: the shortest hint is %+v, %v", rules, exact, err)
			}
			followed, fewest = followed+len(follow(t, s, start, nil)), fewest+len(exact.Line)
		}
		if followed < fewest || followed*100 > fewest*108 {
			t.Errorf("%v: hints take %d moves where %d do", rules, followed, fewest)
		}
	}
}

// Under unlimited passes a draw of three can still lose the game.
func TestUndoCountsDrawsOfThree(t *testing.T) {
	s, random, lostByDrawing := solver.New(0), rand.New(rand.NewPCG(5, 6)), 0
	for _, start := range slices.Repeat(winners(t, preset("tut", pyramid.Unlimited), 10), 5) {
		moves := wander(start, 60, random)
		undo := 0
		for verdict(t, s, after(t, start, moves[:len(moves)-undo])) != solver.Winnable {
			undo++
		}
		if hint := hintFor(t, s, start, moves); hint.Undo != undo {
			t.Fatalf("%v after %v: got %+v, want undo %d", start.Deck(), moves, hint, undo)
		}
		if undo > 0 && isTurn(moves[len(moves)-undo]) {
			lostByDrawing++
		}
	}
	if lostByDrawing == 0 {
		t.Error("no game was lost by a draw")
	}
}

// This search always turns the stock until the second removal that it meets, so left alone it makes none.
func TestASearchThatPutsRemovalsOffCannotCircle(t *testing.T) {
	putOff := func(p pyramid.Position) (line pyramid.Line, _ error) {
		for met := 0; ; {
			moves := p.Moves()
			if !isTurn(moves[0]) {
				if met++; met == 2 {
					return append(line, moves[0]), nil
				}
			}
			line = append(line, moves[len(moves)-1])
			p, _ = p.Play(line[len(line)-1])
		}
	}
	for _, name := range []string{"standard", "tut"} {
		start := deal(1, preset(name, pyramid.Unlimited))
		for p, turns := start, 0; p.Left() == start.Left(); turns++ {
			line, _ := putOff(p)
			line, err := steady(p, line, putOff)
			if after(t, p, line); err != nil || turns > 2*pyramid.StockSize {
				t.Fatalf("%s: no removal in %d turns (%v)", name, turns, err)
			}
			p = after(t, p, line[:1])
		}
	}
}

func TestFollowingAnAimReachesItsWorth(t *testing.T) {
	s := solver.New(0)
	for _, rules := range []pyramid.Rules{preset("standard", 3), preset("standard", pyramid.Unlimited), preset("tut", pyramid.Unlimited)} {
		for n, c := range []solver.Challenge{{Aim: solver.Score}, {Aim: solver.Score, Target: 100}, {Aim: solver.Cards}, {Aim: "rank:7"}} {
			p, promised := deal(uint64(n+1), rules), 0
			for moves := 0; ; moves++ {
				attempt, err := hinter(s).towardAim(t.Context(), p, c)
				if c.Target != 0 {
					attempt.Worth = min(attempt.Worth, c.Target)
				}
				if err != nil || moves > 0 && attempt.Worth != promised || moves > 1000 {
					t.Fatalf("%v, %+v: after %d moves toward %d, got %+v, %v", rules, c, moves, promised, attempt, err)
				}
				if promised = attempt.Worth; len(attempt.Line) == 0 {
					break
				}
				p = after(t, p, attempt.Line[:1])
			}
			if c.Aim.Worth(p) < promised {
				t.Errorf("%v, %+v: hints end at %d, not %d", rules, c, c.Aim.Worth(p), promised)
			}
		}
	}
}
