package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pyramidgen/catalogue"
	"pyramidgen/pipeline/internal/rawjson"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/shuffle"
)

// isChosenField is true of a key that the options or the catalogue's memory name as that of the id or the level.
func (r *Reader) isChosenField(key *label) bool {
	return slices.ContainsFunc([]string{r.IDField, r.LevelField, r.Remembered.IDField, r.Remembered.LevelField}, func(name string) bool {
		return name != "" && sheet.Key(name) == key.key
	})
}

// choose gives the field of a role: the one that is declared, or else remembered, or else has the usual name,
// or else the first that has another of the role's names and a value. A bare number comes last, for it may count the rows.
func choose(fields []*value, wanted role, declared, remembered, usual string) *value {
	if declared != "" {
		return fieldNamed(fields, sheet.Key(declared))
	}
	if remembered != "" {
		if field := fieldNamed(fields, sheet.Key(remembered)); field != nil {
			return field
		}
	}
	if field := fieldNamed(fields, usual); field != nil && !field.isNested() {
		return field
	}
	var bare *value
	for _, field := range fields {
		switch {
		case field.key.role != wanted || field.isNested():
		case !field.key.isBareNumber():
			return field
		case bare == nil:
			bare = field
		}
	}
	return bare
}

func (r *Reader) idField(fields []*value) *value {
	return choose(fields, idRole, r.IDField, r.Remembered.IDField, "id")
}

func (r *Reader) levelField(fields []*value, s scope) *value {
	if s.isOurs || s.isExport {
		return fieldNamed(fields, "level")
	}
	return choose(fields, levelRole, r.LevelField, r.Remembered.LevelField, "level")
}

// IDColumns gives the columns of a header that may hold ids: the one that the options name, or else each that
// has a name for an id or a seed. A bare number is left out, because it may as well count the rows.
func (o Options) IDColumns(header []sheet.Cell) (columns []int) {
	chosen := sheet.Key(cmp.Or(o.IDField, o.Remembered.IDField))
	for i, cell := range header {
		switch l := parseLabel(cell.Text()); {
		case chosen != "" && l.key == chosen:
			return []int{i}
		case (l.role == idRole || l.role == seedRole) && !l.isBareNumber():
			columns = append(columns, i)
		}
	}
	return columns
}

func idOf(v *value) (id catalogue.ID) {
	switch {
	case v.isBlank(), v.isNested():
	case v.kind == textValue:
		_ = id.UnmarshalJSON([]byte(rawjson.Quote(v.text))) // it is a string
	case id.UnmarshalJSON([]byte(sheet.TrimPoint(v.text))) != nil: // true or false
		id = catalogue.ParseID(v.text)
	}
	return id
}

// identify gives an entry its id, its name and its deal number.
func (f *file) identify(e *Entry, d *draft) *Error {
	isOurs := d.scope.isOurs || d.scope.isExport
	id, name := f.idField(d.fields), choose(d.fields, nameRole, "", "", "name")
	if isOurs {
		id = choose(d.fields, idRole, "", "", "id")
	} else if id == nil && f.IDField != "" {
		return faultAt(d.line, "the deck has no id under %s", quote(f.IDField))
	}
	for _, text := range []string{d.id.String(), d.name, id.String(), name.String(), d.scope.level.String()} {
		if !utf8.ValidString(text) {
			return fatalAt(d.line, "%s is not UTF-8 text; save it as UTF-8", quote(text))
		}
	}
	e.ID, e.Name = d.id, strings.Clone(cmp.Or(name.String(), d.name))
	if id != nil {
		e.ID = idOf(id)
	}
	wish := cmp.Or(numberOf(fieldNamed(d.fields, "deal").String()), numberOf(e.ID.String()))
	// A seed stands in for an id, unless decks share it.
	if seed := idOf(fieldNamed(d.fields, "seed")); id == nil && e.ID.IsZero() && seed != f.numbers.lastSeed {
		e.ID, f.numbers.lastSeed = seed, seed
	}
	e.Deal = f.numbers.next(wish)
	return nil
}

var (
	numberedTitle = regexp.MustCompile(`(?i)^(?:(?:deal|game|deck|puzzle|pyramid|id|no|nr|number)[ \t_.:=#-]*)+(\d{1,3}(?:,\d{3})+|\d+)($|[,:;.)]? )`)
	// noName is a comment, a code fence, a field, or code that opens a bracket.
	noName = regexp.MustCompile("^\\s*(#|//|```)|[:=] ?\\S|[=\\[{(][\\s\"']*$")
)

// nameByLabel reads what stands before a deck on its first line: "17:", "pyr-21:", "Monday:" or "7,Monday,".
func (d *draft) nameByLabel() {
	first := slices.IndexFunc(d.rows, func(r row) bool { return r.cards != nil })
	own := &d.rows[first]
	d.line = own.line
	isRowNumber := first+1 < len(d.rows) && d.rows[first+1].place > 0
	if own.label == "" || isRowNumber || own.pile != noRole && len(own.cards) < nearlyWhole {
		return
	}
	cells := []string{own.label}
	if !strings.HasSuffix(strings.TrimSpace(own.label), ":") {
		cells = strings.FieldsFunc(own.label, func(r rune) bool { return strings.ContainsRune(sheet.Separators, r) })
	}
	var id catalogue.ID
	var name string
	for _, cell := range cells {
		cellID, cellName := identifyTitle(cell)
		if strings.ContainsAny(cellName, "0123456789") && !strings.Contains(cellName, " ") {
			cellID, cellName = catalogue.ParseID(cellName), ""
		}
		id, name = cmp.Or(id, cellID), cmp.Or(name, cellName)
	}
	if !id.IsZero() {
		d.id, d.name = id, "" // any title above is that of the file
	}
	d.name = cmp.Or(name, d.name)
}

// identifyTitle reads "7" and "Deal 7" as an id, "Monday" as a name, and "Deal 7, a hard one" as both.
func identifyTitle(title string) (id catalogue.ID, name string) {
	const ornaments = " \t\u00a0-=*_|,;\"'“”"
	name = strings.TrimRight(strings.TrimLeft(title, ornaments), ornaments+":")
	bare := strings.Trim(name, "#/[]().:\"' ")
	if isNumber(bare) {
		return catalogue.ParseID(bare), ""
	}
	parts := numberedTitle.FindStringSubmatch(bare)
	if parts != nil {
		id = catalogue.ParseID(strings.ReplaceAll(parts[1], ",", ""))
	}
	if parts != nil && parts[2] == "" || sheet.Key(name) == "" || role(names[sheet.Key(name)]).holdsCards() || noName.MatchString(title) {
		return id, ""
	}
	return id, name
}

// numberOf gives the deal number that an id can be, or 0.
func numberOf(id string) uint64 {
	if !isNumber(id) {
		return 0
	}
	number, err := strconv.ParseUint(id, 10, 64)
	if err != nil || number > shuffle.MaxNumber {
		return 0
	}
	return number
}

// A numbering gives each deck its deal number, in constant memory. A deck keeps its own number
// unless that may have been given to another, so no two share one unless their ids do.
type numbering struct {
	places   uint64 // decks so far, whole or broken
	lastSeed catalogue.ID
	// The numbers that were kept lie in one range, and those that were given in another.
	lowKept, highKept, lowGiven, highGiven uint64
}

func (n *numbering) next(wish uint64) uint64 {
	n.places++
	if wish != 0 && (wish < n.lowGiven || wish > n.highGiven) {
		n.lowKept = min(cmp.Or(n.lowKept, wish), wish)
		n.highKept = max(n.highKept, wish)
		return wish
	}
	deal := max(n.places, n.highGiven+1)
	if n.lowKept <= deal && deal <= n.highKept && n.highKept < shuffle.MaxNumber-n.places {
		deal = n.highKept + 1
	}
	n.lowGiven = cmp.Or(n.lowGiven, deal)
	n.highGiven = deal
	return deal
}
