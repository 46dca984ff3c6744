package jsonfile

import (
	"encoding"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A field is one key of a struct's object.
type field struct {
	name  string
	of    reflect.Type
	index []int
	// required is set if the field is always written, and neverEmpty if it is left out when it is empty.
	required, neverEmpty bool
	// part is the embedded pointer that the field belongs to, if any. A part is there whole, or not at all.
	part reflect.Type
	// since is the format that brought the field, from the tag of that name.
	since int
}

// fieldsOf lists a struct's fields as encoding/json sees them.
func fieldsOf(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || name == "" || name == "-" {
			continue
		}
		since, _ := strconv.Atoi(f.Tag.Get("since"))
		found := field{name: name, of: f.Type, index: f.Index, required: options == "", neverEmpty: options == "omitzero", since: since}
		if outer := t.Field(f.Index[0]); len(f.Index) > 1 && outer.Type.Kind() == reflect.Pointer {
			found.part = outer.Type
		}
		fields = append(fields, found)
	}
	return fields
}

// readsItself reports whether a type has a JSON form of its own, such as an id or a deck.
func readsItself(t reflect.Type) bool {
	return slices.ContainsFunc([]reflect.Type{reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()}, reflect.PointerTo(t).Implements)
}

// Fields yields a struct's fields under their JSON names, those that a file leaves out too.
// The struct must embed no nil pointer.
func Fields(v reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for _, f := range fieldsOf(v.Type()) {
			if !yield(f.name, v.FieldByIndex(f.index)) {
				return
			}
		}
	}
}
