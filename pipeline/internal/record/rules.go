package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pyramid"
)

// A stream repeats its rules in every record, so each rule set is encoded and decoded once.
var (
	textOfRules sync.Map // pyramid.Rules to its JSON
	rulesOfText sync.Map // and back
)

func encodeRules(rules pyramid.Rules) string {
	if text, found := textOfRules.Load(rules); found {
		return text.(string)
	}
	text, _ := json.Marshal(rules) // Rules cannot fail to marshal
	textOfRules.Store(rules, string(text))
	return string(text)
}

// decodeRules reads an object, a preset's name or the words that show prints. It refuses what it does
// not understand, because a verdict under other rules than were meant is a wrong verdict.
func decodeRules(text string) (pyramid.Rules, error) {
	if rules, found := rulesOfText.Load(text); found {
		return rules.(pyramid.Rules), nil
	}
	if !json.Valid([]byte(text)) {
		return pyramid.Rules{}, errors.New("they are not JSON")
	}
	if text[0] != '{' {
		return namedRules(strings.ToLower(strings.TrimSpace(rawjson.Text(text))))
	}
	rules, decoder := pyramid.Standard(), json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&rules); err != nil {
		var fields []string
		for _, option := range pyramid.Options() {
			fields = append(fields, option.Field())
		}
		return rules, errors.New(strings.TrimPrefix(err.Error(), "json: ") + "; rules have " + strings.Join(fields, ", "))
	}
	if err := rules.Validate(); err != nil {
		return rules, err
	}
	if text == encodeRules(rules) { // other spellings are endless, and would fill the memory
		rulesOfText.Store(text, rules)
	}
	return rules, nil
}

func namedRules(name string) (pyramid.Rules, error) {
	if slices.Contains(pyramid.PresetNames(), name) {
		rules, _ := pyramid.Preset(name)
		return rules, nil
	}
	for _, rules := range pyramid.EveryRuleSet() {
		if strings.EqualFold(rules.String(), name) {
			return rules, nil
		}
	}
	return pyramid.Rules{}, fmt.Errorf("give an object, or one of %s; or rename the field", strings.Join(pyramid.PresetNames(), ", "))
}
