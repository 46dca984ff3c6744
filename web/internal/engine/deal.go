package engine

import (
	"errors"

	"pyramidgen/shuffle"
)

func deal(subject any, options *fields) (any, error) {
	series := shuffle.Series{Seed: options.whole("seed", 0), Method: shuffle.Method(options.text("shuffle", string(shuffle.SplitMix)))}
	if err := options.check(); err != nil {
		return nil, err
	}
	number, err := wholeNumber(subject)
	if err != nil {
		return nil, errors.New("the deal's number: " + err.Error())
	}
	if err := (shuffle.Range{Series: series, First: number, Count: 1}).Validate(); err != nil {
		return nil, err
	}
	return series.Deck(number).String(), nil
}

// deck turns a site's own list of cards into a deck.
func deck(subject any, options *fields) (any, error) {
	own := readSite(options)
	if err := options.check(); err != nil {
		return nil, err
	}
	list, isList := subject.([]any)
	if !isList {
		return nil, errors.New("give the cards as an array, not " + spell(subject))
	}
	cards, err := own.deck(list)
	return cards.String(), err
}
