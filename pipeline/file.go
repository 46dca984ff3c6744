package pipeline

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"pyramidgen/catalogue"
	"pyramidgen/internal/jsonfile"
	"pyramidgen/internal/usage"
	"pyramidgen/odds"
	"pyramidgen/pipeline/internal/campaign"
)

// A File is something for a job to read. The zero value is no file.
type File struct {
	// Name is the file's path, and what errors call it.
	Name string
	// Reader, if set, is read in place of the path.
	Reader io.Reader
}

func (f File) given() bool { return f.Name != "" || f.Reader != nil }

func (f File) name() string { return cmp.Or(f.Name, "the input") }

// Open gives the file's bytes, or an error that names it. Closing them leaves a Reader open.
func (f File) Open() (io.ReadCloser, error) {
	if f.Reader != nil {
		return io.NopCloser(f.Reader), nil
	}
	if f.Name == "" {
		return nil, usage.Errorf("the file to read has no name")
	}
	file, err := os.Open(f.Name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, usage.Errorf("cannot read %s: %w", f.Name, pathErr.Err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, usage.Errorf("cannot read %s: it is a folder; name a file", f.Name)
	}
	return file, nil
}

// readAs decodes one of our JSON files, and names it in an error.
func readAs[T any](f File, what string, decode func(*jsonfile.File) (T, error)) (value T, err error) {
	file, err := f.Open()
	if err != nil {
		return value, err
	}
	defer file.Close()
	if onDisk, ok := file.(*os.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Size() > jsonfile.MaxSize {
			return value, usage.Errorf("cannot read %s as %s: %w", f.name(), what, jsonfile.ErrTooLarge)
		}
	}
	loaded, err := jsonfile.Load(file)
	if err == nil {
		value, err = decode(loaded)
	}
	if err != nil {
		return value, usage.Errorf("cannot read %s as %s: %w", f.name(), what, err)
	}
	return value, nil
}

func (f File) readOdds() (*odds.Table, error) { return readAs(f, "an odds file", odds.Decode) }

func (f File) readCampaign() (*campaign.Campaign, error) {
	return readAs(f, "a campaign", campaign.Decode)
}

// readCatalogue reads a full or a compact catalogue, and leaves its values unchecked.
func (f File) readCatalogue() (*catalogue.Catalogue, error) {
	return readAs(f, "a catalogue", catalogue.Decode)
}

// readDeals reads a catalogue, or a campaign as a catalogue with one level.
func (f File) readDeals() (*catalogue.Catalogue, error) {
	return readAs(f, "a catalogue or a campaign", func(loaded *jsonfile.File) (*catalogue.Catalogue, error) {
		if loaded.Kind != campaign.Kind {
			return catalogue.Decode(loaded)
		}
		c, err := campaign.Decode(loaded)
		if err != nil {
			return nil, err
		}
		return c.Catalogue(), nil
	})
}

// readSound reads a full catalogue in which Verify would find no wrong value.
func (f File) readSound() (*catalogue.Catalogue, error) {
	c, err := f.readCatalogue()
	if err != nil {
		return nil, err
	}
	return c, checkSound(c, f.name())
}

// ErrUnsound is the fault of a catalogue that a job cannot build on. Verify lists all that is wrong with it.
var ErrUnsound = errors.New("is not sound")

func checkSound(c *catalogue.Catalogue, name string) error {
	if c.IsCompact() {
		return usage.Errorf("%s is a compact catalogue, which has no lines or settings; give the full one", name)
	}
	if fault := c.Validate(); fault != nil {
		return usage.Errorf("%s %w: %w", name, ErrUnsound, fault)
	}
	return nil
}
