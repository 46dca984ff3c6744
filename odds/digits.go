package odds

import (
	"math"
	"strings"

	"pyramidgen/internal/words"
	"pyramidgen/shuffle"
)

// A figure is a share with its interval, to be shown with no more digits than that supports.
type figure struct {
	share    float64
	interval [2]float64
	atLeast  bool
	ceiling  ceiling
}

// A ceiling is the winnable share as it is shown. Rounding must not lift a player above it.
// The zero value is none.
type ceiling struct {
	share  float64
	places int
}

func (c ceiling) isPassedBy(share float64, places int) bool {
	return c.share > 0 && rounded(share, places, math.Round) > c.share
}

func (c Counts) figure() figure {
	return figure{share: c.Share(), interval: c.Interval(), atLeast: c.Unknown > 0}
}

// shownCeiling is none if unknown deals leave it open.
func (c Counts) shownCeiling() ceiling {
	if c.Unknown > 0 {
		return ceiling{}
	}
	places := c.figure().places()
	return ceiling{rounded(c.Share(), places, math.Round), places}
}

func (f figure) places() int { return placesFor((f.interval[1] - f.interval[0]) / 2) }

// placesFor gives the fewest decimal places of a percentage at which an interval that reaches
// so far to each side reaches at least two units of the last digit.
func placesFor(reach float64) (places int) {
	const most = 6
	for reach *= 100; places < most && reach < 2; places++ {
		reach *= 10
	}
	return places
}

// rounded keeps some decimal places of a share as a percentage.
func rounded(share float64, places int, round func(float64) float64) float64 {
	scale := math.Pow10(places + 2)
	// The inner rounding keeps 0.29, which is stored as 0.28999..., from being rounded down.
	const fine = 1e6
	return round(math.Round(share*scale*fine)/fine) / scale
}

func percent(share float64, places int, round func(float64) float64) string {
	return words.Percent(rounded(share, places, round), places)
}

func percentUnder(top ceiling, share float64, places int) string {
	if top.isPassedBy(share, places) {
		return percent(top.share, places, math.Floor)
	}
	return percent(share, places, math.Round)
}

// span joins two percentages: "65.2 to 65.9 %".
func span(low, high string) string {
	if low == high {
		return low
	}
	return strings.TrimSuffix(low, " %") + " to " + high
}

// Share gives "65.5 %", or "at least 65.5 %", which is rounded down so that it stays true.
func (f figure) Share() string {
	if f.atLeast {
		return "at least " + percent(f.share, f.places(), math.Floor)
	}
	return percentUnder(f.ceiling, f.share, f.places())
}

// Interval gives "65.2 to 65.9 %", rounded outwards.
func (f figure) Interval() string {
	return span(percent(f.interval[0], f.places(), math.Floor), percent(f.interval[1], f.places(), math.Ceil))
}

func saying(e estimate, what string) string {
	return e.Share() + " " + what + " (95 % interval " + e.Interval() + ")"
}

// String gives the share and its interval in words, with the digits that the interval supports.
func (c Counts) String() string { return saying(c.figure(), "winnable") }

// String is that of the row's counts, unless the row is not a random sample. It then says what
// was counted, with no interval.
func (r Row) String() string {
	if r.IsRandomSample() {
		return r.Counts.String()
	}
	return words.Number(r.Winnable) + " of " + pickedDeals(r) + " can be won; that is not the odds of the game"
}

// pickedDeals describes the deals of a row that is not a random sample.
func pickedDeals(r Row) string {
	if r.Source.Method == shuffle.Imported {
		return words.Count(r.Deals, "imported deck")
	}
	return words.Count(r.Deals, "deal") + " picked from " + words.Number(r.Source.Count)
}
