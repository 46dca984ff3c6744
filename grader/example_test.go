package grader_test

import (
	"context"
	"fmt"

	"pyramidgen/grader"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func Example() {
	var deals []grader.Deal
	for _, number := range []uint64{1, 2, 5} {
		deals = append(deals, grader.Deal{Number: number, Deck: shuffle.Series{Method: shuffle.SplitMix}.Deck(number)})
	}
	ratings, _, _ := grader.Grade(context.Background(), deals, grader.Job{Rules: pyramid.Standard(), Settings: grader.DefaultSettings()})
	for i, rating := range ratings {
		fmt.Printf("deal %d is %s: %.2f\n", deals[i].Number, rating.Level, rating.WinRate)
	}
	// Output:
	// deal 1 is easy: 0.48
	// deal 2 is medium: 0.40
	// deal 5 is hard: 0.19
}
