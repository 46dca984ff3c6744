// Package rawjson reads and writes JSON strings on the paths where encoding/json would take longer
// than solving the deal.
package rawjson

import (
	"encoding/json"
	"strings"
)

// Text gives what a string holds, "" for null, and any other value as it is written. The JSON must be valid.
func Text(value string) string {
	switch {
	case value == "null":
		return ""
	case value[0] != '"':
		return value
	case !strings.Contains(value, `\`):
		return value[1 : len(value)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(value), &text) // it is valid
	return text
}

// Quote gives text as a JSON string, as encoding/json writes it.
func Quote(text string) string { return string(AppendQuote(make([]byte, 0, len(text)+2), text)) }

// AppendQuote appends what Quote gives.
func AppendQuote(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // a string always can be
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}
