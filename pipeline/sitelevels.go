package pipeline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/usage"
	"pyramidgen/shuffle"
)

// ErrUnknownLevel is the fault of a site's level that LevelNames lacks.
var ErrUnknownLevel = errors.New("is not easy, medium or hard")

// levelNames gives our level for each name that a site may use, in lower case.
type levelNames map[string]grader.Level

func plainName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// usualNames are those that need no declaring: the thirds, and a catalogue's own levels.
func usualNames(known *catalogue.Catalogue) levelNames {
	names := levelNames{"": ""}
	for _, third := range grader.Levels() {
		names[string(third)] = third
	}
	for _, level := range known.Levels {
		names[plainName(string(level.Name))] = level.Name
	}
	return names
}

// tidy spells some declared names as a catalogue remembers them.
func (n levelNames) tidy(given map[string]grader.Level) (levelNames, error) {
	own := levelNames{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		level := n.ours(given[name])
		if level == "" || cmp.Or(own[plainName(name)], level) != level {
			return nil, fmt.Errorf("the level name %.40q must stand for just one level", name)
		}
		own[plainName(name)] = level
	}
	return own, nil
}

func (n levelNames) ours(name grader.Level) grader.Level {
	if ours, found := n[plainName(string(name))]; found {
		return ours
	}
	return name
}

// siteLevels sorts a site's deals into the groups that are judged together: the thirds, and each named level.
type siteLevels struct {
	usual, declared, remembered levelNames
	// recalled is how the decks of our own files were first read, and ourFile the last of those that is JSON.
	recalled     catalogue.Reading
	ourFile      string
	lastRecalled string
	// exported has the levels that an export describes.
	exported []exportedLevel
	groups   []*siteLevel
}

type exportedLevel struct {
	catalogue.Level
	number int // its place among the catalogue's levels
}

// A siteLevel is the thirds, or a named level, with its deals.
type siteLevel struct {
	plan  catalogue.Level
	deals []*siteDeal
}

func newSiteLevels(given map[string]grader.Level, known *catalogue.Catalogue) (*siteLevels, error) {
	usual := usualNames(known)
	declared, err := usual.tidy(given)
	return &siteLevels{usual: usual, declared: declared, remembered: known.ReadAs.LevelNames}, usage.Wrap(err)
}

// ours gives our name for a level, and whether that is known. In our own files the site's names have been replaced already.
func (s *siteLevels) ours(name grader.Level, inOurFile bool) (_ grader.Level, isKnown bool) {
	key := plainName(string(name))
	if ours, found := s.declared[key]; found && (!inOurFile || s.recalled.LevelNames[key] != ours) {
		return ours, true
	}
	if ours, found := s.remembered[key]; found && !inOurFile {
		return ours, true
	}
	_, isKnown = s.usual[key]
	return s.usual.ours(name), isKnown
}

// recall takes in a catalogue's Reading as JSON, or "".
func (s *siteLevels) recall(text string) error {
	if text == "" || text == s.lastRecalled { // a CSV export repeats it in every row
		return nil
	}
	s.lastRecalled = text
	var reading catalogue.Reading
	if err := cmp.Or(json.Unmarshal([]byte(text), &reading), reading.Validate()); err != nil {
		return fmt.Errorf("%q is not as export wrote it: %w", readingField, err)
	}
	s.recalled = s.recalled.Or(reading)
	return nil
}

// describe takes in the levels of a JSON export or a catalogue. A site's own list of levels gives only their rules.
func (s *siteLevels) describe(file string, fields outerFields) error {
	if !fields.areOurs() {
		return nil
	}
	s.ourFile = file
	if err := s.recall(cmp.Or(string(fields[readingField]), string(fields["read_as"]))); err != nil || fields["levels"] == nil {
		return err
	}
	var levels []catalogue.Level
	if err := json.Unmarshal(fields["levels"], &levels); err != nil {
		return fmt.Errorf(`"levels" is not as pyramidgen wrote it: %w`, err)
	}
	for _, level := range levels {
		if level.Name, _ = s.ours(level.Name, true); s.find(level.Name) == nil {
			s.exported = append(s.exported, exportedLevel{level, len(s.exported) + 1})
		}
	}
	return nil
}

func (s *siteLevels) find(name grader.Level) *exportedLevel {
	if i := slices.IndexFunc(s.exported, func(l exportedLevel) bool { return l.Name == name }); i >= 0 {
		return &s.exported[i]
	}
	return nil
}

// enter gives our name for a deck's level, and takes in what a row of a CSV export says of that level.
func (s *siteLevels) enter(d *deck) (grader.Level, error) {
	if err := s.recall(d.Extra(readingField)); err != nil {
		return "", err
	}
	name, isKnown := s.ours(grader.Level(d.SiteLevel()), d.file == s.ourFile || exportedNumber(d) != 0)
	if settings := d.Extra(settingsField); settings != "" && s.find(name) == nil {
		var level exportedLevel
		if err := json.Unmarshal([]byte(settings), &level.Level); err != nil {
			return "", fmt.Errorf("%q is not as export wrote it: %w", settingsField, err)
		}
		level.Name = name
		level.number, _ = strconv.Atoi(d.Extra(levelNumberField)) // without one it goes first
		s.exported = append(s.exported, level)
	}
	if !isKnown && s.find(name) == nil {
		return "", fmt.Errorf("the level %.40q %w", name, ErrUnknownLevel)
	}
	return name, nil
}

// group sorts the deals into levels, in the order in which those were published, and plans each for a catalogue.
func (s *siteLevels) group(deals []*siteDeal, c *catalogue.Catalogue, set func(*catalogue.Level)) error {
	hasThirds, byName := s.hasThirds(deals, c), map[grader.Level]*siteLevel{}
	for _, deal := range deals {
		name := deal.level
		if hasThirds && isThird(name) {
			name = catalogue.Thirds
		}
		if byName[name] == nil {
			plan, err := c.Plan(name, func(level *catalogue.Level) { s.settle(level, deal, set) })
			if err != nil {
				return usage.Errorf("%s: %w", deal.place, err)
			}
			byName[name] = &siteLevel{plan: plan}
			s.groups = append(s.groups, byName[name])
		}
		group := byName[name]
		if deal.Rules != group.plan.Rules {
			return usage.Errorf("%s: the deck has other rules (%v) than the others of its level (%v)", deal.place, deal.Rules, group.plan.Rules)
		}
		deal.group, group.deals = group, append(group.deals, deal)
	}
	slices.SortStableFunc(s.groups, func(a, b *siteLevel) int { return cmp.Compare(s.place(a), s.place(b)) })
	return nil
}

func isThird(name grader.Level) bool { return slices.Contains(grader.Levels(), name) }

// hasThirds reports whether the site's easy, medium and hard are thirds. They are named levels
// if they have settings of their own, or differ in their rules.
func (s *siteLevels) hasThirds(deals []*siteDeal, c *catalogue.Catalogue) bool {
	var first *siteDeal
	for _, deal := range deals {
		if !isThird(deal.level) {
			continue
		}
		first = cmp.Or(first, deal)
		exported, listed := s.find(deal.level), c.Level(deal.level)
		if deal.level != first.level && deal.Rules != first.Rules || exported != nil && exported.Recipe != nil || listed != nil && listed.Recipe != nil {
			return false
		}
	}
	return true
}

// place orders the groups as an export did, and else puts the thirds first.
func (s *siteLevels) place(group *siteLevel) int {
	if exported := s.find(group.deals[0].level); exported != nil {
		return exported.number
	}
	if group.plan.Name == catalogue.Thirds {
		return 0
	}
	return len(s.exported) + 1
}

// settle gives a level what an export says of it, then the caller's changes, and then its decks' rules.
func (s *siteLevels) settle(level *catalogue.Level, first *siteDeal, set func(*catalogue.Level)) {
	if was := s.find(level.Name); was != nil && was.Recipe != nil {
		level.Aim, level.Target, level.MaxMoves, level.Ordered, level.Curve = was.Aim, was.Target, was.MaxMoves, was.Ordered, was.Curve
		level.Grading.Settings, level.Grading.Exact = was.Grading.Settings, was.Grading.Exact
		if was.IsPlain() {
			level.Floors, level.MaxWinRate = was.Floors, was.MaxWinRate
		}
	}
	if set != nil {
		set(level)
	}
	level.Fair = false // the expert has not chosen these deals
	follow(level, first.Rules, shuffle.Series{Method: shuffle.Imported})
}
