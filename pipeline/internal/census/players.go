package census

import (
	"context"
	"fmt"

	"pyramidgen/advice"
	"pyramidgen/grader"
	"pyramidgen/odds"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// SimplePlays is how often the casual and the tips player play each deal for their mean win rate.
// The deals differ so much that more plays would not narrow the interval.
const SimplePlays = 100

// Wins sums a simple player's wins in SimplePlays plays of each deal. Whole numbers add up
// to the same in any order.
type Wins struct {
	Sum     uint64 `json:"sum"`
	Squares uint64 `json:"squares"`
}

// Add counts one deal's plays.
func (w *Wins) Add(t grader.Tally) { w.merge(Wins{uint64(t.Wins), uint64(t.Wins * t.Wins)}) }

func (w *Wins) merge(more Wins) { w.Sum, w.Squares = w.Sum+more.Sum, w.Squares+more.Squares }

// Rate gives the mean win rate over the deals that were counted.
func (w Wins) Rate(player grader.Player, deals uint64) odds.PlayerRate {
	return odds.NewPlayerRate(player, SimplePlays, deals, float64(w.Sum)/SimplePlays, float64(w.Squares)/(SimplePlays*SimplePlays))
}

// games are the results of the players on some deals. The simple players play only the winnable ones.
type games struct {
	ExpertWon uint64 `json:"expert_won"`
	Casual    Wins   `json:"casual"`
	Tips      Wins   `json:"tips"`
}

func (g *games) merge(more games) {
	g.ExpertWon += more.ExpertWon
	g.Casual.merge(more.Casual)
	g.Tips.merge(more.Tips)
}

// players are one worker's. The simple two cost little beside the expert, so they always join it.
type players struct {
	rules        pyramid.Rules
	expert       *advice.Expert
	casual, tips *grader.Simulator
}

func newPlayers(rules pyramid.Rules, settings grader.Settings) *players {
	simulator := func(player grader.Player) *grader.Simulator {
		settings.Player = player
		return grader.NewSimulator(rules, settings)
	}
	return &players{rules, advice.NewExpert(settings.PlaySeed), simulator(grader.Casual), simulator(grader.Tips)}
}

// play adds a deck's games. The verdict only spares those that nobody could win.
func (p *players) play(ctx context.Context, deck pyramid.Deck, verdict solver.Verdict, sum *games) error {
	if verdict == solver.Unwinnable {
		return nil
	}
	if verdict == solver.Winnable {
		sum.Casual.Add(p.casual.Play(deck, grader.Tally{}, SimplePlays))
		sum.Tips.Add(p.tips.Play(deck, grader.Tally{}, SimplePlays))
	}
	_, won, err := p.expert.Play(ctx, pyramid.Deal(deck, p.rules))
	if won {
		sum.ExpertWon++
	}
	return err
}

// playersKey names all that the games depend on, beside the deals and the rules.
func playersKey(settings grader.Settings) string {
	return fmt.Sprintf("expert-%d-overlook-%v-play-seed-%d", advice.ExpertEdition, settings.Overlook, settings.PlaySeed)
}

// Expert gives the games of a job that had Players. Those of a shard are not its whole Source.
func (j *Job) Expert(result Result) *odds.Expert {
	counts := result.Counts[0]
	e := &odds.Expert{
		Source: j.Deals, Deals: counts.Deals, Won: result.games.ExpertWon, Winnable: counts.Winnable, Unknown: counts.Unknown,
		Edition: advice.ExpertEdition, PlaySeed: j.Players.PlaySeed, Overlook: j.Players.Overlook,
	}
	if counts.Winnable > 0 {
		e.Others = []odds.PlayerRate{result.games.Casual.Rate(grader.Casual, counts.Winnable), result.games.Tips.Rate(grader.Tips, counts.Winnable)}
	}
	return e
}
