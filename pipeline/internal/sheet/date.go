package sheet

import (
	"regexp"
	"strings"
	"time"
)

// A Date is what a cell may mean, as YYYY-MM-DD. The two differ only for a date such as 1/2/2027,
// and one is empty for a date such as 1/15/2027.
type Date struct{ DayFirst, MonthFirst string }

var (
	midnight  = regexp.MustCompile(`(?i)[ T](0?0:00(:00(\.0+)?)?Z?|12:00(:00)? AM)$`)
	dateParts = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ")
)

// ParseDate reads a date as spreadsheets save it. It reports false for any other text.
func ParseDate(text string) (Date, bool) {
	text = strings.Join(strings.Fields(dateParts.Replace(midnight.ReplaceAllString(text, ""))), " ")
	date := dateBy(text, "2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06")
	if date != "" {
		return Date{date, date}, true
	}
	either := Date{dateBy(text, "2 1 2006"), dateBy(text, "1 2 2006")}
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
