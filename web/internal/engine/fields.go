package engine

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/shuffle"
)

// An Object is a JavaScript object.
type Object = map[string]any

// fields reads an object from JavaScript. It keeps the first fault, which check gives.
type fields struct {
	name   string
	values Object
	read   []string
	err    error
}

// fieldsOf takes a missing object for an empty one.
func fieldsOf(name string, value any) *fields {
	values, isObject := value.(Object)
	f := &fields{name: name, values: values}
	if value != nil && !isObject {
		f.err = errors.New(name + " must be an object, not " + spell(value))
	}
	return f
}

func (f *fields) get(key string) (value any, given bool) {
	f.read = append(f.read, key)
	value, given = f.values[key]
	return value, given
}

// assume gives values to the fields that were left out.
func (f *fields) assume(values Object) {
	maps.Copy(values, f.values)
	f.values = values
}

// fail notes an error about a field, unless it is nil.
func (f *fields) fail(key string, err error) {
	if f.err == nil && err != nil {
		f.err = errors.New(f.name + "." + key + ": " + err.Error())
	}
}

// check gives the first fault. A field that nothing has read is one: it may be a misspelt rule.
func (f *fields) check() error {
	for _, key := range slices.Sorted(maps.Keys(f.values)) {
		switch {
		case slices.Contains(f.read, key):
		case len(f.read) == 0:
			f.fail(key, errors.New("this function has no options"))
		default:
			f.fail(key, errors.New("there is no such field; there are "+strings.Join(f.read, ", ")))
		}
	}
	return f.err
}

func field[T any](f *fields, key string, usual T, kind string) T {
	value, given := f.get(key)
	if !given {
		return usual
	}
	typed, ok := value.(T)
	if !ok {
		f.fail(key, errors.New("give "+kind+", not "+spell(value)))
	}
	return typed
}

func (f *fields) flag(key string) bool          { return field(f, key, false, "true or false") }
func (f *fields) text(key, usual string) string { return field(f, key, usual, "a string") }

func (f *fields) whole(key string, usual uint64) uint64 {
	n, err := wholeNumber(field(f, key, float64(usual), "a number"))
	f.fail(key, err)
	return n
}

// words reads a list of strings, or one string with spaces between them, as that one string.
func (f *fields) words(key string) string {
	value, given := f.get(key)
	if text, isText := value.(string); isText || !given {
		return text
	}
	list, isList := value.([]any)
	if !isList {
		f.fail(key, errors.New("give a string or an array of strings, not "+spell(value)))
	}
	var words []string
	for i, item := range list {
		word, _ := item.(string)
		if words = append(words, word); len(strings.Fields(word)) != 1 {
			f.fail(key+"["+strconv.Itoa(i)+"]", errors.New("give one word, not "+spell(item)))
		}
	}
	return strings.Join(words, " ")
}

func wholeNumber(value any) (uint64, error) {
	n, isNumber := value.(float64)
	if !isNumber || n < 0 || n > shuffle.MaxNumber || n != float64(uint64(n)) {
		return 0, errors.New("give a whole number from 0 to 2^53-1, not " + spell(value))
	}
	return uint64(n), nil
}

// spell shows a value as JavaScript would, or names its kind.
func spell(value any) string {
	switch v := value.(type) {
	case string:
		return strconv.Quote(v[:min(len(v), 40)])
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	case []any:
		return "an array"
	case Object:
		return "an object"
	default:
		return "null or undefined"
	}
}
