package odds

import (
	"fmt"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

const ceilingInWords = "Knowing every card"

func playerInWords(player grader.Player) string {
	if player == expertPlayer {
		return "Expert"
	}
	return words.Capital(string(player)) + " player"
}

// splitRules gives the words for the passes of a game with a stock, and those for its other rules.
func splitRules(rules pyramid.Rules) (passes, others string) {
	passes, others, _ = strings.Cut(rules.String(), ", ")
	return passes, others
}

func sourceInWords(source shuffle.Range) string {
	if source.Method == shuffle.Imported {
		return words.Count(source.Count, "deal") + " of the site's own shuffle"
	}
	text := fmt.Sprintf("deals %s to %s of the %s shuffle", words.Number(source.First), words.Number(source.First+source.Count-1), source.Method)
	if source.Method == shuffle.SplitMix {
		text += fmt.Sprintf(" with seed %d", source.Seed)
	}
	return text
}

// shortNumber spells round millions and billions, which would not fit a narrow column in digits.
func shortNumber(n uint64) string {
	switch {
	case n >= 1e9 && n%1e9 == 0:
		return words.Number(n/1e9) + " billion"
	case n >= 1e6 && n%1e6 == 0:
		return words.Number(n/1e6) + " million"
	}
	return words.Number(n)
}

func (t *Table) title() string {
	if t.Rows[0].IsRandomSample() {
		return "The odds of winning Pyramid Solitaire"
	}
	return "About these Pyramid Solitaire deals"
}

// citation names the headline's sample, which fixes its figures. A date or a version would
// make the files depend on when they were written.
func (t *Table) citation() string {
	r := t.Rows[0]
	text := fmt.Sprintf("pyramidgen, “%s”. %s Counted over ", t.title(), citedRules(r.Rules))
	if r.IsRandomSample() {
		text += sourceInWords(r.Source)
	} else {
		text += pickedDeals(r)
	}
	if r.Expert != nil {
		text += "; the expert played " + words.Count(r.Expert.Deals, "deal")
	}
	return text + "."
}

func citedRules(rules pyramid.Rules) string { return fmt.Sprintf("Rules: %v.", rules) }
