//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// keepOwner does nothing here: a new file takes its permissions from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
