package pipeline

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pyramidgen/catalogue"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

const exportKind = "export"

// The fields of an export that Adopt reads, beside those that any file of decks may have.
const (
	numberField, datesField, retiredField = "deal_number", "daily_dates", "retired"
	stepField, readingField               = "step", "site_reading"
	settingsField, levelNumberField       = "level_settings", "level_number"
)

func (job ExportJob) writeJSON(c *catalogue.Catalogue, deals []exportedDeal) error {
	daily := map[string]catalogue.ID{}
	for _, deal := range deals {
		for _, date := range deal.Dates {
			daily[date] = deal.ID
		}
	}
	text, err := jsonfile.Foreign{}.Encode(struct {
		jsonfile.Header
		Rules pyramid.Rules `json:"rules"`
		pyramid.Order
		Reading catalogue.Reading       `json:"site_reading,omitzero"`
		Levels  []catalogue.Level       `json:"levels"`
		Deals   []exportedDeal          `json:"deals"`
		Daily   map[string]catalogue.ID `json:"daily"`
	}{jsonfile.Header{Format: jsonfile.Format, Kind: exportKind}, c.Rules, job.Order, c.ReadAs, c.Levels, deals, daily}, nil, "levels", "deals", "daily")
	if err == nil {
		_, err = job.Writer.Write(text)
	}
	return err
}

// writeCSV repeats in each row what the JSON form says once, so that a row stands by itself.
func (job ExportJob) writeCSV(c *catalogue.Catalogue, deals []exportedDeal) error {
	header := []string{
		"id", "name", "cards", "level", "win_rate", "line", "line_by_place", numberField, datesField, retiredField,
		"rules", "stock_order", "pyramid_order", "card_ids", stepField, levelNumberField, settingsField, readingField,
	}
	var cardIDs string
	if job.Order.Cards != nil {
		cardIDs = job.Order.Cards.String()
	}
	areThirds := !slices.ContainsFunc(c.Levels, func(l catalogue.Level) bool { return l.Recipe != nil })
	rows := make([][]sheet.Cell, len(deals))
	for i, d := range deals {
		number := slices.IndexFunc(c.Levels, func(l catalogue.Level) bool { return l.Name == d.Level })
		level := c.Levels[number]
		rows[i] = []sheet.Cell{
			sheet.ID(d.ID), sheet.Text(d.Name), sheet.Plain(fmt.Sprint(d.Cards)), sheet.Text(string(d.Level)), jsonCell(d.WinRate, d.WinRate != nil),
			sheet.Plain(d.Line), sheet.Plain(d.LineByPlace), sheet.Number(d.Number), sheet.Plain(strings.Join(d.Dates, " ")), sheet.Plain(d.Retired),
			jsonCell(level.Rules, !areThirds || level.Rules != pyramid.Standard()),
			sheet.Plain(string(job.Order.Stock)), sheet.Plain(string(job.Order.Pyramid)), sheet.Plain(cardIDs),
			jsonCell(d.Step, level.Ordered), jsonCell(number+1, !areThirds), jsonCell(level, !areThirds),
			jsonCell(c.ReadAs, !c.ReadAs.IsZero()),
		}
	}
	return sheet.Write(job.Writer, header, rows, "rules", "card_ids", stepField, levelNumberField, settingsField, readingField)
}

// jsonCell is empty unless the value applies.
func jsonCell(value any, applies bool) sheet.Cell {
	if !applies {
		return ""
	}
	text, _ := json.Marshal(value) // the catalogue is sound
	if text[0] == '{' {            // it may hold a level's name
		return sheet.Text(string(text))
	}
	return sheet.Plain(string(text))
}
