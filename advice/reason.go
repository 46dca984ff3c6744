package advice

import (
	"context"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Loss says why a game never could be won, and how far it can get.
type Loss struct {
	// Reason is the cause in words, and then the most cards, with no full stop at the end.
	Reason string
	// Blockers are a smallest set of cards that could not all leave even if the whole stock were in
	// reach and every other card could leave alone. If there is none, the stock's order is the cause.
	// With a cell there are none, and in Giza only cards that are short of partners.
	Blockers []pyramid.Card
	// Passes, unless it is 0, is a number of passes that would win. PassesProved says that fewer would not.
	Passes       int
	PassesProved bool
	// MostCards is the most pyramid cards that a line was found to clear. MostCardsProved says that none clears more.
	// Neither is set with a cell or in Giza.
	MostCards       int
	MostCardsProved bool
}

// lossOf explains a position that is proved to be lost. It fails only if ctx ends.
func lossOf(ctx context.Context, s *solver.Solver, p pyramid.Position) (loss Loss, err error) {
	var places []int
	places, loss.Reason = blockersOf(p)
	switch rules := p.Rules(); {
	case places != nil:
	case rules.Layout == pyramid.Giza && rules.Cell:
		loss.Reason = oneCellIsTooFew
	case rules.Layout == pyramid.Giza:
		loss.Reason = "However its cards pair up, some of the pairs cover each other"
	default:
		if loss, err = blameStock(ctx, s, p); err != nil {
			return Loss{}, err
		}
	}
	for _, place := range places {
		loss.Blockers = append(loss.Blockers, p.Deck()[place])
	}
	if !p.Rules().IsTraditional() {
		return loss, nil // the search for the most cards knows neither a cell nor Giza
	}
	most, err := s.Best(ctx, p, solver.Challenge{Aim: solver.Cards})
	loss.MostCards, loss.MostCardsProved = most.Worth, most.Proved
	loss.Reason += ". " + loss.mostCardsInWords()
	return loss, err
}

// blockersOf gives the places of a smallest blocked set with its words, or nil.
// Cards that are short of partners are the plainest cause, and no blocked set is smaller:
// they are two at most, and a card that is blocked by itself is short of partners.
func blockersOf(p pyramid.Position) (places []int, reason string) {
	if p.Rules().Cell {
		return nil, "" // by way of the cell, any two cards may meet
	}
	if short := shortOfPartners(p); short != nil {
		return short, explainShortage(p, short)
	}
	if p.Rules().Layout == pyramid.Giza {
		return nil, ""
	}
	var game board.Game
	deck, table := p.Deck(), board.TableOf(&p)
	game.Load(&deck, p.Rules())
	search := pairing{Game: &game, cards: table.Cards, stock: table.Stock}
	for rest := search.smallestBlocked().Places(); rest != 0; rest &= rest - 1 {
		places = append(places, bits.TrailingZeros64(rest))
	}
	if places == nil {
		return nil, ""
	}
	return places, explainKnot(p, places)
}

// explainKnot words a blocked set in which no rank is short of partners.
func explainKnot(p pyramid.Position, places []int) string {
	var clauses []string
	for rest := slices.Clone(places); len(rest) > 0; {
		var alike []int // the cards that can meet the same partners as the first
		partners := partnersOf(p, rest[:1])
		rest = slices.DeleteFunc(rest, func(place int) bool {
			same := slices.Equal(partnersOf(p, []int{place}), partners)
			if same {
				alike = append(alike, place)
			}
			return same
		})
		clauses = append(clauses, names(p, alike)+" can meet only "+names(p, partners))
	}
	return names(p, places) + " block each other: " + strings.Join(clauses, "; ") + "; and however they pair up, some of the pairs cover each other"
}

const oneCellIsTooFew = "Its cards block each other, and one cell is not enough to part them"

// blameStock explains a loss in which no cards block each other, or which has a cell.
func blameStock(ctx context.Context, s *solver.Solver, p pyramid.Position) (loss Loss, err error) {
	passes, proved, err := passesToWin(ctx, s, p)
	rules, had := p.Rules(), strconv.Itoa(int(p.Rules().Passes))
	switch {
	case err != nil:
		return Loss{}, err
	case passes > 0 && proved:
		return Loss{Reason: "It needs " + strconv.Itoa(passes) + " passes through the stock, and the rules give " + had, Passes: passes, PassesProved: true}, nil
	case passes > 0:
		return Loss{Reason: strconv.Itoa(passes) + " passes through the stock would win it, and the rules give " + had, Passes: passes}, nil
	case !proved:
		return Loss{Reason: "No cards block each other, so the order of the stock is what loses it"}, nil
	}
	// Drawing one with unlimited passes reaches every stock card, so only their pairs with each other can fail.
	if rules.Draw != pyramid.DrawOne {
		size := map[pyramid.DrawSize]string{pyramid.DrawTwo: "two", pyramid.DrawThree: "three"}[rules.Draw]
		rules.Draw, rules.Passes = pyramid.DrawOne, pyramid.Unlimited
		if result, err := solveUnder(ctx, s.Decide, p, rules); err != nil || result.Verdict != solver.Unwinnable {
			return Loss{Reason: "No number of passes would win it: in draws of " + size + ", the stock cards that it needs do not all come free"}, err
		}
	}
	if rules.Cell {
		return Loss{Reason: "No number of passes would win it. " + oneCellIsTooFew}, nil
	}
	return Loss{Reason: "No number of passes would win it: the stock cards that must pair with each other cannot all be brought together"}, nil
}

func (l Loss) mostCardsInWords() string {
	switch count := strconv.Itoa(l.MostCards); {
	case l.MostCards == pyramid.PyramidSize:
		return "The pyramid can be cleared, but not the stock with it"
	case l.MostCardsProved:
		return "At most " + count + " of the pyramid's 28 cards can be cleared"
	default:
		return "At least " + count + " of the pyramid's 28 cards can be cleared"
	}
}
