package pipeline

import (
	"fmt"

	"pyramidgen/pipeline/internal/sheet"
)

// A dateReader reads the dates of one file. One such as 1/2/2027 waits until another shows whether
// the day or the month comes first.
type dateReader struct {
	count                int
	dayFirst, monthFirst string // a date that has shown it
	yearIsLast           bool   // some date of numbers alone has shown that
	waiting              []waitingDate
}

type waitingDate struct {
	sheet.Date
	text, place string
	use         func(date string) error
}

// read calls use with a date as YYYY-MM-DD, now or at the end of the file.
func (r *dateReader) read(text, place string, use func(date string) error) error {
	date, ok := sheet.ParseDate(text)
	r.count++
	r.yearIsLast = r.yearIsLast || date.DayFirst != date.MonthFirst && date.YearFirst == ""
	switch {
	case !ok:
		return fmt.Errorf("%.40q is not a date that can be read; write it as YYYY-MM-DD", text)
	case date.DayFirst == date.MonthFirst && date.YearFirst == "" && r.waiting == nil:
		return use(date.DayFirst)
	case date.MonthFirst == "":
		r.dayFirst = text
	case date.DayFirst == "":
		r.monthFirst = text
	}
	if r.dayFirst != "" && r.monthFirst != "" {
		return fmt.Errorf("%q has the day first and %q the month; write the dates as YYYY-MM-DD", r.dayFirst, r.monthFirst)
	}
	r.waiting = append(r.waiting, waitingDate{date, text, place, use})
	return nil
}

// endFile uses the dates that have waited. Its error has its place.
func (r *dateReader) endFile() error {
	for _, date := range r.waiting {
		if date.YearFirst != "" && !r.yearIsLast {
			return fmt.Errorf("%s: %q may begin or end with its year, and no date in the file settles which; write the dates as YYYY-MM-DD", date.place, date.text)
		}
		meant := date.DayFirst
		if r.monthFirst != "" {
			meant = date.MonthFirst
		} else if r.dayFirst == "" && date.DayFirst != date.MonthFirst {
			return fmt.Errorf("%s: %q may be %s or %s, and no date in the file settles which; write the dates as YYYY-MM-DD",
				date.place, date.text, date.DayFirst, date.MonthFirst)
		}
		if err := date.use(meant); err != nil {
			return fmt.Errorf("%s: %w", date.place, err)
		}
	}
	*r = dateReader{}
	return nil
}
