package deckfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

func entries(t *testing.T, text string) (all []Entry) {
	t.Helper()
	for entry, err := range quiet.Read(strings.NewReader(text), "decks.txt") {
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
		fields = append(fields, rawjson.Quote(m.Key)+":"+m.Value)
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
		"1 " + record(1) + ` {"passes":3,"stock_top":false,"overlap":false,"goal":"pyramid"}`,
		`2 {"id":4,"note":"a  b\n","big":[12345678901234567890.50,true],"cards":"` + two.String() + `"} `,
		`7 {"deal":3,"cards":"` + three.String() + `"} {"passes":1}`,
		"8 {} ",
		`10 {"id":"007","score":2.50,"_4":"x","note":"=1","rules":"par"} "par"`,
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

	many := `"decks":[` + strings.Repeat(deck+",", 30_000) + deck + "]"
	if all := entries(t, `{"rules":4,`+many+"}"); all[0].Rules != "4" || all[30_000].Rules != "4" {
		t.Errorf("rules before many decks: got %s and %s", all[0].Rules, all[30_000].Rules)
	}
	var last error
	for _, err := range quiet.Read(strings.NewReader("{"+many+`,"rules":4}`), "file") {
		last = err
	}
	if last == nil || !strings.Contains(last.Error(), "put it first") {
		t.Errorf("rules after many decks: got %v", last)
	}
}

// A long value is read in parts, and the last of a catalogue may hold only its dailies.
func TestAPartWithNoDeckIsNoFault(t *testing.T) {
	days := strings.Repeat(`"2026-01-01":"`+strings.Repeat("z", 300)+`",`, maxHeld/300)
	if all := entries(t, `{"deals":[`+record(1)+","+record(2)+`],"daily":{`+days+`"2026-01-02":1}}`); len(all) != 2 {
		t.Errorf("got %d decks, want 2", len(all))
	}
}

func TestErrorsNameTheFileAndTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n" + one[1:].String(): "decks.txt, line 2: the deck has 51 of 52 cards; missing: 5c",
		"":                      "decks.txt: no deck found; a deck is 52 cards, such as 5c As 9c 4h ...",
	} {
		var got []string
		for _, err := range quiet.Read(strings.NewReader(text), "decks.txt") {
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
		for entry, err := range quiet.Read(io.MultiReader(strings.NewReader(text), stalled{t}), "pipe") {
			if err != nil || entry.Deck != dealt(1) {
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

// watched notes the most memory in use each time that another MiB has been read.
type watched struct {
	io.Reader
	read int
	peak uint64
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.read += n; w.read >= 1<<20 {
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
	const size = 5 * maxHeld
	for name, parts := range map[string][2]string{
		"plain decks":      {"", lines(one)},
		"one line of JSON": {`{"decks":[`, record(1) + ","},
		"an endless line":  {"", one.String()},
		"an endless list":  {"[[", `"` + strings.Repeat("z", 999) + `",`},
		"an endless map":   {"{", `"stock":"` + strings.Repeat("z", 999) + `",`},
	} {
		input := &watched{Reader: io.LimitReader(io.MultiReader(strings.NewReader(parts[0]), &endless{text: parts[1]}), size)}
		before := liveBytes()
		var last error
		for _, err := range quiet.Read(input, name) {
			last = err
		}
		// Each input stops short, which shows that it was read to its end or to a limit.
		if last == nil || input.peak > before+3*maxHeld {
			t.Errorf("%s: ends with %v, with %d bytes in use", name, last, input.peak-before)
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
			for seed := range 300 {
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
				for entry, err := range quiet.Read(strings.NewReader(file.join("\n")), name) {
					if got = append(got, "broken"); err == nil {
						got[len(got)-1] = fmt.Sprint(entry.Deal, " ", entry.Deck)
					}
				}
				if !slices.Equal(got, want) {
					t.Fatalf("got %q\nwant %q\nfrom\n%s", summary(strings.NewReader(file.join("\n"))), want, file.join("\n"))
				}
			}
		})
	}
}

func TestABrokenColumnWithNoGapAfterItEndsTheReading(t *testing.T) {
	for _, broken := range []cards{one[1:], one.with(9, "5c"), append(cards{"As"}, one...)} {
		if got := summary(strings.NewReader(slices.Concat(broken, two, three).join("\n"))); !matches(got, "!* | !!*put an empty line between decks") {
			t.Errorf("got %q", got)
		}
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
func TestTheShortCutReadsRecordsAsTheGeneralPathDoes(t *testing.T) {
	read := func(second string) (all []string) {
		for entry, err := range quiet.Read(strings.NewReader(lines(record(1), second, record(3))), "file") {
			all = append(all, fmt.Sprint(entry.Deal, entry.Deck, entry.Line, entry.IsRecord, entry.Rules, fieldsOf(entry), err))
		}
		return all
	}
	whole := record(12)
	for place := 1; place < len(whole); place++ {
		for _, edit := range []string{"", whole[place : place+1], "0", `"`, ",", `\`, "\t", "}"} {
			text := whole[:place] + edit + whole[place+1:]
			if got, want := read(text), read(" "+text); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q, from\n%s", got, want, text)
			}
		}
	}
}

func TestTheShortCutTakesOnlyMovesForASolution(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	words := strings.Fields("Draw remove Recycle and D stock 3 10h Q♥ Kc 5s 7d Ah 9c 2d")
	for range 5000 {
		text, separators := "", []string{" ", " ", " ", ", ", "+", " + "}[:1+random.IntN(6)]
		some := words[random.IntN(len(words)):]
		for range 10 + random.IntN(60) {
			text += some[random.IntN(len(some))] + separators[random.IntN(len(separators))]
		}
		if isSolution(text) {
			if taken++; !new(reader).parse(text).isMoves() || isSolution(text+" stock reversed") || isSolution(text+one.String()) {
				t.Fatalf("too much is taken of %q", text)
			}
		}
	}
	if taken < 500 {
		t.Errorf("only %d texts were taken", taken)
	}
}

// Suit symbols send a row down the general path.
func TestTheShortCutReadsColumnsAsTheGeneralPathDoes(t *testing.T) {
	read := func(o Options, text string) (all []string) {
		for entry, err := range o.Read(strings.NewReader(text), "file") {
			all = append(all, fmt.Sprint(entry.Deal, entry.Deck, entry.Table, entry.Level, fieldsOf(entry), err))
		}
		return all
	}
	names := []string{"N", "cardN", "pN", "sN", "wasteN", "reversedN"}
	for _, o := range []Options{quiet, topLast, baseFirst} {
		for _, other := range [][2]string{{"id", "7"}, {"pass", "2"}, {"waste", ""}, {"stock order", "top-last"}} {
			for i := range len(names) * len(names) {
				first, second := names[i/len(names)], names[i%len(names)]
				header := slices.Concat(top.format(first), stock.format(second))
				if first == second {
					header = one.format(first)
				}
				sheet := func(c cards) string { return lines(other[0]+","+header.join(","), other[1]+","+c.join(",")) }
				if got, want := read(o, sheet(one)), read(o, sheet(one.spelled("%s%s", letters, "♣ ♦ ♥ ♠"))); !slices.Equal(got, want) {
					t.Errorf("got %q, want %q, from\n%s", got, want, sheet(one))
				}
			}
		}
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
	declared := Options{Order: pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst, Cards: byRank}, LevelField: "x", RulesDeclared: true}
	f.Fuzz(func(t *testing.T, text []byte, declare bool) {
		results, ended, options := 0, false, quiet
		if declare {
			options = declared
		}
		_, _, _ = PlayMoves(string(text), pyramid.Deal(dealt(1), pyramid.Standard()).View())
		for entry, err := range options.Read(bytes.NewReader(text), "fuzz") {
			if results++; ended {
				t.Fatal("a result after a fatal error")
			}
			if fault, ok := errors.AsType[*Error](err); ok {
				if ended = fault.Fatal; fault.Cause == "" || strings.ContainsAny(fault.Cause, "\n\r\x1b") {
					t.Fatalf("the cause is not one plain line: %q", fault.Cause)
				}
				continue
			}
			if _, invalid := pyramid.NewDeck(entry.Deck[:]); err != nil || (invalid == nil) != entry.HasDeck || !entry.HasDeck && entry.Table == nil || entry.Deal == 0 || entry.Line == 0 {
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
			return strings.Repeat(lines(one.format("cardN").join(",")), oneIf(n == 1)) + deal(n).join(",")
		}},
		{"ranks", func(n uint64) string { return deal(n).ranks().String() }},
		{"card objects", func(n uint64) string {
			return "[" + deal(n).spelled(`{"rank":"%s","suit":"%s"}`, letters, suited).join(",") + "]"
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
			for _, err := range quiet.Read(&endless{text: file.String()}, form.name) {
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
