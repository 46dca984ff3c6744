package advice

import (
	"context"
	"slices"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A history is the position after each number of moves, from none to all.
type history []pyramid.Position

func historyOf(g Game) history {
	p := g.start
	past := history{p}
	for _, move := range g.moves {
		p, _ = p.Play(move)
		past = append(past, p)
	}
	return past
}

// rescue finds the last winnable position before one that is lost. Every position after a lost one
// is lost, so it bisects; a search that gives up narrows nothing but its own position.
func (h history) rescue(ctx context.Context, s *solver.Solver, lost int) (Hint, error) {
	winnable := -1
	untried := make([]int, lost)
	for i := range untried {
		untried[i] = i
	}
	for len(untried) > 0 {
		middle := len(untried) / 2
		result, err := s.Decide(ctx, h[untried[middle]])
		switch {
		case err != nil:
			return Hint{}, err
		case result.Verdict == solver.Winnable:
			winnable, untried = untried[middle], untried[middle+1:]
		case result.Verdict == solver.Unwinnable:
			lost, untried = untried[middle], untried[:middle]
		default:
			untried = slices.Delete(untried, middle, middle+1)
		}
	}
	hint := Hint{Verdict: solver.Unwinnable, Deal: solver.Winnable}
	switch {
	case lost == 0:
		loss, err := lossOf(ctx, s, h[0])
		return Hint{Verdict: solver.Unwinnable, Deal: solver.Unwinnable, Loss: loss}, err
	case winnable < 0:
		hint.Deal = solver.Unknown
	case winnable+1 == lost:
		hint.Undo = len(h) - 1 - winnable
	default:
		hint.UndoAtMost = len(h) - 1 - winnable
	}
	return hint, nil
}
