package atomicfile

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// holdOpen makes renames fail as they do on Windows, whenever held says so of the target's name.
func holdOpen(t *testing.T, held func(name string) bool) {
	errHeld := errors.New("in use")
	oldRename, oldIsHeldOpen, oldPatience := rename, isHeldOpen, patience
	t.Cleanup(func() { rename, isHeldOpen, patience = oldRename, oldIsHeldOpen, oldPatience })
	isHeldOpen, patience = func(err error) bool { return errors.Is(err, errHeld) }, 60*time.Millisecond
	rename = func(draft, path string) error {
		if held(filepath.Base(path)) {
			return errHeld
		}
		return os.Rename(draft, path)
	}
}

// publishOver replaces the files a and c, and adds b.
func publishOver(t *testing.T, held func(name string) bool) (map[string]string, error) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "a"), []byte("old")))
	must(t, Write(filepath.Join(dir, "c"), []byte("old")))
	holdOpen(t, held)
	err := publish(t.Context(), dir, File{"a", []byte("new")}, File{"b", []byte("new")}, File{"c", []byte("new")})
	return contents(t, dir), err
}

func TestAFileThatIsOpenForAMomentIsWaitedFor(t *testing.T) {
	tries := 0
	got, err := publishOver(t, func(name string) bool {
		if name == "c" {
			tries++
		}
		return name == "c" && tries <= 2
	})
	if err != nil || !maps.Equal(got, map[string]string{"a": "new", "b": "new", "c": "new"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFileThatStaysOpenLeavesAllTheOldFiles(t *testing.T) {
	got, err := publishOver(t, func(name string) bool { return name == "c" })
	if !maps.Equal(got, map[string]string{"a": "old", "c": "old"}) {
		t.Errorf("the folder holds %v", got)
	}
	if err == nil || !strings.Contains(err.Error(), "open in another program") || !strings.HasSuffix(err.Error(), "no file was changed") {
		t.Errorf("got %v", err)
	}
}

func TestFilesThatCannotBePutBackAreNamed(t *testing.T) {
	stuck := false
	got, err := publishOver(t, func(name string) bool {
		stuck = stuck || name == "c"
		return stuck
	})
	if got["a"] != "new" || err == nil || !strings.Contains(err.Error(), "mixed") || !strings.HasSuffix(err.Error(), "a)") {
		t.Errorf("got %v, %v", got, err)
	}
}
