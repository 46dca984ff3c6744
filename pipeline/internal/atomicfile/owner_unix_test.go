//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAReplacedFileKeepsItsModeAndGroup(t *testing.T) {
	dir := t.TempDir()
	path, group := filepath.Join(dir, "a"), os.Getegid()+1
	must(t, os.WriteFile(path, nil, 0o640))
	if err := os.Chown(path, -1, group); err != nil {
		t.Skip("this user cannot give a file another group")
	}
	must(t, publish(t.Context(), dir, File{"a", []byte("new")}))
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Sys().(*syscall.Stat_t).Gid; int(got) != group || info.Mode().Perm() != 0o640 {
		t.Errorf("it has the group %d and the mode %v", got, info.Mode())
	}
}
