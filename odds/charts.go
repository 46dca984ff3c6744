package odds

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/internal/words"
)

// The charts give heights in pixels and widths in per cent. They stretch to any screen,
// and their text keeps its size.

func across(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// A barChart has labelled bars on a scale from 0 to 100 %.
type barChart struct {
	Title  string
	Bars   []bar
	Height int
}

type bar struct {
	Label, Value, Width string
	Top                 int
	Strong              bool
}

func (c *barChart) add(label string, value figure, strong bool) {
	c.addBar(label, value.Share(), value.share, strong)
}

func (c *barChart) addBar(label, value string, share float64, strong bool) {
	const barPitch = 52
	c.Bars = append(c.Bars, bar{words.Capital(label), value, across(share), c.Height, strong})
	c.Height += barPitch
}

// Description is the chart in words, for a screen reader.
func (c *barChart) Description() string {
	parts := make([]string, len(c.Bars))
	for i, b := range c.Bars {
		parts[i] = b.Label + ": " + b.Value + "."
	}
	return strings.Join(parts, " ")
}

// rarityBands are the bars of the hard end. Each holds the decades of win rates before its end,
// that no earlier band has. They widen, because exact rates reach down to 1e-33 and beyond.
var rarityBands = []struct {
	end   int
	label string
}{
	{1, "1 in 10, or better"},
	{2, "down to 1 in 100"},
	{3, "down to 1 in 1,000"},
	{4, "down to 1 in 10,000"},
	{6, "down to 1 in a million"},
	{9, "down to 1 in a billion"},
	{12, "down to 1 in a trillion"},
	{mostDecades, "rarer still"},
}

// newRarityChart spreads out the deals that the histogram crowds into its first column.
// It is nil for a file that does not count them by decade.
func newRarityChart(g *Grading) *barChart {
	if len(g.Decades) == 0 && g.NeverWon == 0 {
		return nil
	}
	chart := &barChart{Title: "Deals by the chance that a game is won"}
	add := func(label string, deals uint64) {
		const thinnest = 0.005 // so that one deal in thousands still shows
		share := float64(deals) / float64(g.deals())
		if deals > 0 {
			share = max(share, thinnest)
		}
		chart.addBar(label, words.Count(deals, "deal"), share, false)
	}
	start := 0
	for _, band := range rarityBands {
		if end := min(band.end, len(g.Decades)); start < end {
			add(band.label, sum(g.Decades[start:end]))
			start = end
		}
	}
	if g.NeverWon > 0 {
		add("never won in its plays", g.NeverWon)
	}
	return chart
}

// A histogram shows the spread of win rates, with a line at each cut.
type histogram struct {
	Columns            []column
	Width              string
	MediumCut, EasyCut cutLine
	Tallest            column
}

type column struct {
	Left, Label string
	Deals       uint64
	Top, Height int
}

type cutLine struct {
	Left, Rate string
	// Flipped is set if the label must stand to the left of its line to stay in the chart.
	Flipped bool
}

func newHistogram(g *Grading) histogram {
	const baseline, tallest, gap = 220, 160, 0.004 // page.html draws the axis at the baseline
	step, most := 1/float64(len(g.Spread)), slices.Max(g.Spread[:])
	line := func(rate float64) cutLine { return cutLine{across(rate), percentOf(rate), rate > 0.45} }
	h := histogram{Width: across(step - gap), MediumCut: line(g.Cuts.Medium.WinRate), EasyCut: line(g.Cuts.Easy.WinRate)}
	for i, deals := range g.Spread {
		percent, height := 100/len(g.Spread), int((deals*tallest+most-1)/most)
		c := column{across(float64(i) * step), fmt.Sprintf("%d to %d %%", i*percent, (i+1)*percent), deals, baseline - height, height}
		h.Columns = append(h.Columns, c)
		if deals > h.Tallest.Deals {
			h.Tallest = c
		}
	}
	return h
}
