package advice

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

func deal(n uint64, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{Method: shuffle.SplitMix}.Deck(n), rules)
}

func gameOf(t *testing.T, start pyramid.Position, moves pyramid.Line) Game {
	t.Helper()
	g, err := NewGame(start).Play(moves)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// hinter can give hints and nothing else.
func hinter(s *solver.Solver) *Adviser { return &Adviser{solver: s} }

func hintFor(t *testing.T, s *solver.Solver, start pyramid.Position, moves pyramid.Line) Hint {
	t.Helper()
	hint, err := hinter(s).Hint(t.Context(), gameOf(t, start, moves), HintOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return hint
}

func after(t *testing.T, start pyramid.Position, moves pyramid.Line) pyramid.Position {
	t.Helper()
	p, err := start.PlayLine(moves)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func verdict(t *testing.T, s *solver.Solver, p pyramid.Position) solver.Verdict {
	t.Helper()
	result, err := s.Decide(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return result.Verdict
}

// winners gives the first deals that a short search wins. Some rule sets have few, or none in reach.
func winners(t *testing.T, rules pyramid.Rules, most int) (starts []pyramid.Position) {
	s := solver.New(2000)
	for n := uint64(1); n <= 20_000 && len(starts) < most; n++ {
		if verdict(t, s, deal(n, rules)) == solver.Winnable {
			starts = append(starts, deal(n, rules))
		}
	}
	if len(starts) == 0 {
		t.Fatal("no winnable deal")
	}
	return starts
}

// wander plays random legal moves.
func wander(p pyramid.Position, length int, random *rand.Rand) (line pyramid.Line) {
	for moves := p.Moves(); len(moves) > 0 && len(line) < length; moves = p.Moves() {
		line = append(line, moves[random.IntN(len(moves))])
		p, _ = p.Play(line[len(line)-1])
	}
	return line
}

// follow takes hints to the end of the game, and fails unless they win with no position twice.
func follow(t *testing.T, s *solver.Solver, start pyramid.Position, moves pyramid.Line) pyramid.Line {
	t.Helper()
	type table struct {
		left  uint64
		waste int
		pass  int
	}
	seen := map[table]bool{}
	for p := after(t, start, moves); !p.Won(); p = after(t, start, moves) {
		now := table{p.Left(), len(p.Waste()), p.Pass()}
		if p.Rules().Passes == pyramid.Unlimited {
			now.pass = 0
		}
		if seen[now] {
			t.Fatalf("%v: hints go round after %v", start.Deck(), moves)
		}
		seen[now] = true
		hint := hintFor(t, s, start, moves)
		if hint.Verdict != solver.Winnable {
			t.Fatalf("%v: %s after %v", start.Deck(), hint.Verdict, moves)
		}
		if err := p.Replay(hint.Line); err != nil {
			t.Fatalf("%v after %v: %v", start.Deck(), moves, err)
		}
		moves = append(moves, hint.Line[0])
	}
	if hint := hintFor(t, s, start, moves); hint.Verdict != solver.Winnable || len(hint.Line) > 0 {
		t.Fatalf("a won game gives %+v", hint)
	}
	return moves
}

func TestUndoIsLeastAndHintsWinFromThere(t *testing.T) {
	rescued := 0
	for _, rules := range pyramid.Standard().Variants() {
		t.Run(rules.String(), func(t *testing.T) {
			s, random := solver.New(0), rand.New(rand.NewPCG(1, 2))
			for _, start := range winners(t, rules, 3) {
				moves := wander(start, 10+random.IntN(90), random)
				hint := hintFor(t, s, start, moves)
				undo := 0
				for verdict(t, s, after(t, start, moves[:len(moves)-undo])) != solver.Winnable {
					undo++
				}
				if hint.Undo != undo || (hint.Verdict == solver.Winnable) != (undo == 0) {
					t.Fatalf("%v after %v: got %+v, want undo %d", start.Deck(), moves, hint, undo)
				}
				rescued += min(undo, 1)
				follow(t, s, start, moves[:len(moves)-undo])
			}
		})
	}
	if rescued < 32 {
		t.Errorf("only %d games were lost", rescued)
	}
}

func TestHintsWinWithNoMoreSearchThanTheDealTook(t *testing.T) {
	for _, rules := range pyramid.Standard().Variants() {
		for _, start := range winners(t, rules, 2) {
			result, _ := solver.New(0).Solve(t.Context(), start)
			follow(t, solver.New(result.Positions), start, nil)
		}
	}
}

func TestASmallLimitNeverGivesAFalseAnswer(t *testing.T) {
	exact, random := solver.New(0), rand.New(rand.NewPCG(3, 4))
	var unknown, bounded, dealUnknown int
	for n := range uint64(1500) {
		start := deal(n+1, pyramid.Standard())
		moves := wander(start, random.IntN(100), random)
		got, want := hintFor(t, solver.New(int64(5+n%60)), start, moves), hintFor(t, exact, start, moves)
		switch {
		case got.Verdict == solver.Unknown:
			unknown++
		case got.Verdict != want.Verdict:
			t.Fatalf("deal %d: got %+v, want %+v", n+1, got, want)
		case got.Deal == solver.Unknown:
			dealUnknown++
		case got.UndoAtMost > 0 && want.Undo > 0 && got.UndoAtMost >= want.Undo:
			bounded++
		case got.Deal != want.Deal || got.Undo != want.Undo:
			t.Fatalf("deal %d: got %+v, want %+v", n+1, got, want)
		}
	}
	if unknown == 0 || bounded == 0 || dealUnknown == 0 {
		t.Errorf("a case was not met: %d unknown, %d bounded, %d of an unknown deal", unknown, bounded, dealUnknown)
	}
}

func TestErrors(t *testing.T) {
	start := deal(1, pyramid.Standard())
	_, err := NewGame(start).Play(pyramid.Line{pyramid.Draw(), pyramid.Redeal()})
	if want := "move 2 (redeal) is illegal: the stock is not empty yet"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if _, err := hinter(solver.New(0)).Hint(t.Context(), NewGame(start).Seen(), HintOptions{}); !errors.Is(err, ErrUnseen) {
		t.Errorf("got %v for a game with unseen cards", err)
	}
	if _, err := hinter(solver.New(0)).Hint(t.Context(), Game{}, HintOptions{}); err == nil {
		t.Error("a game with no cards got a hint")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	// Only a long search looks at its context.
	for n := uint64(1); n < 100_000; n++ {
		if _, err = hinter(solver.New(0)).Hint(ended, NewGame(deal(n, pyramid.Standard())), HintOptions{}); err != nil {
			break
		}
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from an ended context", err)
	}
}
