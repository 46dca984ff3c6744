package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pyramidgen/grader"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A Level is a name and rules. It may also be ordered, or be a challenge.
type Level struct {
	Name  grader.Level  `json:"name"`
	Rules pyramid.Rules `json:"rules"`
	// Aim, if set, makes it a challenge: to reach Target, in at most MaxMoves unless that is 0.
	Aim      solver.Aim `json:"aim,omitzero"`
	Target   int        `json:"target,omitempty"`
	MaxMoves int        `json:"max_moves,omitempty"`
	// Ordered is set if the deals are played step by step. Their win rates then follow Curve.
	Ordered bool  `json:"ordered,omitempty"`
	Curve   Curve `json:"curve,omitzero"`
	// Recipe is nil for the thirds, which share the catalogue's.
	*Recipe
}

// Thirds stands for easy, medium and hard together, which are chosen as one and then cut apart.
// It is the empty name, because those are what a job adds to when no level is named.
const Thirds grader.Level = ""

// IsPlain reports whether the level is neither ordered nor a challenge. Only such levels give dailies.
func (l Level) IsPlain() bool { return !l.Ordered && l.Aim == "" }

// Challenge is what the solver must meet for a deal of the level.
func (l Level) Challenge() solver.Challenge {
	return solver.Challenge{Aim: l.Aim, Target: l.Target, MaxMoves: l.MaxMoves}
}

// Level gives the listed level of a name, or nil.
func (c *Catalogue) Level(name grader.Level) *Level {
	if i := slices.IndexFunc(c.Levels, func(l Level) bool { return l.Name == name }); i >= 0 {
		return &c.Levels[i]
	}
	return nil
}

// HasThirds reports whether the catalogue lists the three levels that its cuts part.
func (c *Catalogue) HasThirds() bool {
	return slices.ContainsFunc(c.Levels, func(l Level) bool { return l.Recipe == nil })
}

func (c *Catalogue) recipeOf(level Level) *Recipe { return cmp.Or(level.Recipe, &c.Recipe) }

// IsIn reports whether a deal is in a level, which may be Thirds.
func (c *Catalogue) IsIn(entry *Entry, level grader.Level) bool {
	if level == Thirds {
		return c.Level(entry.Level).Recipe == nil
	}
	return entry.Level == level
}

// validate checks the level's own fields, and its recipe if it has one.
func (l Level) validate() error {
	switch {
	case l.Aim == "" && (l.Target != 0 || l.MaxMoves != 0):
		return errors.New("a target or a limit on the moves needs an aim")
	case l.Aim != "" && l.Target == 0:
		return ErrNoTarget
	case l.Aim != "" && l.Ordered:
		return errors.New("a level cannot be both ordered and a challenge")
	}
	err := l.Rules.Validate()
	if l.Aim != "" {
		err = cmp.Or(err, l.Challenge().Validate(), l.Rules.RequireTraditional("a challenge"))
	}
	if l.Recipe != nil {
		err = cmp.Or(err, l.Recipe.validate(), l.validateUnder(l.Rules))
	}
	if l.Recipe != nil && l.Ordered {
		err = cmp.Or(err, l.Curve.Validate())
	}
	return err
}

// ErrNoTarget is the fault of a challenge that no player could meet, or that any line would.
var ErrNoTarget = errors.New("a challenge needs a target")

func validateName(name grader.Level) error {
	const longest = 60
	text := string(name)
	isPlainText := utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
	if text == "" || text != strings.TrimSpace(text) || !isPlainText || utf8.RuneCountInString(text) > longest {
		return fmt.Errorf("a level's name must be 1 to %d characters of text, with no space at either end, not %.70q", longest, name)
	}
	return nil
}

// alike reports whether two names differ in letter case and spacing at most.
func alike(a, b grader.Level) bool {
	joined := func(name grader.Level) string { return strings.Join(strings.Fields(string(name)), "") }
	return strings.EqualFold(joined(a), joined(b))
}

// String gives the rules and any challenge in words.
func (l Level) String() string {
	text := l.Rules.String()
	if l.Aim != "" {
		text += fmt.Sprintf(", reach %d of %s", l.Target, l.Aim)
	}
	if l.MaxMoves != 0 {
		text += " in " + words.Count(l.MaxMoves, "move")
	}
	return text
}
