package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// Tests replace these, to hold a file open as Windows does.
var (
	rename     = os.Rename
	isHeldOpen = isHeldOpenOnWindows
	patience   = 3 * time.Second
)

// isHeldOpenOnWindows knows the errors for replacing a file that another program has open.
func isHeldOpenOnWindows(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// renameWhenFree outwaits a virus scanner or a web server that has the target open for a moment.
func renameWhenFree(draft, path string) error {
	const pause = 20 * time.Millisecond
	err := rename(draft, path)
	for waited := time.Duration(0); isHeldOpen(err); waited += pause {
		if waited >= patience {
			return fmt.Errorf("%w (is it open in another program, or read-only?)", cause(err))
		}
		time.Sleep(pause)
		err = rename(draft, path)
	}
	return cause(err)
}

// replaceAll moves each file's draft into its place. If one cannot be moved, it puts back the
// files before it, so that old and new are not left mixed.
func replaceAll(files []File, drafts []string) error {
	var replaced []oldFile
	defer func() { syncFolders(replaced) }()
	for i, file := range files {
		old := remember(FollowLinks(file.Path))
		if err := renameWhenFree(drafts[i], old.path); err != nil {
			return fmt.Errorf("cannot replace %s: %w; %s", file.Path, err, restoreAll(replaced))
		}
		replaced = append(replaced, old)
	}
	return nil
}

// An oldFile is what a path held before it was replaced.
type oldFile struct {
	path    string
	data    []byte
	readErr error
}

func remember(path string) oldFile {
	data, err := os.ReadFile(path)
	return oldFile{path, data, err}
}

func (o oldFile) restore() error {
	switch {
	case errors.Is(o.readErr, fs.ErrNotExist):
		return os.Remove(o.path)
	case o.readErr != nil:
		return o.readErr
	}
	return Write(o.path, o.data)
}

// restoreAll says how it left the folder.
func restoreAll(replaced []oldFile) string {
	var stillNew []string
	for _, old := range replaced {
		if old.restore() != nil {
			stillNew = append(stillNew, old.path)
		}
	}
	if stillNew == nil {
		return "no file was changed"
	}
	return "old and new files are mixed, so run the command again (new: " + strings.Join(stillNew, ", ") + ")"
}

// syncFolders makes the renames outlast a power cut. Windows and some file systems cannot
// sync a folder, which is no reason to fail.
func syncFolders(replaced []oldFile) {
	synced := map[string]bool{}
	for _, old := range replaced {
		dir := filepath.Dir(old.path)
		if synced[dir] {
			continue
		}
		synced[dir] = true
		if folder, err := os.Open(dir); err == nil {
			_ = folder.Sync()
			folder.Close()
		}
	}
}
