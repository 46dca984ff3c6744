package deckfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pyramidgen/catalogue"
	"pyramidgen/internal/display"
	"pyramidgen/pyramid"
)

var (
	topLast     = Options{Order: pyramid.Order{Stock: pyramid.TopLast}}
	topFirst    = Options{Order: pyramid.Order{Stock: pyramid.TopFirst}}
	baseFirst   = Options{Order: pyramid.Order{Pyramid: pyramid.BaseFirst}}
	byRank, _   = pyramid.ParseCardIDs("by-rank:cdhs")
	withCardIDs = Options{Order: pyramid.Order{Cards: byRank}}

	turned  = stock.reversed()
	upended = cards(strings.Fields(oneRows[:7].reversed().String()))
)

func readAll(o Options, text string) (all []Entry, err error) {
	for entry, fault := range readWith(o, strings.NewReader(text), "file") {
		if fault != nil {
			return all, fault
		}
		all = append(all, entry)
	}
	return all, nil
}

func object(format string, piles ...cards) string {
	for _, pile := range piles {
		format = strings.Replace(format, "@", pile.json(), 1)
	}
	return format
}

// Each of these is refused for want of an option, and is deal 1 once that is declared.
func TestADoubtIsRefusedUntilItIsDeclared(t *testing.T) {
	labelled := func(label, after string) string { return lines("Pyramid: "+top.String(), label+turned.String()+after) }
	flat := slices.Concat(top, turned)
	for _, group := range []struct {
		option  error
		settled Options
		texts   []string
	}{
		{ErrStockOrder, topLast, []string{
			labelled("Stock (backwards): ", ""), labelled("Talon (umgekehrt):\n", ""), labelled("Stock, as the engine keeps it\n", ""),
			labelled("Deck (xyzzy): ", ""), labelled("Pioche inversée: ", ""), labelled("stockreversed = ", ""), labelled("Stock (24..1): ", ""),
			labelled("Stock: ", " (draw first)"), labelled("", " (wrong way)"), labelled("Stock: ", "\n(reversed)"), labelled("Stock (not top first): ", ""),
			labelled("Stock:\n(as stored)\n", ""), labelled("山札（逆順）: ", ""), lines("Deck (whichever): " + flat.String()),
			lines("id,pyramid,stock_rev", fmt.Sprint("1,", top, ",", turned)), lines("id;cards (xyzzy)", fmt.Sprint("1;", flat)),
			object(`{"pyramid":@,"stockBottomFirst":@}`, top, turned), lines("pyramid = "+top.json(), "stock = "+turned.json()+"[::-1]"),
		}},
		{ErrPyramidOrder, baseFirst, []string{
			lines(oneRows[:7].reversed().join("\n"), stock), lines(stock, oneRows[:7].reversed().join("\n")),
			lines("Board (widest row leads): "+upended.String(), stock), lines("Pyramide (base en premier): "+upended.String(), "Pioche: "+stock.String()),
			object(`{"tableau_from_base":@,"stock":@}`, upended, stock), lines(oneRows[:7].reversed().join(" / ") + " / " + stock.String()),
		}},
		{ErrCardIDs, withCardIDs, []string{
			asIntegers(0).String(), asIntegers(1).join(","), asIntegers(0).triangle(), asIntegers(1).join("\n"), "[" + asIntegers(0).join(",") + "]",
			lines("Deal 7: " + asIntegers(0).String()), lines("id,"+one.format("cN").join(","), "7,"+asIntegers(0).join(",")),
			`{"seed":3,"pyramid":[` + asIntegers(1)[:28].join(",") + `],"stock":[` + asIntegers(1)[28:].join(",") + "]}", `{"deck":` + asIntegers(0).json() + "}",
		}},
	} {
		for _, text := range group.texts {
			if _, err := readAll(quiet, text); !errors.Is(err, group.option) {
				t.Errorf("got %v, want %q, from\n%s", err, group.option, text)
			}
			if all, err := readAll(group.settled, text); err != nil || len(all) != 1 || all[0].Deck != dealt(1) {
				t.Errorf("declared: got %v, %v, from\n%s", all, err, text)
			}
		}
	}
}

func TestTheOrderIsRecordedAsItWasDeclared(t *testing.T) {
	flat, ids := slices.Concat(top, turned), "["+asIntegers(0).join(",")+"]"
	remembered := Options{Remembered: catalogue.Reading{Order: topLast.Order, IDField: "key"}}
	const ours = `{"stock_order":"top-first","pyramid_order":"apex-first","ours":true}`
	for _, test := range []struct {
		options    Options
		text, want string
	}{
		{quiet, lines("# the stock is reversed", one), `{}`},
		{topLast, flat.String(), `{"stock_order":"top-last"}`},
		{remembered, flat.String(), `{"stock_order":"top-last","id_field":"key"}`},
		{remembered, object(`{"stock_order":"top-first","cards":@}`, one), `{"stock_order":"top-first","id_field":"key"}`},
		{quiet, lines(top, "Stock (top last): "+turned.String()), `{"stock_order":"top-last"}`},
		{quiet, lines("Pyramid (base first): "+upended.String(), stock), `{"pyramid_order":"base-first"}`},
		{quiet, lines("stock_order: top-last", flat), `{"stock_order":"top-last"}`},
		{quiet, object(`{"deals":[{"cards":@}],"stockOrder":"top-last"}`, flat), `{"stock_order":"top-last"}`},
		{quiet, lines("cards,Stock Order,card_ids", flat.String()+",Top Last,"), `{"stock_order":"top-last"}`},
		{quiet, lines("# cards,stock_order", flat.String()+",top-last"), `{"stock_order":"top-last"}`},
		{quiet, lines("card,stock_order", flat.format("@,top-last").join("\n")), `{"stock_order":"top-last"}`},
		{quiet, `{"card_ids":"by-rank:cdhs","decks":[` + ids + "]}", `{"card_ids":"by-rank:cdhs"}`},
		{topLast, object(`{"format":3,"kind":"compact-catalogue","deals":[{"cards":@}]}`, one), ours},
		{remembered, object(`{"format":1,"kind":"campaign","steps":[{"cards":@}]}`, one), ours},
		{Options{Remembered: catalogue.Reading{Order: topLast.Order}}, object(`{"format":1,"kind":"export","deals":[{"cards":@}]}`, one), ours},
		{baseFirst, "Deal 1; 3 passes, clear the pyramid\n\n" + display.Table(pyramid.Deal(dealt(1), pyramid.Standard()), false), ours},
	} {
		all, err := readAll(test.options, test.text)
		if err != nil || len(all) != 1 || all[0].Deck != dealt(1) {
			t.Errorf("got %v, %v, from\n%s", all, err, test.text)
		} else if got, _ := json.Marshal(all[0].ReadAs); string(got) != test.want {
			t.Errorf("got %s, want %s, from\n%s", got, test.want, test.text)
		}
	}
	for _, text := range []string{
		lines(top, "Stock (top first): "+stock.String()), lines("cards,stock_order", one.String()+",top-first"),
		object(`{"format":1,"kind":"export","deals":[{"cards":@}]}`, one),
	} {
		if _, err := readAll(topLast, text); err == nil || !strings.Contains(err.Error(), "only one can be right") {
			t.Errorf("against the option: got %v from\n%s", err, text)
		}
	}
}

func TestProseAndOtherFieldsAreNotInterpreted(t *testing.T) {
	placed := one.format("N,@").reversed()
	for _, text := range []string{
		"[" + one.spelled(`{"rank":"%s","suit":"%s","points":%[1]q,"id":7,"up":true}`, numbers, suitWords).join(",") + "]",
		"[" + slices.Concat(stock.format(`{"card":"@","where":"stock"}`), top.format(`{"card":"@","where":"pyramid"}`)).join(",") + "]",
		object(`{"deals":[@],"daily":{`+asIntegers(1).format(`"2027-01-N":@`).join(",")+`},"wins":{`+slices.Concat(one, one).format(`"N":1`).join(",")+"}}", one),
		lines("Today's stock pick:", one), fmt.Sprint(one, "\t2c Js, Kc"), "#hard," + one.String(),
		lines("Relaxed Sunday, one pass from the end", one), lines("Pyramid Solitaire:", one.triangle()), lines("Pyramid:", "Monday: "+one.String()),
		lines(pyramidRows, "Pioche (24): "+stock.String()), lines(pyramidRows, "Stock: "+stock.String(), "Waste: -"), lines(pyramidRows, "Weekly report", "", stock),
		lines(oneRows[:7].format("- @").join("\n"), "-----", "- "+stock.String()), lines(oneRows[:6].join("\n"), one[21:]),
		lines(one, "Solution: "+longSolution), fmt.Sprint(one, "; 2c+Js draw draw Kc"), "[" + one.json() + `,[["2c","Js"],"draw"],72]`,
		lines("position,card", placed.join("\n")), placed.join("\n"), "{" + one.format(`"N":"@"`).reversed().join(",") + "}",
		lines(top.format("N. @").join("\n"), stock.format("N. @").join("\n")), lines(one.format("cardN = @").join("\n")),
		"[" + slices.Concat(stock.format(`{"card":"@","pile":"stock","index":N}`), top.format(`{"card":"@","pile":"tableau","index":N}`)).join(",") + "]",
		"[" + one.each(func(i int, card string) string { return fmt.Sprintf(`{"index":%d,"card":"%s"}`, dealt(1)[i], card) }).join(",") + "]",
		"[" + one.spelled(`{"card":{"rank":"%s","suit":"%s"}}`, letters, suitWords).join(",") + "]",
		object(`{"variant":"daily","draw":1,"stock_size":24,"top_card":"5s","reversed":true,"cards":@}`, one),
		object(`{"pyramid":@,"stock":{"cards":@},"caption":"Pyramid 48213 (2024-02-03)"}`, top, stock), object(`{"cards":@,"pyramid":@,"stock":@}`, one, top, stock),
		object(`{"cards":@,"times":[`+strings.Repeat("7, ", 60)+`7],"steps":["Draw","Remove 4s and 9s"]}`, one),
		object("const deal = {\n  level: Level.EASY,\n  cards: @,\n};", one), "const deal = {cards: `\n" + one.triangle() + "`}",
	} {
		if all, err := readAll(quiet, text); err != nil || len(all) != 1 || all[0].Deck != dealt(1) || all[0].Table != nil {
			t.Errorf("got %v, %v, from\n%s", all, err, text)
		}
	}
}

func TestWhatNoOptionSettlesIsRefused(t *testing.T) {
	stockFirst := slices.Concat(stock, top)
	for text, want := range map[string]string{
		stockFirst.rows(" ", 12, 12, 14).join("\n"):                                                                        "24 cards and then 28",
		stockFirst.rows(" ", 5, 5, 5, 5, 4, 5).join("\n"):                                                                  "24 cards and then 28",
		lines(stock.rows(" ", 4).join("\n"), "", top.rows(" ", 4).join("\n")):                                              "24 cards and then 28",
		lines(stock.rows(" ", 4).join("\n"), "Monday", top.rows(" ", 4).join("\n")):                                        "24 cards and then 28",
		stock.join("-") + " - " + top.join("-"):                                                                            "24 cards and then 28",
		object(`{"left":@,"right":@}`, stock, top):                                                                         "24 cards and then 28",
		lines(one[:3], "Pyramid: "+one[3:28].String(), "Stock: "+stock.String()):                                           "in neither the pyramid nor the stock",
		object(`{"pyramid":@,"stock":@,"reserve":@}`, top, stock[:17], stock[17:]):                                         "two piles",
		one.format("N. @").with(13, "144. "+one[13]).join("\n"):                                                            "state their places",
		"[" + one.format(`{"card":"@","z":N}`).reversed().join(",") + "]":                                                  "state their places",
		"[" + slices.Concat(stock.format(`{"card":"@","up":false}`), top.format(`{"card":"@","up":true}`)).join(",") + "]": "24 cards and then 28",
		one.triangle() + "Pass 2":                                                                                          "read as a new deal",
		lines("Deal 1", one, "Level: hard", "", "Deal 2", two):                                                             "line 3: this field stands below a deck",
		lines(one, "id: 5", two, "id: 9"):                                                                                  "line 4: this field stands below a deck",
		object(`{"id":{"0":1,"1":2},"cards":{"0":@,"1":@}}`, one, two):                                                     "lists the ids apart from the decks",
		object(`{"cards":@,"stock_order":"reversed"}`, one):                                                                "top-first or top-last",
	} {
		if _, err := readAll(topFirst, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, from\n%s", err, want, text)
		}
	}
	if _, err := readAll(baseFirst, one.triangle()); err == nil || !strings.Contains(err.Error(), "declared base-first") {
		t.Errorf("a triangle that belies the declared order: got %v", err)
	}
}

func TestIDsAndLevelsStayAsWritten(t *testing.T) {
	list := func(field string, values ...string) (text string) {
		for _, value := range values {
			text += fmt.Sprintf(`{"%s":%s,"cards":"%s"}`+"\n", field, value, one)
		}
		return text
	}
	for _, test := range []struct {
		options    Options
		text, want string // deal=id/level
	}{
		{Options{}, list("id", "5", "0", "2", "9"), "5=5/ 2=0/ 3=2/ 9=9/"},
		{Options{}, list("id", "2", "9", `"x"`), `2=2/ 9=9/ 10="x"/`},
		{Options{}, object(`{"game":3,"id":4,"difficulty":"x","level":2,"cards":@}`, one), "4=4/2"},
		{Options{}, object(`{"medium":[@],"others":[@]}`, one, two), `1=""/"medium" 2=""/`},
		{Options{}, list("id", "0", "1", "2"), "1=0/ 2=1/ 3=2/"},
		{Options{}, list("id", `"pyr-21"`, `"7"`, "1"), `1="pyr-21"/ 7="7"/ 3=1/`},
		{Options{}, lines("No,deal_id,cards", "1,7,"+one.String()), "7=7/"},
		{Options{}, lines(one, "Level: hard"), `1=""/`},
		{Options{}, list("seed", "40", "30"), "1=40/ 2=30/"},
		{Options{}, lines("Seed: 40", one, "seed=30", two), "1=40/ 2=30/"},
		{Options{}, list("name", `"a"`) + lines("easy: "+one.String(), "p-1: "+one.String()), `1=""/ 2=""/ 3="p-1"/`},
		{Options{}, lines("id,cards,difficulty", "007,"+one.String()+",Hard", "'12,"+one.String()+",3"), `7="007"/"Hard" 12="12"/3`},
		{Options{}, object(`{"easy":[@],"hard":[@]}`, one, two), `1=""/"easy" 2=""/"hard"`},
		{Options{IDField: "key", LevelField: "Tier"}, object(`{"id":4,"key":9,"level":1,"tier":"B","cards":@}`, one), `9=9/"B"`},
		{Options{IDField: "seed"}, lines("id: 3", "seed: 12", "cards: "+one.String()), "12=12/"},
		{Options{Remembered: catalogue.Reading{IDField: "key", LevelField: "tier"}}, list("key", "7") + list("id", "9"), "7=7/ 9=9/"},
		{Options{IDField: "key"}, list("id", "1"), `file, line 1: the deck has no id under "key"`},
	} {
		all, err := readAll(test.options, test.text)
		var got []string
		for _, entry := range all {
			id, _ := json.Marshal(entry.ID)
			got = append(got, fmt.Sprintf("%d=%s/%s", entry.Deal, id, entry.Level))
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("got %s, want %s, from\n%s", got, test.want, test.text)
		}
	}
}

func TestAGameOfRanksKeepsItsApexAboveAGap(t *testing.T) {
	all, err := readAll(Options{}, "5\nA 9\n4 A J\nQ 8 -- --\nStock: 7 7")
	if err != nil || len(all) != 1 || all[0].Table == nil || all[0].Table.Pyramid[0].Rank() != 5 {
		t.Errorf("got %v, %v", all, err)
	}
}

// The files of testdata/cases are modelled on real ones. index.json says what is due for each.
func TestCases(t *testing.T) {
	var cases []struct {
		File, Expect string
		Flags, Cards []string
	}
	if index, err := os.ReadFile("testdata/cases/index.json"); err != nil || json.Unmarshal(index, &cases) != nil || len(cases) == 0 {
		t.Fatal("cannot read the index", err)
	}
	bySuit, _ := pyramid.ParseCardIDs("by-suit:shdc")
	declared := map[string]Options{"top-first": topFirst, "top-last": topLast, "base-first": baseFirst, "by-suit:shdc": {Order: pyramid.Order{Cards: bySuit}}}
	for _, c := range cases {
		text, _ := os.ReadFile("testdata/cases/" + c.File)
		all, err := readAll(declared[append(c.Flags, "", "")[1]], string(text))
		var got []string
		for _, entry := range all {
			got = append(got, entry.Deck.String())
		}
		switch {
		case c.Expect == "hint" && err == nil && len(all) == 1 && all[0].Table != nil:
		case err != nil && c.Expect != "read" && c.Expect != "hint":
		case err != nil || !slices.Equal(got, c.Cards):
			t.Errorf("%s: got %q, %v; want to %s", c.File, got, err, c.Expect)
		}
	}
}
