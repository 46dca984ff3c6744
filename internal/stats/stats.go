// Package stats holds the little statistics that the published files need.
//
// Its results are the same on every platform. Each product is wrapped in float64(), which
// forbids the compiler to fuse it with a sum, and the only function used is the exact Sqrt.
package stats

import "math"

// Z95 is the number of standard errors that a 95 % interval reaches on each side.
const Z95 = 1.959963984540054

// Wilson gives the 95 % Wilson score interval of a share.
func Wilson(hits, trials uint64) (low, high float64) {
	if trials == 0 {
		return 0, 1
	}
	const zz = Z95 * Z95
	k, n := float64(hits), float64(trials)
	centre, reach := k+zz/2, float64(Z95*math.Sqrt(float64(k*(n-k))/n+zz/4))
	return max(0, (centre-reach)/(n+zz)), min(1, (centre+reach)/(n+zz))
}

// Round keeps some decimal places.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale) / scale
}

// Mean gives the mean of some numbers from 0 to 1, from their sum and the sum of their squares, and its
// 95 % interval. A sample of skewed numbers often lacks the rare large ones, and then seems surer than it is.
// So each end of the normal interval is found as if two more numbers lay at that extreme.
func Mean(count uint64, sum, squares float64) (mean, low, high float64) {
	const added = 2
	if count == 0 {
		return 0, 0, 1
	}
	n := float64(count) + added
	reach := func(sum, squares float64) float64 {
		return float64(Z95 * math.Sqrt(max(0, squares-float64(sum*sum)/n)/(n-1)/n))
	}
	return sum / float64(count), max(0, sum/n-reach(sum, squares)), min(1, (sum+added)/n+reach(sum+added, squares+added))
}
