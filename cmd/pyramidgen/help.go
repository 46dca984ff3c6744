package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagGroups part the help of a command that has many flags. Those in no group are the few that
// most people need, and come first.
var flagGroups = []struct {
	title string
	names []string
}{
	{"Which deals", []string{"first", "seed", "shuffle", "exclude"}},
	{"Rules", ruleFlagNames()},
	{"Win rates", []string{"exact", "min-win-rate", "max-win-rate", "player", "overlook", "play-seed"}},
	{"Dailies", []string{"daily-start", "min-daily-win-rate"}},
	{"Challenges", []string{"aim", "target", "max-moves"}},
	{"Your own decks", []string{"stock-order", "pyramid-order", "card-ids", "id-field", "level-field", "level-names", "random-sample", "keep-going", "partial"}},
	{"Search and speed", []string{"limit", "shortest", "workers", "state", "shard"}},
	{"Files and output", []string{"compact", "keep", "replace", "format", "help"}},
}

func init() { cobra.AddTemplateFunc("groupedUsages", groupedUsages) }

func groupFlagsInHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), ".LocalFlags.FlagUsages", "groupedUsages .LocalFlags", 1))
}

func groupedUsages(flags *pflag.FlagSet) string {
	const fitsOneBlock = 12
	var rest []string
	flags.VisitAll(func(flag *pflag.Flag) { rest = append(rest, flag.Name) })
	if len(rest) <= fitsOneBlock {
		return flags.FlagUsages()
	}
	var groups strings.Builder
	for _, group := range flagGroups {
		rest = slices.DeleteFunc(rest, func(name string) bool { return slices.Contains(group.names, name) })
		if usages := usagesOf(flags, group.names); usages != "" {
			groups.WriteString("\n" + group.title + ":\n" + usages)
		}
	}
	return usagesOf(flags, rest) + groups.String()
}

func usagesOf(flags *pflag.FlagSet, names []string) string {
	some := pflag.NewFlagSet("", pflag.ContinueOnError)
	some.SortFlags = false
	for _, name := range names {
		if flag := flags.Lookup(name); flag != nil {
			some.AddFlag(flag)
		}
	}
	return some.FlagUsages()
}
