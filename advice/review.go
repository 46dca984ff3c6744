package advice

import (
	"context"
	"math"
	"slices"

	"pyramidgen/advice/internal/expert"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Review looks back on a game, finished or not.
type Review struct {
	// Verdict is that of the position after the moves.
	Verdict solver.Verdict
	// Slip is the move that lost the game. It is nil if the game is not lost or never could be
	// won, and if a search gave up before that move was certain.
	Slip *Slip
}

// A Slip is the move that turned a game that could be won into one that cannot.
type Slip struct {
	// Index counts the moves before it, which is where to go back to.
	Index int
	Move  pyramid.Move
	// Better is the expert's move there, seeing what the player saw, and may be Move itself.
	// If the expert's is another move but not clearly better, a third with a higher chance takes its place.
	Better pyramid.Move
	// Chance and BetterChance are the shares of the unseen cards' orders that the two leave winnable.
	Chance, BetterChance float64
	// Unseen counts the cards that had not been in sight.
	Unseen int
	Cause  Cause
	// Winning keeps the win as the cards really lie, which Better may not. It is Better if that does.
	Winning pyramid.Move
}

// A Cause says whether the player could have known that a move was wrong.
type Cause string

const (
	// Mistake means that another move was clearly better, by what the player had seen.
	Mistake Cause = "mistake"
	// BadLuck means that the expert plays the same, or that no move was much better.
	BadLuck Cause = "luck"
	// Unclear means that the orders that could be tried in the time do not tell the two apart.
	Unclear Cause = "unclear"
)

// Review finds the move that lost a game, and judges it by what the player had seen by then.
// It fails as Hint does.
func (a *Adviser) Review(ctx context.Context, g Game) (Review, error) {
	hint, err := a.Hint(ctx, g, HintOptions{})
	if err != nil || hint.Undo == 0 {
		return Review{Verdict: hint.Verdict}, err
	}
	index := len(g.moves) - hint.Undo
	before := g.before(index)
	slip, err := a.judge(ctx, before, g.moves[index])
	if err != nil {
		return Review{}, err
	}
	winning, found, err := a.winningMove(ctx, before, slip.Better)
	if err != nil || !found {
		return Review{Verdict: hint.Verdict}, err
	}
	slip.Winning = winning
	return Review{Verdict: hint.Verdict, Slip: &slip}, nil
}

// judge samples the unseen cards until it is clear whether a move was a mistake, or the most effort is spent.
func (a *Adviser) judge(ctx context.Context, g Game, played pyramid.Move) (Slip, error) {
	expertLine, err := a.expertLine(ctx, g)
	if err != nil {
		return Slip{}, err
	}
	view, effort := g.inSight(), a.expert.effort
	chances, err := a.expert.player.Chances(ctx, view, func(c expert.Chances, positions int64) bool {
		// It looks only at every hundredth order, because each look is another chance of a fluke.
		if c.Orders%enoughOrders == 0 && effort.isSpent(c, positions) && compare(c, played, expertLine[0]).Cause != Unclear {
			return true
		}
		return c.Orders >= mostOrders || positions >= effort.most
	})
	if err != nil {
		return Slip{}, err
	}
	slip := compare(chances, played, expertLine[0])
	slip.Index, slip.Unseen = len(g.moves), view.Unseen()
	if slip.Unseen == 0 && slip.BetterChance > slip.Chance {
		slip.Cause = Mistake // the one order that was tried is the real one
	}
	return slip, nil
}

// compare holds the played move against the expert's, and then against the one with the highest chance.
func compare(c expert.Chances, played, experts pyramid.Move) Slip {
	choiceOf := func(move pyramid.Move) expert.Choice {
		return c.Choices[slices.IndexFunc(c.Choices, func(choice expert.Choice) bool { return choice.Move == move })]
	}
	own, better := choiceOf(played), choiceOf(experts)
	cause := BadLuck
	if played != experts {
		highest := slices.MaxFunc(c.Choices, func(a, b expert.Choice) int { return a.Wins - b.Wins })
		if causeOf(own, better) != Mistake && highest.Wins > max(own.Wins, better.Wins) {
			better = highest
		}
		cause = causeOf(own, better)
	}
	return Slip{Move: played, Better: better.Move, Chance: c.Share(own.Wins), BetterChance: c.Share(better.Wins), Cause: cause}
}

// causeOf compares two moves in the same orders. Only the orders that just one of them wins say
// anything about the gap between them, as in McNemar's test.
func causeOf(own, other expert.Choice) Cause {
	differing := 0
	for order, wins := range own.WinsIn {
		if wins != other.WinsIn[order] {
			differing++
		}
	}
	// All are counts of orders. The margin is two standard errors, and allows for orders that have not come up.
	gap, margin := float64(other.Wins-own.Wins), 2*math.Sqrt(float64(differing+2))
	trifle := float64(other.Wins) / 20
	notMuch := max(float64(other.Wins)/5, float64(len(own.WinsIn))/100)
	switch {
	case gap > margin && gap >= trifle:
		return Mistake
	case gap+margin <= notMuch:
		return BadLuck
	}
	return Unclear
}

// winningMove gives a move that keeps a game winnable: the preferred one if it does.
func (a *Adviser) winningMove(ctx context.Context, g Game, preferred pyramid.Move) (move pyramid.Move, found bool, err error) {
	after, _ := g.now.Play(preferred) // it is one of the legal moves
	result, err := a.solver.Decide(ctx, after)
	if err != nil || result.Verdict == solver.Winnable {
		return preferred, true, err
	}
	hint, err := a.Hint(ctx, g, HintOptions{})
	move, found = hint.Move()
	return move, found, err
}
