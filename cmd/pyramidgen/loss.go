package main

import (
	"pyramidgen/advice"
)

// lossFields are what a hint's JSON says of a deal that never could be won, beside the reason.
type lossFields struct {
	Blockers []string `json:"blockers,omitempty"`
	// Of each of these two pairs, the first field is proved and the second stands in for it.
	PassesNeeded     int  `json:"passes_needed,omitempty"`
	PassesEnough     int  `json:"passes_enough,omitempty"`
	MostCards        *int `json:"most_cards,omitempty"`
	MostCardsAtLeast *int `json:"most_cards_at_least,omitempty"`
}

func fieldsOfLoss(loss advice.Loss) *lossFields {
	if loss.Reason == "" {
		return nil
	}
	var fields lossFields
	for _, card := range loss.Blockers {
		fields.Blockers = append(fields.Blockers, card.String())
	}
	if loss.PassesProved {
		fields.PassesNeeded = loss.Passes
	} else {
		fields.PassesEnough = loss.Passes
	}
	if loss.MostCardsProved {
		fields.MostCards = &loss.MostCards
	} else if loss.MostCards > 0 {
		fields.MostCardsAtLeast = &loss.MostCards
	}
	return &fields
}
