package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/display"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/pipeline"
)

// A summary is what a command prints when it has published.
type summary struct {
	*odds.Counts
	Levels  map[grader.Level]int `json:"levels,omitempty"`
	Changes *catalogue.Changes   `json:"changes,omitempty"`
	Dropped []catalogue.ID       `json:"dropped,omitempty"`
	Files   []string             `json:"files"`
	*oddsSummary
}

func (a *app) printSummary(p *pipeline.Report, format string) error {
	s := summary{Changes: p.Changes, Dropped: p.Dropped, Files: p.Files}
	if p.Counted != nil {
		s.Counts, s.oddsSummary = &p.Counted.Rows[0].Counts, newOddsSummary(p.Counted.Rows[0])
	}
	if p.Catalogue != nil {
		s.Levels = p.Catalogue.LevelSizes()
	}
	var text strings.Builder
	switch {
	case format == "json":
		return a.printJSON(s)
	case format == "markdown":
		text.WriteString(p.Odds.Markdown())
	case a.quiet:
		writeDropped(&text, p.Dropped)
	default:
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		if p.Counted != nil {
			writeOdds(table, p.Counted)
		}
		if p.Catalogue != nil {
			writeLevels(table, p.Catalogue)
		}
		writeDropped(table, p.Dropped)
		if s.Changes != nil {
			fmt.Fprintf(table, "for players\t%v\n", s.Changes)
		}
		fmt.Fprintf(table, "wrote\t%s\n", strings.Join(p.Files, ", "))
		table.Flush()
	}
	_, err := io.WriteString(a.stdout, text.String())
	return err
}

func writeLevels(w io.Writer, c *catalogue.Catalogue) {
	var fair []string
	for _, level := range c.Levels {
		if cmp.Or(level.Recipe, &c.Recipe).Fair {
			fair = append(fair, display.Plain(string(level.Name)))
		}
		deals := slices.DeleteFunc(c.DealsOf(level.Name), func(e catalogue.Entry) bool { return e.Retired != "" })
		noun, player := "deal", c.Grading.Player
		if level.Ordered {
			noun = "step"
		}
		var own string
		if level.Recipe != nil {
			own, player = "; "+level.String(), level.Grading.Player
		}
		fmt.Fprintf(w, "%s\t%s%s%s\n", display.Plain(string(level.Name)), words.Count(len(deals), noun), winRates(deals, player), own)
	}
	if fair != nil {
		fmt.Fprintf(w, "fair\t%s: each deal was won with no look at a hidden card, though luck may have helped\n", strings.Join(fair, ", "))
	}
	if dates := c.Dates(); len(dates) > 0 {
		fmt.Fprintf(w, "daily\t%s to %s\n", dates[0], dates[len(dates)-1])
	}
}

// winRates gives the span of some deals' win rates in words, or nothing if they have none.
func winRates(deals []catalogue.Entry, player grader.Player) string {
	if len(deals) == 0 || deals[0].Rating == nil {
		return ""
	}
	lowest, highest, exact := 1.0, 0.0, false
	for _, entry := range deals {
		lowest, highest, exact = min(lowest, entry.WinRate), max(highest, entry.WinRate), exact || entry.Rated == grader.Exactly
	}
	if exact {
		return fmt.Sprintf(", won with a chance of %s by the casual player", span(words.Chance(lowest), words.Chance(highest)))
	}
	return fmt.Sprintf(", won in %s of %s plays", span(words.Percent(lowest, 1), words.Percent(highest, 1)), player)
}

func span(from, to string) string {
	if from == to {
		return from
	}
	return from + " to " + to
}

func writeDropped(w io.Writer, ids []catalogue.ID) {
	if len(ids) > 0 {
		fmt.Fprintf(w, "dropped\t%s\n", listIDs(ids))
	}
}
