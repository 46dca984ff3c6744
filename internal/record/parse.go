package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/internal/base/jsonfile"
	"pyramidgen/internal/deckfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

// fields are the parts of a JSON object that have not been taken yet.
type fields struct {
	left map[string]json.RawMessage
	err  error // the first fault
}

// take decodes a field, and reports whether it was there.
func (f *fields) take(name string, value any) bool {
	text, found := f.left[name]
	delete(f.left, name)
	if !found || string(text) == "null" || f.err != nil {
		return false
	}
	err := json.Unmarshal(text, value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		f.err = errors.New(jsonfile.Mismatch(name, mismatch))
	} else if err != nil {
		f.err = fmt.Errorf("%q: %w", name, err)
	}
	return true
}

func (f *fields) need(name string, value any, stage string) {
	if !f.take(name, value) && f.err == nil {
		f.err = fmt.Errorf("the record has no %q; it must come from pyramidgen %s", name, stage)
	}
}

// The fields that solve and grade add. Solving a deal again drops them all.
var laterFields = []string{
	"limit", "verdict", "positions", "line", "line_length", "shortest",
	"player", "overlook", "play_seed", "level", "win_rate", "ci95", "plays", "cleared", "rated",
}

func blank() Record {
	return Record{Series: shuffle.Series{Method: shuffle.Imported}, Rules: pyramid.Standard()}
}

// Parse reads a record's line.
func Parse(line []byte) (Record, error) {
	r, f := blank(), fields{}
	if err := json.Unmarshal(line, &f.left); err != nil || f.left == nil {
		switch line[0] {
		case '{':
			return r, fmt.Errorf("the record is cut off or is not JSON (%w); give one whole record a line", err)
		case '[':
			return r, errors.New("this is a JSON list; give one record a line, as jq -c '.[]' writes them")
		default:
			return r, errors.New("this is not a record; plain decks go through pyramidgen solve first")
		}
	}
	return f.record()
}

// record takes every field that a stage adds.
func (f *fields) record() (Record, error) {
	r := blank()
	if f.left[deckfile.PositionField] != nil {
		return r, errInProgress
	}
	f.need("deal", &r.Deal, "shuffle or solve")
	f.need("cards", &r.Cards, "shuffle or solve")
	f.take("name", &r.Name)
	f.take("id", &r.ID)
	r.takeOrigin(f)
	r.takeSolution(f)
	r.takeGrade(f)
	return r, r.finish(f)
}

func (r *Record) takeOrigin(f *fields) {
	f.take("shuffle", &r.Method)
	f.take("seed", &r.Seed)
	f.take("rules", (*strictRules)(&r.Rules))
	f.take("last", &r.Last)
}

func (r *Record) takeSolution(f *fields) {
	s := Solution{Limit: solver.DefaultLimit}
	if !f.take("verdict", &s.Verdict) {
		return
	}
	r.Solution = &s
	f.take("limit", &s.Limit)
	f.take("positions", &s.Positions)
	f.take("shortest", &s.Shortest)
	f.take("line", &s.Line)
	f.take("line_length", &s.LineLength)
}

func (r *Record) takeGrade(f *fields) {
	settings, rating := grader.DefaultSettings(), grader.Rating{}
	if f.take("player", &settings.Player) {
		r.Settings = &settings
	}
	f.take("overlook", &settings.Overlook)
	f.take("play_seed", &settings.PlaySeed)
	if f.take("level", &rating.Level) {
		r.Settings, r.Rating = &settings, &rating
		f.need("win_rate", &rating.WinRate, "grade")
		f.need("ci95", &rating.CI95, "grade")
		f.need("plays", &rating.Plays, "grade")
		f.need("cleared", &rating.Cleared, "grade")
		f.take("rated", &rating.Rated)
	}
}

// finish keeps the fields that are left, and checks the values.
func (r *Record) finish(f *fields) error {
	// Any field of ours that is left is of a stage that has not run.
	maps.DeleteFunc(f.left, func(name string, _ json.RawMessage) bool { return slices.Contains(laterFields, name) })
	if len(f.left) > 0 {
		r.extra = f.left
	}
	switch {
	case f.err != nil:
		return f.err
	case r.Deal < 1 || r.Deal > r.MaxDeal():
		return fmt.Errorf("the deal must be from 1 to %d, not %d", r.MaxDeal(), r.Deal)
	case r.Method != shuffle.Imported && r.Series.Validate() != nil:
		return r.Series.Validate()
	case r.Solution != nil && !slices.Contains([]solver.Verdict{solver.Winnable, solver.Unwinnable, solver.Unknown}, r.Verdict):
		return fmt.Errorf("the verdict must be winnable, unwinnable or unknown, not %.40q", r.Verdict)
	case r.Solution != nil && r.Limit < 0:
		return fmt.Errorf("the limit must be 0 or more, not %d", r.Limit)
	case r.Rating != nil && !slices.Contains(grader.Levels(), r.Level):
		return fmt.Errorf("the level must be easy, medium or hard, not %.40q", r.Level)
	case r.Rating != nil && (r.WinRate < 0 || r.WinRate > 1):
		return fmt.Errorf("the win rate must be from 0 to 1, not %v", r.WinRate)
	case r.Rating != nil && r.Rated != "" && r.Rated != grader.Exactly && r.Rated != grader.ByFallback:
		return fmt.Errorf(`"rated" must be exact or fallback, not %.40q`, r.Rated)
	case r.Settings != nil && r.Settings.Validate() != nil:
		return r.Settings.Validate()
	}
	return r.Rules.Validate()
}
