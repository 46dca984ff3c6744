package catalogue

import (
	"errors"
	"fmt"
	"slices"

	"pyramidgen/internal/stats"
	"pyramidgen/internal/words"
)

const (
	// MaxSteps is the most steps in a curve.
	MaxSteps = 5000
	// Nearer to 1, a win rate's digits no longer fix its log-odds. Below leastRate no deal has been seen.
	mostRate, leastRate = 0.9999, 1e-100
)

// A Curve is win rates that fall evenly in log-odds, cut into bands of equal length.
type Curve struct {
	Length  int     `json:"length"`
	Easiest float64 `json:"easiest"`
	Hardest float64 `json:"hardest"`
	Bands   int     `json:"bands"`
	// Parts is set once the curve has been made longer. Each part falls evenly by itself,
	// and one with no bands of its own goes on in the last band of the part before.
	Parts []Part `json:"parts,omitempty" since:"3"`
}

// A Part is the steps that were added to a curve at one time.
type Part struct {
	Length  int     `json:"length"`
	Easiest float64 `json:"easiest"`
	Hardest float64 `json:"hardest"`
	Bands   int     `json:"bands"`
}

// InParts gives the parts, also of a curve that has only one.
func (c Curve) InParts() []Part {
	if c.Parts != nil {
		return c.Parts
	}
	return []Part{{c.Length, c.Easiest, c.Hardest, c.Bands}}
}

// Validate returns an error unless the curve can be drawn.
func (c Curve) Validate() error {
	if err := (Part{c.Length, c.Easiest, c.Hardest, c.Bands}).validate(); err != nil {
		return err
	}
	length, bands := 0, 0
	for _, part := range c.InParts() {
		if err := part.validate(); err != nil {
			return err
		}
		length, bands = length+part.Length, bands+part.Bands
	}
	if c.InParts()[0].Bands == 0 || length != c.Length || bands != c.Bands {
		return errors.New("the curve needs a band, and parts that add up to its length and its bands")
	}
	return nil
}

func (p Part) validate() error {
	inRange := func(rate float64) bool { return rate >= leastRate && rate <= mostRate }
	switch {
	case p.Length < 1 || p.Length > MaxSteps:
		return fmt.Errorf("the length must be from 1 to %d, not %d", MaxSteps, p.Length)
	case !inRange(p.Easiest):
		return fmt.Errorf("the easiest win rate must be from %v to %v, not %v", leastRate, mostRate, p.Easiest)
	case !inRange(p.Hardest):
		return fmt.Errorf("the hardest win rate must be from %v to %v, not %v", leastRate, mostRate, p.Hardest)
	case p.Hardest > p.Easiest:
		return fmt.Errorf("the hardest win rate, %v, is above the easiest, %v; a harder deal has a lower one", p.Hardest, p.Easiest)
	case p.Length == 1 && p.Hardest != p.Easiest:
		return fmt.Errorf("one step cannot have both %v and %v as its win rate", p.Easiest, p.Hardest)
	case p.Bands < 0 || p.Bands > p.Length:
		return fmt.Errorf("%d steps cannot make %d bands", p.Length, p.Bands)
	}
	return nil
}

// ErrShorter is the fault of a curve that would change published steps.
var ErrShorter = errors.New("a published curve can only get longer and go on to harder deals")

// Extend gives the curve with a greater length, and so many bands and such a hardest rate in all. The new
// steps fall evenly from the win rate of the last deal so far, or stay there if the curve ends no lower.
func (c Curve) Extend(length, bands int, hardest, lastRate float64) (Curve, error) {
	added := Part{Length: length - c.Length, Hardest: min(hardest, lastRate), Bands: bands - c.Bands}
	switch {
	case added.Length == 0 && added.Bands == 0 && hardest == c.Hardest:
		return c, nil
	case added.Length <= 0 || added.Bands < 0 || hardest > c.Hardest:
		return c, fmt.Errorf("it has %s in %s, down to a win rate of %v, and %w", words.Count(c.Length, "step"), words.Count(c.Bands, "band"), c.Hardest, ErrShorter)
	}
	const digits = 7
	top, bottom := stats.LogOdds(lastRate), stats.LogOdds(added.Hardest)
	added.Easiest = max(added.Hardest, stats.RateAt(top-(top-bottom)/float64(added.Length), digits))
	if added.Length == 1 {
		added.Easiest = added.Hardest
	}
	longer := Curve{length, c.Easiest, hardest, bands, append(slices.Clone(c.InParts()), added)}
	return longer, longer.Validate()
}

// A Target is what a curve asks of one step.
type Target struct {
	// Height is the win rate in log-odds.
	Height float64
	Band   int
}

// Targets gives each step of a valid curve. Within a part, bands differ in length by one step at most.
func (c Curve) Targets() (targets []Target) {
	bandsBefore := 0
	for _, part := range c.InParts() {
		top := stats.LogOdds(part.Easiest)
		fall := (top - stats.LogOdds(part.Hardest)) / float64(max(1, part.Length-1))
		for i := range part.Length {
			band := bandsBefore + min(1, part.Bands) + i*part.Bands/part.Length
			targets = append(targets, Target{top - float64(float64(i)*fall), band})
		}
		bandsBefore += part.Bands
	}
	return targets
}
