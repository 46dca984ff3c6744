//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a draft the old file's owner and group, so that a web server can still read it.
// Only root may set the owner, and others only a group of their own.
func keepOwner(draft *os.File, old fs.FileInfo) {
	ids := old.Sys().(*syscall.Stat_t)
	if draft.Chown(int(ids.Uid), int(ids.Gid)) != nil {
		_ = draft.Chown(-1, int(ids.Gid))
	}
}
