package odds

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/grader"
	"pyramidgen/internal/words"
	"pyramidgen/pyramid"
)

// EncodeCSV gives odds.csv, with a line for each row. The table must pass Validate.
func (t *Table) EncodeCSV() ([]byte, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	lines := [][]string{t.Rows[0].csvLine().names}
	for _, row := range t.Rows {
		lines = append(lines, row.csvLine().cells)
	}
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(lines)
	return text.Bytes(), err
}

// A csvLine is a row's cells, with the names of their columns.
type csvLine struct{ names, cells []string }

// add appends columns, named with spaces between. With no values, their cells are empty.
func (l *csvLine) add(names string, values ...any) {
	for i, name := range strings.Fields(names) {
		cell := ""
		if values != nil {
			cell = fmt.Sprint(values[i])
			if number, ok := values[i].(float64); ok {
				cell = strconv.FormatFloat(number, 'f', -1, 64) // never with an exponent
			}
		}
		l.names, l.cells = append(l.names, name), append(l.cells, cell)
	}
}

func (l *csvLine) addRules(options []pyramid.Option, rules pyramid.Rules) {
	for _, option := range options {
		l.add(option.Field(), option.Value(rules))
	}
}

// csvLine keeps the columns of the first release in their places, so new ones go at the end.
func (r Row) csvLine() (l csvLine) {
	const firstRules = 4
	shareIs := "measured"
	if r.Unknown > 0 {
		shareIs = "at least"
	}
	var graded, expert, bestPlay []any
	if g := r.Grading; g != nil {
		graded = []any{g.Player, g.Overlook, g.Levels[grader.Easy], g.Levels[grader.Medium], g.Levels[grader.Hard], g.Cuts.Easy.WinRate, g.Cuts.Medium.WinRate}
	}
	if b := r.BestPlay(); b != nil {
		expert, bestPlay = []any{r.Expert.Deals, r.Expert.Won}, []any{b.From, b.To, b.CI95[0], b.CI95[1]}
	}
	l.addRules(pyramid.Options()[:firstRules], r.Rules)
	l.add("deals winnable unwinnable unknown", r.Deals, r.Winnable, r.Unwinnable, r.Unknown)
	l.add("share share_is ci95_low ci95_high", r.Share(), shareIs, r.Interval()[0], r.Interval()[1])
	l.add("shuffle seed first count limit", r.Source.Method, r.Source.Seed, r.Source.First, r.Source.Count, r.Limit)
	l.add("player overlook easy medium hard easy_cut medium_cut", graded...)
	l.add("method command random_sample", countMethod, r.command(), r.IsRandomSample())
	for _, player := range publishedPlayers {
		var share []any
		if p := r.player(player); p != nil {
			share = []any{p.Share, p.CI95[0], p.CI95[1]}
		}
		l.add(fmt.Sprintf("%[1]s_share %[1]s_ci95_low %[1]s_ci95_high", player), share...)
	}
	l.add("expert_deals expert_won", expert...)
	l.add("best_play_from best_play_to best_play_ci95_low best_play_ci95_high", bestPlay...)
	l.addRules(pyramid.Options()[firstRules:], r.Rules)
	return l
}

// publishedPlayers have columns in the tables.
var publishedPlayers = []grader.Player{grader.Casual, grader.Tips, expertPlayer}

func (r Row) player(name grader.Player) *PlayerShare {
	shares := r.Players()
	if i := slices.IndexFunc(shares, func(p PlayerShare) bool { return p.Player == name }); i >= 0 {
		return &shares[i]
	}
	return nil
}

// Markdown gives the tables for a docs page: what the players win, if any played, and what can be won.
func (t *Table) Markdown() string {
	text := t.playersMarkdown() + "| Rules | Winnable | 95 % interval | Deals | Unknown |\n|---|--:|--:|--:|--:|\n"
	for _, r := range t.Rows {
		interval, deals := r.figure().Interval(), words.Number(r.Deals)
		if !r.IsRandomSample() {
			interval, deals = "none: not a random sample", pickedDeals(r)
		}
		text += fmt.Sprintf("| %v | %s | %s | %s | %s |\n", r.Rules, r.figure().Share(), interval, deals, words.Number(r.Unknown))
	}
	return text
}

func (t *Table) playersMarkdown() (text string) {
	for _, r := range t.Rows {
		for _, line := range r.winners() {
			text += fmt.Sprintf("| %v | %s | %s | %s | %s |\n", r.Rules, line.Who, line.Share, line.Interval, line.Deals)
		}
	}
	if text == "" {
		return ""
	}
	return "| Rules | Who | Wins, of all deals | 95 % interval | Deals |\n|---|---|--:|--:|--:|\n" + text + "\n"
}

// A winner is a line of the table of who wins how often.
type winner struct{ Who, Share, Interval, Deals string }

// winners lists the players, best play and the ceiling, or nothing if nobody played.
func (r Row) winners() (lines []winner) {
	for _, p := range r.Players() {
		lines = append(lines, winner{playerInWords(p.Player), p.figure().Share(), p.figure().Interval(), shortNumber(p.Deals)})
	}
	if lines == nil {
		return nil
	}
	if b := r.BestPlay(); b != nil {
		lines = append(lines, winner{"Best play", b.Share(), b.Interval(), ""})
	}
	return append(lines, winner{ceilingInWords, r.figure().Share(), r.figure().Interval(), shortNumber(r.Deals)})
}
