package pipeline

import (
	"bytes"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/pyramid"
)

// asPlayersSeeIt drops what adopting may work out afresh.
func asPlayersSeeIt(c *catalogue.Catalogue) []any {
	seen := []any{c.Rules, c.Daily}
	for _, e := range c.Deals {
		seen = append(seen, []any{e.Deal, e.Key(), e.Name, e.Cards, e.Level, e.Retired})
	}
	return seen
}

func TestAdoptReadsBackWhatExportWrites(t *testing.T) {
	bySuit, _ := pyramid.ParseCardIDs("by-suit:shdc")
	ids := []string{`0`, `5001`, `"pyr-21"`, `"007"`, `"12"`, `"=1+1"`, `"a,\"b\""`, `3`}
	for _, rules := range []pyramid.Rules{pyramid.Standard(), preset(t, "par"), preset(t, "tut")} {
		var text strings.Builder
		for i, r := range winningRecords(t, rules, uint64(len(ids))) {
			fmt.Fprintf(&text, `{"id":%s,"name":%q,"cards":%q,"level":%q}`+"\n", ids[i], []string{"@home", "Été, 1", "'Tis"}[i%3], r.Cards, grader.Levels()[i%3])
		}
		site, dir := siteOf(text.String(), pyramid.Order{Stock: pyramid.TopFirst}), t.TempDir()
		site.Decks.Rules = func(pyramid.Rules) pyramid.Rules { return rules }
		daily := File{Reader: strings.NewReader("2027-01-01;0\n2027-01-03;0\n2027-01-09;0\n2027-01-10;007\n")}
		if _, err := Adopt(t.Context(), AdoptJob{Site: site, Daily: daily, Dir: dir}); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, catalogueFile)
		published, err := Retire(t.Context(), RetireJob{Catalogue: path, IDs: []string{"0"}, From: time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			t.Fatal(err)
		}
		own := pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst, Cards: bySuit}
		for _, job := range []ExportJob{{}, {CSV: true}, {Order: own}, {Order: own, FirstCardID: 1, CSV: true}} {
			var exported bytes.Buffer
			job.Catalogue, job.Writer = File{Name: path}, &exported
			if err := Export(t.Context(), job); err != nil {
				t.Fatal(err)
			}
			back, err := Adopt(t.Context(), AdoptJob{Site: siteOf(exported.String(), pyramid.Order{}), Dir: t.TempDir()})
			if err != nil {
				t.Fatalf("%v\n%s", err, &exported)
			}
			if got, want := asPlayersSeeIt(back.Catalogue), asPlayersSeeIt(published.Catalogue); !reflect.DeepEqual(got, want) {
				t.Fatalf("got  %v\nwant %v\n%s", got, want, &exported)
			}
		}
	}
}
