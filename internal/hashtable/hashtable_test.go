package hashtable

import (
	"math/rand/v2"
	"testing"
)

func TestATableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var table Table[Key]
	for _, lookups := range []int{20_000, 100} {
		table.Reset()
		numbers := map[Key]int{}
		for range lookups {
			key := Key{random.Uint64N(100) << 40, random.Uint64N(100)}
			want, known := numbers[key]
			if !known {
				want = len(numbers)
				numbers[key] = want
			}
			n, isNew := table.Entry(key)
			if isNew && *table.At(n) == (Key{}) {
				*table.At(n) = key
			}
			if n != want || isNew == known || *table.At(n) != key || table.Len() != len(numbers) {
				t.Fatalf("%v is number %d with the value %v, want number %d", key, n, *table.At(n), want)
			}
		}
	}
}
