// Package words writes numbers for people.
package words

import (
	"strconv"
	"strings"
)

type whole interface{ ~int | ~int64 | ~uint64 }

// Number groups the digits of a count in threes: 1,536.
func Number[N whole](n N) string {
	text := strconv.FormatUint(uint64(n), 10)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Count gives a number with a noun whose plural ends in s: "1 deal", "1,536 deals".
func Count[N whole](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Capital begins an English phrase with a capital letter.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Percent gives a share from 0 to 1 with some decimal places: "65.5 %".
func Percent(share float64, places int) string {
	return strconv.FormatFloat(100*share, 'f', places, 64) + " %"
}

// Chance gives a chance so that a small one can be told from another: "65.5 %", "1 in 2,400", "1 in 4.8 × 10^32".
func Chance(chance float64) string {
	switch {
	case chance >= 0.01 || chance == 0:
		return Percent(chance, 1)
	case chance >= 1e-9:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(1/chance, 'e', 2, 64), 64)
		return "1 in " + Number(uint64(rounded))
	default:
		return "1 in " + strings.NewReplacer("e+0", " × 10^", "e+", " × 10^").Replace(strconv.FormatFloat(1/chance, 'e', 1, 64))
	}
}
