package pipeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

func siteOf(text string, order pyramid.Order) Site {
	return Site{
		Decks: Decks{File: File{Name: "live", Reader: strings.NewReader(text)}, Options: DeckOptions{Order: order}},
	}
}

func preset(t *testing.T, name string) pyramid.Rules {
	t.Helper()
	rules, err := pyramid.Preset(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// winningRecords gives the first few deals that can be won under some rules.
func winningRecords(t *testing.T, rules pyramid.Rules, count uint64) []Record {
	t.Helper()
	var winners []Record
	solve := newSolvingWorker(Search{Limit: solver.DefaultLimit})
	for r := range deal(usualDeals, rules) {
		r, err := solve(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		if r.Winnable() {
			winners = append(winners, r)
		}
		if uint64(len(winners)) == count {
			break
		}
	}
	return winners
}

func TestAuditNamesTheReadingThatWinsEveryDeal(t *testing.T) {
	twoPasses := pyramid.Standard()
	twoPasses.Passes = 2
	onePass := func(r pyramid.Rules) pyramid.Rules { r.Passes = 1; return r }
	for name, test := range map[string]struct {
		want   Reading
		played func(pyramid.Rules) pyramid.Rules
		extra  []pyramid.Deck
	}{
		"the stock":                  {want: Reading{pyramid.TopLast, pyramid.ApexFirst, pyramid.Standard(), 60}},
		"the rows, with a true loss": {want: Reading{pyramid.TopFirst, pyramid.BaseFirst, pyramid.Standard(), 60}, extra: []pyramid.Deck{usualDeals.Deck(3)}},
		"the fewest passes":          {want: Reading{pyramid.TopFirst, pyramid.ApexFirst, twoPasses, 60}, played: onePass},
	} {
		var text strings.Builder
		decks := test.extra
		for _, r := range winningRecords(t, test.want.Rules, 60) {
			decks = append(decks, r.Cards)
		}
		for _, deck := range decks {
			fmt.Fprintln(&text, pyramid.Deck(test.want.order().List(deck)))
		}
		site := siteOf(text.String(), pyramid.Order{})
		site.Decks.Rules = test.played
		found, err := Audit(t.Context(), AuditJob{Site: site})
		if err != nil || found.Sound() || !slices.Contains(found.Readings, test.want) || test.extra == nil && len(found.Readings) > 1 {
			t.Errorf("%s: got %+v, %v", name, found, err)
		}
	}
}

func TestLinesByPlaceNameTheCardsThatLeave(t *testing.T) {
	order, piles := pyramid.Order{Stock: pyramid.TopLast, Pyramid: pyramid.BaseFirst}, map[string]bool{}
	for _, name := range []string{"par", "tut"} {
		for _, r := range winningRecords(t, preset(t, name), 5) {
			now, listed := pyramid.Deal(r.Cards, r.Rules), order.List(r.Cards)
			text, err := lineByPlace(now, r.Line, order)
			moves := strings.Fields(text)
			if err != nil || len(moves) != len(r.Line) {
				t.Fatalf("%q, %v", text, err)
			}
			for i, move := range moves {
				var names []string
				for place := range strings.SplitSeq(move, "+") {
					switch index, err := strconv.Atoi(place); {
					case err == nil:
						place = listed[index].String()
					case place == "waste":
						place, piles[place] = now.Waste()[len(now.Waste())-1].String(), true
					case place == "stock":
						place, piles[place] = now.Stock()[0].String(), true
					}
					names = append(names, place)
				}
				if got := strings.Join(names, "+"); got != r.Line[i].String() {
					t.Fatalf("%s, deal %d: %s stands for %s, want %v", name, r.Deal, move, got, r.Line[i])
				}
				now, _ = now.Play(r.Line[i])
			}
		}
	}
	if len(piles) != 2 {
		t.Errorf("the lines use only %v", piles)
	}
}
