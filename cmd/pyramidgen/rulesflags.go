package main

import (
	"github.com/spf13/cobra"

	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
)

// rulesFlags are --rules and a flag for each of pyramid's options. They accept only valid rules.
type rulesFlags struct{ cmd *cobra.Command }

func (f *rulesFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.PreRunE = func(*cobra.Command, []string) error { return f.check() }
	choiceFlag(cmd, new(pyramid.Standard().Preset()), "rules", "a preset, which the other rule flags override", pyramid.PresetNames()...)
	for _, option := range pyramid.Options() {
		if option.IsSwitch() {
			cmd.Flags().Bool(option.Name, false, option.Help)
		} else {
			choiceFlag(cmd, new(option.Value(pyramid.Standard())), option.Name, option.Help, option.Values()...)
		}
	}
}

// check refuses flags that contradict each other.
func (f *rulesFlags) check() error {
	rules := f.rules()
	for _, option := range pyramid.Options() {
		if anyGiven(f.cmd, option.Name) && !option.Applies(rules) {
			return usage.Errorf("--%s is about the stock, and Giza has none", option.Name)
		}
	}
	return usage.Wrap(rules.Validate())
}

func ruleFlagNames() []string {
	names := []string{"rules"}
	for _, option := range pyramid.Options() {
		names = append(names, option.Name)
	}
	return names
}

func (f *rulesFlags) given() bool {
	return anyGiven(f.cmd, ruleFlagNames()...)
}

// rules gives the rules that the flags ask for.
func (f *rulesFlags) rules() pyramid.Rules { return f.over(pyramid.Standard()) }

// over applies the flags that were given to other rules, such as a record's.
func (f *rulesFlags) over(rules pyramid.Rules) pyramid.Rules {
	if preset := f.cmd.Flags().Lookup("rules"); preset.Changed {
		rules, _ = pyramid.Preset(preset.Value.String())
	}
	if f.cmd.Flags().Lookup("layout").Value.String() == pyramid.Giza.String() && !anyGiven(f.cmd, "rules") {
		standard := pyramid.Standard() // the other rules' stock is gone
		rules.Passes, rules.StockTop, rules.Draw = standard.Passes, standard.StockTop, standard.Draw
	}
	for _, option := range pyramid.Options() {
		if flag := f.cmd.Flags().Lookup(option.Name); flag.Changed {
			rules, _ = option.Set(rules, flag.Value.String())
		}
	}
	return rules
}
