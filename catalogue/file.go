package catalogue

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"pyramidgen/grader"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// The kinds of the two files.
const (
	Kind        = "catalogue"
	CompactKind = "compact-catalogue"
)

type fullFile struct {
	jsonfile.Header
	Catalogue
}

// A compactFile has only what a game needs.
type compactFile struct {
	jsonfile.Header
	Rules  pyramid.Rules     `json:"rules"`
	Levels []Level           `json:"levels" since:"3"`
	Deals  []compactEntry    `json:"deals"`
	Daily  map[string]uint64 `json:"daily"`
}

type compactEntry struct {
	Deal    uint64       `json:"deal"`
	ID      ID           `json:"id,omitzero"`
	Name    string       `json:"name,omitempty"`
	Cards   string       `json:"cards"`
	Level   grader.Level `json:"level"`
	Step    int          `json:"step,omitempty" since:"3"`
	Retired string       `json:"retired,omitempty"`
}

// Read reads a full or a compact catalogue of any format so far. It refuses a newer format, a cut-off file,
// any other kind of JSON, and whatever another JSON reader might take differently. It leaves the values to Check.
func Read(r io.Reader) (*Catalogue, error) {
	file, err := jsonfile.Load(r)
	if err != nil {
		return nil, err
	}
	return Decode(file)
}

// Decode is Read for a file whose kind has been looked at.
func Decode(file *jsonfile.File) (*Catalogue, error) {
	decode := decodeFull
	if file.Kind == CompactKind {
		decode = decodeCompact
	}
	c, err := decode(file)
	if err != nil {
		return nil, err
	}
	if err := c.Rules.Validate(); err != nil {
		return nil, fmt.Errorf("its rules are wrong: %w", err)
	}
	c.utf16 = file.UTF16
	if file.Format < 3 {
		c.migrate()
	}
	return c, nil
}

// migrate fills in what formats 1 and 2 left unsaid.
func (c *Catalogue) migrate() {
	for _, third := range grader.Levels() {
		c.Levels = append(c.Levels, Level{Name: third, Rules: c.Rules})
	}
	isSimulated := func(e Entry) bool { return e.Rating == nil || e.Rated == "" }
	c.Grading.Exact = len(c.Deals) > 0 && !slices.ContainsFunc(c.Deals, isSimulated)
	if c.Floors.DailyWinRate == 0 {
		c.Floors.DailyWinRate = dailyFloorFor(c.Grading.Cuts)
	}
}

func decodeFull(file *jsonfile.File) (_ *Catalogue, err error) {
	var full fullFile
	full.foreign, err = file.Decode(Kind, &full, full.itemName)
	return &full.Catalogue, err
}

func decodeCompact(file *jsonfile.File) (_ *Catalogue, err error) {
	var short compactFile
	c := &Catalogue{compact: true}
	c.foreign, err = file.Decode(CompactKind, &short, short.itemName)
	c.Rules, c.Levels, c.Daily, c.Source.Method = short.Rules, short.Levels, short.Daily, shuffle.Imported
	for _, e := range short.Deals {
		c.Deals = append(c.Deals, Entry{Deal: e.Deal, ID: e.ID, Name: e.Name, Cards: e.Cards, Level: e.Level, Step: e.Step, Retired: e.Retired})
	}
	return c, err
}

func (c *Catalogue) itemName(list string, index int) string {
	if list == "levels" {
		return string(c.Levels[index].Name)
	}
	return strconv.FormatUint(c.Deals[index].Deal, 10)
}

func (f *compactFile) itemName(list string, index int) string {
	if list == "levels" {
		return string(f.Levels[index].Name)
	}
	return strconv.FormatUint(f.Deals[index].Deal, 10)
}

// IsCompact reports whether the catalogue has only what a game needs, and so cannot grow.
func (c *Catalogue) IsCompact() bool { return c.compact }

// Compact gives the catalogue without recipes, lines and win rates.
func (c *Catalogue) Compact() *Catalogue {
	short := c.Clone()
	short.compact, short.foreign = true, nil
	return short
}

// KeepFieldsOf takes over the fields that a site added to another file of the same kind.
func (c *Catalogue) KeepFieldsOf(other *Catalogue) { c.foreign = other.foreign.Or(c.foreign) }

// Encode gives the file. A full one has a line for each level, deal and date.
func (c *Catalogue) Encode() ([]byte, error) {
	if err := c.Rules.Validate(); err != nil {
		return nil, err
	}
	if !c.compact {
		full := fullFile{jsonfile.Header{Format: jsonfile.Format, Kind: Kind}, *c}
		return c.foreign.Encode(full, c.itemName, "levels", "deals", "daily")
	}
	short := compactFile{jsonfile.Header{Format: jsonfile.Format, Kind: CompactKind}, c.Rules, slices.Clone(c.Levels), []compactEntry{}, c.Daily}
	for i := range short.Levels {
		short.Levels[i].Recipe, short.Levels[i].Curve = nil, Curve{}
	}
	for _, e := range c.Deals {
		short.Deals = append(short.Deals, compactEntry{e.Deal, e.ID, e.Name, e.Cards, e.Level, e.Step, e.Retired})
	}
	text, err := c.foreign.Marshal(short, short.itemName)
	return append(text, '\n'), err
}
