package campaign

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"

	"pyramidgen/catalogue"
	"pyramidgen/internal/display"
	"pyramidgen/internal/stats"
	"pyramidgen/internal/words"
	"pyramidgen/shuffle"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"chance": func(rate float64) string { return percentage(rate, 3) },
	"steps":  func(n int) string { return words.Count(n, "step") },
	"last":   func(steps []Step) Step { return steps[len(steps)-1] },
	"title":  Step.title,
}).Parse(pageText))

// A page has the campaign with its chart. Every place is a percentage of the chart, so that
// it fits any width without scaling its text.
type page struct {
	*Campaign
	Origin string
	// Stray is how far the worst deal's odds are from the curve's, as a share of those.
	Stray   string
	Lines   []line
	Dots    []dot
	Radius  float64
	Ticks   []tick
	Stripes []stripe
}

type point struct{ X, Y string }

// A line joins two steps of the curve.
type line struct{ From, To point }

type dot struct {
	point
	Step
}

type tick struct{ Y, Label string }

// A stripe shades one band.
type stripe struct {
	X, Width, Middle string
	Band             int
	Shaded, Labelled bool
}

// margin is the room above and below the curve, in log-odds.
const margin = 0.3

// EncodeHTML gives a page that draws the curve with the deals on it. The campaign must be sound.
func (c *Campaign) EncodeHTML() ([]byte, error) {
	const (
		mostBandLabels = 12
		mostLargeDots  = 80
	)
	var heights []float64
	for _, target := range c.Curve.Targets() {
		heights = append(heights, target.Height)
	}
	top, bottom := heights[0]+margin, heights[len(heights)-1]-margin
	x := func(steps float64) string { return percent(steps / float64(len(heights))) }
	y := func(height float64) string { return percent((top - height) / (top - bottom)) }
	at := func(index int, height float64) point { return point{x(float64(index) + 0.5), y(height)} }

	p := page{Campaign: c, Origin: origin(c.Source), Stray: words.Percent(math.Ceil(float64(100*stats.Exp(c.Stray()))-100)/100, 0), Radius: 4}
	if len(heights) > mostLargeDots {
		p.Radius = 2
	}
	first := 0
	for _, part := range c.Curve.InParts() {
		last := first + part.Length - 1
		p.Lines, first = append(p.Lines, line{at(first, heights[first]), at(last, heights[last])}), last+1
	}
	for i, step := range c.Steps {
		p.Dots = append(p.Dots, dot{at(i, stats.LogOdds(step.WinRate)), step})
	}
	for _, rate := range tickRates(top, bottom, c.Curve.Easiest) {
		p.Ticks = append(p.Ticks, tick{y(stats.LogOdds(rate)), tickLabel(rate)})
	}
	for _, band := range c.Bands() {
		before, length := float64(band[0].Number-1), float64(len(band))
		p.Stripes = append(p.Stripes, stripe{x(before), x(length), x(before + float64(length/2)), band[0].Band, band[0].Band%2 == 0, c.Curve.Bands > 1 && c.Curve.Bands <= mostBandLabels})
	}
	var text bytes.Buffer
	err := pageTemplate.Execute(&text, p)
	return text.Bytes(), err
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" }

// tickRates picks round win rates between two heights, far enough apart to be read.
// The roundest go first, so that they are the ones to stay.
func tickRates(top, bottom, fallback float64) (rates []float64) {
	const mostTicks = 11
	round := []float64{0.5, 0.9, 0.99, 0.999}
	for _, leading := range []float64{1, 3} {
		for power := -1; stats.LogOdds(math.Pow10(power)) > bottom-math.Ln10; power-- {
			round = append(round, leading*math.Pow10(power))
		}
	}
	for _, rate := range append(round, 0.7, 0.8, 0.6, 0.4, 0.2, 0.95) {
		height := stats.LogOdds(rate)
		crowds := func(other float64) bool { return math.Abs(height-stats.LogOdds(other)) < (top-bottom)/mostTicks }
		if height < top && height > bottom && !slices.ContainsFunc(rates, crowds) {
			rates = append(rates, rate)
		}
	}
	if rates == nil {
		return []float64{fallback}
	}
	return rates
}

// percentage writes a win rate with some significant digits. One that would need many zeros is
// written as "1 in" so many, and as a power of ten only where that number is past reading too.
func percentage(rate float64, digits int) string {
	if rate < smallestPercentage {
		return words.Chance(rate)
	}
	if rate > 0.999 { // it would be rounded up to 100
		digits++
	}
	return fmt.Sprintf("%#.*g %%", digits, 100*rate)
}

const smallestPercentage = 0.01

func tickLabel(rate float64) string {
	if rate < smallestPercentage {
		return words.Chance(rate)
	}
	return fmt.Sprintf("%.4g %%", 100*rate)
}

func origin(source catalogue.Source) string {
	tried := source.Count
	for _, earlier := range source.Earlier {
		tried += earlier.Count
	}
	if source.Method == shuffle.Imported {
		return words.Count(tried, "imported deck")
	}
	return fmt.Sprintf("%s of the %s shuffle with seed %d", words.Count(tried, "deal"), source.Method, source.Seed)
}

// Terms explains the passes, and the rules that are not the standard ones.
func (p page) Terms() []display.Term { return display.Terms(p.Rules) }

// title is what the deal's owner calls it.
func (s Step) title() string {
	return cmp.Or(s.ID.String(), s.Name, strconv.FormatUint(s.Deal, 10))
}
