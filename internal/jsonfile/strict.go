package jsonfile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"pyramidgen/pyramid"
)

// A checker finds what encoding/json forgives and other readers take differently: a repeated key,
// a key in other letter case, a missing field, a null, a list of the wrong length and an unknown rule.
// It also gathers the fields that are not ours.
type checker struct {
	scanner
	format  int
	shapes  map[reflect.Type][]field
	foreign []found
}

func (c *checker) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", lineAt(c.text, c.at), fmt.Sprintf(format, args...))
}

// value checks the value of a field. Its type is nil if the field is not ours.
func (c *checker) value(f field) error {
	mayBeNull := f.of == nil || f.required && f.of.Kind() == reflect.Pointer
	if f.of != nil && f.of.Kind() == reflect.Pointer {
		f.of = f.of.Elem()
	}
	first := c.next()
	switch {
	case first == 'n' && !mayBeNull:
		return c.fault("%.40q must not be null", f.name)
	case first != 'n' && first != '{' && f.is(reflect.Struct) && !readsItself(f.of):
		return c.fault("%.40q must hold objects", f.name)
	case first == '{':
		return c.object(f)
	case first == '[':
		return c.list(f)
	}
	switch text := c.scalar(); {
	case f.is(reflect.Int) && text[0] == '"' && text[1] <= '9':
		return c.fault("%.40q must be a number, without quotes", f.name)
	case f.neverEmpty && string(text) == `""`:
		return c.fault("%.40q must not be empty", f.name)
	}
	return nil
}

func (f field) is(kind reflect.Kind) bool { return f.of != nil && f.of.Kind() == kind }

func (c *checker) list(f field) error {
	item, length := field{name: f.name}, 0
	if f.is(reflect.Slice) || f.is(reflect.Array) {
		item.of = f.of.Elem()
	}
	err := c.items(func(string, int) error {
		length++
		return c.value(item)
	})
	if err == nil && f.is(reflect.Array) && length != f.of.Len() {
		return c.fault("%.40q must list %d values, not %d", f.name, f.of.Len(), length)
	}
	return err
}

func (c *checker) object(f field) error {
	seen := map[string]bool{}
	err := c.items(func(key string, keyAt int) error {
		if seen[key] {
			return c.fault("the key %.40q comes twice", key)
		}
		seen[key] = true
		switch {
		case f.is(reflect.Struct):
			return c.member(f.of, key, keyAt)
		case f.is(reflect.Map):
			return c.value(field{name: key, of: f.of.Elem()})
		}
		return c.value(field{name: key})
	})
	if err != nil || !f.is(reflect.Struct) {
		return err
	}
	fields := c.shape(f.of)
	for _, due := range fields {
		if seen[due.name] || !due.required || due.since > c.format {
			continue
		}
		isOfPart := func(other field) bool { return other.part == due.part && seen[other.name] }
		switch {
		case due.part != nil && !slices.ContainsFunc(fields, isOfPart):
		case f.name == "":
			return fmt.Errorf("it lacks its %q", due.name)
		default:
			return c.fault("an object of %.40q lacks its %q", f.name, due.name)
		}
	}
	return nil
}

// member checks one key of a struct's object, and its value.
func (c *checker) member(t reflect.Type, key string, keyAt int) error {
	fields := c.shape(t)
	i := slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, key) })
	switch {
	case i < 0 && t == reflect.TypeFor[pyramid.Rules]():
		return c.fault("the rule %.40q is not known to this version", key)
	case i >= 0 && fields[i].since > c.format:
		// The site added this field before the name was ours. It moves aside, and the decoder must not see it.
		copy(c.text[keyAt+1:c.at-1], strings.Repeat("_", c.at-keyAt))
		key = "input_" + key
	case i >= 0 && fields[i].name != key:
		return c.fault("the key %.40q must be written %q", key, fields[i].name)
	case i >= 0:
		return c.value(fields[i])
	}
	c.next()
	start := c.at
	err := c.value(field{name: key})
	c.foreign = append(c.foreign, found{slices.Clone(c.path[:len(c.path)-1]), member{key, string(c.text[start:c.at])}})
	return err
}

func (c *checker) shape(t reflect.Type) []field {
	if c.shapes[t] == nil {
		c.shapes[t] = fieldsOf(t)
	}
	return c.shapes[t]
}
