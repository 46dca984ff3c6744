package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// shell runs an example in a folder. TestMain has put pyramidgen on the PATH.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the examples need bash")
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", script)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s\n%v: %s", script, err, &stderr)
	}
	return string(stdout)
}

func TestHelpExamplesRun(t *testing.T) {
	root := newRootCommand(&app{})
	decks := pyramidgen(t, "", "shuffle", "--count", "6", "--format", "text")
	for _, cmd := range append(root.Commands(), root) {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "out"), os.DirFS(filepath.Join(repository, "out"))); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "decks.txt"), []byte(decks), 0o666); err != nil {
				t.Fatal(err)
			}
			if shell(t, dir, cmd.Example) == "" {
				t.Error("it has no example that prints anything")
			}
		})
	}
}

// TestDocsExamplesRun runs each page's sh and console blocks in order, in one empty folder.
// A console block shows the real output, in which "..." stands for any text.
func TestDocsExamplesRun(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	internals, _ := filepath.Glob(filepath.Join(repository, "docs", "internals", "*.md"))
	for _, page := range append(append(pages, internals...), filepath.Join(repository, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```").FindAllStringSubmatch(string(contents(t, page)), -1) {
				if block[1] == "sh" {
					shell(t, dir, block[2])
					continue
				}
				for _, exchange := range strings.Split("\n"+block[2], "\n$ ")[1:] {
					command, want, _ := strings.Cut(exchange, "\n")
					pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimRight(want, "\n")), `\.\.\.`, ".*")
					if got := strings.TrimRight(shell(t, dir, command), "\n"); !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(got) {
						t.Errorf("$ %s\n%s\n\nbut the page shows\n%s", command, got, want)
					}
				}
			}
		})
	}
}
