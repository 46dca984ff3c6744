package record

import (
	"io"
	"strings"
	"testing"

	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

var (
	cards = `"cards":"` + shuffle.Series{Method: shuffle.SplitMix}.Deck(1).String() + `"`
	dealt = `{"deal":1,"name":"a","id":"x","shuffle":"imported","seed":0,` + cards +
		`,"rules":{"passes":"unlimited","stock_top":true,"overlap":false,"goal":"all"},"read_as":{"stock_order":"top-last"}`
	graded = dealt + solution + attempt + play + grade + rest
)

const (
	solution = `,"limit":0,"verdict":"winnable","positions":9,"line":"draw Kc","shortest":false`
	attempt  = `,"aim":"rank:A","target":4,"max_moves":30,"best":1,"best_line":"draw","best_length":1,"best_proved":true,"best_positions":2`
	play     = `,"played_by":{"player":"expert","edition":1,"play_seed":0},"won":false,"played":"draw"`
	grade    = `,"player":"tips","overlook":0,"play_seed":3,"level":"one pass","win_rate":0,"ci95":[0,0.1],"plays":1000,"cleared":2.5`
	rest     = `,"last":true,"mine":{"big":12345678901234567890}}`
)

// decode gives the first record of a text.
func decode(d Decoder, text string) (r Record, err error) {
	for entry, err := range new(deckfile.Reader).Read(strings.NewReader(text), "file") {
		if err == nil {
			_, err = d.Decode(&r, &entry)
		}
		return r, err
	}
	return r, nil
}

func recode(t *testing.T, d Decoder, text string) string {
	t.Helper()
	r, err := decode(d, text)
	line, _ := r.Encode(nil)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(line))
}

func TestARecordKeepsTheStagesThatAJobAsksFor(t *testing.T) {
	for keep, want := range map[Stages]string{
		AllStages: graded,
		Solved:    dealt + solution + attempt + rest,
		Played:    dealt + play + rest,
		0:         dealt + rest,
	} {
		if got := recode(t, Decoder{Keep: keep}, graded); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	otherRules := Decoder{Keep: AllStages, ChooseRules: func(pyramid.Rules) pyramid.Rules { return pyramid.Standard() }}
	if r, err := decode(otherRules, graded); err != nil || r.Solution != nil || r.Attempt != nil || r.Play != nil || r.Settings != nil || !r.ReadAs.Declared() {
		t.Errorf("with other rules: got %+v, %v", r, err)
	}
}

func TestDecodeNamesTheFault(t *testing.T) {
	for _, test := range []struct{ old, spoiled, want string }{
		{`"deal":1,`, ``, "the deal must be from 1"},
		{`"deal":1`, `"deal":-1`, `"deal" must be a whole number`},
		{`"deal":1`, `"deal":9007199254740992`, "the deal must be from 1 to 9007199254740991"},
		{`5c `, `5d `, `"cards": repeated: 5d; missing: 5c`},
		{`"top-last"`, `"up"`, "the stock order must be"},
		{`12345678901234567890`, `1 2`, `"mine": `},
		{`"overlap"`, `"jokers"`, `"rules": `},
		{`"all"`, `"most"`, "goal must be"},
		{`"winnable"`, `"lost"`, "the verdict must be"},
		{`draw Kc`, `draw Kx`, `"line": move 2`},
		{`"tips"`, `"expert"`, "the player must be"},
		{`"one pass"`, `""`, "the level must have a name"},
		{`"win_rate":0`, `"win_rate":2`, "from 0 to 1"},
		{`"plays":1000,`, ``, `no "plays"; it must come from pyramidgen grade`},
		{`890}}`, `890}`, "cut off"},
	} {
		if _, err := decode(Decoder{Keep: AllStages}, strings.Replace(graded, test.old, test.spoiled, 1)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestAnImportedObjectLosesNothing(t *testing.T) {
	got := recode(t, Decoder{}, `{"ID":7,`+cards+`,"Level":3,"seed":"x","rules":" Par ","read_as":1,"note":"hi"}`)
	want := `{"deal":7,"id":7,"shuffle":"imported","seed":0,` + cards + `,"rules":{"passes":3,"stock_top":true,"overlap":false,"goal":"all"},` +
		`"input_level":3,"input_read_as":1,"input_seed":"x","note":"hi"}`
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestWriterFlushesByItself(t *testing.T) {
	reader, pipe := io.Pipe()
	if _, err := NewWriter(pipe).Write([]byte("x")); err != nil {
		t.Fatal(err)
	}
	if n, err := reader.Read(make([]byte, 8)); n != 1 {
		t.Error(n, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(graded)
	f.Add(`{"id":7,` + cards + `,"level":3,"won":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		all := Decoder{Keep: AllStages}
		if _, err := decode(all, text); err != nil {
			return
		}
		// The first reading may still change how a value is spelled.
		line := recode(t, all, recode(t, all, text))
		if again := recode(t, all, line); again != line {
			t.Fatalf("%s is read back as %s", line, again)
		}
	})
}
