package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"pyramidgen/advice"
	"pyramidgen/grader"
	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// A Decoder makes records of the decks of a file, as one job needs them. The zero value takes deals alone,
// and keeps nothing that a stage has added.
type Decoder struct {
	// Keep lists the stages whose fields a record of ours keeps. It keeps none if it gets other rules.
	Keep Stages
	// Games takes games in progress too.
	Games bool
	// UsualRules are those of a deck whose file states none. The zero value stands for the standard ones.
	UsualRules pyramid.Rules
	// ChooseRules, if set, gives the rules to play a deck by, from those that it has.
	ChooseRules func(stated pyramid.Rules) pyramid.Rules
}

// Decode fills a record from a deck. It also gives its game, if that has begun or has moves beside it.
// An error about rules that a site states wraps deckfile.ErrRules.
func (d Decoder) Decode(r *Record, entry *deckfile.Entry) (g *advice.Game, err error) {
	*r = Record{Series: shuffle.Series{Method: shuffle.Imported}, Rules: cmp.Or(d.UsualRules, pyramid.Standard())}
	if entry.IsRecord {
		err = d.decodeRecord(r, entry.Fields)
	} else {
		err = d.decodeImported(r, entry)
	}
	if err == nil && d.ChooseRules != nil {
		err = r.Rules.Validate()
	}
	switch err = cmp.Or(err, r.validate()); {
	case err != nil:
		return nil, err
	case r.InProgress != nil && !d.Games:
		return nil, errors.New("this is a game in progress, not a deal; only hint, show and solve take one")
	case !d.Games, r.InProgress == nil && (entry.IsRecord || r.Extra("moves") == ""):
		return nil, nil
	}
	game, err := r.readGame()
	return &game, err
}

// choose applies ChooseRules, and reports whether that changed the rules.
func (d Decoder) choose(r *Record) (changed bool) {
	stated := r.Rules
	if d.ChooseRules != nil {
		r.Rules = d.ChooseRules(stated)
	}
	return r.Rules != stated
}

// decodeRecord takes the fields that say which deal it is as they come, and then those of the stages.
func (d Decoder) decodeRecord(r *Record, all []deckfile.Field) error {
	var f fields
	for _, field := range all {
		if target := r.originField(field.Key); target != nil {
			f.decode(field.Key, field.JSON, target)
		} else {
			f.left = append(f.left, field)
		}
	}
	if r.Cards == (pyramid.Deck{}) && r.InProgress == nil {
		return cmp.Or(f.err, errors.New(`the record has no "cards"`))
	}
	if d.choose(r) {
		d.Keep = 0
	}
	r.takeStages(&f, d.Keep)
	return f.err
}

// originField gives the place for a field that no stage adds, or nil.
func (r *Record) originField(name string) any {
	switch name {
	case "deal":
		return &r.Deal
	case "name":
		return &r.Name
	case "id":
		return &r.ID
	case "shuffle":
		return (*string)(&r.Method)
	case "seed":
		return &r.Seed
	case "cards":
		return &r.Cards
	case "rules":
		return &r.Rules
	case "read_as":
		return &r.ReadAs
	case "in_progress":
		return &r.InProgress
	case "assumed":
		return &r.Assumed
	case "last":
		return &r.Last
	}
	return nil
}

// takeStages takes the fields of the stages that are kept, drops those of the others, and passes on the rest.
func (r *Record) takeStages(f *fields, keep Stages) {
	if len(f.left) == 0 {
		return
	}
	if keep&Solved != 0 && f.has("verdict") {
		r.Solution = &Solution{Limit: solver.DefaultLimit}
		f.takeAll(solutionFields, &r.Limit, (*string)(&r.Verdict), &r.Positions, &r.Line, &r.LineLength, &r.Shortest)
	}
	if keep&Solved != 0 && f.has("best_proved") {
		r.Attempt = new(Attempt)
		f.takeAll(attemptFields, &r.Aim, &r.Target, &r.MaxMoves, &r.Best, &r.BestLine, &r.BestLength, &r.BestProved, &r.BestPositions, &r.BestShortest)
	}
	if keep&Played != 0 && f.has("played_by") {
		r.Play = new(Play)
		f.takeAll(playFields, &r.PlayedBy, &r.Won, &r.Played)
	}
	if keep&Graded != 0 && (f.has("player") || f.has("level")) {
		r.takeGrade(f)
	}
	f.drop(solutionFields...)
	f.drop(gradeFields...)
	f.dropAttemptAndPlay()
	for _, field := range f.left {
		f.decode(field.Key, field.JSON, new(json.RawMessage)) // only to check it
		r.setExtra(field.Key, field.JSON)
	}
}

func (r *Record) takeGrade(f *fields) {
	r.Settings = new(grader.DefaultSettings())
	f.take("player", (*string)(&r.Player))
	f.take("overlook", &r.Overlook)
	f.take("play_seed", &r.PlaySeed)
	if f.has("level") {
		r.Rating = new(grader.Rating)
		f.take("level", (*string)(&r.Level))
		f.need("win_rate", &r.WinRate)
		f.need("ci95", &r.CI95)
		f.need("plays", &r.Plays)
		f.need("cleared", &r.Cleared)
		f.take("rated", &r.Rated)
	}
}

// decodeImported passes on the fields of another program. Those whose names mean something else to us get new ones.
func (d Decoder) decodeImported(r *Record, entry *deckfile.Entry) error {
	r.Deal, r.ID, r.Name = entry.Deal, entry.ID, entry.Name
	r.Cards, r.ReadAs = entry.Deck, entry.ReadAs
	if entry.Rules != "" {
		switch stated, err := decodeRules(entry.Rules); {
		case err == nil:
			r.Rules = stated
		case d.ChooseRules == nil:
			return &deckfile.Error{Cause: `"rules": ` + err.Error(), Kind: deckfile.ErrRules}
		default:
			r.setExtra("input_rules", entry.Rules)
		}
	}
	d.choose(r)
	f := fields{left: entry.Fields}
	f.dropAttemptAndPlay()
	if entry.Table != nil {
		r.InProgress, r.Assumed = &Table{*entry.Table}, entry.Assumed
		f.take("assumed", &r.Assumed)
		f.drop("free", "legal_moves", "pass") // show wrote them
	}
	for _, field := range f.left {
		switch key, text := sheet.Key(field.Key), rawjson.Text(field.JSON); {
		case key == "name" && text == r.Name, key == "level" && (text == "" || field.JSON == entry.Level):
		case (key == "id" || key == "deal") && (text == r.ID.String() || sheet.TrimPoint(text) == strconv.FormatUint(r.Deal, 10)):
		case r.originField(field.Key) != nil, slices.Contains(solutionFields, field.Key), slices.Contains(gradeFields, field.Key):
			r.setExtra("input_"+field.Key, field.JSON)
		default:
			r.setExtra(field.Key, field.JSON)
		}
	}
	if entry.Level != "" {
		r.setExtra("input_level", entry.Level)
	}
	return f.err
}

func (r *Record) setExtra(name, value string) {
	if r.extra == nil {
		r.extra = map[string]json.RawMessage{}
	}
	r.extra[name] = json.RawMessage(value)
}

func (r *Record) validate() error {
	switch {
	case r.Deal < 1 || r.Deal > r.MaxDeal():
		return fmt.Errorf("the deal must be from 1 to %d, not %d", r.MaxDeal(), r.Deal)
	case r.Method != shuffle.Imported && r.Series.Validate() != nil:
		return r.Series.Validate()
	case r.Solution != nil && !slices.Contains([]solver.Verdict{solver.Winnable, solver.Unwinnable, solver.Unknown}, r.Verdict):
		return fmt.Errorf("the verdict must be winnable, unwinnable or unknown, not %.40q", r.Verdict)
	case r.Solution != nil && r.Limit < 0:
		return fmt.Errorf("the limit must be 0 or more, not %d", r.Limit)
	case r.Rating != nil && r.Level == "":
		return errors.New("the level must have a name")
	case r.Rating != nil && (r.WinRate < 0 || r.WinRate > 1):
		return fmt.Errorf("the win rate must be from 0 to 1, not %v", r.WinRate)
	case r.Rating != nil && r.Rated != "" && r.Rated != grader.Exactly && r.Rated != grader.ByFallback:
		return fmt.Errorf(`"rated" must be exact or fallback, not %.40q`, r.Rated)
	case r.Settings != nil && r.Settings.Validate() != nil:
		return r.Settings.Validate()
	}
	return r.ReadAs.Validate()
}
