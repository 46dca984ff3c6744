package stats

import (
	"math"
	"strconv"
)

// The functions below stand in for math.Log and math.Exp, whose last digits differ between
// platforms. They sum power series, and wrap each product so that it is not fused with a sum.

const seriesTerms = 24

// LogOdds is ln(rate / (1 - rate)). It is infinite for a rate of 0 or 1, and beyond.
func LogOdds(rate float64) float64 {
	switch {
	case rate <= 0:
		return math.Inf(-1)
	case rate >= 1:
		return math.Inf(1)
	}
	fraction, exponent := math.Frexp(rate / (1 - rate))
	// ln f = 2 (z + z³/3 + z⁵/5 + ...), where z = (f-1)/(f+1).
	z, sum := (fraction-1)/(fraction+1), 0.0
	for n, power := 0, z; n < seriesTerms; n, power = n+1, power*z*z {
		sum += power / float64(2*n+1)
	}
	return float64(2*sum) + float64(float64(exponent)*math.Ln2)
}

// Exp is e to some power.
func Exp(height float64) float64 {
	doublings := math.Round(height / math.Ln2)
	x, sum := height-float64(doublings*math.Ln2), 0.0
	for n, term := 1, 1.0; n <= seriesTerms; n, term = n+1, term*x/float64(n) {
		sum += term
	}
	return math.Ldexp(sum, int(doublings))
}

// RateAt is the inverse of LogOdds, to some significant digits.
func RateAt(height float64, digits int) float64 {
	odds := Exp(height)
	rate, _ := strconv.ParseFloat(strconv.FormatFloat(odds/(1+odds), 'e', digits-1, 64), 64)
	return rate
}
