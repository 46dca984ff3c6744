package odds

import (
	"slices"

	"pyramidgen/internal/display"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

// knownGames are the rule sets that people know by name: the presets, and those of published games.
// docs/rules.md has the sources, and the differences that remain.
var knownGames = []struct {
	rules pyramid.Rules
	games string
}{
	{preset("standard"), ""},
	{preset("microsoft"), "Pyramid in the Microsoft Solitaire Collection, and PySolFC's Relaxed Pyramid"},
	{preset("par"), "Par Pyramid, and PySolFC's Pyramid"},
	{preset("classic"), "the traditional Pyramid, PySolFC's Pyramid Thirteen and Aisleriot's Thirteen"},
	{preset("tut"), "Windows' Tut's Tomb, drawing three"},
	{preset("giza"), "PySolFC's Giza"},
	{pyramid.Rules{Passes: 1, Overlap: true, Goal: pyramid.ClearPyramid}, "Windows' Tut's Tomb, drawing one"},
	{pyramid.Rules{Passes: pyramid.Unlimited, Goal: pyramid.ClearPyramid, Draw: pyramid.DrawThree}, "PySolFC's King Tut"},
}

func preset(name string) pyramid.Rules {
	rules, err := pyramid.Preset(name)
	if err != nil {
		panic(err)
	}
	return rules
}

// Terms explains the rules that the page speaks of.
func (p page) Terms() []display.Term {
	ruleSets := make([]pyramid.Rules, len(p.Rows))
	for i, row := range p.Rows {
		ruleSets[i] = row.Rules
	}
	return display.Terms(ruleSets...)
}

// A namedRow is a rule set that people know by name.
type namedRow struct {
	Row
	Games string
}

// Named lists those that were counted, if the page has more than its headline.
func (p page) Named() (named []namedRow) {
	for _, known := range knownGames {
		if row := p.Row(known.rules); row != nil && row.IsRandomSample() && len(p.Rows) > 1 {
			named = append(named, namedRow{*row, known.games})
		}
	}
	return named
}

// Games names the published games that play by the headline's rules.
func (p page) Games() string {
	for _, known := range knownGames {
		if known.rules == p.Headline.Rules {
			return known.games
		}
	}
	return ""
}

// A grid is the rule sets of one draw, with a column for each number of passes.
type grid struct {
	Draw     pyramid.DrawSize
	Passes   []pyramid.Passes
	Families []family
}

// A family is the rule sets that differ in their passes alone. One that was not counted is nil.
type family struct {
	Name  string
	Cells []*Row
}

// inGrid reports whether a row is one of several that a census counts together. The others are listed.
func (p page) inGrid(row Row) bool {
	together := row.Rules.Variants()
	isPeer := func(other Row) bool { return other.Rules != row.Rules && slices.Contains(together, other.Rules) }
	return slices.Contains(together, row.Rules) && slices.ContainsFunc(p.Rows, isPeer)
}

// Others lists the rows that no grid has.
func (p page) Others() []Row {
	return slices.DeleteFunc(slices.SortedFunc(slices.Values(p.Rows), inRulesOrder), p.inGrid)
}

// Grids lays out the rest.
func (p page) Grids() (grids []grid) {
	rows := slices.DeleteFunc(slices.SortedFunc(slices.Values(p.Rows), inRulesOrder), func(r Row) bool { return !p.inGrid(r) })
	passes := passesOf(rows)
	for _, row := range rows {
		if len(grids) == 0 || grids[len(grids)-1].Draw != row.Rules.Draw {
			grids = append(grids, grid{Draw: row.Rules.Draw, Passes: passes})
		}
		g := &grids[len(grids)-1]
		if _, name := splitRules(row.Rules); len(g.Families) == 0 || g.Families[len(g.Families)-1].Name != name {
			g.Families = append(g.Families, family{name, make([]*Row, len(g.Passes))})
		}
		g.Families[len(g.Families)-1].Cells[slices.Index(g.Passes, row.Rules.Passes)] = &row
	}
	return grids
}

// Heads gives the columns in words.
func (g grid) Heads() (heads []string) {
	for _, passes := range g.Passes {
		rules := pyramid.Standard()
		rules.Passes = passes
		head, _ := splitRules(rules)
		heads = append(heads, words.Capital(head))
	}
	return heads
}

// passesOf lists the numbers of passes that some row has, in order.
func passesOf(rows []Row) (list []pyramid.Passes) {
	for _, rules := range pyramid.EveryRuleSet() {
		if !slices.Contains(list, rules.Passes) && slices.ContainsFunc(rows, func(r Row) bool { return r.Rules.Passes == rules.Passes }) {
			list = append(list, rules.Passes)
		}
	}
	return list
}
