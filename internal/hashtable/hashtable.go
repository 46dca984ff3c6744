// Package hashtable is a map for inner loops. It is several times as fast as Go's own, because
// its keys are two words, nothing is ever deleted, and it keeps its memory when it is emptied.
package hashtable

import "math/bits"

// A Key is two words. It is stored whole, so a table never gives a false hit.
type Key struct{ A, B uint64 }

// Hash spreads a key over the top bits of a word.
func (k Key) Hash() uint64 { return Hash(Hash(k.B) ^ k.A) }

// A Table numbers its keys from 0 in the order in which they are added, and holds a value for each.
// Call Reset before its first use.
type Table[V any] struct {
	entries []entry[V]
	slots   []uint32 // open addressing: an entry's number plus one, or 0
	shift   int      // takes a hash to a slot
}

type entry[V any] struct {
	value V
	key   Key
}

// Reset empties the table. It starts small again, which keeps an easy job in the processor's cache.
func (t *Table[V]) Reset() {
	const fewestSlots = 1 << 9
	t.entries = t.entries[:0]
	t.rehash(fewestSlots)
}

// Len counts the keys.
func (t *Table[V]) Len() int { return len(t.entries) }

// At gives the value with a number. The pointer is good until the next key is added.
func (t *Table[V]) At(n int) *V { return &t.entries[n].value }

// Entry gives a key's number. A key that is new is added, with the zero value.
func (t *Table[V]) Entry(key Key) (n int, isNew bool) {
	slot := t.slot(key)
	if *slot != 0 {
		return int(*slot - 1), false
	}
	t.entries = append(t.entries, entry[V]{key: key})
	*slot = uint32(len(t.entries))
	if 2*len(t.entries) > len(t.slots) {
		t.rehash(4 * len(t.slots))
	}
	return len(t.entries) - 1, true
}

func (t *Table[V]) rehash(slots int) {
	t.slots = append(t.slots[:0], make([]uint32, slots)...)
	t.shift = 64 - bits.TrailingZeros(uint(slots))
	for n := range t.entries {
		*t.slot(t.entries[n].key) = uint32(n + 1)
	}
}

// slot gives a key's slot, or the empty one where it belongs.
func (t *Table[V]) slot(key Key) *uint32 {
	for i := int(key.Hash() >> (t.shift & 63)); ; i = (i + 1) & (len(t.slots) - 1) {
		slot := &t.slots[i]
		if *slot == 0 || t.entries[*slot-1].key == key {
			return slot
		}
	}
}

// Hash spreads a word over the top bits of the result, by Fibonacci hashing.
func Hash(word uint64) uint64 { return word * 0x9E3779B97F4A7C15 }
