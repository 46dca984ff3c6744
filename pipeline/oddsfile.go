package pipeline

import (
	"bufio"
	"bytes"
	"context"

	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/census"
	"pyramidgen/pipeline/internal/record"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// fromFile counts decks or records, or reads an odds.json.
func (job OddsJob) fromFile(ctx context.Context) (*odds.Table, error) {
	file, err := job.Decks.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := bufio.NewReader(file)
	job.Decks.Reader = text
	switch {
	case !beginsAsOdds(text):
		return job.fromDecks(ctx)
	case job.Players || job.RandomSample:
		return nil, usage.Wrap(errNoDealsToGrade)
	case len(job.Decks.More) > 0:
		return nil, usage.Errorf("%s is an odds file, so give it alone, and include any others", job.Decks.File.name())
	}
	return job.Decks.readOdds()
}

// beginsAsOdds looks for a field that every odds file has near its start, and for one that decks would have.
func beginsAsOdds(text *bufio.Reader) bool {
	start, _ := text.Peek(text.Size()) // an error comes again to whoever reads on
	// The zero bytes of UTF-16 would hide the names.
	start = bytes.ReplaceAll(start, []byte{0}, nil)
	return bytes.Contains(start, []byte(`"kind"`)) && bytes.Contains(start, []byte(`"odds"`)) && !bytes.Contains(start, []byte(`"cards"`))
}

// A deckCount counts a file's decks in constant memory, but for those that players are to play.
type deckCount struct {
	OddsJob
	sample sample
	// others has the counts under the other rule sets, and waiting the decks that those lack.
	others  []odds.Row
	waiting []pyramid.Deck
	toPlay  []pyramid.Deck
}

func (job OddsJob) fromDecks(ctx context.Context) (*odds.Table, error) {
	c := &deckCount{OddsJob: job}
	if err := c.read(ctx); err != nil {
		return nil, err
	}
	row, err := c.sample.row(job.RandomSample)
	if err != nil {
		return nil, err
	}
	if row.Grading, err = c.grading(ctx); err != nil {
		return nil, err
	}
	if row.Expert, err = job.playExpert(ctx, censusOf(c.toPlay, row.Source, row.Rules)); err != nil {
		return nil, err
	}
	table := &odds.Table{Rows: []odds.Row{row}}
	for _, other := range c.others {
		other.Source, other.Limit, other.Batches = row.Source, job.Limit, row.Batches
		table.Rows = append(table.Rows, other)
	}
	return table, nil
}

func (c *deckCount) read(ctx context.Context) error {
	const batchSize = 10_000
	meter := c.meter("counting", "deals", unknownTotal)
	defer meter.Close()
	newWorker := func() recordWorker {
		solve := newSolvingWorker(Search{Limit: c.Limit})
		return func(ctx context.Context, r Record) (Record, error) {
			if r.Solution != nil {
				return r, nil
			}
			return solve(ctx, r)
		}
	}
	c.Decks.keep, c.Decks.whole = record.AllStages, true
	err := c.Decks.each(ctx, c.workers(), onRecords(newWorker), func(d *deck) error {
		meter.Add(1)
		if c.RandomSample && d.Method == shuffle.Imported && !d.ReadAs.Declared() {
			return d.placed(&UndeclaredError{d.Start()})
		}
		if err := c.sample.add(d.Record, d.Winnable() && (c.Players || d.Rating != nil)); err != nil {
			return d.placed(err)
		}
		if uint64(len(c.toPlay)) < c.Expert {
			c.toPlay = append(c.toPlay, d.Cards)
		}
		if c.waiting = append(c.waiting, d.Cards); len(c.waiting) == batchSize {
			return c.countOtherRules(ctx)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if c.sample.Deals == 0 {
		return c.Decks.errNoWholeDeck()
	}
	if err := c.checkExpert(c.sample.Deals); err != nil {
		return err
	}
	return c.countOtherRules(ctx)
}

func (c *deckCount) countOtherRules(ctx context.Context) error {
	decks, rules := c.waiting, c.otherRules(c.sample.first.Rules)
	c.waiting = nil
	if len(decks) == 0 || rules == nil {
		return nil
	}
	quiet := c.OddsJob
	quiet.Progress = nil
	result, err := quiet.runCensus(ctx, censusOf(decks, shuffle.Range{First: 1}, rules...), "", "")
	for i := len(c.others); i < len(rules); i++ {
		c.others = append(c.others, odds.Row{Rules: rules[i]})
	}
	for i, counts := range result.Counts {
		c.others[i].Add(counts)
	}
	return err
}

// censusOf gives a count of some decks, which stand for the first deals of a source.
func censusOf(decks []pyramid.Deck, source shuffle.Range, rules ...pyramid.Rules) census.Job {
	source.Count = uint64(len(decks))
	return census.Job{Deals: source, Decks: decks, Rules: rules}
}

// grading describes the winners as the records graded them, or grades them if the job asks for that.
func (c *deckCount) grading(ctx context.Context) (*odds.Grading, error) {
	winners, graded := c.sample.winners(), c.sample.first.Settings
	if c.Players && (graded == nil || c.Regrade) {
		return c.grade(ctx, &c.sample)
	}
	if winners == nil {
		return nil, nil
	}
	levels := make([]grader.Level, len(winners))
	for i, r := range winners {
		levels[i] = r.Level
	}
	how := Grading{Settings: *graded, Exact: winners[0].Rated != ""}
	return c.sample.grading(ctx, c.Work, how, grader.FitCuts(scoresOf(winners), levels))
}
