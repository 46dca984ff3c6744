package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

func TestMain(m *testing.M) {
	os.Setenv(epochVariable, "1798718400") // 31 December 2026
	os.Exit(m.Run())
}

var usualDeals = shuffle.Range{Series: shuffle.Series{Method: shuffle.SplitMix}, First: 1, Count: DefaultCount}

func smallRun(dir string, count uint64) RunJob {
	job := DefaultRun()
	job.Deals.Count, job.Dir = count, dir
	return job
}

func mustRun(t *testing.T, job RunJob) *catalogue.Catalogue {
	t.Helper()
	report, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return report.Catalogue
}

func contents(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// meanwhile calls do once, when a job has read its files and begins to grade.
func meanwhile(do func()) Work {
	return Work{Progress: func(step, _ string, _ int64) Meter {
		if step == "grading" {
			do()
		}
		return noMeter{}
	}}
}

func TestGrowingLosesNoDealThatWasPublishedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, smallRun(dir, 4))
	slow, quick := smallRun(dir, 6), smallRun(dir, 8)
	var published string
	slow.Work = meanwhile(func() {
		mustRun(t, quick)
		published = contents(t, dir, catalogueFile)
	})
	if _, err := Run(t.Context(), slow); !errors.Is(err, ErrChanged) || IsBadInput(err) {
		t.Errorf("got %v", err)
	}
	if contents(t, dir, catalogueFile) != published {
		t.Error("the quick run's catalogue was replaced")
	}
}

func TestAFirstRunSparesWhatWasPublishedMeanwhile(t *testing.T) {
	slow := smallRun(t.TempDir(), 4)
	slow.Work = meanwhile(func() { mustRun(t, smallRun(slow.Dir, 8)) })
	if _, err := Run(t.Context(), slow); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
}

func TestOddsThatWerePublishedMeanwhileAreJoined(t *testing.T) {
	slow := smallRun(t.TempDir(), 4)
	slow.Work = meanwhile(func() {
		if _, err := Odds(t.Context(), OddsJob{Deals: usualDeals, Rules: pyramid.Standard(), Dir: slow.Dir}); err != nil {
			t.Error(err)
		}
	})
	if report, err := Run(t.Context(), slow); err != nil || report.Odds.Rows[0].Deals != DefaultCount || report.Odds.Rows[0].Grading == nil {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestJobsRefuseWhatIsInvalid(t *testing.T) {
	ctx, dir := t.Context(), filepath.Join(t.TempDir(), "out")
	run := func(spoil func(*RunJob)) error {
		job := smallRun(dir, 2)
		spoil(&job)
		return second(Run(ctx, job))
	}
	set := func(change func(*catalogue.Level)) error { return run(func(j *RunJob) { j.Listing.Set = change }) }
	for name, err := range map[string]error{
		"an empty run":     second(Run(ctx, RunJob{})),
		"no rules":         set(func(l *catalogue.Level) { l.Rules.Passes = 0 }),
		"another shuffle":  set(func(l *catalogue.Level) { l.Source.Method = "riffle" }),
		"a negative limit": set(func(l *catalogue.Level) { l.Search.Limit = -1 }),
		"no player":        set(func(l *catalogue.Level) { l.Grading.Player = "" }),
		"no folder":        run(func(j *RunJob) { j.Dir = "" }),
		"too many deals":   run(func(j *RunJob) { j.Deals.Count = MaxDeals + 1 }),
		"a wrong order": run(func(j *RunJob) {
			j.Deals, j.Decks.Reader, j.Decks.Options.Order.Stock = Span{}, strings.NewReader(""), "sideways"
		}),
		"a shuffle with no output": Shuffle(ctx, ShuffleJob{Deals: usualDeals, Rules: pyramid.Standard()}),
		"an empty solve":           Solve(ctx, SolveJob{Output: Output{Writer: io.Discard}}),
		"an empty grade":           Grade(ctx, GradeJob{Output: Output{Writer: io.Discard}}),
		"an empty catalogue":       second(Catalogue(ctx, CatalogueJob{Dir: dir})),
		"an empty audit":           second(Audit(ctx, AuditJob{})),
		"an empty adoption":        second(Adopt(ctx, AdoptJob{Dir: dir})),
		"an empty retirement":      second(Retire(ctx, RetireJob{})),
		"an empty export":          Export(ctx, ExportJob{Writer: io.Discard}),
	} {
		if !IsBadInput(err) || strings.Contains(err.Error(), "--") {
			t.Errorf("%s gives %v", name, err)
		}
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("a refused job made its folder")
	}
}

func second[T any](_ T, err error) error { return err }

// An endlessFile repeats one record, and counts the bytes that are read.
type endlessFile struct {
	record []byte
	read   atomic.Int64
}

func (f *endlessFile) Read(p []byte) (int, error) {
	n := copy(p, f.record[f.read.Load()%int64(len(f.record)):])
	f.read.Add(int64(n))
	return n, nil
}

func TestSolveReadsAheadByBytes(t *testing.T) {
	file := &endlessFile{record: fmt.Appendf(nil, "{\"cards\":%q,\"padding\":%q}\n", usualDeals.Deck(1), bytes.Repeat([]byte("x"), 500_000))}
	ctx, stop := context.WithCancel(t.Context())
	// The only worker is held up until the reader has come to rest, or has read far too much.
	holdUp := func(*Record) string {
		for read := int64(0); read != file.read.Load() && read < 2*readAhead && ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			read = file.read.Load()
		}
		stop()
		return ""
	}
	err := Solve(ctx, SolveJob{Decks: Decks{File: File{Reader: file}}, Output: Output{Writer: io.Discard, Text: holdUp}, Work: Work{Workers: 1}})
	if read := file.read.Load(); !errors.Is(err, context.Canceled) || read >= 2*readAhead {
		t.Errorf("it read %d bytes, and gave %v", read, err)
	}
}

func TestAStepThatHoldsItsRecordsStopsAtItsLimit(t *testing.T) {
	file := &endlessFile{record: fmt.Appendf(nil, "{\"deal\":1,\"cards\":%q}\n", usualDeals.Deck(1))}
	err := Records{File: File{Reader: file}, Partial: true}.eachWithin(t.Context(), 1<<20, func(Record) error { return nil })
	if !IsBadInput(err) || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestTheManualsProgramRunsOutsideTheCheckout(t *testing.T) {
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?ms)^```(?:go|text)\n(.*?)^```").FindAllStringSubmatch(contents(t, checkout, "docs/go.md"), 2)
	dir := t.TempDir()
	write := func(name, text string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) }
	goMod := strings.Replace(blocks[1][1], "../pyramidgen", fmt.Sprintf("%q", checkout), 1)
	if err := cmp.Or(write("main.go", blocks[0][1]), write("go.mod", goMod), write("go.sum", contents(t, checkout, "go.sum"))); err != nil {
		t.Fatal(err)
	}
	program := exec.CommandContext(t.Context(), "go", "run", "-mod=mod", ".")
	program.Dir = dir
	printed, err := program.CombinedOutput()
	here := t.TempDir()
	if want := fmt.Sprint(len(mustRun(t, smallRun(here, 60)).Deals), " deals in site"); err != nil || !strings.Contains(string(printed), want) {
		t.Fatalf("%v: %s", err, printed)
	}
	if contents(t, dir, "site", catalogueFile) != contents(t, here, catalogueFile) {
		t.Error("it wrote another catalogue")
	}
}
