package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"pyramidgen/odds"
	"pyramidgen/pyramid"
)

const repository = "../.."

func pyramidgen(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := execute(t.Context(), args, &app{stdin: strings.NewReader(input), stdout: &stdout, stderr: &stderr}); code != 0 {
		t.Fatalf("pyramidgen %v exits %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func contents(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantSameFiles(t *testing.T, fresh, committed string, names ...string) {
	t.Helper()
	for _, name := range names {
		if !bytes.Equal(contents(t, fresh, name), contents(t, repository, committed, name)) {
			t.Errorf("%s/%s is not what the code writes now; docs/internals/architecture.md says how to regenerate it", committed, name)
		}
	}
}

func TestOutIsTheDefaultRunJoinedWithTheCensus(t *testing.T) {
	dir := t.TempDir()
	pyramidgen(t, "", "odds", filepath.Join(repository, "out/census/odds.json"), "--out", dir)
	pyramidgen(t, "", "run", "--out", dir)
	wantSameFiles(t, dir, "out", "catalogue.json", "odds.json", "odds.csv", "odds.html")
}

func TestCensusIsDrawnFromItsCounts(t *testing.T) {
	dir := t.TempDir()
	pyramidgen(t, "", "odds", filepath.Join(repository, "out/census/odds.json"), "--out", dir)
	wantSameFiles(t, dir, "out/census", "odds.json", "odds.csv", "odds.html")
}

func TestCensusDecidesEveryRuleSet(t *testing.T) {
	census, err := odds.Read(bytes.NewReader(contents(t, repository, "out/census/odds.json")))
	if err != nil {
		t.Fatal(err)
	}
	if headline := census.Rows[0]; headline.Rules != pyramid.Standard() || headline.Deals < 100_000_000 {
		t.Errorf("the headline is %d deals with %v", headline.Deals, headline.Rules)
	}
	giza, _ := pyramid.Preset("giza")
	others := []pyramid.Rules{
		giza, {Passes: 3, Overlap: true, Goal: pyramid.ClearAll, Layout: pyramid.Giza},
		{Passes: 4, Goal: pyramid.ClearPyramid}, {Passes: 5, Goal: pyramid.ClearPyramid}, {Passes: 3, Goal: pyramid.ClearPyramid, Draw: pyramid.DrawTwo},
	}
	for _, rules := range slices.Concat(pyramid.Standard().Variants(), pyramid.Rules{Draw: pyramid.DrawThree}.Variants(), others) {
		if row := census.Row(rules); row == nil || row.Deals < 1_000_000 || row.Unknown > 0 {
			t.Errorf("no row decides a million deals with %v", rules)
		}
	}
	for passes := range pyramid.Passes(3) {
		rules := pyramid.Rules{Passes: passes + 1, Goal: pyramid.ClearPyramid, Cell: true}
		if row := census.Row(rules); row == nil || row.Deals < 10_000 {
			t.Errorf("no row counts 10,000 deals with %v", rules)
		}
	}
}

func TestOutputMatchesTheSchemas(t *testing.T) {
	dir := t.TempDir()
	pyramidgen(t, "", "run", "--first", "3", "--count", "1", "--compact", "--out", filepath.Join(dir, "empty"))
	stream := "<b>Monday</b>: " + strings.TrimPrefix(pyramidgen(t, "", "shuffle", "--count", "1", "--format", "text"), "Deal 1: ")
	stream = pyramidgen(t, pyramidgen(t, stream, "solve", "--stock-order", "top-first", "--shortest", "--passes", "unlimited", "--limit", "50"), "grade")
	pyramidgen(t, stream, "catalogue", "--compact", "--out", filepath.Join(dir, "imported"))
	pyramidgen(t, stream, "odds", "--out", filepath.Join(dir, "imported"))
	named := []string{"--out", filepath.Join(dir, "named")}
	pyramidgen(t, "", append([]string{"run", "--level", "aces", "--aim", "rank:A", "--target", "2", "--winners", "1", "--compact"}, named...)...)
	pyramidgen(t, "", append([]string{"campaign", "--level", "tour", "--length", "1", "--easiest", "0.4", "--hardest", "0.4"}, named...)...)
	pyramidgen(t, "", append([]string{"campaign", "--level", "tour", "--length", "2"}, named...)...)

	for name, patterns := range map[string][]string{
		"catalogue":         {dir + "/*/catalogue.json", repository + "/out/catalogue.json", repository + "/catalogue/testdata/*.json"},
		"campaign":          {dir + "/*/campaign.json"},
		"compact-catalogue": {dir + "/*/catalogue.compact.json"},
		"odds":              {dir + "/*/odds.json", repository + "/out/odds.json", repository + "/out/census/odds.json", repository + "/odds/testdata/*.json"},
	} {
		schema, err := jsonschema.NewCompiler().Compile(filepath.Join(repository, "docs/schemas", name+".schema.json"))
		if err != nil {
			t.Fatal(err)
		}
		validate := func(text []byte) error {
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			return schema.Validate(value)
		}
		for _, pattern := range patterns {
			paths, _ := filepath.Glob(pattern)
			if len(paths) == 0 {
				t.Errorf("no file matches %s", pattern)
			}
			for _, path := range paths {
				if err := validate(contents(t, path)); err != nil {
					t.Errorf("%s: %v", path, err)
				}
				if validate(bytes.Replace(contents(t, path), []byte(`"goal"`), []byte(`"aim"`), 1)) == nil {
					t.Errorf("%s passes without its goal", path)
				}
			}
		}
	}
}

func TestTheHardestDealsAreDecidedWithinTheLimit(t *testing.T) {
	if report := pyramidgen(t, "", "solve", filepath.Join(repository, "out/census/hardest.jsonl")); report == "" || strings.Contains(report, `"unknown"`) {
		t.Errorf("got %s", report)
	}
}
