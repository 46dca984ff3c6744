package sheet

import (
	"regexp"
	"strings"
	"time"
)

// A Date is what a cell may mean, as YYYY-MM-DD. The two differ only for a date such as 1/2/2027,
// and one is empty for a date such as 1/15/2027.
type Date struct {
	DayFirst, MonthFirst string
	// YearFirst is a third meaning that a date such as 27/01/15 has. Dates with dots always end in their year.
	YearFirst string
}

var (
	// trimmings are the weekday before a date, and midnight after it.
	trimmings = regexp.MustCompile(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[ T](0?0:00(:00(\.0+)?)?(Z|[+-]\d\d(:?\d\d)?)?|12:00(:00)? AM)$`)
	// endings are those of "15th" and "Sept", which package time does not know.
	endings   = regexp.MustCompile(`(?i)(\d)(?:st|nd|rd|th)\b|(sep)t\b`)
	dateParts = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ")
)

// ParseDate reads a date as spreadsheets save it. It reports false for any other text.
func ParseDate(text string) (Date, bool) {
	text = endings.ReplaceAllString(trimmings.ReplaceAllString(text, ""), "$1$2")
	parts := strings.Join(strings.Fields(dateParts.Replace(text)), " ")
	date := dateBy(parts, "2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "Jan 2 06")
	if date != "" {
		return Date{DayFirst: date, MonthFirst: date}, true
	}
	either := Date{DayFirst: dateBy(parts, "2 1 2006", "2 1 06"), MonthFirst: dateBy(parts, "1 2 2006", "1 2 06")}
	if either != (Date{}) && !strings.Contains(text, ".") {
		either.YearFirst = dateBy(parts, "06 1 2")
	}
	return either, either != Date{}
}

func dateBy(text string, layouts ...string) string {
	for _, layout := range layouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	return ""
}
