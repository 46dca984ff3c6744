package sheet

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pyramidgen/catalogue"
)

func idOf(t *testing.T, written string) (id catalogue.ID) {
	t.Helper()
	if err := json.Unmarshal([]byte(written), &id); err != nil {
		t.Fatal(err)
	}
	return id
}

func TestAnIDIsMarkedIfASpreadsheetWouldChangeIt(t *testing.T) {
	for written, want := range map[string]Cell{
		`""`: "", `0`: "0", `5001`: "5001", `"pyr-21"`: "pyr-21", `"3fa9"`: "3fa9", `"'Tis"`: "'Tis", `"e"`: "e", `"May"`: "May",
		`"null"`: "null", `"//x"`: "//x", `"# 7"`: "# 7", `"#12"`: "#12", `"a;b"`: "a;b",
		`"=1+1"`: "'=1+1", `"@SUM(A1)"`: "'@SUM(A1)", `"-x"`: "'-x", `"+x"`: "'+x", `"\tx"`: "'\tx", `"＝1"`: "'＝1", `"'=1"`: "''=1",
		`"x;=1+1"`: "'x;'=1+1", `"x\n@y"`: "'x\n'@y", `" pad "`: "' pad ", `"true"`: "'true",
		`"12"`: "'12", `"007"`: "'007", `"1e5"`: "'1e5", `"1-2"`: "'1-2", `"MAR1"`: "'MAR1", `"5 Jan"`: "'5 Jan", `"2027-01-15"`: "'2027-01-15",
		`"1234567890123456"`: "'1234567890123456", `1234567890123456`: "'#1234567890123456", `-3`: "'#-3", `"'#-3"`: "''#-3",
	} {
		id := idOf(t, written)
		if cell := ID(id); cell != want || cell.ID() != id {
			t.Errorf("%s is written %q, want %q, and read as %#v", written, cell, want, cell.ID())
		}
	}
}

func TestAnyTextReadsBack(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("'#=;\t\n\" 1-x\u00a0")), 0, 6, -1)
	for seed := range 20_000 {
		written, _ := json.Marshal(texts.Example(seed))
		id := idOf(t, string(written))
		if cell := ID(id); cell.ID() != id {
			t.Fatalf("%s is written %q, and read as %#v", written, cell, cell.ID())
		}
	}
}

func TestOnlyAFileThatNeedsItHasAByteOrderMark(t *testing.T) {
	for name, want := range map[string]string{"a,b": "name,rate\n\"a,b\",0.25\n", "café": "\uFEFFname,rate\ncafé,0.25\n"} {
		var got strings.Builder
		if err := Write(&got, []string{"name", "rate"}, [][]Cell{{Text(name), Number(0.25)}}); err != nil || got.String() != want {
			t.Errorf("got %q, %v, want %q", &got, err, want)
		}
	}
}
