package deckfile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/internal/base/rawjson"
	"pyramidgen/pyramid"
)

// PositionField is the field of our own output that holds a game in progress.
const PositionField = "in_progress"

// inOurOrder sets aside the declared order, which is not that of what we print, until restore is called.
func (r *reader) inOurOrder() (restore func()) {
	declared := r.Order
	r.Order = pyramid.Order{}
	return func() { r.Order = declared }
}

// ownRecord reads a record that shuffle or a later stage wrote, or gives nil. Any other deck
// or note in it has passed on from a site's file.
func (r *reader) ownRecord(members []member, line int) *candidate {
	if !slices.ContainsFunc(members, func(m member) bool {
		return m.Key == "shuffle" && (m.Value == `"splitmix"` || m.Value == `"microsoft"` || m.Value == `"imported"`)
	}) {
		return nil
	}
	c := &candidate{Entry: Entry{IsRecord: true, Line: line, Fields: members}}
	for _, m := range members {
		switch m.Key {
		case "cards":
			c.Deck, c.HasDeck = quickDeck(rawjson.Text(m.Value))
		case "rules":
			c.Rules = m.Value
		case "deal":
			c.id.deal, _ = strconv.ParseUint(m.Value, 10, 64)
		case PositionField:
			restore := r.inOurOrder()
			for _, game := range r.find(m).decks {
				c.Table, c.fault = game.Table, game.fault
			}
			restore()
		}
	}
	if r.lastRules = c.Rules; c.Rules == "" || !c.HasDeck && c.Table == nil {
		return nil
	}
	return c
}

// readShuffled takes a line that is a record just as shuffle writes it, with the rules of the last.
// That is the bulk of what solve reads. The general path gives the same entry.
func (r *reader) readShuffled(raw []byte) bool {
	const start, end = `{"deal":`, "}}"
	if !bytes.HasPrefix(raw, []byte(start)) || !bytes.HasSuffix(raw, []byte(end)) {
		return false
	}
	deal, rest, _ := strings.Cut(string(raw[len(start):len(raw)-1]), `,"shuffle":"splitmix","seed":`)
	seed, rest, _ := strings.Cut(rest, `,"cards":`)
	cards, rules, _ := strings.Cut(rest, `,"rules":`)
	isNumber := func(text string) bool { return allDigits(text) && (text[0] != '0' || text == "0") }
	isString := len(cards) > 2 && cards[0] == '"' && cards[len(cards)-1] == '"' && !strings.Contains(cards, "\t") && !strings.Contains(cards, `\`)
	if !isNumber(deal) || !isNumber(seed) || rules != r.lastRules || !isString {
		return false
	}
	c := r.ownRecord([]member{{Key: "deal", Value: deal}, {Key: "shuffle", Value: `"splitmix"`}, {Key: "seed", Value: seed},
		{Key: "cards", Value: cards}, {Key: "rules", Value: rules}}, r.line)
	if c != nil {
		r.deliverWhole(c)
	}
	return c != nil
}

var (
	shownHeading = regexp.MustCompile(`^(.*?)(?: \((.*)\))?(?:, in progress)?(?: after [\d,]+ moves?)?; ([^;]*pass[^;]*clear [^;]*)$`)
	shownPass    = regexp.MustCompile(`(piles read from the top|game is won|No move is left)\.\s*$`)
	passLine     = regexp.MustCompile(`(?i)^(.*(?:stock|waste).*\s)?\W*(?:current |this is )?pass\W+(\d+)( of ([123])\b|, with no limit)?`)
)

// readShown reads the lines that show prints around a table: "Deal 5 (name); 3 passes, ..." and "Pass 2 of 3".
func (r *reader) readShown(text string) bool {
	if !strings.Contains(text, "ass") && !strings.Contains(text, "ASS") || strings.HasPrefix(text, "Assumed: ") {
		return strings.HasPrefix(text, "Assumed: ") && r.above.rules != ""
	}
	if heading := shownHeading.FindStringSubmatch(text); heading != nil {
		r.settle(true)
		r.above = row{titles: heading[1:3], rules: rawjson.Quote(heading[3])}
		return true
	}
	match := passLine.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	if match[1] != "" {
		r.readText(r.line, match[1])
	}
	if len(r.pending) == 0 && r.numbers.places > 0 && !r.above.blank && r.above.titles == nil {
		r.reject(fatalAt(r.line, `the pass comes after a deck that was read as a new deal; label its "Stock:"`))
	}
	if match[3] != "" {
		r.above.rules = `{"passes":` + cmp.Or(match[4], `"unlimited"`) + "}"
	}
	pass, _ := strconv.Atoi(match[2])
	r.addRows([]*row{{line: r.line, pile: passRole, place: pass, isShown: shownPass.MatchString(text)}})
	return true
}
