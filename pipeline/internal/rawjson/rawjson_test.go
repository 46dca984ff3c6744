package rawjson

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzAgainstEncodingJSON(f *testing.F) {
	f.Add(`{"a":1,"b\\":"x\\\"],","c" : [ {"d":"}"} ,null ] ,"é\u00e9":{},"<":-1.5e3 }`)
	f.Add("plain")
	f.Fuzz(func(t *testing.T, text string) {
		if want, _ := json.Marshal(text); Quote(text) != string(want) {
			t.Errorf("%q is quoted as %s, want %s", text, Quote(text), want)
		}
		if got := Text(Quote(text)); got != text && utf8.ValidString(text) {
			t.Errorf("%q comes back as %q", text, got)
		}
	})
}
