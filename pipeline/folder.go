package pipeline

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/internal/usage"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/atomicfile"
	"pyramidgen/pipeline/internal/campaign"
)

const (
	catalogueFile = "catalogue.json"
	compactFile   = "catalogue.compact.json"
	oddsFile      = "odds.json"
	campaignFile  = "campaign.json"
)

// A folder is where a job publishes. It knows what the files that the job will write hold now.
type folder struct {
	// paths has the job's JSON files by their usual names. A compact file goes with the catalogue,
	// and a CSV file and a page with each of the others.
	paths map[string]string
	// replace lets the job lose what is there.
	replace bool
	today   time.Time
	holdings
}

// holdings are what a folder had at one moment. A file that is not there is nil.
type holdings struct {
	catalogue *catalogue.Catalogue
	compacts  map[string]*catalogue.Catalogue // by path
	odds      *odds.Table
	campaign  *campaign.Campaign
	digests   map[string]digest // by path; zero for a file that is not there
}

type digest [sha256.Size]byte

// openFolder reads the files of some names, and fails if one is not ours to replace.
func openFolder(dir string, replace bool, names ...string) (*folder, error) {
	if dir == "" {
		return nil, atomicfile.Prepare(dir) // it says what is wrong
	}
	paths := map[string]string{}
	for _, name := range names {
		paths[name] = filepath.Join(dir, name)
	}
	return openPaths(paths, replace)
}

func openPaths(paths map[string]string, replace bool) (_ *folder, err error) {
	f := &folder{paths: paths, replace: replace}
	if f.today, err = currentDate(); err != nil {
		return nil, err
	}
	f.holdings, err = f.survey()
	return f, err
}

// prepare makes the folder, so that a long job fails at its start if it cannot write.
func (f *folder) prepare() error { return atomicfile.Prepare(f.dirs()[0]) }

// dirs lists the folder itself, and then any that its files are links into.
func (f *folder) dirs() (dirs []string) {
	for _, path := range f.paths {
		dirs = append(slices.Insert(dirs, 0, filepath.Dir(path)), filepath.Dir(atomicfile.FollowLinks(path)))
	}
	return dirs
}

// compactPaths lists where the catalogue's compact file belongs: beside it, and if it is a link, beside the real file too.
func (f *folder) compactPaths() (paths []string) {
	path := f.paths[catalogueFile]
	for _, full := range []string{path, atomicfile.FollowLinks(path)} {
		compact := filepath.Join(filepath.Dir(full), compactFile)
		if filepath.Base(full) == catalogueFile && !slices.ContainsFunc(paths, func(other string) bool { return isSameFile(other, compact) }) {
			paths = append(paths, compact)
		}
	}
	return paths
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return a == b || firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// survey reads the folder's files. A job that may replace them passes over those that are not ours.
func (f *folder) survey() (holdings, error) {
	h := holdings{compacts: map[string]*catalogue.Catalogue{}, digests: map[string]digest{}}
	var faults []error
	h.catalogue = look(&h, &faults, f.paths[catalogueFile], File.readCatalogue)
	for _, path := range f.compactPaths() {
		h.compacts[path] = look(&h, &faults, path, File.readCompact)
	}
	h.odds = look(&h, &faults, f.paths[oddsFile], File.readOdds)
	h.campaign = look(&h, &faults, f.paths[campaignFile], File.readCampaign)
	sources := map[string]reported{}
	if h.odds != nil {
		sources[oddsFile] = h.odds
	}
	if h.campaign != nil {
		sources[campaignFile] = h.campaign
	}
	for _, name := range []string{oddsFile, campaignFile} {
		if source := f.paths[name]; source != "" {
			for _, path := range []string{withExtension(source, ".csv"), withExtension(source, ".html")} {
				look(&h, &faults, path, func(report File) (*struct{}, error) { return nil, report.checkDrawnFrom(source, sources[name]) })
			}
		}
	}
	if faults != nil && !f.replace {
		return h, fmt.Errorf("%w; %w", faults[0], ErrNotOurs)
	}
	return h, nil
}

// look reads one file if it is there, and notes its digest and any fault. The digest is taken first,
// so that a change during the reading is noticed later.
func look[T any](h *holdings, faults *[]error, path string, read func(File) (*T, error)) *T {
	if path == "" {
		return nil
	}
	if h.digests[path] = digestOf(path); !h.has(path) {
		return nil
	}
	value, err := read(File{Name: path})
	if err != nil {
		*faults = append(*faults, err)
		return nil
	}
	return value
}

func (h *holdings) has(path string) bool { return h.digests[path] != digest{} }

func (f File) readCompact() (*catalogue.Catalogue, error) {
	c, err := f.readCatalogue()
	if err == nil && !c.IsCompact() {
		return nil, usage.Errorf("%s is not a compact catalogue", f.name())
	}
	return c, err
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// digestOf is zero for a file that is not there. One that cannot be read has the digest of no bytes.
func digestOf(path string) digest {
	if _, err := os.Stat(path); err != nil && !errors.Is(err, os.ErrPermission) {
		return digest{}
	}
	hash := sha256.New()
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_, _ = io.Copy(hash, file) // a file that fails half way has another digest too
	}
	return digest(hash.Sum(nil))
}
