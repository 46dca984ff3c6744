// Package atomicfile replaces files so that a kill or a full disk leaves the old ones whole.
//
// A file is written beside its place and then renamed. On Unix that is one step. Windows does not
// promise so: a reader may fail to open the file for a moment, and a power cut then may lose it.
package atomicfile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"pyramidgen/internal/usage"
)

// draftPrefix begins the name of a file that is not in place yet.
// Write takes no lock, so its drafts have a name that Update does not clear away.
const draftPrefix, unlockedPrefix = ".pyramidgen-draft-", ".pyramidgen-part-"

// A File is a path, and all its bytes.
type File struct {
	Path string
	Data []byte
}

// Prepare makes a folder and proves that it can be written, so that a long job fails at its start.
func Prepare(dir string) error {
	if dir == "" {
		return usage.Errorf("the output folder has no name: use . for the current folder")
	}
	if err := os.MkdirAll(dir, 0o777); errors.Is(err, syscall.ENOTDIR) {
		return usage.Errorf("cannot write into %s: a file is in the way; name a folder", dir)
	} else if err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", dir, cause(err))
	}
	probe, err := writeDraft(filepath.Join(dir, ".pyramidgen-probe"), draftPrefix, nil)
	if err != nil {
		return fmt.Errorf("cannot write into %s: %w", dir, err)
	}
	os.Remove(probe)
	return nil
}

// Write replaces one file. Any number of processes may write the same path at once.
func Write(path string, data []byte) error {
	draft, err := writeDraft(path, unlockedPrefix, data)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := renameWhenFree(draft, path); err != nil {
		os.Remove(draft)
		return fmt.Errorf("cannot replace %s: %w", path, err)
	}
	return nil
}

// Update replaces several files in some folders, and touches none until all are on the disk.
// Processes that publish into one folder take turns. It asks for the files once its turn
// has come, so they may depend on what the folders hold.
func Update(ctx context.Context, dirs []string, choose func() ([]File, error)) error {
	var folders []string
	for _, dir := range dirs {
		if err := Prepare(dir); err != nil {
			return err
		}
		folder, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		folders = append(folders, FollowLinks(folder))
	}
	slices.Sort(folders) // one order for all, so that no two processes wait for each other
	for _, folder := range slices.Compact(folders) {
		unlock, err := lock(ctx, folder)
		if err != nil {
			return fmt.Errorf("cannot lock %s against other runs: %w; no file was changed", folder, cause(err))
		}
		defer unlock()
		removeDrafts(folder)
	}
	files, err := choose()
	if err != nil {
		return err
	}
	var drafts []string
	defer func() {
		for _, draft := range drafts {
			os.Remove(draft)
		}
	}()
	for _, file := range files {
		draft, err := writeDraft(FollowLinks(file.Path), draftPrefix, file.Data)
		if err != nil {
			return fmt.Errorf("cannot write %s: %w; no file was changed", file.Path, err)
		}
		drafts = append(drafts, draft)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return replaceAll(files, drafts)
}

// FollowLinks gives the file that a path stands for, so that a link is kept and its target replaced.
func FollowLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// writeDraft puts data on the disk beside path, with path's mode and group, and returns its name.
func writeDraft(path, prefix string, data []byte) (string, error) {
	old, statErr := os.Stat(path)
	if statErr == nil && old.IsDir() {
		return "", errors.New("a folder has that name")
	}
	name := filepath.Join(filepath.Dir(path), prefix+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", cause(err)
	}
	if statErr == nil {
		keepOwner(file, old)
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if _, err = file.Write(data); err == nil && len(data) > 0 {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(name)
		return "", cause(err)
	}
	return name, nil
}

// removeDrafts clears away what killed runs left behind.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// cause strips the draft's name, which means nothing to the user, from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
