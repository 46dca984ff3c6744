package census

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pyramidgen/internal/usage"
	"pyramidgen/pipeline/internal/atomicfile"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A storedBlock is the file of one block under one rule set. It repeats its own name,
// so that a file that was renamed is not believed.
type storedBlock struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	tally
	Checksum uint32 `json:"crc32"`
}

const stateFormat = 1

func newStoredBlock(name string, t tally) storedBlock {
	text := fmt.Appendf(nil, "%s %d %d %d %d", name, t.Deals, t.Winnable, t.Unwinnable, t.Unknown)
	if g := t.Games; g != (games{}) {
		text = fmt.Appendf(text, " %d %d %d %d %d", g.ExpertWon, g.Casual.Sum, g.Casual.Squares, g.Tips.Sum, g.Tips.Squares)
	}
	return storedBlock{stateFormat, name, t, crc32.ChecksumIEEE(text)}
}

// namePrefix begins the names of all the job's blocks under a rule set.
func (j *Job) namePrefix(rules pyramid.Rules) string {
	prefix := fmt.Sprintf("%s-seed-%d_%s_", j.Deals.Method, j.Deals.Seed, rules.Key())
	if j.Players != nil {
		prefix += playersKey(*j.Players) + "_"
	}
	return prefix + "deals-"
}

// blockName says what a block counts. A block with unknown deals holds only for the search
// that left them unknown, so its name says that too.
func (j *Job) blockName(block shuffle.Range, rules pyramid.Rules, hasUnknown bool) string {
	name := fmt.Sprintf("%s%d-%d", j.namePrefix(rules), block.First, block.First+block.Count-1)
	if hasUnknown {
		name += fmt.Sprintf("_limit-%d", j.Limit)
	}
	if hasUnknown && len(j.Rules) > 1 {
		name += "_all-rules"
	}
	return name + ".json"
}

func (j *Job) save(block shuffle.Range, rules pyramid.Rules, counts tally) error {
	if j.State == "" {
		return nil
	}
	name := j.blockName(block, rules, counts.Unknown > 0)
	text, err := json.Marshal(newStoredBlock(name, counts))
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(j.State, name), append(text, '\n'))
}

// shortBlocks lists the blocks that earlier ranges ended in the middle of: their sizes by
// their first deal, the largest first.
func (j *Job) shortBlocks() map[uint64][]uint64 {
	sizes := map[uint64][]uint64{}
	dir, err := os.Open(j.State)
	if err != nil {
		return nil
	}
	defer dir.Close()
	const batch = 1000
	prefix := j.namePrefix(j.Rules[0])
	for names, _ := dir.Readdirnames(batch); len(names) > 0; names, _ = dir.Readdirnames(batch) {
		for _, name := range names {
			var first, last uint64
			deals, isOurs := strings.CutPrefix(name, prefix)
			if !isOurs {
				continue
			}
			if _, err := fmt.Sscanf(strings.ReplaceAll(deals, "_", " "), "%d-%d", &first, &last); err == nil && last >= first && last%j.blockSize() != 0 {
				sizes[first] = append(sizes[first], last-first+1)
			}
		}
	}
	for first, found := range sizes {
		slices.Sort(found)
		slices.Reverse(found)
		sizes[first] = slices.Compact(found)
	}
	return sizes
}

// loadStart gives a whole block with what is stored of it. If that is not all, and a shorter block
// of one of some sizes is stored, it gives that one instead.
func (j *Job) loadStart(block shuffle.Range, shorter []uint64) (piece, error) {
	whole, err := j.load(block)
	for _, size := range shorter {
		if err != nil || whole.isStored() || size >= block.Count {
			continue
		}
		if start, err := j.load(shuffle.Range{Series: block.Series, First: block.First, Count: size}); err != nil || start.isStored() {
			return start, err
		}
	}
	return whole, err
}

func (j *Job) load(block shuffle.Range) (p piece, err error) {
	p = piece{block: block, stored: make([]tally, len(j.Rules))}
	for i := 0; j.State != "" && err == nil && i < len(j.Rules); i++ {
		if p.stored[i], err = j.read(j.blockName(block, j.Rules[i], false)); err == nil && p.stored[i].Deals == 0 {
			p.stored[i], err = j.read(j.blockName(block, j.Rules[i], true))
		}
	}
	return p, err
}

// read gives no deals for a block that is missing or damaged.
func (j *Job) read(name string) (tally, error) {
	const longest = 4 << 10
	path := filepath.Join(j.State, name)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return tally{}, nil
	}
	var found storedBlock
	if err == nil {
		defer file.Close()
		text, _ := io.ReadAll(io.LimitReader(file, longest)) // what could not be read fails the checksum
		err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &found)
	}
	sound := newStoredBlock(name, found.tally)
	switch {
	case err == nil && found == sound:
		return found.tally, nil
	// With a checksum that is still right for this format, the format number is what was damaged.
	case found.Format > stateFormat && found.Checksum != sound.Checksum:
		return tally{}, usage.Errorf("%s has format %d, and this version reads up to format %d: use a newer pyramidgen, or another state folder", path, found.Format, stateFormat)
	}
	j.Damaged(path)
	return tally{}, nil
}
