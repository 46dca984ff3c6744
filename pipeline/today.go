package pipeline

import (
	"os"
	"strconv"
	"time"

	"pyramidgen/internal/usage"
)

// epochVariable is the usual way to ask a build for the same output on any day.
const epochVariable = "SOURCE_DATE_EPOCH"

// currentDate gives the time in UTC that the dailies go by: SOURCE_DATE_EPOCH if that is set, and else the clock's.
func currentDate() (time.Time, error) {
	text := os.Getenv(epochVariable)
	if text == "" {
		return time.Now().UTC(), nil
	}
	const year9999 = 253370764800
	seconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil || seconds < 0 || seconds >= year9999 {
		return time.Time{}, usage.Errorf("%s must be the seconds since 1970, such as 1767225600, not %.40q", epochVariable, text)
	}
	return time.Unix(seconds, 0).UTC(), nil
}
