package deckfile

import (
	"slices"
	"strings"
)

const recordStart = `{"deal":`

// isRecord is true of the fields of an object that shuffle or a later stage wrote.
func isRecord(fields []Field) bool {
	method := jsonOf(fields, "shuffle")
	hasDeck := strings.HasPrefix(jsonOf(fields, "cards"), `"`) || jsonOf(fields, "in_progress") != ""
	return (method == `"splitmix"` || method == `"microsoft"` || method == `"imported"`) && hasDeck && jsonOf(fields, "rules") != ""
}

func jsonOf(fields []Field, key string) string {
	if at := slices.IndexFunc(fields, func(f Field) bool { return f.Key == key }); at >= 0 {
		return fields[at].JSON
	}
	return ""
}

// splitRecord is a short cut for a record as we write it, because records are the bulk of all input. It gives nil
// for any other line, and for one with an escape or a repeated key. The values are checked when they are decoded.
func splitRecord(line string) []Field {
	const mostFields = 64
	if !strings.HasPrefix(line, recordStart) || strings.Contains(line, `\`) {
		return nil
	}
	fields := make([]Field, 0, 6)
	for rest := line[1:]; strings.HasPrefix(rest, `"`) && len(fields) < mostFields; {
		key, after, _ := strings.Cut(rest[1:], `"`)
		end := endOfValue(after)
		if end < len(":0") || after[0] != ':' || after[1] == ' ' || jsonOf(fields, key) != "" {
			return nil
		}
		fields = append(fields, Field{key, after[1:end]})
		if after[end:] == "}" && isRecord(fields) {
			return fields
		}
		rest = strings.TrimPrefix(after[end:], ",")
	}
	return nil
}

// endOfValue gives the index of the comma or the bracket that ends a value with no escapes, or -1.
func endOfValue(text string) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += 1 + strings.IndexByte(text[i+1:], '"')
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth < 0 || depth == 0 && text[i] == ',' {
			return i
		}
	}
	return -1
}

func (f *file) recordOf(line int, fields []Field) Entry {
	return Entry{Line: line, IsRecord: true, Fields: fields, Deal: f.numbers.next(numberOf(jsonOf(fields, "deal")))}
}
