package odds

import (
	"bytes"
	_ "embed"
	"html/template"
	"math"
	"slices"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

var (
	//go:embed page.html
	pageMarkup string
	//go:embed page.css
	pageStyle string
	//go:embed numbers.html
	numbersMarkup string
)

// EncodeHTML gives odds.html: one file with no script, that makes no request.
// The table must pass Validate.
func (t *Table) EncodeHTML() ([]byte, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	layout, err := template.New("page").Funcs(template.FuncMap{
		"number":  words.Number[uint64],
		"short":   shortNumber,
		"deals":   func(n uint64) string { return words.Count(n, "deal") },
		"capital": words.Capital,
		"figure":  Row.figure,
		"winners": Row.winners,
		"picked":  pickedDeals,
		"source":  sourceInWords,
		"flags":   splitAtFlags,
	}).Parse(pageMarkup)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = layout.Execute(&text, page{t, t.Rows[0], template.CSS(pageStyle)})
	// A figure and its per cent sign stay on one line. Git may have given the templates CRLF.
	return []byte(strings.NewReplacer(" %", "\u00a0%", "\r\n", "\n").Replace(text.String())), err
}

// splitAtFlags cuts a command where it may wrap. A browser would also break a flag at its hyphens.
func splitAtFlags(command string) []string {
	return strings.Split(strings.ReplaceAll(command, " --", "\n--"), "\n")
}

// A page is what page.html draws from.
type page struct {
	*Table
	Headline Row
	Style    template.CSS
}

func (p page) Title() string      { return p.title() }
func (p page) Citation() string   { return p.citation() }
func (p page) Commands() []string { return p.commands() }

// HasStock is false if the headline is of Giza, which hides no card.
func (p page) HasStock() bool { return p.Headline.Rules.Layout != pyramid.Giza }

func (p page) AnyUnknown() bool {
	return slices.ContainsFunc(p.Rows, func(r Row) bool { return r.Unknown > 0 })
}

// Numbers is the paragraph that a site can quote, and that the game shows in its help.
func (p page) Numbers() (template.HTML, error) {
	text, err := p.Fill("numbers.html", numbersMarkup)
	return template.HTML(text), err
}

// InHundred is the headline as a whole number of deals in 100, or 0 if that would mislead
// or say nothing new.
func (p page) InHundred() int {
	if share := p.Headline.Share(); p.Headline.Unknown == 0 && p.Headline.figure().places() > 0 && share >= 0.01 && share <= 0.99 {
		return int(math.Round(100 * share))
	}
	return 0
}

// Played lists the rows that have players' shares.
func (p page) Played() []Row {
	return slices.DeleteFunc(slices.Clone(p.Rows), func(r Row) bool { return r.Players() == nil })
}

// Overlooks lists the chances with which the simple players of those rows overlook a pair.
func (p page) Overlooks() (chances []float64) {
	for _, row := range p.Rows {
		if played := row.simplePlayers(); played.rates != nil && !slices.Contains(chances, played.overlook) {
			chances = append(chances, played.overlook)
		}
	}
	return chances
}

func (p page) AnyExpert() bool {
	return slices.ContainsFunc(p.Rows, func(r Row) bool { return r.BestPlay() != nil })
}

// ByPlayer charts the headline's players beside the ceiling, if any played.
func (p page) ByPlayer() *barChart {
	chart := &barChart{Title: "Share of all deals that are won, by player"}
	for _, share := range p.Headline.Players() {
		chart.add(playerInWords(share.Player), share.figure(), share.Player == expertPlayer)
	}
	if chart.Bars == nil {
		return nil
	}
	chart.add(ceilingInWords, p.Headline.figure(), p.Headline.Expert == nil)
	return chart
}

// withPasses gives the row of the headline's rules with some passes, if both are random samples.
func (p page) withPasses(passes pyramid.Passes) *Row {
	rules := p.Headline.Rules
	rules.Passes = passes
	if row := p.Row(rules); row != nil && row.IsRandomSample() && p.Headline.IsRandomSample() {
		return row
	}
	return nil
}

// ByPasses charts the headline's rules with each number of passes, if more than one was counted.
func (p page) ByPasses() *barChart {
	chart := &barChart{Title: "Share of deals that can be won, by passes"}
	for _, passes := range passesOf(p.Rows) {
		if row := p.withPasses(passes); row != nil {
			label, _ := splitRules(row.Rules)
			chart.add(label, row.figure(), row.Rules == p.Headline.Rules)
		}
	}
	if len(chart.Bars) < 2 {
		return nil
	}
	return chart
}

// A losses splits the headline's lost deals by cause.
type losses struct {
	*barChart
	// SameDeals is set if both rows counted the same deals, so that the split is an exact count.
	SameDeals               bool
	Impossible, OutOfPasses uint64
}

// Losses needs a row with unlimited passes, and no unknown deals.
func (p page) Losses() *losses {
	limited, endless := p.Headline, p.withPasses(pyramid.Unlimited)
	if endless == nil || limited.Rules == endless.Rules || limited.Unknown+endless.Unknown > 0 || limited.Unwinnable == 0 {
		return nil
	}
	split := &losses{
		barChart:  &barChart{Title: "Share of all deals that are lost, by cause"},
		SameDeals: limited.Source == endless.Source && limited.Winnable <= endless.Winnable,
	}
	outOfPasses := difference(endless.figure(), limited.figure())
	if split.SameDeals {
		split.Impossible, split.OutOfPasses = endless.Unwinnable, endless.Winnable-limited.Winnable
		outOfPasses = Counts{Deals: limited.Deals, Winnable: split.OutOfPasses}.figure()
	}
	split.add("lost with any passes", Counts{Deals: endless.Deals, Winnable: endless.Unwinnable}.figure(), true)
	split.add("only for lack of passes", outOfPasses, false)
	return split
}

// difference estimates a-b from two samples. Its interval spans both of theirs.
func difference(a, b figure) figure {
	return figure{share: max(0, a.share-b.share), interval: [2]float64{max(0, a.interval[0]-b.interval[1]), max(0, a.interval[1]-b.interval[0])}}
}

// A graded is a row's grading with its charts.
type graded struct {
	*Grading
	Rules     pyramid.Rules
	Deals     uint64
	Histogram histogram
	Rarity    *barChart
}

// Graded gives the first row that has a grading.
func (p page) Graded() *graded {
	i := slices.IndexFunc(p.Rows, func(r Row) bool { return r.Grading != nil })
	if i < 0 {
		return nil
	}
	g := p.Rows[i].Grading
	return &graded{g, p.Rows[i].Rules, g.deals(), newHistogram(g), newRarityChart(g)}
}

// Level gives the number of deals of a level.
func (g *graded) Level(name string) uint64 { return g.Levels[grader.Level(name)] }

// Means gives each player's mean win rate on the graded deals, in words.
func (g *graded) Means() (means []winner) {
	for _, rate := range g.Players {
		f := rate.figure()
		means = append(means, winner{Who: string(rate.Player), Share: f.Share(), Interval: f.Interval()})
	}
	return means
}

// Rarest is k if the hardest deal is won less than once in 10^k games. It is 0 unless the chart
// cannot show that.
func (g *graded) Rarest() int {
	if lastBand := rarityBands[len(rarityBands)-2].end; len(g.Decades) > lastBand {
		return len(g.Decades) - 1
	}
	return 0
}
