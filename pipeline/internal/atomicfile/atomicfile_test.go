package atomicfile

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"pyramidgen/internal/usage"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		found[entry.Name()] = string(data)
	}
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNothingChangesUnlessEveryFileIsReady(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "a"), []byte("old")))
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	before := contents(t, dir)

	if publish(t.Context(), dir, File{"a", []byte("new")}, File{"folder", []byte("new")}) == nil {
		t.Error("a file replaced a folder")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := publish(cancelled, dir, File{"a", []byte("new")}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted run gave %v", err)
	}
	if after := contents(t, dir); !maps.Equal(before, after) {
		t.Errorf("the folder went from %v to %v", before, after)
	}
}

func TestPublishersTakeTurnsAndClearOldDrafts(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, draftPrefix+"of-a-killed-run"), nil, 0o666))
	var runs sync.WaitGroup
	for run := range 8 {
		runs.Go(func() {
			data := []byte(strconv.Itoa(run))
			if err := publish(t.Context(), dir, File{"a", data}, File{"b", data}); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if got := contents(t, dir); len(got) != 2 || got["a"] == "" || got["a"] != got["b"] {
		t.Errorf("the folder holds %v", got)
	}
}

func TestNoUpdateIsLost(t *testing.T) {
	const updates = 12
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range updates {
		runs.Go(func() {
			err := Update(t.Context(), []string{dir}, func() ([]File, error) {
				tally, _ := os.ReadFile(filepath.Join(dir, "tally"))
				return []File{{filepath.Join(dir, "tally"), append(tally, '|')}}, nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if got := contents(t, dir); len(got) != 1 || len(got["tally"]) != updates {
		t.Errorf("the folder holds %v", got)
	}
}

func TestAFileIsNoFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Write(path, nil))
	if err := Prepare(path); !usage.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestALinkStaysALink(t *testing.T) {
	site, out := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(site, "a"), []byte("old"), 0o666))
	if err := os.Symlink(filepath.Join(site, "a"), filepath.Join(out, "a")); err != nil {
		t.Skip(err)
	}
	must(t, publish(t.Context(), out, File{"a", []byte("new")}))
	if got := contents(t, site); !maps.Equal(got, map[string]string{"a": "new"}) {
		t.Errorf("the link's folder holds %v", got)
	}
}

func publish(ctx context.Context, dir string, files ...File) error {
	for i := range files {
		files[i].Path = filepath.Join(dir, files[i].Path)
	}
	return Update(ctx, []string{dir}, func() ([]File, error) { return files, nil })
}

func TestNothingIsPublishedWithoutTheLock(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, lockName), 0o777))
	if err := publish(t.Context(), dir, File{"a", []byte("new")}); err == nil || usage.Is(err) || len(contents(t, dir)) != 1 {
		t.Errorf("got %v, and the files %v", err, contents(t, dir))
	}
}
