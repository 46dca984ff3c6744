package jsonfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Foreign holds the fields that a site added to a file, by the place of the object that they are in.
type Foreign map[string][]member

// A member is one field, with its value as JSON.
type member struct{ key, value string }

// A found is a member with the path to its object.
type found struct {
	path []string
	member
}

// ItemNames names the items of a file's top-level lists, such as a deal by its number. A foreign field
// then stays with its item when the list grows. If it is nil, an item is known by its index.
type ItemNames func(list string, index int) string

func (names ItemNames) place(path []string) string {
	if len(path) > 1 && names != nil {
		if index, err := strconv.Atoi(path[1]); err == nil {
			path = slices.Concat(path[:1], []string{names(path[0], index)}, path[2:])
		}
	}
	return strings.Join(path, "\n")
}

func gather(fields []found, names ItemNames) Foreign {
	foreign := Foreign{}
	for _, f := range fields {
		place := names.place(f.path)
		foreign[place] = append(foreign[place], f.member)
	}
	return foreign
}

// Or gives the fields of both. Where they have the same one, f's wins.
func (f Foreign) Or(other Foreign) Foreign {
	both := Foreign{}
	maps.Copy(both, f)
	for place, members := range other {
		taken := map[string]bool{}
		for _, m := range f[place] {
			taken[m.key] = true
		}
		both[place] = slices.Concat(f[place], slices.DeleteFunc(slices.Clone(members), func(m member) bool { return taken[m.key] }))
	}
	return both
}

// Marshal gives a struct's JSON on one line, with the foreign fields at the ends of their objects.
func (f Foreign) Marshal(value any, names ItemNames) ([]byte, error) {
	flat, err := json.Marshal(value)
	if err != nil || len(f) == 0 {
		return flat, err
	}
	var text bytes.Buffer
	s, copied := scanner{text: flat}, 0
	var visit func(string, int) error
	visit = func(string, int) error {
		first := s.next()
		if first != '{' && first != '[' {
			s.scalar()
			return nil
		}
		if err := s.items(visit); err != nil || first == '[' {
			return err
		}
		for _, m := range f[names.place(s.path)] {
			key, _ := json.Marshal(m.key) // text cannot fail
			text.Write(flat[copied : s.at-1])
			copied = s.at - 1
			text.WriteString("," + string(key) + ":") // each of our objects has a field before this one
			if err := json.Compact(&text, []byte(m.value)); err != nil {
				return err
			}
		}
		return nil
	}
	err = visit("", 0)
	text.Write(flat[copied:])
	return text.Bytes(), err
}
