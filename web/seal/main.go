// Command seal turns a copy of web/page, with the JavaScript package added, into one build of the game.
//
//	seal DIR
//
// Every file but index.html and sw.js moves into a folder that is named after the contents of
// them all. No address then ever serves two builds, so no host, cache or upload can mix them.
package main

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The files that stay outside the build's folder. The rescue script goes into the page itself.
const page, worker, rescue = "index.html", "sw.js", "rescue.js"

// hashList is the file, in the build's folder, by which the worker checks the others.
const hashList = "files.js"

// asBuilt is a copy of the page in the build's folder, by which scripts/site.sh finds a maintainer's changes.
const asBuilt = "index-as-built.txt"

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: seal DIR")
		os.Exit(2)
	}
	if err := seal(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "seal:", err)
		os.Exit(1)
	}
}

func seal(dir string) error {
	files, err := readAll(dir)
	if err != nil {
		return err
	}
	for _, name := range []string{page, worker, rescue} {
		if files[name] == "" {
			return fmt.Errorf("%s has no %s", dir, name)
		}
	}
	hashes := map[string]string{}
	for name, content := range files {
		if hashes[name], err = hashUnpacked(name, content); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	// Marshal sorts the names, and cannot fail on strings.
	all, _ := json.Marshal(hashes)
	build := fmt.Sprintf("build-%.6x", sha256.Sum256(all))

	delete(hashes, page)
	delete(hashes, worker)
	delete(hashes, rescue)
	list, _ := json.MarshalIndent(hashes, "", "  ")
	sealed := map[string]string{
		page:                   inlineRescue(pointInto(build, files[page], hashes), files[rescue]),
		worker:                 strings.Replace(files[worker], `"`+hashList+`"`, `"`+build+"/"+hashList+`"`, 1),
		build + "/" + hashList: fmt.Sprintf("self.BUILD = %q;\nself.SHA256 = %s;\n", build, list),
	}
	sealed[build+"/"+asBuilt] = sealed[page]
	for name := range hashes {
		sealed[build+"/"+name] = files[name]
	}
	return errors.Join(os.RemoveAll(dir), writeAll(dir, sealed))
}

// hashUnpacked sees through gzip, because some hosts have the browser unpack a .gz file.
func hashUnpacked(name, content string) (sum string, err error) {
	var reader io.Reader = strings.NewReader(content)
	if strings.HasSuffix(name, ".gz") {
		if reader, err = gzip.NewReader(reader); err != nil {
			return "", err
		}
	}
	hash := sha256.New()
	_, err = io.Copy(hash, reader)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

var reference = regexp.MustCompile(`\b(href|src)="([^"#]+)`)

// pointInto rewrites the page's references to the files that have moved.
func pointInto(build, html string, moved map[string]string) string {
	return reference.ReplaceAllStringFunc(html, func(found string) string {
		attribute, name, _ := strings.Cut(found, `"`)
		if moved[name] == "" {
			return found
		}
		return attribute + `"` + build + "/" + name
	})
}

// inlineRescue puts the script in the page, and its hash in the page's security policy.
func inlineRescue(html, script string) string {
	script = strings.ReplaceAll(script, "\r", "") // as a browser does before it hashes
	sum := sha256.Sum256([]byte(script))
	return strings.NewReplacer(
		`<script src="`+rescue+`">`, "<script>"+script,
		"script-src ", "script-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"' ",
	).Replace(html)
}

// readAll leaves out type declarations, and the dot files and backups that editors leave about.
func readAll(dir string) (map[string]string, error) {
	files, tree := map[string]string{}, os.DirFS(dir)
	return files, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name[0] == '.' || strings.Contains(name, "/.")
		if err != nil || entry.IsDir() || hidden || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".d.ts") {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		files[name] = string(content)
		return err
	})
}

func writeAll(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}
