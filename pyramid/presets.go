package pyramid

import "errors"

// presets are the rule sets that people know by name.
var presets = []struct {
	name  string
	rules Rules
}{
	{"standard", Standard()},
	{"microsoft", Rules{Passes: 3, StockTop: true, Goal: ClearPyramid}},
	{"par", Rules{Passes: 3, StockTop: true, Goal: ClearAll}},
	{"classic", Rules{Passes: 1, StockTop: true, Goal: ClearAll}},
	{"tut", Rules{Passes: Unlimited, Overlap: true, Goal: ClearPyramid, Draw: DrawThree}},
	{"giza", Rules{Passes: 3, Goal: ClearAll, Layout: Giza}},
}

// PresetNames lists the names that Preset takes.
func PresetNames() (names []string) {
	for _, preset := range presets {
		names = append(names, preset.name)
	}
	return names
}

// Preset gives the rule set with a name.
func Preset(name string) (Rules, error) {
	for _, preset := range presets {
		if preset.name == name {
			return preset.rules, nil
		}
	}
	return Rules{}, errors.New("the rules must be " + oneOf(PresetNames()) + ", not " + quote(name))
}

// Preset gives the name of these rules, or "" if they have none.
func (r Rules) Preset() string {
	for _, preset := range presets {
		if preset.rules == r {
			return preset.name
		}
	}
	return ""
}
