package pipeline

import (
	"context"
	"errors"
	"fmt"

	"pyramidgen/catalogue"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/words"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/atomicfile"
	"pyramidgen/pipeline/internal/campaign"
	"pyramidgen/shuffle"
)

// The gate's refusals. A job that is told to replace meets none of them.
var (
	// ErrNotOurs stops a job that would replace a newer file, a broken one, or another program's.
	ErrNotOurs = errors.New("nothing was overwritten")
	// ErrWouldLose stops a job that would change or drop something that is published.
	ErrWouldLose = errors.New("so nothing was written")
	// ErrChanged stops a job that would undo what another has published in the meantime.
	ErrChanged = errors.New("was changed while this job ran, so nothing was written: run it again")
)

// A Report says what a job published. A part is nil if the job does not write it.
type Report struct {
	Catalogue *catalogue.Catalogue
	// Counted are the job's own odds, and Odds the published ones, which have the folder's joined in.
	Counted, Odds *odds.Table
	Campaign      *CampaignFile
	// Changes are what players will notice, if the folder had a catalogue.
	Changes *catalogue.Changes
	// Dropped are the unwinnable deals that Adopt was asked to leave out.
	Dropped []catalogue.ID
	// Files are the paths that were written.
	Files []string
}

// A publication is what one job puts in its folder.
type publication struct {
	catalogue *catalogue.Catalogue
	compact   bool
	odds      *odds.Table
	// sideOdds is set for the odds of a named level, which leave the folder's headline as it is.
	sideOdds bool
	campaign *campaign.Campaign
}

// publish is the one gate that every published file goes through. Under the folder's lock it compares the
// new files with those that are there, and replaces none until all have passed and are ready.
func (f *folder) publish(ctx context.Context, p publication) (*Report, error) {
	report := &Report{Catalogue: p.catalogue, Counted: p.odds, Campaign: p.campaign}
	err := atomicfile.Update(ctx, f.dirs(), func() ([]atomicfile.File, error) {
		if err := f.refresh(); err != nil {
			return nil, err
		}
		var files fileList
		if p.catalogue != nil {
			f.passCatalogue(p, report, &files)
		}
		if p.odds != nil {
			report.Odds = f.joinOdds(p)
			f.checkSamplesStay(report.Odds, &files)
			files.addWithReports(f.paths[oddsFile], report.Odds)
		}
		if p.campaign != nil {
			f.passCampaign(p, &files)
		}
		for _, file := range files.list {
			report.Files = append(report.Files, file.Path)
		}
		return files.list, files.err
	})
	if err != nil {
		return nil, err
	}
	return report, nil
}

// refresh reads the folder again if a file has changed. Odds are simply joined with the newer ones,
// but deals were chosen to go with those that the job began with.
func (f *folder) refresh() (err error) {
	changed := false
	for path, was := range f.digests {
		if digestOf(path) == was {
			continue
		}
		if (path == f.paths[catalogueFile] || path == f.paths[campaignFile]) && !f.replace {
			return fmt.Errorf("%s %w", path, ErrChanged)
		}
		changed = true
	}
	if changed {
		f.holdings, err = f.survey()
	}
	return err
}

// compare gives the changes from a file's deals to their successors, and fails the list if players would lose anything.
func (f *folder) compare(path string, published, next *catalogue.Catalogue, files *fileList) *catalogue.Changes {
	changes := catalogue.Diff(published, next, f.today)
	if len(changes.Breaks) > 0 && !f.replace {
		files.fail(fmt.Errorf("%s would change for players (%v; first of all, %v), %w", path, changes, changes.Breaks[0], ErrWouldLose))
	}
	return &changes
}

func (f *folder) passCatalogue(p publication, report *Report, files *fileList) {
	if err := p.catalogue.Validate(); err != nil {
		files.fail(fmt.Errorf("nothing was written, because the new catalogue %w: %w", ErrUnsound, err))
	}
	pass := func(path string, published, next *catalogue.Catalogue) (changes *catalogue.Changes) {
		if published != nil {
			changes = f.compare(path, published, next, files)
		}
		if published != nil && len(changes.Breaks) == 0 {
			next.KeepFieldsOf(published)
		}
		files.add(path, next.Encode)
		return changes
	}
	report.Changes = pass(f.paths[catalogueFile], f.catalogue, p.catalogue)
	// A compact file that is there already must not be left stale.
	for i, path := range f.compactPaths() {
		if f.has(path) || p.compact && i == 0 {
			pass(path, f.compacts[path], p.catalogue.Compact())
		}
	}
}

func (f *folder) joinOdds(p publication) *odds.Table {
	joined := &odds.Table{}
	switch {
	case f.odds != nil && p.sideOdds:
		joined.Include(f.odds)
		joined.Include(p.odds)
	case f.odds != nil && !f.replace:
		joined.Include(p.odds)
		joined.Include(f.odds)
	default:
		joined.Include(p.odds)
	}
	return joined
}

// checkSamplesStay fails the list if a count of our shuffle has given way to one of a site's own.
func (f *folder) checkSamplesStay(joined *odds.Table, files *fileList) {
	if f.odds == nil || f.replace {
		return
	}
	for _, row := range f.odds.Rows {
		if row.IsRandomSample() && row.Source.Method != shuffle.Imported && joined.Row(row.Rules).Source.Method == shuffle.Imported {
			files.fail(fmt.Errorf("the odds of your own shuffle would replace those of %s that %s has for %v, %w",
				words.Count(row.Deals, "numbered deal"), f.paths[oddsFile], row.Rules, ErrWouldLose))
		}
	}
}

// passCampaign lets a campaign replace one that it has grown from, or one whose steps the catalogue has.
func (f *folder) passCampaign(p publication, files *fileList) {
	path := f.paths[campaignFile]
	if f.campaign != nil {
		holder := p.catalogue
		if holder == nil {
			holder = p.campaign.Catalogue()
		}
		if changes := f.compare(path, f.campaign.Catalogue(), holder, files); len(changes.Breaks) == 0 && f.campaign.Level == p.campaign.Level {
			p.campaign.KeepFieldsOf(f.campaign)
		}
	}
	files.addWithReports(path, p.campaign)
}

// A fileList gathers encoded files, until the first error.
type fileList struct {
	list []atomicfile.File
	err  error
}

func (l *fileList) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *fileList) add(path string, encode func() ([]byte, error)) {
	if l.err != nil {
		return
	}
	data, err := encode()
	if len(data) > jsonfile.MaxSize {
		err = fmt.Errorf("nothing was written, because %s could not be read again: %w", path, jsonfile.ErrTooLarge)
	}
	l.list, l.err = append(l.list, atomicfile.File{Path: path, Data: data}), err
}

// A reported value is a JSON file, with a CSV file and a page that are drawn from it.
type reported interface {
	Encode() ([]byte, error)
	EncodeCSV() ([]byte, error)
	EncodeHTML() ([]byte, error)
}

func (l *fileList) addWithReports(path string, source reported) {
	l.add(path, source.Encode)
	l.add(withExtension(path, ".csv"), source.EncodeCSV)
	l.add(withExtension(path, ".html"), func() ([]byte, error) {
		page, err := source.EncodeHTML()
		return sealed(page), err
	})
}
