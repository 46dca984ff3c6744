package engine

import "pyramidgen/pyramid"

func viewOf(g game, p pyramid.Position) Object {
	var places, removals, holds []any
	for place, card := range p.Deck() {
		places = append(places, Object{"card": card.String(), "pile": p.Pile(place), "free": p.Free(place)})
	}
	var turn, passesLeft, worth any
	for _, move := range g.legalMoves() {
		switch card, isHold := move.Held(); {
		case isHold:
			holds = append(holds, Object{"move": move.String(), "card": card.String()})
		case move == pyramid.Draw() || move == pyramid.Redeal():
			turn = move.String()
		default:
			removals = append(removals, Object{"move": move.String(), "cards": texts(move.Cards())})
		}
	}
	if passes := p.Rules().Passes; p.Rules().Layout == pyramid.Giza {
		passesLeft = 0
	} else if passes != pyramid.Unlimited {
		passesLeft = int(passes) - p.Pass()
	}
	if g.challenge != nil {
		worth = g.challenge.Aim.Worth(p)
	}
	return Object{
		"places": places, "removals": removals, "holds": holds, "turn": turn,
		"pass": p.Pass(), "passesLeft": passesLeft, "won": g.isWon(), "stuck": g.isStuck(),
		"worth": worth, "hasExpert": g.expertsRefusal() == nil,
	}
}

// texts lists cards or moves in their notation.
func texts[T interface{ String() string }](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item.String()
	}
	return list
}
