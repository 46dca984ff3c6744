package odds

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	htmltemplate "html/template"
	"io"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"text/template"

	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/words"
)

// Fill gives a Go template filled with the fields of odds.json, under their JSON names. If its name
// ends in .html, the values are escaped for a page. The table must pass Validate.
func (t *Table) Fill(name, text string) ([]byte, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	var parsed interface {
		Execute(io.Writer, any) error
	}
	var err error
	const typosFail = "missingkey=error"
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".html" || extension == ".htm" {
		parsed, err = htmltemplate.New(name).Option(typosFail).Funcs(helpers).Parse(text)
	} else {
		parsed, err = template.New(name).Option(typosFail).Funcs(helpers).Parse(text)
	}
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, asFields(reflect.ValueOf(t.file())))
	return filled.Bytes(), err
}

var helpers = map[string]any{
	"number":   words.Number[int64],
	"percent":  percentOf,
	"share":    inWords(estimate.Share),
	"interval": inWords(estimate.Interval),
}

// percentOf keeps two digits of a small share, and gives a larger one in whole per cent.
func percentOf(share float64) string {
	if share > 0 && share < 0.1 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'e', 1, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64) + " %"
	}
	return words.Percent(share, 0)
}

// An estimate is a share, or a bracket, in the digits that its interval supports.
type estimate interface {
	Share() string
	Interval() string
}

// estimateKey holds an object's estimate. It is no name that a template can spell as a field.
const estimateKey = "(estimate)"

func inWords(say func(estimate) string) func(map[string]any) (string, error) {
	return func(object map[string]any) (string, error) {
		e, found := object[estimateKey].(estimate)
		if !found {
			return "", errors.New("give it a player, a best_play, or a row that is a random sample")
		}
		return say(e), nil
	}
}

// asFields gives a value as a template sees it. Unlike decoded JSON, it has the fields that the
// file leaves out, so that a template can test for one and a typo is still an error.
func asFields(v reflect.Value) any {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	v = reflect.Indirect(v)
	if own, ok := v.Interface().(json.Marshaler); ok { // a number, or a word such as "unlimited"
		text, _ := own.MarshalJSON()
		if n, err := strconv.ParseInt(string(text), 10, 64); err == nil {
			return n
		}
		return strings.Trim(string(text), `"`)
	}
	switch {
	case v.Kind() == reflect.Struct:
		return asObject(v)
	case v.Kind() == reflect.Map:
		object := map[string]any{}
		for key, value := range v.Seq2() {
			object[fmt.Sprint(key)] = asFields(value)
		}
		return object
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = asFields(v.Index(i))
		}
		return list
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint()) // none is past 2^53
	}
	return v.Interface()
}

func asObject(v reflect.Value) map[string]any {
	object := map[string]any{}
	for name, value := range jsonfile.Fields(v) {
		object[name] = asFields(value)
	}
	switch value := v.Interface().(type) {
	case fileRow:
		if value.IsRandomSample() {
			object[estimateKey] = value.figure()
		}
	case PlayerShare:
		object[estimateKey] = value.figure()
	case PlayerRate:
		object[estimateKey] = value.figure()
	case Bracket:
		object[estimateKey] = value
	}
	return object
}
