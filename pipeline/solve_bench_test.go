package pipeline

import (
	"bytes"
	"io"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// BenchmarkSolveRecords times one record from its line of input to its line of output.
func BenchmarkSolveRecords(b *testing.B) {
	var input bytes.Buffer
	series := shuffle.Series{Method: shuffle.SplitMix}
	for deal := range uint64(b.N) {
		line, err := (&Record{Deal: deal + 1, Series: series, Cards: series.Deck(deal + 1), Rules: pyramid.Standard()}).Encode(nil)
		if err != nil {
			b.Fatal(err)
		}
		input.Write(line)
	}
	b.ReportAllocs()
	b.ResetTimer()
	job := SolveJob{Decks: Decks{File: File{Name: "records", Reader: &input}}, Search: Search{Limit: solver.DefaultLimit}, Output: Output{Writer: io.Discard}}
	if err := Solve(b.Context(), job); err != nil {
		b.Fatal(err)
	}
}
