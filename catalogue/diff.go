package catalogue

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pyramidgen/grader"
	"pyramidgen/internal/words"
)

// Changes are what players would notice if one catalogue replaced another.
// Win rates and lines are not among them.
type Changes struct {
	AddedDeals int `json:"added_deals"`
	AddedDates int `json:"added_dates"`
	// Retired lists the deals that were retired on purpose, and RefilledDates counts
	// the dailies that they gave up. Neither is a break.
	Retired       []Retirement `json:"retired,omitempty"`
	RefilledDates int          `json:"refilled_dates,omitempty"`
	// Breaks are the changes to what was published.
	Breaks []Break `json:"breaks"`
}

// A Retirement is one deal that is no longer dealt.
type Retirement struct {
	Deal uint64 `json:"deal"`
	ID   ID     `json:"id,omitzero"`
	From string `json:"from"`
}

func (r Retirement) String() string {
	return fmt.Sprintf("%s is retired on purpose, from %s", nameDeal(r.Deal, r.ID), r.From)
}

// nameDeal adds the site's id to a deal's number, where the two differ.
func nameDeal(deal uint64, id ID) string {
	if id.IsZero() || id.String() == fmt.Sprint(deal) {
		return fmt.Sprintf("deal %d", deal)
	}
	return fmt.Sprintf("deal %d (id %s)", deal, id)
}

// A Break is one published thing that changed or went.
type Break struct {
	// What is "rules", "fair" (it no longer is), "deal" (it went), "cards", "id", "level", "step",
	// "retired" (it came back) or "daily".
	What string `json:"what"`
	// Level is set if the rules or the fairness are those of a named level.
	Level grader.Level `json:"level,omitempty"`
	Deal  uint64       `json:"deal,omitempty"`
	ID    ID           `json:"id,omitzero"`
	Date  string       `json:"date,omitempty"`
	Old   string       `json:"old,omitempty"`
	// New is empty if the thing went.
	New string `json:"new,omitempty"`
}

// Diff compares a published catalogue with the one that is to replace it today. Either may be compact.
func Diff(published, next *Catalogue, today time.Time) Changes {
	changes := Changes{Breaks: []Break{}}
	changes.compareLevels(published, next)
	entries := next.byNumber()
	changes.AddedDeals, changes.AddedDates = len(entries), len(next.Daily)
	for deal := range published.byNumber() {
		if entries[deal] != nil {
			changes.AddedDeals--
		}
	}
	for i, old := range published.Deals {
		changes.compareDeal(&published.Deals[i], entries[old.Deal])
	}
	for _, date := range published.Dates() {
		old := published.Daily[date]
		now, found := next.Daily[date]
		if !found {
			changes.note(Break{What: "daily", Date: date, Old: fmt.Sprint(old)})
			continue
		}
		changes.AddedDates--
		if entry := entries[old]; now != old && entry != nil && entry.retiredBy(date) && date >= written(FirstUnseen(today)) {
			changes.RefilledDates++
		} else if now != old {
			changes.note(Break{What: "daily", Date: date, Old: fmt.Sprint(old), New: fmt.Sprint(now)})
		}
	}
	return changes
}

func (c *Changes) note(b Break) { c.Breaks = append(c.Breaks, b) }

// compareLevels looks at the levels that have deals in both. The thirds count as one.
func (c *Changes) compareLevels(published, next *Catalogue) {
	for _, was := range published.Levels {
		now := next.Level(was.Name)
		if now == nil || !slices.ContainsFunc(published.Deals, func(e Entry) bool { return e.Level == was.Name }) {
			continue
		}
		name := was.Name
		if was.Recipe == nil && slices.Contains(grader.Levels(), name) {
			name = Thirds
		}
		if was.String() != now.String() {
			c.noteOnce(Break{What: "rules", Level: name, Old: was.String(), New: now.String()})
		}
		if !next.compact && published.recipeOf(was).Fair && !next.recipeOf(*now).Fair {
			c.noteOnce(Break{What: "fair", Level: name, Old: "true"})
		}
	}
}

func (c *Changes) noteOnce(b Break) {
	if !slices.Contains(c.Breaks, b) {
		c.note(b)
	}
}

func (c *Changes) compareDeal(old, now *Entry) {
	changed := func(what, was, is string) { c.note(Break{What: what, Deal: old.Deal, ID: old.ID, Old: was, New: is}) }
	switch {
	case now == nil:
		changed("deal", "", "")
	case now.Cards != old.Cards:
		changed("cards", old.Cards, now.Cards)
	case !old.ID.IsZero() && now.Key().String() != old.ID.String():
		changed("id", old.ID.String(), now.Key().String())
	case now.Level != old.Level:
		changed("level", string(old.Level), string(now.Level))
	case now.Step != old.Step:
		changed("step", fmt.Sprint(old.Step), fmt.Sprint(now.Step))
	case old.Retired != "" && !now.retiredBy(old.Retired):
		changed("retired", old.Retired, now.Retired)
	case now.Retired != old.Retired:
		c.Retired = append(c.Retired, Retirement{now.Deal, now.ID, now.Retired})
	}
}

func (b Break) String() string {
	whole := "the catalogue"
	if b.Level != Thirds {
		whole = fmt.Sprintf("the level %q", b.Level)
	}
	switch deal := nameDeal(b.Deal, b.ID); {
	case b.What == "rules":
		return fmt.Sprintf("the rules of %s were %s, and are %s", whole, b.Old, b.New)
	case b.What == "fair":
		return whole + " was fair, and no longer says that the expert won each deal"
	case b.What == "step":
		return fmt.Sprintf("%s was step %s, and is step %s", deal, b.Old, b.New)
	case b.What == "deal":
		return deal + " is gone"
	case b.What == "cards":
		return deal + " has other cards"
	case b.What == "id":
		return fmt.Sprintf("deal %d had the id %s, and has %s", b.Deal, b.Old, b.New)
	case b.What == "level":
		return fmt.Sprintf("%s was %s, and is %s", deal, b.Old, b.New)
	case b.What == "retired":
		return fmt.Sprintf("%s was retired from %s, and is back", deal, b.Old)
	case b.New == "":
		return fmt.Sprintf("the daily of %s, deal %s, is gone", b.Date, b.Old)
	default:
		return fmt.Sprintf("the daily of %s was deal %s, and is deal %s", b.Date, b.Old, b.New)
	}
}

// String sums the changes up in one line.
func (c Changes) String() string {
	counts := map[string]int{}
	for _, b := range c.Breaks {
		counts[b.What]++
	}
	var parts []string
	if counts["rules"] > 0 {
		parts = append(parts, "other rules")
	}
	if counts["fair"] > 0 {
		parts = append(parts, "no longer fair")
	}
	for _, part := range []struct {
		count      int
		noun, fate string
	}{
		{counts["deal"], "deal", "gone"},
		{counts["cards"], "deal", "with other cards"},
		{counts["id"], "deal", "with another id"},
		{counts["retired"], "deal", "back from retirement"},
		{counts["level"], "deal", "at another level"},
		{counts["step"], "deal", "at another step"},
		{counts["daily"], "date", "changed or gone"},
		{len(c.Retired), "deal", "retired on purpose"},
		{c.RefilledDates, "date", "refilled"},
		{c.AddedDeals, "deal", "added"},
		{c.AddedDates, "date", "added"},
	} {
		if part.count > 0 {
			parts = append(parts, words.Count(part.count, part.noun)+" "+part.fate)
		}
	}
	if len(c.Breaks) == 0 && len(c.Retired) > 0 {
		parts = append(parts, "nothing else changed")
	} else if len(c.Breaks) == 0 {
		parts = append(parts, "nothing published changed")
	}
	return strings.Join(parts, ", ")
}
