package shortest

import "pyramidgen/pyramid"

// retrace finds the moves between the visits that led to a win.
func (s *Search) retrace(start pyramid.Position, win *state) pyramid.Line {
	var line pyramid.Line
	for _, g := range s.frontier.wayTo(win) {
		owed := g.drawnKings & g.Stock &^ win.Stock // lazy Kings that the line takes sooner than the search did
		start, line, _ = bridge(start, line, g.Cards().Places()|(g.Stock&^owed).Places(), int(g.moves)+owed.Count())
	}
	return line
}

// bridge extends a line, to at most a length, until just some places are left.
func bridge(p pyramid.Position, line pyramid.Line, left uint64, length int) (_ pyramid.Position, _ pyramid.Line, ok bool) {
	if p.Left() == left || len(line) == length {
		return p, line, p.Left() == left
	}
	for _, move := range p.Moves() {
		if next, _ := p.Play(move); left&^next.Left() == 0 {
			if end, longer, ok := bridge(next, append(line, move), left, length); ok {
				return end, longer, true
			}
		}
	}
	return p, line, false
}
