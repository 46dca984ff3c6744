package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"pyramidgen/internal/display"
	"pyramidgen/internal/flagname"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// aimFlags set a challenge.
type aimFlags struct{ asked solver.Challenge }

func (f *aimFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var((*aimValue)(&f.asked.Aim), flagname.Aim, "find the most that can be reached: score, cards, or a rank such as rank:A")
	aims := []string{string(solver.Score), string(solver.Cards)}
	for _, rank := range "A23456789TJQK" {
		aims = append(aims, "rank:"+string(rank))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("aim", cobra.FixedCompletions(aims, cobra.ShellCompDirectiveNoFileComp)))
	numberFlag(cmd, &f.asked.Target, flagname.Target, "with --aim, stop when this much is reached", 1, math.MaxInt32)
	numberFlag(cmd, &f.asked.MaxMoves, flagname.MaxMoves, "with --aim, the most moves that the line may have", 1, math.MaxInt32)
}

// challenge gives nil if there is no aim.
func (f *aimFlags) challenge(shortest bool) (*solver.Challenge, error) {
	c := f.asked
	switch c.Shortest = shortest; {
	case c.Aim != "":
		return &c, usage.Wrap(c.Validate())
	case c.Target != 0 || c.MaxMoves != 0:
		return nil, usage.Errorf("--target and --max-moves need --aim, such as --aim score")
	}
	return nil, nil
}

type aimValue solver.Aim

func (a *aimValue) String() string { return string(*a) }
func (a *aimValue) Type() string   { return "AIM" }

func (a *aimValue) Set(text string) error {
	aim, err := solver.ParseAim(text)
	*a = aimValue(aim)
	return err
}

// attemptInWords says what an attempt reaches from a position, and how.
func attemptInWords(start pyramid.Position, a *pipeline.Attempt) string {
	worth := "a score of " + words.Number(a.Best)
	switch a.Aim {
	case solver.Score:
	case solver.Cards:
		worth = words.Count(a.Best, "card") + " out of the pyramid"
	default:
		worth = fmt.Sprintf("%s of rank %s off the table", words.Count(a.Best, "card"), a.Aim[len(a.Aim)-1:])
	}
	within := ""
	if a.MaxMoves != 0 {
		within = " within " + words.Count(a.MaxMoves, "move")
	}
	var text string
	switch {
	case !a.BestProved:
		text = fmt.Sprintf("The search gave up: raise --limit, or lift it with --limit 0. The best that it found%s is %s", within, worth)
	case a.Target == 0:
		text = fmt.Sprintf("The best%s is %s", within, worth)
	case a.Best >= a.Target:
		text = fmt.Sprintf("The target of %s is met with %s", words.Number(a.Target), worth)
	default:
		text = fmt.Sprintf("The target of %s is out of reach%s. The best is %s", words.Number(a.Target), within, worth)
	}
	if a.BestLength == 0 {
		return text + ", which takes no move.\n"
	}
	return fmt.Sprintf("%s, in %s:\n%s", text, lengthInWords(a.BestLine, a.BestShortest), display.Steps(start, a.BestLine))
}

// lengthInWords counts a line's moves. If it was to be a shortest line, it says whether that is proved.
func lengthInWords(line pyramid.Line, shortest *bool) string {
	length := words.Count(len(line), "move")
	switch {
	case shortest == nil:
		return length
	case *shortest:
		return length + ", and no fewer"
	}
	return length + "; the search gave up before it proved that no line is shorter"
}
