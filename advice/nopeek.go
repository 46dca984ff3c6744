package advice

import (
	"context"
	"slices"

	"pyramidgen/advice/internal/expert"
	"pyramidgen/internal/stats"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// Advice is a hint that uses only what the player has seen.
//
// A chance is the share of the unseen cards' orders that could be won by a player who knew the order.
// That is a ceiling for one who does not. An order whose search gave up counts as a win.
type Advice struct {
	// Chance is the chance that some move wins.
	Chance float64
	// Low and High are the ends of its 95 % interval. Both equal Chance if no card is unseen.
	Low, High float64
	// Choices has every legal move, in the order of Position.Moves.
	Choices []Choice
	// Unseen counts the cards that have not been in sight, and Orders the random orders of them that were tried.
	Unseen, Orders int
	// PairWaits is set if the move is a draw though a pair inside the pyramid is on offer.
	// Such a pair stays on offer while more cards are seen.
	PairWaits bool

	line pyramid.Line // what the expert plays before it looks again
}

// A Choice is a move, with the chance that it leaves.
type Choice struct {
	Move   pyramid.Move
	Chance float64
}

// Move is the expert's move, which need not have the highest chance. There is none if the game is over.
func (a Advice) Move() (move pyramid.Move, ok bool) { return first(a.line) }

// An effort says how many positions a chance may cost.
type effort struct {
	// usual ends the sampling once there are enoughOrders, and most ends it however few there are.
	usual, most int64
}

var (
	fullEffort    = effort{usual: 10_000_000, most: 10_000_000}
	hurriedEffort = effort{usual: 60_000, most: 3_000_000}
)

// The 95 % interval of a chance reaches at most 10 points each way with enoughOrders, and 3 with mostOrders.
const enoughOrders, mostOrders = 100, 1000

func (e effort) isSpent(c expert.Chances, positions int64) bool {
	return c.Orders >= mostOrders || positions >= e.most || positions >= e.usual && c.Orders >= enoughOrders
}

// Advise gives the expert's move and the chance of every move, without the cards that have not been
// in sight. It fails only if the game is not valid or ctx ends.
func (a *Adviser) Advise(ctx context.Context, g Game) (Advice, error) {
	view := g.inSight()
	chances, err := a.expert.player.Chances(ctx, view, a.expert.effort.isSpent)
	if err != nil {
		return Advice{}, err
	}
	chance := chances.Share(chances.Wins)
	advice := Advice{Chance: chance, Low: chance, High: chance, Unseen: view.Unseen(), Orders: chances.Orders}
	if advice.Unseen > 0 && !view.Won() {
		advice.Low, advice.High = stats.Wilson(uint64(chances.Wins), uint64(chances.Orders))
	}
	for _, choice := range chances.Choices {
		advice.Choices = append(advice.Choices, Choice{Move: choice.Move, Chance: chances.Share(choice.Wins)})
	}
	advice.line, err = a.expertLine(ctx, g)
	move, ok := advice.Move()
	advice.PairWaits = ok && move == pyramid.Draw() && hasPyramidPair(view)
	return advice, err
}

// expertLine gives the moves that the expert makes before it looks again. Once every card has been
// in sight it prefers a hint's line, because only that is sure not to lead round in circles.
func (a *Adviser) expertLine(ctx context.Context, g Game) (pyramid.Line, error) {
	view := g.inSight()
	if view.Unseen() == 0 {
		hint, err := a.Hint(ctx, g, HintOptions{})
		if err != nil || hint.Verdict == solver.Winnable {
			return hint.Line, err
		}
	}
	return a.expert.player.AppendMoves(ctx, nil, view)
}

func hasPyramidPair(view pyramid.View) bool {
	places := view.Table().Pyramid
	return slices.ContainsFunc(view.Moves(), func(move pyramid.Move) bool {
		cards := move.Cards()
		return len(cards) == 2 && slices.Contains(places[:], cards[0]) && slices.Contains(places[:], cards[1])
	})
}
