package record

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/internal/deckfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A RuleChoice gives the rules to play a deck by, from those that its file states. It is nil
// if the user has chosen none.
type RuleChoice func(stated pyramid.Rules) pyramid.Rules

var errInProgress = errors.New("this is a game in progress, not a deal; only hint, show and solve take one")

// Unsolved makes a record of a deal that was read from a file. If the deck was a record already,
// it keeps its origin and its Last. If not, imported is true, and only the end of the file can
// say whether it is the last.
func Unsolved(entry deckfile.Entry, file string, choose RuleChoice) (r Record, imported bool, err error) {
	if r, imported, err = unsolved(entry, choose); err == nil && entry.Table != nil {
		err = errInProgress
	}
	return r, imported, faultOf(entry, file, err)
}

// faultOf gives an error the place of its deck. Nil stays nil.
func faultOf(entry deckfile.Entry, file string, err error) error {
	if err == nil {
		return nil
	}
	fault := &deckfile.Error{File: file, Line: entry.Line, Cause: err.Error()}
	if _, ok := errors.AsType[rulesError](err); ok {
		fault.Undeclared = deckfile.ErrRules
	}
	return fault
}

type rulesError struct{ error }

func unsolved(entry deckfile.Entry, choose RuleChoice) (r Record, imported bool, err error) {
	r, plain := plainRecord(entry)
	switch {
	case plain:
	case len(entry.Fields) == 0 && entry.Rules+entry.Level == "" && entry.Deal <= shuffle.MaxNumber: // there is nothing to decode
		r, imported = blank(), true
		r.Deal, r.Name, r.ID, r.Cards = entry.Deal, entry.Name, entry.ID, entry.Deck
	default:
		r, imported, err = anyRecord(entry, choose != nil)
	}
	if err == nil && choose != nil {
		r.Rules = choose(r.Rules)
		err = r.Rules.Validate()
	}
	return r, imported, err
}

// plainRecord is a short cut for a record just as shuffle writes it. anyRecord gives the same.
func plainRecord(entry deckfile.Entry) (r Record, ok bool) {
	if r.Rules, ok = writtenRules[entry.Rules]; !ok || !entry.IsRecord {
		return r, false
	}
	r.Cards = entry.Deck
	var err error
	for _, m := range entry.Fields {
		switch m.Key {
		case "deal":
			r.Deal, err = strconv.ParseUint(m.Value, 10, 64)
		case "seed":
			r.Seed, err = strconv.ParseUint(m.Value, 10, 64)
		case "shuffle":
			r.Method = shuffle.Method(rawjson.Text(m.Value))
		case "last":
			r.Last, ok = true, m.Value == "true"
		case "cards", "rules":
		default:
			ok = false
		}
		if !ok || err != nil {
			return r, false
		}
	}
	return r, r.Deal >= 1 && r.Deal <= r.MaxDeal() && r.Series.Validate() == nil
}

func fieldsOf(entry deckfile.Entry) fields {
	f := fields{left: make(map[string]json.RawMessage, len(entry.Fields))}
	for _, m := range entry.Fields {
		f.left[m.Key] = json.RawMessage(m.Value)
	}
	return f
}

func anyRecord(entry deckfile.Entry, rulesChosen bool) (r Record, imported bool, err error) {
	r, f := blank(), fieldsOf(entry)
	r.Deal, r.Name, r.Cards = entry.Deal, entry.Name, entry.Deck
	dropAttempt(&f)
	if rulesChosen {
		dropPlay(f.left)
	}
	if entry.Rules != "" {
		f.left["rules"] = json.RawMessage(entry.Rules)
	}
	if entry.Table != nil {
		f.take("assumed", &r.Assumed)
		for _, name := range []string{deckfile.PositionField, "pyramid", "waste", "stock", "pass", "free", "legal_moves"} {
			delete(f.left, name)
		}
	}
	if imported = !entry.IsRecord; imported {
		r.adopt(entry, &f, rulesChosen)
	} else {
		f.need("deal", &r.Deal, "shuffle")
		f.take("name", &r.Name)
		f.take("id", &r.ID)
		r.takeOrigin(&f)
	}
	for _, name := range []string{"deal", "name", "id", "cards"} {
		delete(f.left, name)
	}
	return r, imported, r.finish(&f)
}

// adopt takes the id, the level and the rules of another program's object. Its fields
// whose names mean something else to us are kept under new names.
func (r *Record) adopt(entry deckfile.Entry, f *fields, rulesChosen bool) {
	r.ID = entry.ID
	var clashes []string
	for name, value := range f.left {
		isOtherID := (name == "id" || name == "deal") && rawjson.Text(string(value)) != r.ID.String() && string(value) != strconv.FormatUint(r.Deal, 10)
		if isOtherID || name == "shuffle" || name == "seed" || name == "last" || slices.Contains(laterFields, name) {
			clashes = append(clashes, name)
		}
	}
	stated := fields{left: map[string]json.RawMessage{}}
	if entry.Rules != "" {
		stated.left["rules"] = f.left["rules"]
	}
	switch stated.take("rules", (*strictRules)(&r.Rules)); {
	case stated.err == nil && r.Rules.Validate() == nil:
		delete(f.left, "rules")
	case rulesChosen:
		r.Rules, clashes = pyramid.Standard(), append(clashes, "rules")
	case stated.err != nil:
		f.err = rulesError{stated.err}
	}
	for _, name := range clashes {
		if value, found := f.left[name]; found {
			f.left["input_"+name] = value
			delete(f.left, name)
		}
	}
	if entry.Level != "" {
		f.left["input_level"] = json.RawMessage(entry.Level)
	}
}
