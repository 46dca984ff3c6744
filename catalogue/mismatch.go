package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/internal/flagname"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A MismatchError lists the settings in which new deals differ from the published ones that they are to join.
type MismatchError struct{ Differences []Difference }

// A Difference is one setting, with its value in the catalogue and for the new deals.
type Difference struct {
	// Setting is the name of the command's flag for it, such as "passes" or "play-seed".
	Setting   string
	Kept, New string
}

func (e *MismatchError) Error() string {
	parts := make([]string, len(e.Differences))
	for i, d := range e.Differences {
		parts[i] = fmt.Sprintf("%s %s, not %s", d.Setting, d.Kept, d.New)
	}
	return "it was made with " + strings.Join(parts, "; ")
}

func (e *MismatchError) compare(setting string, kept, now any) {
	if kept != now {
		e.Differences = append(e.Differences, Difference{setting, cmp.Or(fmt.Sprint(kept), "none"), cmp.Or(fmt.Sprint(now), "none")})
	}
}

func (e *MismatchError) orNil() error {
	if e.Differences == nil {
		return nil
	}
	return e
}

// ErrOtherSource is the fault of mixing a site's decks with numbered deals, whose numbers would clash.
var ErrOtherSource = errors.New("imported decks and numbered deals cannot share a catalogue")

// checkChanges refuses a change to a setting that published deals depend on. The search, the bounds on
// the win rate and a step up to exact rates may change, because they say nothing of those deals.
func (c *Catalogue) checkChanges(was, now Level) error {
	var e MismatchError
	if len(c.Deals) > 0 {
		if (was.Source.Method == shuffle.Imported) != (now.Source.Method == shuffle.Imported) {
			return ErrOtherSource
		}
		e.compare(flagname.Shuffle, was.Source.Method, now.Source.Method)
		e.compare(flagname.Seed, was.Source.Seed, now.Source.Seed)
	}
	if !slices.ContainsFunc(c.Deals, func(entry Entry) bool { return c.IsIn(&entry, was.Name) }) {
		return e.orNil()
	}
	switch {
	case was.Ordered && !now.Ordered:
		return fmt.Errorf("the level %q is ordered, so only a longer campaign adds to it", was.Name)
	case now.Ordered && !was.Ordered:
		return fmt.Errorf("the level %q is not ordered, so it cannot take steps", was.Name)
	}
	for _, option := range pyramid.Options() {
		e.compare(option.Name, option.Value(was.Rules), option.Value(now.Rules))
	}
	e.compare(flagname.Aim, was.Aim, now.Aim)
	e.compare(flagname.Target, was.Target, now.Target)
	e.compare(flagname.MaxMoves, was.MaxMoves, now.MaxMoves)
	e.compare(flagname.Easiest, was.Curve.Easiest, now.Curve.Easiest)
	e.compare(flagname.Player, was.Grading.Player, now.Grading.Player)
	e.compare(flagname.Overlook, was.Grading.Overlook, now.Grading.Overlook)
	e.compare(flagname.PlaySeed, was.Grading.PlaySeed, now.Grading.PlaySeed)
	e.compare(flagname.Exact, was.Grading.Exact, was.Grading.Exact && now.Grading.Exact)
	e.compare(flagname.Fair, was.Fair, now.Fair)
	return e.orNil()
}
