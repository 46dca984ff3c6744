package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/internal/jsonfile"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pyramid"
)

// fields are those of a deck that have not been taken yet.
type fields struct {
	left []deckfile.Field
	err  error // the first fault
}

func (f *fields) index(name string) int {
	return slices.IndexFunc(f.left, func(field deckfile.Field) bool { return field.Key == name })
}

func (f *fields) has(name string) bool {
	at := f.index(name)
	return at >= 0 && f.left[at].JSON != "null"
}

// take decodes a field, if it is there.
func (f *fields) take(name string, target any) {
	at := f.index(name)
	if at < 0 {
		return
	}
	f.decode(name, f.left[at].JSON, target)
	f.left = slices.Delete(f.left, at, at+1)
}

func (f *fields) decode(name, text string, target any) {
	err := unmarshal(text, target)
	if err == nil || f.err != nil {
		return
	}
	f.err = fmt.Errorf("%q: %w", name, err)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		f.err = errors.New(jsonfile.Mismatch(name, mismatch))
	}
}

// takeAll takes each of some fields into the target that has its place.
func (f *fields) takeAll(names []string, targets ...any) {
	for i, name := range names {
		f.take(name, targets[i])
	}
}

// need takes a field that every rating has.
func (f *fields) need(name string, target any) {
	if !f.has(name) && f.err == nil {
		f.err = fmt.Errorf("the record has no %q; it must come from pyramidgen grade", name)
	}
	f.take(name, target)
}

func (f *fields) drop(names ...string) {
	f.left = slices.DeleteFunc(f.left, func(field deckfile.Field) bool { return slices.Contains(names, field.Key) })
}

func (f *fields) dropAttemptAndPlay() {
	if f.has("best_proved") {
		f.drop(attemptFields...)
	}
	if f.has("played_by") {
		f.drop(playFields...)
	}
}

// unmarshal is json.Unmarshal, with short cuts for the fields that every record has.
func unmarshal(text string, target any) (err error) {
	switch target := target.(type) {
	case *uint64:
		if number, err := strconv.ParseUint(text, 10, 64); err == nil {
			*target = number
			return nil
		}
	case *pyramid.Deck:
		if deck, ok := deckfile.PlainDeck(strings.Trim(text, `"`)); ok {
			*target = deck
			return nil
		}
	case *pyramid.Rules:
		*target, err = decodeRules(text)
		return err
	case *string:
		if text[0] == '"' && strings.Count(text, `"`) == 2 && strings.HasSuffix(text, `"`) {
			*target = rawjson.Text(text)
			return nil
		}
	}
	return json.Unmarshal([]byte(text), target)
}
