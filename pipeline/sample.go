package pipeline

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"

	"pyramidgen/internal/splitmix"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A sample sums up solved records that belong together: one shuffle, one rule set, one player,
// and no deal twice. The zero value is empty.
type sample struct {
	odds.Counts
	// first is the record that the others must be like.
	first Record
	limit int64 // the highest
	// kept are the records that the job holds on to.
	kept []Record

	lowest, highest uint64
	seen            map[uint64]uint64 // a bit for each deal number, 64 to a word
	batch           batch
}

// add counts a record and keeps it if asked to, or says why it does not belong.
func (s *sample) add(r Record, keep bool) error {
	if r.Solution == nil {
		return fmt.Errorf("deal %d has no verdict; pipe the records through pyramidgen solve first", r.Deal)
	}
	if s.Deals == 0 {
		s.first, s.limit, s.lowest, s.seen = r, r.Limit, r.Deal, map[uint64]uint64{}
	}
	word, bit := r.Deal/64, uint64(1)<<(r.Deal%64)
	switch first := &s.first; {
	case r.Rules != first.Rules:
		return fmt.Errorf("deal %d has other rules (%v) than the records before it (%v); give each rule set its own stream", r.Deal, r.Rules, first.Rules)
	case r.Series != first.Series:
		return fmt.Errorf("deal %d is from the %s shuffle with seed %d, and the records before it from the %s shuffle with seed %d; give each its own stream",
			r.Deal, r.Method, r.Seed, first.Method, first.Seed)
	case (r.Settings == nil) != (first.Settings == nil), r.Settings != nil && (*r.Settings != *first.Settings || r.Winnable() && r.Rating == nil):
		return fmt.Errorf("deal %d was not graded like the records before it; pipe them all through one pyramidgen grade", r.Deal)
	case s.seen[word]&bit != 0:
		return fmt.Errorf("deal %d comes twice; give each deck its own number", r.Deal)
	case keep && len(s.kept) == MaxDeals:
		return fmt.Errorf("one job holds at most %s; split the input", words.Count(MaxDeals, "winner"))
	}
	s.seen[word] |= bit
	s.lowest, s.highest = min(s.lowest, r.Deal), max(s.highest, r.Deal)
	if s.limit != 0 && (r.Limit == 0 || r.Limit > s.limit) {
		s.limit = r.Limit
	}
	s.Count(r.Verdict)
	if r.Method == shuffle.Imported {
		s.batch.add(&r)
	}
	if keep {
		s.kept = append(s.kept, r.Bare())
	}
	return nil
}

// source is the least range that holds the deals. For imported decks it counts their places.
func (s *sample) source() shuffle.Range {
	if s.first.Method == shuffle.Imported {
		return shuffle.Range{Series: s.first.Series, First: 1, Count: s.Deals}
	}
	return shuffle.Range{Series: s.first.Series, First: s.lowest, Count: s.highest - s.lowest + 1}
}

// winners gives the kept records that can be won.
func (s *sample) winners() (winners []*Record) {
	for i := range s.kept {
		if s.kept[i].Winnable() {
			winners = append(winners, &s.kept[i])
		}
	}
	return winners
}

// A batch gathers, in constant memory, what tells some imported decks from others.
type batch struct {
	decks, withNumbers uint64
	ids                [2]uint64
	leastHash          uint64
	repeats            bool // the deck with the least hash came twice, so the file is likely to repeat others too
}

func (b *batch) add(r *Record) {
	if id, err := strconv.ParseUint(r.ID.String(), 10, 53); err == nil {
		if b.withNumbers == 0 {
			b.ids[0] = id
		}
		b.ids = [2]uint64{min(b.ids[0], id), max(b.ids[1], id)}
		b.withNumbers++
	}
	switch hash := hashOf(r.Cards); {
	case b.decks == 0 || hash < b.leastHash:
		b.leastHash, b.repeats = hash, false
	case hash == b.leastHash:
		b.repeats = true
	}
	b.decks++
}

func hashOf(deck pyramid.Deck) uint64 {
	var cards [pyramid.DeckSize]byte
	for place, card := range deck {
		cards[place] = byte(card)
	}
	hash := fnv.New64a()
	hash.Write(cards[:])
	return splitmix.Mix(hash.Sum64())
}

// published gives the batch as the odds store it.
func (b *batch) published() ([]odds.Batch, error) {
	if b.repeats {
		return nil, errors.New("some decks come twice, so they are not a random sample; give each once")
	}
	stored := odds.Batch{Deals: b.decks, Fingerprint: fmt.Sprintf("%016x", b.leastHash)}
	if b.withNumbers == b.decks {
		stored.IDs = new(b.ids)
	}
	return []odds.Batch{stored}, nil
}
