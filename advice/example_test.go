package advice_test

import (
	"context"
	"fmt"
	"log"

	"pyramidgen/advice"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

func Example() {
	deck := shuffle.Series{Method: shuffle.SplitMix}.Deck(1)
	moves, err := pyramid.ParseLine("2c+Js draw draw draw")
	if err != nil {
		log.Fatal(err)
	}
	game, err := advice.NewGame(pyramid.Deal(deck, pyramid.Standard())).Play(moves)
	if err != nil {
		log.Fatal(err)
	}

	adviser := advice.New(solver.New(solver.DefaultLimit), advice.NewExpert(0))
	hint, err := adviser.Hint(context.Background(), game, advice.HintOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if move, ok := hint.Move(); ok {
		fmt.Println(hint.Verdict, "with", move)
	}
	// Output: winnable with 3h+Ts
}
