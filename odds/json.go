package odds

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"pyramidgen/internal/jsonfile"
)

// Kind is the file's "kind".
const Kind = "odds"

const (
	countMethod   = "An exact search with every card known; unknown deals are not losses; 95 % Wilson interval"
	playersMethod = "The players are programs that see no card early. A player's share of all deals is the winnable share times its win rate " +
		"on winnable deals, and its 95 % interval joins those of the two. The interval of a win rate is a normal one for a mean over deals, " +
		"with two deals added at the end that it bounds, or Wilson's for the expert, who plays each deal once"
)

// A file is odds.json: the table, and what follows from it for readers who do no sums.
type file struct {
	jsonfile.Header
	Method        string    `json:"method"`
	PlayersMethod string    `json:"players_method,omitempty"`
	Cite          string    `json:"cite,omitempty"`
	Rows          []fileRow `json:"rows"`
}

type fileRow struct {
	Row
	Share        float64       `json:"share"`
	AtLeast      bool          `json:"at_least"`
	CI95         [2]float64    `json:"ci95"`
	RandomSample *bool         `json:"random_sample,omitempty"` // format 1 may lack it
	Players      []PlayerShare `json:"players,omitempty"`
	BestPlay     *Bracket      `json:"best_play,omitempty"`
	Command      string        `json:"command,omitempty"`
}

func newFileRow(r Row) fileRow {
	return fileRow{r, r.Share(), r.Unknown > 0, r.Interval(), new(r.IsRandomSample()), r.Players(), r.BestPlay(), r.command()}
}

func (t *Table) file() *file {
	f := &file{Header: jsonfile.Header{Format: jsonfile.Format, Kind: Kind}, Method: countMethod, Cite: t.citation()}
	for _, row := range t.Rows {
		f.Rows = append(f.Rows, newFileRow(row))
		if row.Players() != nil {
			f.PlayersMethod = playersMethod
		}
	}
	return f
}

func (f *file) rowName(_ string, index int) string { return f.Rows[index].Rules.Key() }

// Encode gives odds.json, with a line for each row. The table must pass Validate.
func (t *Table) Encode() ([]byte, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	f := t.file()
	return t.foreign.Encode(f, f.rowName, "rows")
}

// Read reads odds.json of any format so far. It refuses a newer format, a cut-off file, any other kind
// of JSON, rows that do not add up, and figures or words that do not follow from the counts.
func Read(r io.Reader) (*Table, error) {
	loaded, err := jsonfile.Load(r)
	if err != nil {
		return nil, err
	}
	return Decode(loaded)
}

// An UnsoundError is the fault of a file that has the form of odds.json, but contradicts itself.
type UnsoundError struct{ error }

// Decode is Read for a file whose kind has been looked at.
func Decode(loaded *jsonfile.File) (*Table, error) {
	var f file
	foreign, err := loaded.Decode(Kind, &f, f.rowName)
	if err != nil {
		return nil, err
	}
	table := &Table{foreign: foreign}
	for _, row := range f.Rows {
		table.Rows = append(table.Rows, row.Row)
	}
	if err := table.Validate(); err != nil {
		return nil, UnsoundError{err}
	}
	if f.Format < 3 {
		for i := range table.Rows {
			table.Rows[i].migrate()
		}
	}
	if err := f.contradiction(); err != nil {
		return nil, UnsoundError{err}
	}
	return table, nil
}

// migrate brings a valid row of format 1 or 2 up to date.
func (r *Row) migrate() {
	if g := r.Grading; g != nil {
		if g.Source == r.Source {
			g.Unknown = r.Unknown // format 1 has these in the row alone
		}
		widen(g.Players, g.deals())
	}
	if r.Expert != nil {
		widen(r.Expert.Others, r.Expert.Winnable)
	}
}

// contradiction names a field that does not follow from the counts and the rules. A page that shows
// the stored field would disagree with one that is drawn again.
func (f *file) contradiction() error {
	if f.Cite != "" && !strings.Contains(f.Cite, citedRules(f.Rows[0].Rules)) {
		return fmt.Errorf(`its "cite" names other rules than those of row 1 (%v)`, f.Rows[0].Rules)
	}
	for i, row := range f.Rows {
		if row.Command != "" && !commandHasRules(row.Command, row.Rules) {
			return fmt.Errorf(`row %d: its "command" counts other rules than its own (%v)`, i+1, row.Rules)
		}
		if field := row.falseFigure(f.Format); field != "" {
			return fmt.Errorf("row %d: its %q does not follow from its counts", i+1, field)
		}
	}
	return nil
}

func (r fileRow) falseFigure(format int) string {
	samePlayer := func(stored, due PlayerShare) bool {
		stored.ceiling = due.ceiling
		if format < 3 { // the intervals were narrower
			stored.CI95 = due.CI95
		}
		return stored == due
	}
	switch due := newFileRow(r.Row); {
	case r.Share != due.Share:
		return "share"
	case r.AtLeast != due.AtLeast:
		return "at_least"
	case r.CI95 != due.CI95:
		return "ci95"
	case r.RandomSample != nil && *r.RandomSample != *due.RandomSample:
		return "random_sample"
	case r.Players != nil && !slices.EqualFunc(r.Players, due.Players, samePlayer):
		return "players"
	case r.BestPlay != nil && (due.BestPlay == nil || r.BestPlay.From != due.BestPlay.From || r.BestPlay.To != due.BestPlay.To || r.BestPlay.CI95 != due.BestPlay.CI95):
		return "best_play"
	}
	return ""
}
