package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"pyramidgen/pyramid"
)

// strictRules reads a record's rules. It refuses what it does not understand,
// because a verdict under other rules than were meant is a wrong verdict.
type strictRules pyramid.Rules

func (r *strictRules) UnmarshalJSON(text []byte) error {
	if rules, found := writtenRules[string(text)]; found {
		*r = strictRules(rules)
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode((*pyramid.Rules)(r)); {
	case err != nil && text[0] == '{':
		return errors.New(strings.TrimPrefix(err.Error(), "json: ") + "; rules have " + ruleFields())
	case err != nil:
		return fmt.Errorf("give an object, or one of %s; or rename the field", strings.Join(pyramid.PresetNames(), ", "))
	}
	return nil
}

func ruleFields() string {
	var fields []string
	for _, option := range pyramid.Options() {
		fields = append(fields, option.Field())
	}
	return strings.Join(fields, ", ")
}

// rulesAsWritten has the JSON of each rule set, and writtenRules the way back, also from
// a preset's name and from the words that show prints. They save encoding and decoding it for each record.
var rulesAsWritten, writtenRules = func() (map[pyramid.Rules]string, map[string]pyramid.Rules) {
	asWritten, written := map[pyramid.Rules]string{}, map[string]pyramid.Rules{}
	for _, name := range pyramid.PresetNames() {
		written[`"`+name+`"`], _ = pyramid.Preset(name)
	}
	for _, rules := range pyramid.EveryRuleSet() {
		text, _ := json.Marshal(rules) // Rules cannot fail to marshal
		asWritten[rules], written[string(text)], written[`"`+rules.String()+`"`] = string(text), rules, rules
	}
	return asWritten, written
}()
