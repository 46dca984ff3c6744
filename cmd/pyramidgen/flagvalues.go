package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pyramidgen/pipeline"
)

// choiceFlag adds a flag that takes one of a few words, which the shell can complete.
// Its default is what *value holds.
func choiceFlag(cmd *cobra.Command, value *string, name, help string, choices ...string) {
	cmd.Flags().Var(&choiceValue{value, choices}, name, help)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

type choiceValue struct {
	value   *string
	choices []string
}

func (c *choiceValue) String() string { return *c.value }
func (c *choiceValue) Type() string   { return strings.Join(c.choices, "|") }

func (c *choiceValue) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("choose from %s%s", strings.Join(c.choices, ", "), didYouMean(text, "", c.choices))
	}
	*c.value = text
	return nil
}

// numberFlag adds a flag that takes a whole number from least to most, in decimal even
// with a leading zero. Its default is what *value holds.
func numberFlag[N int | int64 | uint64](cmd *cobra.Command, value *N, name, help string, least, most N) {
	valueFlag(cmd, &numberValue[N]{value, least, most}, name, help)
}

type numberValue[N int | int64 | uint64] struct {
	value       *N
	least, most N
}

func (n *numberValue[N]) String() string { return fmt.Sprint(*n.value) }
func (n *numberValue[N]) Type() string   { return "N" }

func (n *numberValue[N]) Set(text string) error {
	number, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), 10, 64)
	if err != nil || number < uint64(n.least) || number > uint64(n.most) {
		return fmt.Errorf("give a whole number from %d to %d", n.least, n.most)
	}
	*n.value = N(number)
	return nil
}

// anyGiven reports whether the command line has any of the named flags.
func anyGiven(cmd *cobra.Command, names ...string) bool {
	return slices.ContainsFunc(names, cmd.Flags().Changed)
}

// valueFlag adds a flag whose value is not a file name.
func valueFlag(cmd *cobra.Command, value pflag.Value, name, help string) {
	cmd.Flags().Var(value, name, help)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions))
}

type chanceValue float64

func (c *chanceValue) String() string { return fmt.Sprint(float64(*c)) }
func (c *chanceValue) Type() string   { return "P" }

func (c *chanceValue) Set(text string) error {
	chance, err := strconv.ParseFloat(text, 64)
	if inRange := chance >= 0 && chance < 1; err != nil || !inRange {
		return errors.New("give a number that is at least 0 and below 1")
	}
	*c = chanceValue(math.Abs(chance)) // never -0
	return nil
}

// A dateValue is a plain calendar date.
type dateValue struct{ day time.Time }

func (d *dateValue) Type() string { return "YYYY-MM-DD" }

func (d *dateValue) String() string {
	if d.day.IsZero() {
		return ""
	}
	return d.day.Format(time.DateOnly)
}

func (d *dateValue) Set(text string) (err error) {
	if d.day, err = time.Parse(time.DateOnly, text); err != nil || d.day.IsZero() {
		return errors.New("give a date of the calendar as YYYY-MM-DD, such as 2026-01-31")
	}
	return nil
}

type shardValue pipeline.Shard

func (s *shardValue) Type() string { return "I/N" }

func (s *shardValue) String() string {
	if s.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Number, s.Of)
}

func (s *shardValue) Set(text string) error {
	first, second, _ := strings.Cut(text, "/")
	number, numberErr := strconv.ParseUint(first, 10, 32)
	of, ofErr := strconv.ParseUint(second, 10, 32)
	if numberErr != nil || ofErr != nil || number < 1 || number > of {
		return errors.New("give I/N with I from 1 to N, such as 2/8")
	}
	*s = shardValue{Number: number, Of: of}
	return nil
}
