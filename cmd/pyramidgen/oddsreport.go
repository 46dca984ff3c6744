package main

import (
	"fmt"
	"io"
	"slices"

	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/shuffle"
)

// An oddsSummary is what a command's JSON report says of the headline, beside its counts.
type oddsSummary struct {
	RandomSample bool               `json:"random_sample"`
	Players      []odds.PlayerShare `json:"players,omitempty"`
	BestPlay     *odds.Bracket      `json:"best_play,omitempty"`
}

func newOddsSummary(row odds.Row) *oddsSummary {
	return &oddsSummary{row.IsRandomSample(), row.Players(), row.BestPlay()}
}

func writeOdds(w io.Writer, table *odds.Table) {
	row := table.Rows[0]
	fmt.Fprintf(w, "rules\t%v\n", row.Rules)
	fmt.Fprintf(w, "deals\t%s: %s winnable, %s unwinnable, %s unknown\n",
		words.Number(row.Deals), words.Number(row.Winnable), words.Number(row.Unwinnable), words.Number(row.Unknown))
	fmt.Fprintf(w, "odds\t%v\n", row)
	if best := row.BestPlay(); best != nil {
		fmt.Fprintf(w, "best play\twins %v\n", best)
	}
	for _, share := range slices.Backward(row.Players()) {
		fmt.Fprintf(w, "%s\twins %v\n", share.Player, share)
	}
	if len(table.Rows) > 1 {
		fmt.Fprintf(w, "also\t%s; --format markdown prints them\n", words.Count(len(table.Rows)-1, "other rule set"))
	}
}

// explainOdds notes what the user might not expect of a new count, and of the odds that it was joined with.
func (a *app) explainOdds(row odds.Row, published *odds.Table) {
	if row.Unknown > 0 {
		a.note("The search gave up on %s; unknown is not counted as lost. Raise --limit, or lift it with --limit 0.", words.Count(row.Unknown, "deal"))
	}
	isNewBatch := func(b odds.Batch) bool {
		return b.Fingerprint == row.Batches[0].Fingerprint && b.Deals == row.Batches[0].Deals
	}
	switch joined := published.Row(row.Rules); {
	case row.Batches != nil && len(joined.Batches) > len(row.Batches) && slices.ContainsFunc(joined.Batches, isNewBatch):
		a.note("The published sample now has %s in all: %v.", words.Count(joined.Deals, "deck"), joined)
	case row.Batches != nil && joined.Batches != nil && joined.Counts != row.Counts:
		a.note("These decks may be in the published sample of %s already, so they were not added. Other decks add up if their ids are whole numbers beyond the earlier ones.", words.Count(joined.Deals, "deck"))
	case joined.Counts != row.Counts && joined.IsRandomSample():
		a.note("The published odds keep their own count, of %s: %v.", words.Count(joined.Deals, "deal"), joined)
	case row.IsRandomSample():
	case row.Source.Method == shuffle.Imported:
		a.note("Imported decks may have been picked, so they give no odds. If they were not, add --random-sample; or give pyramidgen odds a --count.")
	default:
		a.note("Only %s of the %s in this range were counted, so they give no odds.", words.Number(row.Deals), words.Count(row.Source.Count, "deal"))
	}
}
