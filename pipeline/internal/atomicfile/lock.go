package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// lockName is the file that publishers lock. It is not the folder itself, because NFS shares
// a lock between its clients only if that is on a file that is open for writing.
const lockName = ".pyramidgen-lock"

// lock waits for its turn at a folder.
func lock(ctx context.Context, dir string) (unlock func(), _ error) {
	path := filepath.Join(dir, lockName)
	for access := os.O_RDWR; ; {
		turn := flock.New(path, flock.SetFlag(os.O_CREATE|access), flock.SetPermissions(0o666))
		locked, err := turn.TryLockContext(ctx, 10*time.Millisecond)
		switch {
		case locked && isAt(turn, path):
			return func() { release(turn) }, nil
		case locked: // its last holder removed it while we waited
			turn.Close()
		case errors.Is(err, fs.ErrPermission) && access == os.O_RDWR: // it is another user's
			access = os.O_RDONLY
		default:
			return nil, err
		}
	}
}

// isAt reports whether the locked file is still the one at path. It opens the path,
// because that makes an NFS client ask the server instead of its cache.
func isAt(turn *flock.Flock, path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	there, thereErr := file.Stat()
	held, heldErr := turn.Stat()
	return thereErr == nil && heldErr == nil && os.SameFile(there, held)
}

// release leaves no lock file among the published ones. The file goes while it is still locked,
// except on Windows, which removes only a file that nobody has open.
func release(turn *flock.Flock) {
	if runtime.GOOS == "windows" {
		turn.Close()
	}
	os.Remove(turn.Path())
	turn.Close()
}
