package advice

import (
	"slices"

	"pyramidgen/pyramid"
)

// steady keeps hints from going round the stock for ever when passes are unlimited. It takes the line
// that a search found from p, and gives the line to follow. The search function gives the line from
// another position, or nil if there is none as good.
//
// A search that is not exact may put a removal off, and so may the search after the next draw, and
// so on. But a player who only draws comes to the same redeal again and again. So we search from that
// redeal too, and if its line makes its first removal where the player now stands, that is the hint.
func steady(p pyramid.Position, line pyramid.Line, search func(pyramid.Position) (pyramid.Line, error)) (pyramid.Line, error) {
	if p.Rules().Passes != pyramid.Unlimited || len(line) == 0 || !isTurn(line[0]) || isTurn(p.Moves()[0]) {
		return line, nil
	}
	redealt := p
	for len(redealt.Stock()) > 0 {
		redealt, _ = redealt.Play(pyramid.Draw())
	}
	redealt, _ = redealt.Play(pyramid.Redeal())
	settled, err := search(redealt)
	turns := slices.IndexFunc(settled, func(move pyramid.Move) bool { return !isTurn(move) })
	if err != nil || turns < 0 {
		return line, err
	}
	if end, _ := redealt.PlayLine(settled[:turns]); len(end.Waste()) == len(p.Waste()) {
		return settled[turns:], nil
	}
	return line, nil
}
