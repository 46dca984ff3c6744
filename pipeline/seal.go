package pipeline

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"regexp"

	"pyramidgen/internal/usage"
)

// A page that we write has a seal: a comment with the checksum of the rest. That tells it from
// a site's own page, and from one of ours that the site has added to.
var (
	sealComment = regexp.MustCompile(`<!-- pyramidgen [0-9a-f]{8} -->`)
	// Git may change the line ends, and scripts/site.sh shows a hidden link.
	unsealed = regexp.MustCompile(sealComment.String() + `|\r| hidden`)
	// Every CSV file of ours begins in one of these ways, and so did every page before there were seals.
	ourStart = regexp.MustCompile(`^\x{FEFF}?(passes,stock_top,overlap,goal,deals,|step,band,deal,|` +
		`<!doctype html>(\s+<.*){5,7}\s+<style>\s+:root \{ color-scheme: light dark; --paper: )`)
)

func sealFor(page []byte) []byte {
	return fmt.Appendf(nil, "<!-- pyramidgen %08x -->", crc32.ChecksumIEEE(unsealed.ReplaceAll(page, nil)))
}

func sealed(page []byte) []byte {
	return bytes.Replace(page, []byte("</body>"), append(sealFor(page), "</body>"...), 1)
}

// checkDrawnFrom returns an error unless the file is a CSV file or a page as we drew it from a JSON file,
// and that is still there. Nothing is then lost by drawing it again.
func (f File) checkDrawnFrom(sourcePath string, source reported) error {
	const longest = 16 << 20
	file, err := f.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, longest))
	seal := sealComment.Find(text)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", f.name(), err)
	case seal != nil && !bytes.Equal(seal, sealFor(text)):
		return usage.Errorf("%s has been edited since pyramidgen wrote it", f.name())
	case !ourStart.Match(text):
		return usage.Errorf("%s was not written by pyramidgen", f.name())
	case source == nil:
		return usage.Errorf("%s cannot grow without the %s that it was drawn from", f.name(), filepath.Base(sourcePath))
	case filepath.Ext(f.Name) == ".csv" && hasMoreCells(text, source):
		return usage.Errorf("%s has rows or columns that pyramidgen did not write", f.name())
	}
	return nil
}

// hasMoreCells tells a CSV file that was added to. Its bytes cannot, because an older release drew it otherwise.
func hasMoreCells(text []byte, source reported) bool {
	drawn, err := source.EncodeCSV()
	if err != nil {
		return false // the source's own faults are reported elsewhere
	}
	ours, _ := csv.NewReader(bytes.NewReader(drawn)).ReadAll()
	found, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	return err != nil || len(found) > len(ours) || len(found[0]) > len(ours[0])
}
