package catalogue

import (
	"fmt"
	"slices"
	"time"

	"pyramidgen/grader"
)

// retiredBy reports whether a deal may no longer be the daily on a date.
func (e *Entry) retiredBy(date string) bool { return e.Retired != "" && e.Retired <= date }

// Retire marks a deal as no longer dealt, and as no daily from a date on. It stays listed, so that earlier
// dailies and players' stats still hold. An earlier retirement keeps its date. Refill gives its dates to others.
func (e *Entry) Retire(from time.Time) {
	if !e.retiredBy(written(from)) {
		e.Retired = written(from)
	}
}

// Called gives the deal that a user means by some text: the one with that id, or with that number
// if it has no id. Only if no deal could be meant so, it is the one with that name.
func (c *Catalogue) Called(text string) (*Entry, error) {
	var byKey, byName []*Entry
	var byNumber *Entry
	for i := range c.Deals {
		entry := &c.Deals[i]
		if entry.Key().String() == text {
			byKey = append(byKey, entry)
		}
		if entry.Name == text && text != "" {
			byName = append(byName, entry)
		}
		if fmt.Sprint(entry.Deal) == text {
			byNumber = entry
		}
	}
	meant := byKey
	if meant == nil {
		meant = byName
	}
	if byKey == nil && byName != nil && byNumber != nil && !slices.Contains(byName, byNumber) {
		meant = append(meant, byNumber)
	}
	switch len(meant) {
	case 0:
		return nil, fmt.Errorf("it has no deal with the id %.40q", text)
	case 1:
		return meant[0], nil
	}
	return nil, fmt.Errorf("%.40q could be %s or %s; give the id", text, nameDeal(meant[0].Deal, meant[0].ID), nameDeal(meant[1].Deal, meant[1].ID))
}

// Drop takes a named level and its deals out. Their dailies go to other deals, if any can take them.
func (c *Catalogue) Drop(name grader.Level) {
	if level := c.Level(name); level == nil || level.Recipe == nil {
		return
	}
	c.Deals = slices.DeleteFunc(c.Deals, func(e Entry) bool { return e.Level == name })
	c.Levels = slices.DeleteFunc(c.Levels, func(l Level) bool { return l.Name == name })
	if c.Adopted != nil {
		c.NoteRepeats()
	}
	if c.Refill() != nil {
		c.Daily, c.Resumed = map[string]uint64{}, ""
	}
}
