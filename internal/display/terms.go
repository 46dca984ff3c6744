package display

import (
	"slices"
	"strings"

	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

// A Term is a rule's name, and what it means.
type Term struct{ Name, Meaning string }

// Terms explains the rules that a page about some rule sets speaks of: the passes, and each
// rule that one of them changes.
func Terms(ruleSets ...pyramid.Rules) (terms []Term) {
	for _, option := range pyramid.Options() {
		changes := func(rules pyramid.Rules) bool { return option.Value(rules) != option.Value(pyramid.Standard()) }
		if option.Name == "passes" && slices.ContainsFunc(ruleSets, option.Applies) || slices.ContainsFunc(ruleSets, changes) {
			terms = append(terms, Term{words.Capital(strings.ReplaceAll(option.Name, "-", " ")), words.Capital(option.Help) + "."})
		}
	}
	return terms
}
