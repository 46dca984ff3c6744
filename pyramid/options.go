package pyramid

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// options describes each rule once. Flags, words, the keys of stored files
// and which rules imply which all follow from it.
var options = []*Option{
	passesOption,
	newOption("stock-top", "the top of the stock is free too",
		func(r Rules) bool { return r.StockTop }, func(r *Rules, on bool) { r.StockTop = on }, strconv.FormatBool,
		when(false, setting{}),
		when(true, setting{words: "stock top", key: "stock-top", ease: 1})).aboutTheStock(),
	newOption("overlap", "a free pyramid card may pair with a card that it alone covers",
		func(r Rules) bool { return r.Overlap }, func(r *Rules, on bool) { r.Overlap = on }, strconv.FormatBool,
		when(false, setting{}),
		when(true, setting{words: "overlap", key: "overlap", ease: 1})),
	newOption("goal", "clear the pyramid, or all 52 cards",
		func(r Rules) Goal { return r.Goal }, func(r *Rules, goal Goal) { r.Goal = goal }, func(goal Goal) string { return string(goal) },
		when(ClearPyramid, setting{words: "clear the pyramid", key: "clear-the-pyramid", ease: 1}),
		when(ClearAll, setting{words: "clear all cards", key: "clear-all-cards"})),
	drawOption,
	newOption("cell", "a cell can hold any one free card, and must be empty for a win",
		func(r Rules) bool { return r.Cell }, func(r *Rules, on bool) { r.Cell = on }, strconv.FormatBool,
		when(false, setting{}),
		when(true, setting{words: "a cell", key: "cell", ease: 1})),
	layoutOption,
}

var passesOption = newOption("passes", "times through the stock",
	func(r Rules) Passes { return r.Passes }, func(r *Rules, passes Passes) { r.Passes = passes }, Passes.String,
	passesChoices()...).aboutTheStock()

func passesChoices() []choice[Passes] {
	choices := []choice[Passes]{when[Passes](1, setting{words: "1 pass", key: "1-pass", ease: 1})}
	for n := 2; n <= MostPasses; n++ {
		choices = append(choices, when(Passes(n), setting{words: strconv.Itoa(n) + " passes", key: strconv.Itoa(n) + "-passes", ease: n}))
	}
	return append(choices, when(Unlimited, setting{words: "unlimited passes", key: "unlimited-passes", ease: MostPasses + 1}))
}

var drawOption = newOption("draw", "how many cards a draw turns",
	func(r Rules) DrawSize { return r.Draw }, func(r *Rules, size DrawSize) { r.Draw = size }, DrawSize.String,
	when(DrawOne, setting{}),
	when(DrawTwo, setting{words: "draw 2", key: "draw-2"}),
	when(DrawThree, setting{words: "draw 3", key: "draw-3"})).aboutTheStock()

var layoutOption = newOption("layout", "the last 24 cards are the stock, or in Giza lie face up in eight columns",
	func(r Rules) Layout { return r.Layout }, func(r *Rules, layout Layout) { r.Layout = layout }, Layout.String,
	when(StockLayout, setting{}),
	when(Giza, setting{words: "Giza", key: "giza"}))

// A setting is what is known of one value of a rule.
type setting struct {
	words string // for people; empty if the value goes without saying
	key   string // for the names of stored files; it never changes once released
	// A winning line still wins under a setting with a higher ease.
	ease int
}

// An Option is one rule, with its values as text.
type Option struct {
	// Name is the rule's name, such as "stock-top", and Help says what it does.
	Name, Help string

	needsStock bool
	values     []string
	settings   []setting
	text       func(Rules) string
	index      func(Rules) int // into values and settings, or -1
	set        func(rules *Rules, index int)
}

// Options lists the rules.
func Options() []Option {
	copies := make([]Option, len(options))
	for i, option := range options {
		copies[i] = *option
	}
	return copies
}

// Field is the rule's name in JSON, such as "stock_top".
func (o Option) Field() string { return strings.ReplaceAll(o.Name, "-", "_") }

// Values lists what Set takes.
func (o Option) Values() []string { return slices.Clone(o.values) }

// IsSwitch reports whether the values are "false" and "true".
func (o Option) IsSwitch() bool { return o.values[0] == "false" }

// Applies reports whether the rule has a meaning in a rule set. Those about the stock have none in Giza.
func (o *Option) Applies(rules Rules) bool { return !o.needsStock || rules.Layout != Giza }

// Value gives the rule's value in a rule set, as text.
func (o Option) Value(rules Rules) string { return o.text(rules) }

// Set gives a rule set with this rule changed, or an error unless the value is one of Values.
func (o Option) Set(rules Rules, value string) (Rules, error) {
	i := slices.Index(o.values, value)
	if i < 0 {
		return rules, o.refuse(value)
	}
	o.set(&rules, i)
	return rules, nil
}

func (o Option) refuse(value string) error {
	return errors.New(o.Name + " must be " + oneOf(o.values) + ", not " + quote(value))
}

// settingOf describes an invalid value too, so that a message can show it.
func (o Option) settingOf(rules Rules) setting {
	if i := o.index(rules); i >= 0 {
		return o.settings[i]
	}
	return setting{words: o.Name + " " + quote(o.text(rules))}
}

// A choice is a value of a field of Rules, with its description.
type choice[T comparable] struct {
	value T
	setting
}

func when[T comparable](value T, s setting) choice[T] { return choice[T]{value, s} }

// newOption describes a field of Rules, given how to read it, write it and spell it.
func newOption[T comparable](name, help string, get func(Rules) T, set func(*Rules, T), spell func(T) string, choices ...choice[T]) *Option {
	o := &Option{Name: name, Help: help}
	var values []T
	for _, c := range choices {
		values, o.values, o.settings = append(values, c.value), append(o.values, spell(c.value)), append(o.settings, c.setting)
	}
	o.text = func(r Rules) string { return spell(get(r)) }
	o.index = func(r Rules) int { return slices.Index(values, get(r)) }
	o.set = func(r *Rules, i int) { set(r, values[i]) }
	return o
}

func (o *Option) aboutTheStock() *Option {
	o.needsStock = true
	return o
}

func oneOf(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
