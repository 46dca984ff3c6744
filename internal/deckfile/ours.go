package deckfile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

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
func (r *reader) ownRecord(fields []value, line int) *candidate {
	if !slices.ContainsFunc(fields, func(f value) bool {
		return f.key.text == "shuffle" && (f.json == `"splitmix"` || f.json == `"microsoft"` || f.json == `"imported"`)
	}) {
		return nil
	}
	c := &candidate{Entry: Entry{IsRecord: true, Line: line}, fields: fields}
	for _, field := range fields {
		switch field.key.text {
		case "cards":
			c.Deck, c.HasDeck = quickDeck(field.text())
		case "rules":
			c.Rules = field.json
		case "deal":
			c.id.deal, _ = strconv.ParseUint(field.json, 10, 64)
		case PositionField:
			restore := r.inOurOrder()
			for _, game := range r.find(field).decks {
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
	const start = `{"deal":`
	if !bytes.HasPrefix(raw, []byte(start)) || !bytes.HasSuffix(raw, []byte("}}")) {
		return false
	}
	deal, rest, _ := strings.Cut(string(raw[len(start):len(raw)-1]), `,"shuffle":"splitmix","seed":`)
	seed, rest, _ := strings.Cut(rest, `,"cards":`)
	cards, rules, _ := strings.Cut(rest, `,"rules":`)
	deck, isDeck := quickDeck(strings.Trim(cards, `"`))
	isNumber := func(text string) bool { return allDigits(text) && (text[0] != '0' || text == "0") }
	if !isDeck || cards[0] != '"' || !gjson.Valid(cards) || !isNumber(deal) || !isNumber(seed) || rules != r.lastRules || rules == "" {
		return false
	}
	c := &candidate{Entry: Entry{IsRecord: true, Deck: deck, HasDeck: true, Line: r.line, Rules: rules}}
	c.Fields = []Field{{"deal", deal}, {"shuffle", `"splitmix"`}, {"seed", seed}, {"cards", cards}, {"rules", rules}}
	c.id.deal, _ = strconv.ParseUint(deal, 10, 64)
	r.deliverWhole(c)
	return true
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
