package odds

import (
	"fmt"
	"slices"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/internal/flagname"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A run is one command line of those that the files publish, so that anybody can count again.
type run struct {
	deals   shuffle.Range
	limit   int64
	rules   pyramid.Rules
	grading *Grading
	expert  *Expert
}

// runs gives the runs that make a row again: its count, then any players that need their own.
// Only a whole range of our shuffles has any.
func (r Row) runs() []run {
	if !r.IsRandomSample() || r.isImported() {
		return nil
	}
	runs := []run{{deals: r.Source, limit: r.Limit, rules: r.Rules}}
	if g := r.Grading; g != nil && g.Source == r.Source {
		runs[0].grading = g
	} else if g != nil && g.Source.Method != shuffle.Imported {
		runs = append(runs, run{deals: g.Source, limit: r.Limit, rules: r.Rules, grading: g})
	}
	if e := r.Expert; e != nil && runs[0].canHave(e) {
		runs[0].expert = e
	} else if e != nil {
		runs = append(runs, run{deals: e.Source, limit: r.Limit, rules: r.Rules, expert: e})
	}
	return runs
}

// canHave reports whether the expert's deals begin the run's, and its settings are those of the run's players.
func (r run) canHave(e *Expert) bool {
	g := r.grading
	return e.Source.Series == r.deals.Series && e.Source.First == r.deals.First && e.Deals <= r.deals.Count &&
		(g == nil || g.Overlook == e.Overlook && g.PlaySeed == e.PlaySeed)
}

func (r run) String() string { return r.count() + rulesFlags(r.rules) + r.playerFlags() }

func (r run) count() string {
	return "pyramidgen odds" + flag(flagname.Count, r.deals.Count, 0) + flag(flagname.First, r.deals.First, 1) + flag(flagname.Seed, r.deals.Seed, 0) +
		flag(flagname.Shuffle, r.deals.Method, shuffle.SplitMix) + flag(flagname.Limit, r.limit, solver.DefaultLimit)
}

func (r run) playerFlags() (flags string) {
	usual := grader.DefaultSettings()
	settings := usual
	if r.expert != nil {
		settings, flags = r.expert.settings(), flag(flagname.Expert, r.expert.Deals, 0)
	}
	if r.grading != nil {
		settings, flags = r.grading.Settings, flags+flag(flagname.Players, true, false)+flag(flagname.Exact, r.grading.Exact, false)
	}
	return flags + flag(flagname.Player, settings.Player, usual.Player) + flag(flagname.Overlook, settings.Overlook, usual.Overlook) +
		flag(flagname.PlaySeed, settings.PlaySeed, usual.PlaySeed)
}

func rulesFlags(rules pyramid.Rules) (flags string) {
	for _, option := range pyramid.Options() {
		flags += flag(option.Name, option.Value(rules), option.Value(pyramid.Standard()))
	}
	return flags
}

// commandHasRules reports whether the rule flags of a published command are just those of some rules.
func commandHasRules(command string, rules pyramid.Rules) bool {
	for part := range strings.SplitSeq(command, "&&") {
		counted, words := pyramid.Standard(), append(strings.Fields(part), "")
		for _, option := range pyramid.Options() {
			if i := slices.Index(words, "--"+option.Name); i >= 0 && option.IsSwitch() {
				counted, _ = option.Set(counted, "true")
			} else if i >= 0 {
				counted, _ = option.Set(counted, words[i+1])
			}
		}
		if counted != rules {
			return false
		}
	}
	return true
}

// flag spells a flag, or nothing if it has its usual value.
func flag[T comparable](name string, value, usual T) string {
	switch text := fmt.Sprint(value); {
	case value == usual:
		return ""
	case text == "true":
		return " --" + name
	default:
		return " --" + name + " " + text
	}
}

// command gives one line of shell that makes the row again, or "" if none can.
func (r Row) command() string {
	runs := r.runs()
	if runs == nil {
		return ""
	}
	var parts []string
	last := runs[0].String()
	for i, part := range runs[1:] {
		folder := fmt.Sprint("part", i+1)
		parts, last = append(parts, part.String()+flag(flagname.Out, folder, "")), last+flag(flagname.Include, folder+"/odds.json", "")
	}
	return strings.Join(append(parts, last), " && ")
}

// commands lists the command lines that give the whole table again, once their results are joined.
func (t *Table) commands() (commands []string) {
	const manyRuleSets = 16
	// Runs with the same key can be one, with all the rule sets of their draw.
	key := func(r run) string {
		if !slices.Contains(r.rules.Variants(), r.rules) {
			return r.String()
		}
		family := pyramid.Standard()
		family.Draw = r.rules.Draw
		return r.count() + flag(flagname.AllRules, true, false) + rulesFlags(family)
	}
	var runs []run
	alike := map[string]int{}
	for _, row := range t.Rows {
		if own := row.runs(); own != nil {
			runs = append(runs, own...)
			alike[key(own[0])]++
		}
	}
	for i, r := range runs {
		command := r.String()
		switch together := alike[key(r)] >= manyRuleSets; {
		case together && i == 0:
			command = r.count() + flag(flagname.AllRules, true, false) + rulesFlags(r.rules) + r.playerFlags()
		case together && r.playerFlags() == "" && key(r) == key(runs[0]):
			continue
		case together && r.playerFlags() == "":
			command = key(r)
		}
		if !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	return commands
}
