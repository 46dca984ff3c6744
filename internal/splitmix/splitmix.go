// Package splitmix is the SplitMix64 generator. Deal numbers and win rates rest on
// its exact output, so it is spelled out here and not taken from math/rand.
package splitmix

// A Stream is the generator's whole state.
type Stream uint64

// Step is what each number adds to the state.
const Step = 0x9E3779B97F4A7C15

// Next returns the next 64 random bits.
func (s *Stream) Next() uint64 {
	*s += Step
	return Mix(uint64(*s))
}

// Mix is the generator's output function, a bijection that scatters every input bit.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}
