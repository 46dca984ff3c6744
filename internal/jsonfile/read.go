// Package jsonfile reads and writes the frame that the published JSON files share.
package jsonfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is the number that every kind of file is written with. All earlier ones are read too.
const Format = 3

// A Header begins every file.
type Header struct {
	Format int    `json:"format"`
	Kind   string `json:"kind"`
}

// A File is valid JSON in a format that we know, not yet decoded.
type File struct {
	Header
	// UTF16 is set if the file was saved so. We read it, but a browser does not.
	UTF16 bool
	text  []byte
}

// Load reads a file and its header. A byte-order mark is accepted, because editors add them.
func Load(r io.Reader) (*File, error) {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(2) // a failure comes again with the next read
	f := &File{UTF16: string(start) == "\xff\xfe" || string(start) == "\xfe\xff"}
	var err error
	f.text, err = io.ReadAll(&limitedReader{source: transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))})
	if err != nil {
		return nil, err
	}
	if !json.Valid(f.text) {
		return nil, explainSyntax(f.text)
	}
	if !utf8.Valid(f.text) {
		line := slices.IndexFunc(bytes.Split(f.text, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
		return nil, fmt.Errorf("line %d is not UTF-8", line+1)
	}
	format, kind := gjson.GetBytes(f.text, "format").Num, gjson.GetBytes(f.text, "kind").Str
	switch {
	case format > Format:
		return nil, fmt.Errorf("it has format %v, and this version reads up to format %d: use a newer pyramidgen", format, Format)
	case kind == "":
		return nil, errors.New(`it is another kind of JSON: it lacks its "kind"`)
	case format < 1 || format != math.Trunc(format):
		return nil, fmt.Errorf(`its "format" must be a whole number, such as %d`, Format)
	}
	f.Header = Header{int(format), kind}
	return f, nil
}

// Decode fills a pointer to a struct that embeds Header, and gives the fields that it has no place for.
// It refuses another kind of file, and whatever another JSON reader might take differently.
func (f *File) Decode(kind string, value any, names ItemNames) (Foreign, error) {
	if f.Kind != kind {
		return nil, fmt.Errorf("its kind is %.40q, not %q", f.Kind, kind)
	}
	// The check comes first, so that a wrong file is refused before it is unpacked into memory.
	check := checker{scanner: scanner{text: f.text}, format: f.Format, shapes: map[reflect.Type][]field{}}
	if err := check.value(field{of: reflect.TypeOf(value).Elem()}); err != nil {
		return nil, err
	}
	err := json.Unmarshal(f.text, value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return nil, fmt.Errorf("line %d: %s", lineAt(f.text, int(mismatch.Offset)), Mismatch(name, mismatch))
	}
	if err != nil {
		return nil, err
	}
	return gather(check.foreign, names), nil
}

func explainSyntax(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&struct{}{})
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", lineAt(text, int(syntax.Offset)-1), err)
	}
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut off on line %d: restore it, or write it again", lineAt(text, len(text)))
	}
	return fmt.Errorf("more text follows its end on line %d", lineAt(text, int(decoder.InputOffset())))
}

// Mismatch words a field's value of the wrong type without Go's names for types.
func Mismatch(field string, err *json.UnmarshalTypeError) string {
	wanted := "a whole number in range"
	switch err.Type.Kind() {
	case reflect.String:
		wanted = "text"
	case reflect.Bool:
		wanted = "true or false"
	case reflect.Float64:
		wanted = "a number"
	case reflect.Struct, reflect.Map:
		wanted = "an object"
	case reflect.Slice, reflect.Array, reflect.Pointer:
		wanted = "a list, or text if it holds cards"
	}
	return fmt.Sprintf("%s must be %s (found: %.40s)", strconv.Quote(field), wanted, err.Value)
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}
