// Package grader rates deals by how often a simulated player wins them, and cuts them
// into three levels. The players are simple programs, not people.
//
//   - Grade (grade.go) rates a whole set. It spends its plays in rounds, most on the deals near a
//     cut between two levels (rounds.go), and then levels them (levels.go).
//   - A Simulator (this file) plays one deal many times: move by move (steps.go), or from pair to
//     pair in the usual case (jumps.go). A player (players.go) chooses from a view that hides the
//     stock's order (view.go). A cell and Giza have a loop of their own (general.go).
//   - A Calculator (exact.go) computes the casual player's win rate with no sampling.
package grader

import (
	"cmp"
	"fmt"

	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// A Player is a way to choose among the pairs in sight. Every player takes Kings at once,
// draws when it takes nothing, and never reads a card that it has not seen.
type Player string

const (
	// Casual takes a random one of the pairs that it notices.
	Casual Player = "casual"
	// Tips is Casual with advice on which pair to take, and when to take none.
	Tips Player = "tips"
)

// Players lists the players.
func Players() []Player { return []Player{Casual, Tips} }

// Settings say who plays. With the deck and the rules, they fix every play.
type Settings struct {
	Player Player `json:"player"`
	// Overlook is the chance of missing each pair at each look: at least 0, and below 1. Giza ignores it.
	Overlook float64 `json:"overlook"`
	PlaySeed uint64  `json:"play_seed"`
}

// DefaultSettings is the casual player, overlooking one pair in ten.
func DefaultSettings() Settings { return Settings{Player: Casual, Overlook: 0.1} }

// Validate returns an error unless the player exists and Overlook is in range.
func (s Settings) Validate() error {
	if choosers[s.Player] == nil {
		return fmt.Errorf("the player must be one of %v, not %.40q", Players(), s.Player)
	}
	if inRange := s.Overlook >= 0 && s.Overlook < 1; !inRange {
		return fmt.Errorf("overlook must be at least 0 and below 1, not %v", s.Overlook)
	}
	return nil
}

// A Tally sums up some plays.
type Tally struct {
	Plays, Wins int64
	// Cleared counts the cards removed, of those that the goal asks for.
	Cleared int64
}

// A Simulator plays deals without allocating. Give each worker its own.
type Simulator struct {
	rules    pyramid.Rules
	settings Settings
	choose   chooser

	game    board.Game
	graph   graph
	play    play
	view    view
	options [maxOptions]board.Removal
	general generalPlay
}

// maxOptions is more pairs than can be in sight at once.
const maxOptions = board.MaxRemovals

// NewSimulator panics unless the rules and the settings are valid, and the Simulator's methods
// unless the deck is. Check what a user gave with their Validate methods first.
func NewSimulator(rules pyramid.Rules, settings Settings) *Simulator {
	mustBeValid(cmp.Or(rules.Validate(), settings.Validate()))
	s := &Simulator{rules: rules, settings: settings, choose: choosers[settings.Player], graph: newGraph()}
	if rules.Layout == pyramid.Giza {
		return s // with nothing to draw, a player looks until it has seen every pair
	}
	for n, chance := 1, settings.Overlook; n < len(s.view.missAll); n, chance = n+1, chance*settings.Overlook {
		s.view.missAll[n] = uint32(chance * (1 << 32))
	}
	return s
}

func mustBeValid(err error) {
	if err != nil {
		panic(fmt.Errorf("grader: %w", err))
	}
}

// Play adds the next plays of a deck to its tally. A play's random numbers depend on
// the deck, the play seed and the play's number alone.
func (s *Simulator) Play(deck pyramid.Deck, tally Tally, plays int64) Tally {
	seed, play := s.load(&deck), (*Simulator).playInSteps
	if s.canJump() {
		play = s.jumpingPlayer()
		s.loadGraph()
	} else if !s.rules.IsTraditional() {
		play = (*Simulator).playGenerally
	}
	for range plays {
		left := play(s, randomOf(seed, tally.Plays))
		tally.Plays++
		tally.Cleared += int64(s.cardsToClear(board.Full, board.FullStock) - left)
		if left == 0 {
			tally.Wins++
		}
	}
	return tally
}

// PlayOnce gives the moves of a deck's first play, and whether they win.
func (s *Simulator) PlayOnce(deck pyramid.Deck) (played pyramid.Line, won bool) {
	return s.spell(&deck, randomOf(s.load(&deck), 0))
}

// spell plays the loaded deck once, and writes down the moves.
func (s *Simulator) spell(deck *pyramid.Deck, random splitmix.Stream) (played pyramid.Line, won bool) {
	if s.rules.IsTraditional() {
		played = s.spellSteps(deck, random)
		return played, s.game.Won(s.play.Cards, s.play.Stock)
	}
	s.general.line = &played
	left := s.playGenerally(random)
	s.general.line = nil
	return played, left == 0
}

// load begins a deal, and gives the seed of its plays.
func (s *Simulator) load(deck *pyramid.Deck) (seed uint64) {
	mustBeValid(deck.Validate())
	s.game.Load(deck, s.rules)
	s.view.load(&s.game)
	if !s.rules.IsTraditional() {
		start := pyramid.Deal(*deck, s.rules)
		s.general.dealt = s.general.game.Load(&start)
	}
	seed = splitmix.Mix(s.settings.PlaySeed)
	for _, card := range deck {
		seed = splitmix.Mix(seed + splitmix.Step + uint64(card))
	}
	return seed
}

func randomOf(seed uint64, play int64) splitmix.Stream {
	return splitmix.Stream(splitmix.Mix(seed + uint64(play)))
}

func (s *Simulator) jumpingPlayer() func(*Simulator, splitmix.Stream) int {
	if s.settings.Player == Tips {
		return playInJumps[withTips]
	}
	return playInJumps[casually]
}

func (s *Simulator) canJump() bool {
	return !s.rules.StockTop && s.rules.Draw == pyramid.DrawOne && s.rules.IsTraditional()
}

// cardsToClear counts the cards that stand between a table and the goal.
func (s *Simulator) cardsToClear(cards board.Pyramid, stock board.Stock) int {
	if s.game.ClearAll {
		return cards.Count() + stock.Count()
	}
	return cards.Count()
}

// turnsBack reports whether the player turns the waste back after a pass, counted from 1.
// With unlimited passes it gives up once a whole pass has removed nothing.
func (s *Simulator) turnsBack(pass, cardsAtStart, cardsNow int) bool {
	if s.rules.Passes == pyramid.Unlimited {
		return cardsNow < cardsAtStart
	}
	return pass < int(s.rules.Passes)
}
