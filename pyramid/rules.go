package pyramid

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Rules say how Pyramid is played; options.go describes each field. The zero value is not
// a valid rule set: start from Standard.
type Rules struct {
	Passes Passes `json:"passes"`
	// StockTop frees the top of the stock too, also to pair with the top of the waste.
	StockTop bool `json:"stock_top"`
	// Overlap lets a free pyramid card pair with a card that it alone still covers.
	Overlap bool     `json:"overlap"`
	Goal    Goal     `json:"goal"`
	Draw    DrawSize `json:"draw,omitempty"`
	// Cell adds a cell that holds any one free card, until that is removed. No goal is reached while it is full.
	Cell bool `json:"cell,omitempty"`
	// Layout is Giza only if Passes, StockTop and Draw are standard, for it has no stock.
	Layout Layout `json:"layout,omitempty"`
}

// Passes is the number of times through the stock: from 1 to MostPasses, or Unlimited.
type Passes int

// MostPasses is the highest limit on the passes.
const MostPasses = 9

// Unlimited lets the waste be turned back any number of times.
const Unlimited Passes = -1

// Goal says which cards must go for a win.
type Goal string

// The two goals.
const (
	ClearPyramid Goal = "pyramid"
	ClearAll     Goal = "all"
)

// DrawSize says how many cards a draw turns. It turns them one by one, so the last lies on top.
// If the stock has fewer, it turns them all.
type DrawSize uint8

const (
	// DrawOne is the zero value, so rules that do not speak of the draw turn one card.
	DrawOne DrawSize = 0
	// DrawTwo turns two cards.
	DrawTwo DrawSize = 2
	// DrawThree turns three.
	DrawThree DrawSize = 3
)

// Standard is three passes to clear the pyramid, drawing one card, with no other rule switched on.
func Standard() Rules { return Rules{Passes: 3, Goal: ClearPyramid} }

// EveryRuleSet lists each valid combination of the rules' values. It grows when a rule is added.
func EveryRuleSet() []Rules {
	all := []Rules{Standard()}
	for _, option := range options {
		var more []Rules
		for i := range option.settings {
			for _, rules := range all {
				option.set(&rules, i)
				more = append(more, rules)
			}
		}
		all = more
	}
	return slices.DeleteFunc(all, func(r Rules) bool { return r.Validate() != nil })
}

// Variants lists the 32 rule sets that a census counts together with these rules. They have
// a stock, the same Draw, 1, 2, 3 or unlimited passes, and no cell.
func (r Rules) Variants() []Rules {
	return slices.DeleteFunc(EveryRuleSet(), func(other Rules) bool {
		return other.Draw != r.Draw || other.Passes > 3 || !other.IsTraditional()
	})
}

// IsTraditional reports whether the fast searches, shortest lines, aims and the expert know these rules.
// It lists those that they know, so a cell, Giza and any new rule are left out.
func (r Rules) IsTraditional() bool {
	r.Passes, r.StockTop, r.Overlap, r.Goal, r.Draw = 0, false, false, "", DrawOne
	return r == Rules{}
}

// RequireTraditional returns nil if IsTraditional is true. Otherwise it refuses a feature by name,
// with an error that wraps errors.ErrUnsupported.
func (r Rules) RequireTraditional(feature string) error {
	switch {
	case r.IsTraditional():
		return nil
	case r.Cell:
		return unsupported(feature + " is not available with a cell")
	case r.Layout == Giza:
		return unsupported(feature + " is not available in Giza")
	}
	return unsupported(feature + " is not available under these rules")
}

// RequireExpert is RequireTraditional for a feature that needs the expert. That has no plans for a stock
// with a cell. Giza hides no card, so there it follows the solver.
func (r Rules) RequireExpert(feature string) error {
	if r.Layout == Giza {
		return nil
	}
	return r.RequireTraditional(feature)
}

type unsupported string

func (u unsupported) Error() string { return string(u) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }

// Validate returns an error unless every rule has one of its values, and applies if it is not standard.
func (r Rules) Validate() error {
	for _, option := range options {
		if option.index(r) < 0 {
			return option.refuse(option.Value(r))
		}
		if !option.Applies(r) && option.index(r) != option.index(Standard()) {
			return errors.New(option.Name + " cannot be " + option.Value(r) + " in Giza, which has no stock")
		}
	}
	return nil
}

// String describes the rules in words, such as "3 passes, stock top, clear the pyramid".
func (r Rules) String() string { return r.join(", ", func(s setting) string { return s.words }) }

// Key names the rules in the names of stored files, such as "3-passes_clear-the-pyramid".
// Unlike the words of String, it never changes.
func (r Rules) Key() string { return r.join("_", func(s setting) string { return s.key }) }

func (r Rules) join(separator string, part func(setting) string) string {
	var parts []string
	for _, option := range options {
		if text := part(option.settingOf(r)); text != "" && option.Applies(r) {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, separator)
}

// Implies reports whether every line that wins under these rules wins under the others too,
// at its end or sooner.
func (r Rules) Implies(others Rules) bool {
	for _, option := range options {
		if from, to := option.settingOf(r), option.settingOf(others); from != to && from.ease >= to.ease {
			return false
		}
	}
	return true
}

// String gives the number, or "unlimited".
func (p Passes) String() string {
	if p == Unlimited {
		return "unlimited"
	}
	return strconv.Itoa(int(p))
}

// MarshalJSON writes a number, or the string "unlimited".
func (p Passes) MarshalJSON() ([]byte, error) {
	if p == Unlimited {
		return []byte(`"unlimited"`), nil
	}
	return []byte(p.String()), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Passes) UnmarshalJSON(text []byte) error {
	rules, err := passesOption.Set(Rules{}, strings.Trim(string(text), `"`))
	*p = rules.Passes
	return err
}

// Cards is the number of cards that a draw turns.
func (d DrawSize) Cards() int { return max(1, int(d)) }

// String gives the number of cards, or shows a value that is not valid as Go would spell it.
func (d DrawSize) String() string {
	if d == 1 || d > DrawThree {
		return "DrawSize(" + strconv.Itoa(int(d)) + ")"
	}
	return strconv.Itoa(d.Cards())
}

// MarshalJSON writes the number of cards.
func (d DrawSize) MarshalJSON() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (d *DrawSize) UnmarshalJSON(text []byte) error {
	rules, err := drawOption.Set(Rules{}, string(text))
	*d = rules.Draw
	return err
}
