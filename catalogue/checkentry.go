package catalogue

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// entry checks one deal against its level.
func (c *checker) entry(entry *Entry) {
	if entry.Retired != "" && !isDate(entry.Retired) {
		c.fault(entry.Deal, "it is retired from %.40q, which is not a date written YYYY-MM-DD", entry.Retired)
	}
	deck, err := pyramid.ParseDeck(entry.Cards)
	if err != nil {
		c.fault(entry.Deal, "its cards are no deck: %v", err)
		return
	}
	if entry.Cards != deck.String() {
		c.fault(entry.Deal, "its cards are not written one space apart")
	}
	level := c.Level(entry.Level)
	if level == nil {
		c.fault(entry.Deal, "its level must be one that the catalogue lists, not %.40q", entry.Level)
		return
	}
	if entry.Step != 0 && !level.Ordered {
		c.fault(entry.Deal, "it has a step, but its level is not ordered")
	}
	if c.compact {
		return
	}
	c.origin(entry, deck, c.recipeOf(*level).Source)
	c.line(entry, deck, level)
	if entry.SiteLevel && c.Adopted == nil {
		c.fault(entry.Deal, "its level is said to be the site's, but the catalogue was not adopted")
	}
	if entry.Rating != nil {
		c.rating(entry, level)
	} else if level.Aim == "" {
		c.fault(entry.Deal, "it has no win rate")
	}
}

func (c *checker) origin(entry *Entry, deck pyramid.Deck, source Source) {
	if source.Method == shuffle.Imported {
		return
	}
	if deck != source.Deck(entry.Deal) {
		c.fault(entry.Deal, "its cards are not those that the %s shuffle deals for that number with seed %d", source.Method, source.Seed)
	}
	if !source.holds(entry.Deal) {
		c.fault(entry.Deal, "it lies outside the source's range")
	}
}

func (c *checker) line(entry *Entry, deck pyramid.Deck, level *Level) {
	start, goal := pyramid.Deal(deck, level.Rules), "win"
	line, err := pyramid.ParseLine(entry.Line)
	if level.Aim != "" {
		goal = "meet the challenge"
	}
	if err == nil {
		err = level.replay(start, line)
	}
	if err != nil {
		c.fault(entry.Deal, "its line does not %s: %v", goal, err)
	} else if entry.Line != strings.Join(strings.Fields(entry.Line), " ") {
		c.fault(entry.Deal, "its moves are not written one space apart")
	}
}

// replay returns an error unless a line wins, or meets the level's challenge if it has one.
func (l *Level) replay(start pyramid.Position, line pyramid.Line) error {
	if l.Aim == "" {
		return start.Replay(line)
	}
	switch end, err := start.PlayLine(line); {
	case err != nil:
		return err
	case l.Aim.Worth(end) < l.Target:
		return fmt.Errorf("it reaches %d of %d", l.Aim.Worth(end), l.Target)
	case l.MaxMoves != 0 && len(line) > l.MaxMoves:
		return fmt.Errorf("it has %d moves, and only %d are allowed", len(line), l.MaxMoves)
	}
	return nil
}

func (c *checker) rating(entry *Entry, level *Level) {
	if low, high := entry.CI95[0], entry.CI95[1]; !within(low, 0, entry.WinRate) || !within(high, entry.WinRate, 1) {
		c.fault(entry.Deal, "its win rate %v must lie in its interval %v, within 0 to 1", entry.WinRate, entry.CI95)
	}
	if entry.Rated == grader.Exactly && entry.CI95[0] != entry.CI95[1] {
		c.fault(entry.Deal, "its win rate is said to be exact, but has the interval %v", entry.CI95)
	} else if !slices.Contains([]grader.Rated{"", grader.Exactly, grader.ByFallback}, entry.Rated) {
		c.fault(entry.Deal, `its "rated" must be exact or fallback, not %.40q`, entry.Rated)
	}
	if !isCount(entry.Plays) {
		c.fault(entry.Deal, "it records no plays that can be counted: %d", entry.Plays)
	}
	most := pyramid.PyramidSize
	if level.Rules.Goal == pyramid.ClearAll {
		most = pyramid.DeckSize
	}
	if !within(entry.Cleared, 0, float64(most)) {
		c.fault(entry.Deal, "the cards cleared must be from 0 to %d, not %v", most, entry.Cleared)
	}
	switch cuts := c.Grading.Cuts; {
	case level.Recipe != nil:
	case cuts == nil:
		c.fault(entry.Deal, "it is in one of the thirds, but the grading has no cuts")
	case !entry.SiteLevel && cuts.Level(entry.Score(entry.Deal)) != entry.Level:
		c.fault(entry.Deal, "it is listed as %s, but the cuts make it %s", entry.Level, cuts.Level(entry.Score(entry.Deal)))
	}
}
