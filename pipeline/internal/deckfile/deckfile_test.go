package deckfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pyramid"
)

func entries(t *testing.T, text string) (all []Entry) {
	t.Helper()
	for entry, err := range readWith(quiet, strings.NewReader(text), "decks.txt") {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, entry)
	}
	return all
}

func fieldsOf(entry Entry) string {
	var fields []string
	for _, m := range entry.Fields {
		fields = append(fields, rawjson.Quote(m.Key)+":"+m.JSON)
	}
	return "{" + strings.ReplaceAll(strings.Join(fields, ","), "\n", "") + "}"
}

func TestFieldsPassOnAsStrictJSON(t *testing.T) {
	var got []string
	for _, entry := range entries(t, lines(
		record(1),
		"{ id: 4, // mine",
		`  'note': "a  b\n", 'big': [12345678901234567890.50,`, `True],`,
		"  'cards': '"+two.String()+"', }",
		`{"kind":"catalogue","rules":{"passes":1},"deals":[`,
		`{"deal":3,"cards":"`+three.String()+`"}]}`,
		one.json(),
		"id,cards,score,,note,rules", "007,"+one.String()+",2.50,x,'=1,par",
	)) {
		got = append(got, fmt.Sprint(entry.Line, " ", fieldsOf(entry), " ", entry.Rules))
	}
	want := []string{
		"1 " + record(1) + " ",
		`2 {"id":4,"note":"a  b\n","big":[12345678901234567890.50,true]} `,
		`7 {"deal":3} {"passes":1}`,
		"8 {} ",
		`10 {"id":"007","score":2.50,"_4":"x","note":"=1"} "par"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheNearestRulesHoldWhereverTheyStand(t *testing.T) {
	deck := `"` + one.String() + `"`
	var got []string
	for _, entry := range entries(t, `{"a":[`+deck+`,{"cards":`+deck+`,"rules":1}],"b":{"decks":[`+deck+`],"rules":2},"c":[`+deck+`],"rules":3}`) {
		got = append(got, entry.Rules)
	}
	if !slices.Equal(got, []string{"3", "1", "2", "3"}) {
		t.Errorf("got %v", got)
	}

	got = nil
	levels := `"levels":[{"name":"a","rules":1},{"name":"b"}],"rules":3`
	for _, entry := range entries(t, `{"deals":[{"cards":`+deck+`,"level":"a"},{"cards":`+deck+`,"level":"a","rules":2},{"cards":`+deck+`,"level":"b"}],`+levels+"}") {
		got = append(got, entry.Rules)
	}
	if !slices.Equal(got, []string{"1", "2", "3"}) {
		t.Errorf("with levels: got %v", got)
	}
}

func TestALongObjectIsReadInParts(t *testing.T) {
	deal := `{"cards":"` + one.String() + `","note":"` + strings.Repeat("z", 10_000) + `"}`
	many := `"deals":[` + strings.Repeat(deal+",", maxWaiting/len(deal)+9) + deal + "]"
	var around []string
	options := Options{Around: func(_ string, fields map[string]json.RawMessage) error {
		around = append(around, fmt.Sprintf("%s", fields))
		return nil
	}}
	all, err := readAll(options, `{"rules":4,`+many+`,"daily":{"2026-01-02":1}}`)
	if err != nil || len(all) != strings.Count(many, "cards") || all[0].Rules != "4" || all[len(all)-1].Rules != "4" {
		t.Errorf("rules before many decks: got %d decks, %v", len(all), err)
	}
	if want := []string{"map[rules:4]", `map[daily:{"2026-01-02":1} rules:4]`}; !slices.Equal(around, want) {
		t.Errorf("the fields around them: got %.200q, want %q", around, want)
	}
	if _, err := readAll(quiet, "{"+many+`,"rules":4}`); err == nil || !strings.Contains(err.Error(), "put it first") {
		t.Errorf("rules after many decks: got %v", err)
	}
}

func TestErrorsNameTheFileAndTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n" + one[1:].String(): "decks.txt, line 2: the deck has 51 of 52 cards; missing: 5c",
		"":                      "decks.txt: no deck found; a deck is 52 cards, such as 5c As 9c 4h ...",
	} {
		var got []string
		for _, err := range readWith(quiet, strings.NewReader(text), "decks.txt") {
			got = append(got, fmt.Sprint(err))
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFailedReadIsNoFaultOfTheFile(t *testing.T) {
	for _, cut := range []string{two[:30].String(), record(2)[:90]} {
		got := summary(io.MultiReader(strings.NewReader(lines(one)+cut), iotest.ErrReader(errors.New("disk on fire"))))
		if !matches(got, "1=1 | cannot read decks.txt: disk on fire") {
			t.Errorf("got %q", got)
		}
	}
}

// stalled is the end of a pipe whose writer is waiting for an answer.
type stalled struct{ t *testing.T }

func (s stalled) Read([]byte) (int, error) {
	s.t.Error("read on, with a whole deck in hand")
	return 0, io.EOF
}

func TestPipesFlow(t *testing.T) {
	for _, text := range []string{
		lines(one), one.String() + "\r", one.triangle(), lines(one.join("\n")), lines("id,cards", "1,"+one.String()),
		lines(record(1)), lines(one.json()), "[" + strings.Repeat(record(1)+",\n", 2000), "\xff\xfe" + cards(strings.Split(lines(one), "")).join("\x00") + "\x00",
	} {
		for entry, err := range readWith(quiet, io.MultiReader(strings.NewReader(text), stalled{t}), "pipe") {
			if err != nil || entry.Deck != dealt(1) && !entry.IsRecord {
				t.Errorf("%q: got %v, %v", text, entry, err)
			}
			break
		}
	}
}

// endless repeats its text.
type endless struct {
	text string
	next int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.next:])
	e.next = (e.next + n) % len(e.text)
	return n, nil
}

// watched notes the most memory in use each time that 4 MiB more have been read.
type watched struct {
	io.Reader
	read int
	peak uint64
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.read += n; w.read >= 4<<20 {
		w.read, w.peak = 0, max(w.peak, liveBytes())
	}
	return n, err
}

func liveBytes() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestMemoryIsBounded(t *testing.T) {
	long := `{"cards":"` + one.String() + `","note":"` + strings.Repeat("z", 9999) + `"}`
	word := `"` + strings.Repeat("z", 999) + `",`
	for name, test := range map[string]struct {
		start, repeated string
		most            uint64
		limit           string // the one that stops the reading, if any does
	}{
		"JSON Lines":       {"", lines(long), 3 * maxWaiting, ""},
		"one line of JSON": {`{"decks":[`, long + ",", 5 * maxWaiting, ""},
		"a table":          {"cards,note\n", lines(one.String() + "," + strings.Repeat("z", 9999)), 3 * maxWaiting, ""},
		"an endless line":  {"", one.String(), 3 * maxWaiting, "limit of 256 KiB"},
		"an endless list":  {"[[", word, 3 * maxHeld, "limit of 64 MiB"},
		"an endless map":   {"{", `"stock":` + word, 3 * maxHeld, "limit of 64 MiB"},
	} {
		file := &io.LimitedReader{R: io.MultiReader(strings.NewReader(test.start), &endless{text: test.repeated}), N: max(10*maxWaiting, int64(test.most))}
		input, before := &watched{Reader: file}, liveBytes()
		var last error
		for _, err := range readWith(quiet, input, name) {
			last = err
		}
		if (file.N == 0) != (test.limit == "") || !strings.Contains(fmt.Sprint(last), test.limit) {
			t.Errorf("%s: ends with %v, and %d bytes unread", name, last, file.N)
		}
		if input.peak > before+test.most {
			t.Errorf("%s: %d bytes are in use", name, input.peak-before)
		}
	}
}

// The layouts in which a file shows where each deck begins, given a deck that has been damaged.
var shapes = map[string]func(cards) cards{
	"line":      func(c cards) cards { return c.rows(" ", 52) },
	"run":       func(c cards) cards { return c.rows("", 52) },
	"two lines": func(c cards) cards { return c.rows(",", 28) },
	"wrapped":   func(c cards) cards { return c.rows(" ", 13) },
	"triangle":  func(c cards) cards { return c.rows(" ", triangleRows...) },
	"labelled":  func(c cards) cards { return append(c[:28].rows(" ", triangleRows...), "", "Stock: "+c[28:].String()) },
	"column": func(c cards) cards {
		return append(slices.DeleteFunc(slices.Clone(c), func(s string) bool { return s == "" }), "")
	},
	"JSON": func(c cards) cards { return cards{c.json()} },
}

func TestBrokenDecksNeverShiftTheirNeighbours(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			for seed := range 100 {
				damages := rapid.SliceOfN(rapid.IntRange(0, 6*pyramid.DeckSize), 5, 5).Example(seed)
				var file cards
				var want []string
				for i, damage := range damages {
					n := uint64(seed*len(damages) + i + 1)
					c, place := deal(n), damage/6%pyramid.DeckSize
					switch damage % 6 {
					case 0:
						c[place] = ""
					case 1:
						c[place] = "Qx"
					case 2:
						c[place] = c[(place+9)%len(c)]
					case 3:
						c[place] += " " + c[place/2]
					}
					if want = append(want, "broken"); slices.Equal(c, deal(n)) {
						want[i] = fmt.Sprint(i+1, " ", dealt(n))
					}
					file = append(file, shape(c)...)
				}
				var got []string
				for entry, err := range readWith(quiet, strings.NewReader(file.join("\n")), name) {
					if got = append(got, "broken"); err == nil {
						got[len(got)-1] = fmt.Sprint(entry.Deal, " ", entry.Deck)
					}
				}
				if !slices.Equal(got, want) {
					t.Fatalf("got %q\nwant %q\nfrom\n%s", summary(strings.NewReader(file.join("\n"))), want, file.join("/"))
				}
			}
		})
	}
}

func TestEveryCutOfARecordIsAnError(t *testing.T) {
	whole := strings.TrimSuffix(record(2), "}") + `,"ci95":[0.1,0.2],"last":true}`
	for length := 1; length < len(whole); length++ {
		if got := summary(strings.NewReader(lines(record(1)) + whole[:length])); !matches(got, "1=1 | !2: the record is cut off") {
			t.Errorf("%s: got %q", whole[:length], got)
		}
		if got := summary(strings.NewReader(lines(whole[:length], record(3), record(4)))); !matches(got, "!1: the record is cut off | 3=3 | 4=4") {
			t.Errorf("%s and more: got %q", whole[:length], got)
		}
	}
}

// A space before a record sends it down the general path.
func TestTheShortCutSplitsARecordAsTheGeneralPathDoes(t *testing.T) {
	whole := strings.TrimSuffix(record(12), "}") + `,"name":"a, [b}","ci95":[0.1,{"x":2}],"last":true}`
	short := 0
	for place := 1; place < len(whole); place++ {
		for _, edit := range []string{"", whole[place : place+1], "0", `"`, ",", `\`, "}"} {
			text := whole[:place] + edit + whole[place+1:]
			fields := splitRecord(text)
			if fields == nil || !json.Valid([]byte(text)) {
				continue // package record checks the values
			}
			short++
			if all := entries(t, " "+text); len(all) != 1 || !all[0].IsRecord || !slices.Equal(all[0].Fields, fields) {
				t.Fatalf("got %v, want %v, from\n%s", fields, all, text)
			}
		}
	}
	if short < len(whole) {
		t.Errorf("only %d records took the short cut", short)
	}
}

func FuzzRead(f *testing.F) {
	for _, forms := range allForms {
		for _, form := range forms {
			if len(form.text) < 4000 {
				f.Add([]byte(form.text), false)
			}
		}
	}
	cases, _ := filepath.Glob("testdata/cases/*")
	for _, path := range cases {
		text, _ := os.ReadFile(path)
		f.Add(text, strings.Contains(path, "integers"))
	}
	declared := Options{Order: pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst, Cards: byRank}, LevelField: "x"}
	f.Fuzz(func(t *testing.T, text []byte, declare bool) {
		results, ended, options := 0, false, quiet
		if declare {
			options = declared
		}
		_, _, _ = PlayMoves(string(text), pyramid.Deal(dealt(1), pyramid.Standard()).View())
		for entry, err := range readWith(options, bytes.NewReader(text), "fuzz") {
			if results++; ended {
				t.Fatal("a result after a fatal error")
			}
			if fault, ok := errors.AsType[*Error](err); ok {
				if ended = fault.Fatal; fault.Cause == "" || strings.ContainsAny(fault.Cause, "\n\r\x1b") {
					t.Fatalf("the cause is not one plain line: %q", fault.Cause)
				}
				continue
			}
			if entry.IsRecord {
				continue
			}
			if _, invalid := pyramid.NewDeck(entry.Deck[:]); err != nil || invalid != nil && (entry.Deck != pyramid.Deck{} || entry.Table == nil) || entry.Deal == 0 || entry.Line == 0 {
				t.Fatalf("got %v, %v", entry, errors.Join(err, invalid))
			}
			if fields := fieldsOf(entry); !json.Valid([]byte(fields)) {
				t.Fatalf("the fields are not a JSON object: %s", fields)
			}
		}
		if results == 0 {
			t.Fatal("neither a deck nor an error")
		}
		if whole, slow := summary(bytes.NewReader(text)), summary(iotest.OneByteReader(bytes.NewReader(text))); !slices.Equal(whole, slow) {
			t.Fatalf("at once %q, a byte at a time %q", whole, slow)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, form := range []struct {
		name  string
		write func(uint64) string
	}{
		{"plain", func(n uint64) string { return deal(n).String() }},
		{"records", record},
		{"solved", func(n uint64) string {
			return strings.TrimSuffix(record(n), "}") + `,"limit":3000000,"verdict":"winnable","positions":41,"line":"` + strings.Repeat("6d+7h draw ", 30) + `"}`
		}},
		{"tens", func(n uint64) string { return strings.ReplaceAll(deal(n).join(", "), "T", "10") }},
		{"CSV", func(n uint64) string { return fmt.Sprint(n, ",", deal(n)) }},
		{"titled", func(n uint64) string { return fmt.Sprint("Deal ", n+5000, "\n", deal(n)) }},
		{"objects", func(n uint64) string {
			return fmt.Sprintf(`{"id":%d,"level":"easy","date":"2026-%d","deck":"%s"}`, n, n, deal(n))
		}},
		{"solutions", func(n uint64) string {
			return fmt.Sprintf(`{"cards":"%s","steps":["%sDraw"]}`, deal(n), strings.Repeat(`Draw","Remove 6d and 7h","`, 30))
		}},
		{"long fields", func(n uint64) string {
			return fmt.Sprintf(`{"cards":"%s","text":"%s"}`, deal(n), strings.Repeat("the first of many words ", 200))
		}},
		{"columns", func(n uint64) string {
			return map[uint64]string{1: lines(one.format("cardN").join(","))}[n] + deal(n).join(",")
		}},
		{"ranks", func(n uint64) string { return deal(n).ranks().String() }},
		{"card objects", func(n uint64) string {
			return "[" + deal(n).spelled(`{"rank":"%s","suit":"%s"}`, letters, suitWords).join(",") + "]"
		}},
		{"arrays", func(n uint64) string { return deal(n).json() }},
		{"triangles", func(n uint64) string { return deal(n).triangle() }},
	} {
		var file strings.Builder
		for n := range uint64(5000) {
			file.WriteString(form.write(n+1) + "\n")
		}
		b.Run(form.name, func(b *testing.B) {
			b.ReportAllocs()
			decks := 0
			for _, err := range readWith(quiet, &endless{text: file.String()}, form.name) {
				if err != nil {
					b.Fatal(err)
				}
				if decks++; decks == b.N {
					break
				}
			}
		})
	}
}
