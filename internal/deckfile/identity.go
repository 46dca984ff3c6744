package deckfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/shuffle"
)

// An identity is what a deck is called. Any part may be missing.
type identity struct {
	own  catalogue.ID
	deal uint64 // the id, if it can be a deal's number
	name string
	seed catalogue.ID // stands in for an id
}

func (id identity) or(other identity) identity {
	return identity{cmp.Or(id.own, other.own), cmp.Or(id.deal, other.deal), cmp.Or(id.name, other.name), cmp.Or(id.seed, other.seed)}
}

var numberedTitle = regexp.MustCompile(`(?i)^(?:(?:deal|game|deck|puzzle|pyramid|id|no|nr|number)[ \t_.:=#"',;-]*)+(\d{1,3}(?:,\d{3})+|\d+)($|[,:;.)]? )`)

var (
	// noName is a comment, a code fence, an open bracket, or one word that another column follows.
	noName = regexp.MustCompile("^\\s*(#|//|```|[^\\s:=]+[,;\t]\\S)|[\\[{(]\\s*$")
	// fieldTitle, such as "Source: forum", is the name only of a deck that nothing else names.
	fieldTitle = regexp.MustCompile(`^\s*[^\s:=]+[:=] ?\S`)
)

// identityOf reads a value that is known to be an id. A spreadsheet may write 1,536 or 7.0.
func identityOf(own catalogue.ID) identity {
	number := strings.TrimSuffix(strings.ReplaceAll(strings.TrimPrefix(own.String(), "#"), ",", ""), ".0")
	if deal, err := strconv.ParseUint(number, 10, 64); err == nil && 1 <= deal && deal <= shuffle.MaxNumber {
		return identity{own: own, deal: deal}
	}
	return identity{own: own, name: own.String()}
}

func parseID(text string) identity { return identityOf(catalogue.ParseID(strings.Clone(text))) }

// identify names a deck by its label or the cells before it, and else by the nearest titles above it.
func (r *reader) identify(titles []string, label string) (id identity) {
	isSentence := strings.HasSuffix(strings.TrimRight(label, " \t"), ":")
	for cell := range strings.FieldsFuncSeq(label, func(r rune) bool { return !isSentence && strings.ContainsRune(",;|\t", r) }) {
		part := r.parseTitle(cell)
		if strings.ContainsAny(part.name, digits) && !strings.Contains(part.name, " ") {
			part = parseID(part.name) // such as pyr-21, where "easy" may come again
		}
		id = id.or(part)
	}
	for _, title := range slices.Backward(titles) {
		if id.deal > 0 && !strings.ContainsAny(title, ":=") {
			break // it is that of the file
		}
		id = id.or(r.parseTitle(title))
	}
	if id.own.IsZero() && id.name == "" {
		if titles != nil && !isSentence {
			label = titles[len(titles)-1]
		}
		if text := undecorated(label); text != "" && fieldTitle.MatchString(text) && !noName.MatchString(label) {
			id.name = text
		}
	}
	return id
}

const decoration = " \t\u00a0-=*_|,;\"'“”"

func undecorated(title string) string {
	return strings.TrimRight(strings.TrimLeft(title, decoration), decoration+":[{(")
}

// parseTitle reads "Deal 7" as an id, and "Deal 7, a hard one" also as a name.
func (r *reader) parseTitle(title string) identity {
	text := undecorated(title)
	if text == "" {
		return identity{}
	}
	bare := strings.Trim(text, "#/[](). ")
	if name, number, _ := strings.Cut(bare, " "); allDigits(bare) || allDigits(number) && keyRoles[strings.ToLower(name)].isID() {
		return parseID(cmp.Or(number, bare))
	}
	if match := numberedTitle.FindStringSubmatch(bare); match != nil && r.label(bare[len(match[0]):]).unknown > 0 {
		return parseID(match[1]).or(identity{name: text})
	} else if match != nil {
		return parseID(match[1])
	}
	key, value, isField := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	switch l, value := r.label(key), strings.TrimLeft(value, decoration); {
	case isField && l.role == idRole:
		return parseID(value)
	case isField && l.role == nameRole:
		return identity{name: value}
	case isField && l.role == seedRole:
		return identity{seed: parseID(value).own}
	case isField && fieldTitle.MatchString(title), noName.MatchString(title), l.unknown == 0 && l.namesCards(), l.role == rowRole:
		return identity{}
	}
	return identity{name: text}
}

// A numbering gives each deck of a file its deal number, in constant memory. A deck keeps its own
// number unless that may have been given to another, so no two share one unless their ids do.
type numbering struct {
	places   uint64 // decks so far, whole or broken
	lastID   uint64
	lastSeed catalogue.ID
	// The ids that were kept lie in one range, and the numbers that were given in another.
	lowID, highID, lowGiven, highGiven uint64
}

// isDue tells an id from a rank, by its counting on from the last.
func (n *numbering) isDue(id string) bool {
	return id == strconv.FormatUint(n.lastID+1, 10) || id == "0" && n.places == 0
}

func (n *numbering) next(id uint64) uint64 {
	if n.lastID = id; id != 0 && (id < n.lowGiven || id > n.highGiven) {
		n.lowID, n.highID = min(cmp.Or(n.lowID, id), id), max(n.highID, id)
		return id
	}
	deal := max(n.places, n.highGiven+1)
	if n.lowID <= deal && deal <= n.highID && n.highID < shuffle.MaxNumber-n.places {
		deal = n.highID + 1
	}
	n.lowGiven, n.highGiven = cmp.Or(n.lowGiven, deal), deal
	return deal
}
