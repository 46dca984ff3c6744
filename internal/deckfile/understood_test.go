package deckfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pyramidgen/pyramid"
)

var (
	topLast     = Options{Order: pyramid.Order{Stock: pyramid.TopLast}}
	topFirst    = Options{Order: pyramid.Order{Stock: pyramid.TopFirst}}
	baseFirst   = Options{Order: pyramid.Order{Pyramid: pyramid.BaseFirst}}
	ownRules    = Options{RulesDeclared: true}
	byRank, _   = pyramid.ParseCardIDs("by-rank:cdhs")
	withCardIDs = Options{Order: pyramid.Order{Cards: byRank}}

	turned  = stock.reversed()
	upended = cards(strings.Fields(oneRows[:7].reversed().String()))
)

func readAll(o Options, text string) (all []Entry, err error) {
	for entry, fault := range o.Read(strings.NewReader(text), "file") {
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
	afterProse := func(note string) string {
		return object(`{"cards":@,"note":"`+strings.Repeat("Lorem ipsum dolor. ", 40)+note+`"}`, flat)
	}
	for _, group := range []struct {
		option  error
		settled Options
		texts   []string
	}{
		{ErrStockOrder, topLast, []string{
			labelled("Stock (backwards): ", ""), labelled("Talon (umgekehrt): ", ""), labelled("Stock [rtl]: ", ""),
			labelled("Stock, last card on top: ", ""), labelled("Stock (bottom -> top):\n", ""), labelled("Stock, as the engine keeps it\n", ""),
			labelled("Deck (xyzzy): ", ""), labelled("Pioche inversée: ", ""), labelled("Reversed: ", ""), labelled("stockreversed = ", ""),
			labelled("Stock: ", " (top)"), labelled("Stock: ", " (sic)"), labelled("Stock: ", " # as stored"), labelled("", " (wrong way)"), labelled("", " # umgekehrt"), labelled("Pioche (inversée): ", ""),
			labelled("Stock: ", "\nNote: the stock is dealt from its end."), labelled("Stock: ", "\n(reversed)"), labelled("Stock (not top first): ", ""),
			labelled("Stock: ", "\n(deal from the right)"), afterProse("The last card is drawn first."), afterProse("THE TALON RUNS BACKWARDS"),
			labelled("Stock:\n(as stored)\n", ""), labelled("Stock reversed ", ""),
			lines("# the last card of the stock is drawn first", flat), lines("Cards are popped off the array", flat), lines(flat, "// stock: bottom to top"),
			lines("Deck (whichever): " + flat.String()), lines(flat.String() + " (stock reversed)"), `I tried "` + flat.String() + `" with the top of the stock last.`,
			lines("id,pyramid,stock_rev", fmt.Sprint("1,", top, ",", turned)), lines("id;cards (xyzzy)", fmt.Sprint("1;", flat)),
			lines("id,cards,stock order", fmt.Sprint("1,", flat, ",top-last")),
			object(`{"pyramid":@,"stockBottomFirst":@}`, top, turned), object(`{"pyramid":@,"stock":{"cards":@,"top":"last"}}`, top, turned),
			object(`{"cards":@,"reversed":true}`, flat), object(`{"cards":@,"topFirst":false}`, flat),
			object(`{"decks":[@],"note":"the top of the stock is the last card"}`, flat), object("{cards: @, /* stock runs backwards */}", flat),
			object(`{"order":{"stock":"top-last"},"cards":@}`, flat), object(`{"cards":@,"meta":{"stock":"xyzzy"}}`, flat),
			object(`{"pyramid":@,"stock":@,"topIndex":23}`, top, turned), object(`{"cards":@,"code":"X1","TOPIDX":51}`, flat), object(`{"cards":@,"top":{"at":51}}`, flat),
			object(`{"meta":{"direction":-1},"decks":[@]}`, flat), object(`{"cards":@,"order":-1}`, flat), object(`{"cards":@,"order":"desc"}`, flat),
			object(`{"cards":@,"fromTop":false}`, flat), object(`{"cards":@,"next_index":51}`, flat), object(`{"cards":@,"top_card":"5s"}`, flat),
			lines("cards,Top index", fmt.Sprint(flat, ",51")), labelled("Stock: ", "\ntop_index: 23"), lines("# dir=-1", flat),
			labelled("Talon von hinten:\n", ""), labelled("山札（逆順）: ", ""), labelled("Stock: ", " xyzzy"), lines(flat.String() + " à rebours"),
			object(`{"cards_umgedreht":@}`, flat), object(`{"pyramid":@,"stock":@,"stock_sens":"fin"}`, top, turned),
			object(`{"pyramide":@,"pioche":@,"pioche_sens":"fin"}`, top, turned), lines("id,cartes (à rebours)", fmt.Sprint("1,", flat)),
			lines("Hard one, stock reversed, enjoy", flat), lines("7 # stock reversed", flat), lines("take 2c+Js, for the stock is reversed", flat),
			fmt.Sprintf(`{"cards":"%s","text":"%s the stock is reversed"}`, flat, strings.Repeat("many words ", 99)),
			object(`{"cards":@,"Stocktop":"last"}`, flat), object(`{"cards":@,"DRAWFROM":"end"}`, flat), object(`{"cards":@,"topindex":51}`, flat),
			lines("layout,topIndex", fmt.Sprint(flat, ",23")), lines("top,last", flat),
			lines("card,direction", flat.format("@,rtl").join("\n")), "[" + flat.format(`{"card":"@","reversed":true}`).join(",") + "]",
			lines("# draw first from the end", flat), lines("card,stock order", flat.format("@,top-last").join("\n")),
			`{"pyramid":` + top.json() + `,"stock_reversed":[` + turned.format(`{"card":"@","faceUp":false}`).join(",") + "]}",
			labelled("Stock: ", " (draw first)"), labelled("Stock (２４..１): ", ""), labelled("Stock <-: ", ""), labelled("Stock ←: ", ""), labelled("Stock ↑: ", ""), labelled("Stock (52 to 29): ", ""),
			labelled("Von hinten gelesen\n", ""), labelled("Stockwise: ", ""), lines("Please read them bottom up, thanks", flat),
			object(`{"cards":@,"stock_xyzzy":1}`, flat), lines("The deck is the other way round", flat), lines("Stock turned round", flat),
			object(`{"cards":@,"first_move":"draw the last card"}`, flat), lines("# turn the stock round", flat),
			lines("The last card listed is the first one you turn", flat), lines("# cards come off the end of the list", flat), lines("The talon is stored as the engine likes it", flat),
			object(`{"cards":@,"notes":["Enjoy","The stock is reversed"]}`, flat), object(`{"cards":@,"flags":["stock_reversed"]}`, flat),
			object(`{"cards":@,"stockInDrawOrder":false}`, flat), object(`{"cards":@,"firstListedIsTop":0}`, flat), object(`{"cards":@,"deal_from":"bottom"}`, flat),
			labelled("Stock (not in draw order): ", ""), labelled("Stock (top_first=false, 24 cards): ", ""), labelled("Stock: ", "\n      ^ top"), lines("pyramid = "+top.json(), "stock = "+turned.json()+"[::-1]"),
			lines("# draw = stock[-1]", flat), lines("The pile is shown base first, top last", flat), lines("NB: the last 24 are in reverse", flat),
			lines(flat, "Solution: "+longSolution+"stock reversed"), object(`{"cards":@,"steps_for_reversed_stock":"`+longSolution+`"}`, flat),
			lines("deck = " + flat.json() + "[::-1]"), labelled("Stock (24..1): ", ""), `<deck order="stock reversed">` + flat.String() + "</deck>",
		}},
		{ErrPyramidOrder, baseFirst, []string{
			lines(oneRows[:7].reversed().join("\n"), stock), lines(stock, oneRows[:7].reversed().join("\n")),
			lines("Pyramid (base first): "+upended.String(), "Stock: "+stock.String()), lines("Board (widest row leads): "+upended.String(), stock),
			lines("Pyramide (base en premier): "+upended.String(), "Pioche: "+stock.String()),
			lines("# rows run from the bottom up", slices.Concat(upended, stock)), object(`{"tableau_from_base":@,"stock":@}`, upended, stock),
			lines("The pyramid is listed from its base", slices.Concat(upended, stock)), lines("# pyramid by column", slices.Concat(upended, stock)),
			lines("# each row runs backwards", slices.Concat(upended, stock)),
			lines(oneRows[:7].reversed().join(" / ") + " / " + stock.String()),
		}},
		{ErrRules, ownRules, []string{
			lines("Rules: one pass", one), lines("# draw three", one), lines("passes: 1", "cards: "+one.String()), lines(one, "No redeals!"),
			object(`{"cards":@,"maxPasses":1}`, one), object(`{"options":{"draw":3},"decks":[@]}`, one), object(`{"cards":@,"stock_top":true}`, one),
			object(`{"game":"Klondike","tableau":@,"stock":@}`, top, stock), lines("cards,redeals", fmt.Sprint(one, ",0")),
		}},
		{ErrCardIDs, withCardIDs, []string{
			integers(0).String(), integers(1).join(","), integers(0).triangle(), integers(1).join("\n"), "[" + integers(0).join(",") + "]",
			lines("Deal 7: " + integers(0).String()), lines("1," + integers(1).join(",")), lines("id,"+one.format("cN").join(","), "7,"+integers(0).join(",")),
			`{"seed":3,"pyramid":[` + integers(1)[:28].join(",") + `],"stock":[` + integers(1)[28:].join(",") + "]}", `{"deck":` + integers(0).json() + "}",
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

// folded wraps cards as an editor would, at the least width that breaks a line after the 24th.
func folded(c cards) string {
	for width := 60; ; width++ {
		text, line, breaks := "", c[0], false
		for i, card := range c[1:] {
			if len(line+" "+card) <= width {
				line += " " + card
			} else {
				text, line, breaks = text+line+"\n", card, breaks || i+1 == pyramid.StockSize
			}
		}
		if breaks {
			return text + line
		}
	}
}

func TestWhatIsUnderstoodNeedsNoOption(t *testing.T) {
	placed := one.each(func(i int, card string) string { return fmt.Sprint(i+1, ",", card) }).reversed()
	for _, text := range []string{
		lines("My first deck", one), lines("Top 10 deals, the last one", one), lines("Won in 2 passes", one), lines("Rules: standard", one), lines("Pyramid:", "Monday: "+one.String()), lines(pyramidRows, "Pioche (24): "+stock.String()),
		lines("Pyramid (apex first): "+top.String(), "Stock (top card first, face down): "+stock.String()),
		lines(pyramidRows, "Stock: "+stock.String(), "Waste: -"),
		lines("Board", top, "Deck", stock.rows(" ", 12).join("\n")), lines("Talon: "+stock.String(), "Tableau: "+top.String()),
		lines(pyramidRows, "and here is the stock:", stock), lines(pyramidRows, "# stock", stock), lines(oneRows[:7].format("- @").join("\n"), "-----", "- "+stock.String()),
		lines(one, "Solution: draw 3, take 2c + Js, redeal"), fmt.Sprint(one, "; 2c+Js draw draw Kc"), "[" + one.json() + `,[["2c","Js"],"draw"],72]`,
		lines("position,card", placed.join("\n")), placed.join("\n"), lines(one.format("N. @").reversed().join("\n")),
		"{" + one.format(`"N":"@"`).reversed().join(",") + "}",
		"[" + slices.Concat(stock.format(`{"card":"@","pile":"stock","index":N}`), top.format(`{"card":"@","pile":"tableau","index":N}`)).join(",") + "]",
		object(`{"stock_order":"top-first","passes":3,"draw":1,"stock_size":24,"reversed":false,"cards":@}`, one),
		object("const deal = {\n  level: Level.EASY,\n  cards: @,\n};", one), "const deal = {cards: `\n" + one.triangle() + "`}",
		"[" + one.each(func(i int, card string) string { return fmt.Sprintf(`{"id":%d,"card":"%s"}`, dealt(1)[i], card) }).join(",") + "]",
		object(`{"order":7,"order_id":5,"top_score":900,"topic":"x","topIndex":0,"cards":@}`, one), "[" + one.format(`{"card":"@","top":N}`).join(",") + "]",
		lines("Deal 1 - 28 cards, 24 in stock", one.rows(" ", 8).join("\n")), lines(pyramidRows, "Weekly report", "", stock), "Deck for Monday (hard): " + one.String(),
		"[" + one.spelled(`{"card":{"rank":"%s","suit":"%s"}}`, letters, suited).join(",") + "]", lines("const deal = {", "  cards: parse('"+one.String()+"'),", "};"),
		object(`{"deck":@,"deck_type":"french","pyramid":@,"url":"https://example.com/rules"}`, stock, top),
		lines("order;last_played", one.String()+";never"), lines("Pyramid Solitaire, deal 40", `"`+one.String()),
		lines("Pyramid:", oneRows[:7].format("Level N: @").join("\n"), stock), folded(one.spelled("%s_of_%s", names, suited)),
		lines(oneRows[:6].join("\n"), one[21:]), lines(top.format("N. @").join("\n"), stock.format("N. @").join("\n")),
		object(`{"cards":@,"pyramid":@,"stock":@}`, one, top, stock), object(`{"deck_order":@}`, one), one.spelled("%[2]s %[1]s", letters, suited).join(", "),
		"[" + one.format(`{"card":"@","isFlipped":true,"isTop":false,"order":N,"zOrder":N}`).join(",") + "]",
		lines("Pyramid first, then the stock.", one), lines("# cards 1-28 are the pyramid, 29-52 the stock", one), lines("Two redeals, as usual", one),
		lines("Stock is in draw order.", one), lines("# The stock is not reversed.", one), lines("Read the stock left to right", one),
		object(`{"pyramidOrder":"apex-first","tags":["daily","top"],"steps":["Draw","Remove 4s and 9s"],"cards":@}`, one),
		object(`{"pyramid":@,"stock":@,"url":"https://example.com/pyramid/48213","caption":"Pyramid 48213 (2024-02-03)"}`, top, stock),
		lines("The first 28 cards form the pyramid, the last 24 the stock", one), lines("# the deck is listed in dealing order, top row first", one),
		lines("Deck list for next week", one, "# end of list"), object(`{"last_read":1,"undoStack":["draw"],"longest_draw_run":4,"cards":@}`, one),
		lines("Do not rush this deck, in order to win", one), lines("# columns: id, pyramid, stock", one), object(`{"columns":["stock_size","first_win"],"cards":@}`, one), lines("Final round", one), object(`{"last_move":"draw","firstMove":"draw","passes_needed":2,"cards":@}`, one),
		object(`{"cards":@,"times":[`+strings.Repeat("7, ", 60)+`7],"scores":[40, 7, 0]}`, one),
		lines(one, "Solution: "+longSolution), lines(one, "# "+longSolution), object(`{"cards":@,"steps":"`+longSolution+`"}`, one),
		lines("Draw first, then pair the kings", one), lines("Needs two passes", one), lines("From Stockholm, my first", one),
		object(`{"cards":@,"story":"9999 `+strings.Repeat("the first day and the last. ", 20)+`"}`, one),
		lines(pyramidRows, "Stock: "+stock.String(), "Solution: Kc 6d+7h draw"), lines("Pyramid Solitaire", one.format("cardN = @").join("\n")),
		`{"stock":` + stock.json() + `,"pyramid":[` + oneRows[:7].each(func(_ int, row string) string {
			return "[" + cards(strings.Fields(row)).format(`{"card":"@","position":N,"back":"cards/back.png"}`).join(",") + "]"
		}).join(",") + "]}",
		lines(slices.Concat(one.format("N,@")[1:2], one.format("N,@")[:1], one.format("N,@")[2:]).join("\n")),
		one.spelled("%s%s", "A 2 3 4 5 6 7 8 9 X J Q K", "c d h s").String(),
	} {
		if all, err := readAll(Options{}, text); err != nil || len(all) != 1 || all[0].Deck != dealt(1) || all[0].Table != nil {
			t.Errorf("got %v, %v, from\n%s", all, err, text)
		}
	}
}

func TestWhatNoOptionSettlesIsRefused(t *testing.T) {
	stockFirst := slices.Concat(stock, top)
	for text, want := range map[string]string{
		stockFirst.rows(" ", 12, 12, 14).join("\n"):                                                                        "24 cards and then 28",
		stockFirst.rows(" ", 5, 5, 5, 5, 4, 5).join("\n"):                                                                  "24 cards and then 28",
		stockFirst.rows(" ", 13, 11, 13).join("\n"):                                                                        "24 cards and then 28",
		lines(stock.rows(" ", 4).join("\n"), "", top.rows(" ", 4).join("\n")):                                              "24 cards and then 28",
		lines(one[:3], "Pyramid: "+one[3:28].String(), "Stock: "+stock.String()):                                           "in neither the pyramid nor the stock",
		lines(stock.rows(" ", 4).join("\n"), "Monday", top.rows(" ", 4).join("\n")):                                        "24 cards and then 28",
		stock.join("-") + " - " + top.join("-"):                                                                            "24 cards and then 28",
		fmt.Sprint(stock, "   ", top):                                                                                      "24 cards and then 28",
		object(`{"left":@,"right":@}`, stock, top):                                                                         "24 cards and then 28",
		lines("Stock is here, then the pyramid.", stockFirst):                                                              "the stock comes first",
		`{"columns":[["` + oneRows[:7].join(`"],["`) + `"]],"stock":` + stock.json() + "}":                                 "by columns",
		lines(oneRows[:7].format("Diagonal N: @").join("\n"), stock):                                                       "by columns",
		lines("# stock, then pyramid", stockFirst):                                                                         "the stock comes first",
		lines("stock,pyramid", stockFirst.join(",")):                                                                       "the stock comes first",
		"[" + one.format(`{"card":"@","z":N}`).reversed().join(",") + "]":                                                  "state their places",
		object(`{"pyramid":@,"stock":@,"reserve":@}`, top, stock[:17], stock[17:]):                                         "the same pile",
		one.format("N. @").with(13, "144. "+one[13]).join("\n"):                                                            "state their places",
		lines("id,card", one.format("N,@").reversed().join("\n")):                                                          "state their places",
		"[" + slices.Concat(stock.format(`{"card":"@","up":false}`), top.format(`{"card":"@","up":true}`)).join(",") + "]": "24 cards and then 28",
		one.triangle() + "Pass 2":                                                                                          "read as a new deal",
	} {
		if _, err := readAll(topFirst, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, from\n%s", err, want, text)
		}
	}
	if _, err := readAll(withCardIDs, strings.Replace(" "+integers(0).String()+" ", " 7 ", " 52 ", 1)); err == nil || !strings.Contains(err.Error(), "from 0 or from 1") {
		t.Errorf("card ids with both 0 and 52: got %v", err)
	}
	if _, err := readAll(baseFirst, one.triangle()); err == nil || !strings.Contains(err.Error(), "declared base-first") {
		t.Errorf("a triangle that belies the declared order: got %v", err)
	}
}

func TestNoDeckIsDroppedInSilence(t *testing.T) {
	for _, text := range []string{
		lines(one, "# "+two.String()), lines(one.String() + " // was " + two.String()), lines("id,cards", "1,"+one.String(), "# 2,"+two.String()),
		lines("cards,other", fmt.Sprint(one, ",", two)), object(`{"cards":@,"more":[{"deck":@}]}`, one, two), object(`{"x":@,"solution":@}`, one, two),
		object("[@, // @\n]", one, two), lines(one, "Solution: "+two.String()), fmt.Sprint(one.json(), " or ", two.json()), fmt.Sprint("'", one, "', '", two, "'"),
		object(`{"cards":@,"pyramid":@,"stock":@}`, one, two[:28], two[28:]), fmt.Sprintf(`{"name":"%s","cards":"%s"}`, two, one),
		fmt.Sprintf(`{"%s":"%s"}`, two, one), fmt.Sprintf(`{"cards":"%s","seen":{"%s":true}}`, one, two),
	} {
		notes := 0
		if all, err := readAll(Options{Note: func(note string) { notes += strings.Count(note, "holds a deck") }}, text); err != nil || len(all)+notes != 2 {
			t.Errorf("%d decks, %d notes, %v, from\n%s", len(all), notes, err, text)
		}
		if all, err := readAll(Options{}, text); len(all) < 2 && err == nil {
			t.Errorf("with nobody to tell, there is no error from\n%s", text)
		}
	}
}

func TestProseIsNotPassedOverInSilence(t *testing.T) {
	notesOf := func(o Options, text string) (notes []string) {
		o.Note = func(note string) { notes = append(notes, note) }
		_, _ = readAll(o, text)
		return notes
	}
	for text, line := range map[string]int{
		lines("Die letzte Karte wird zuerst gezogen", one, "Ещё одна карта для вас", two): 1,
		lines("# one pass, von hinten", one):                                    1,
		lines(one, "# hinten", two):                                             2,
		lines(one, two, "山札は最後のカードから引きます"):                                      3,
		object("{\"cards\":@,\n\"stockPointer\":23}", one):                      2,
		object(`{"cards":@,"info":["Si pesca dalla fine"]}`, one):               1,
		lines("id,cards,nota", fmt.Sprint("1,", one, ",a última é a primeira")): 2,
	} {
		notes := notesOf(ownRules, text)
		if len(notes) != 1 || !strings.HasPrefix(notes[0], fmt.Sprintf("file, line %d: ", line)) || !strings.HasSuffix(notes[0], UsualOrder) {
			t.Errorf("got %q, want one note on line %d, from\n%s", notes, line, text)
		}
		if notes := append(notesOf(topFirst, text), notesOf(baseFirst, text)...); notes != nil {
			t.Errorf("declared: got %q from\n%s", notes, text)
		}
	}
	for _, text := range []string{
		lines("Deal 70, stuck on this one", one), lines("# pyramid first, then the stock", one), lines(one, "Solution: draw 3, take 2c + Js, take Kc"),
		object(`{"id":"a-b-c-d-e","author":"Ann Lee","last_played":"2024-01-02T03:04:05Z","stock_size":24,"cards":@}`, one),
		"A file with many words and without any deck", record(1),
	} {
		if notes := notesOf(Options{}, text); notes != nil {
			t.Errorf("got %q from\n%s", notes, text)
		}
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
		{Options{}, object(`{"id":null,"game":3,"level":"","difficulty":"x","cards":@}`, one), `3=3/"x"`},
		{Options{}, object(`{"medium":[@],"others":[@]}`, one, two), `1=""/"medium" 2=""/`},
		{Options{}, list("id", "0", "1", "2"), "1=0/ 2=1/ 3=2/"},
		{Options{}, list("id", `"pyr-21"`, `"7"`, "1"), `1="pyr-21"/ 7="7"/ 3=1/`},
		{Options{}, list("seed", "40", "30"), "1=40/ 2=30/"},
		{Options{}, lines("Seed: 40", one, "seed=30", two), "1=40/ 2=30/"},
		{Options{}, list("name", `"a"`) + lines("easy: "+one.String(), "p-1: "+one.String()), `1=""/ 2=""/ 3="p-1"/`},
		{Options{}, lines("id,cards,difficulty", "007,"+one.String()+",Hard", "'12,"+one.String()+",3"), `7="007"/"Hard" 12="12"/3`},
		{Options{}, object(`{"easy":[@],"hard":[@]}`, one, two), `1=""/"easy" 2=""/"hard"`},
		{Options{IDField: "key", LevelField: "Tier"}, object(`{"id":4,"key":9,"level":1,"tier":"B","cards":@}`, one), `9=9/"B"`},
		{Options{IDField: "seed"}, lines("id: 3", "seed: 12", "cards: "+one.String()), "12=12/"},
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

func TestOurOwnRecordsKeepOurOrder(t *testing.T) {
	if all, err := readAll(topLast, record(1)); err != nil || all[0].Deck != dealt(1) || !all[0].IsRecord {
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
	declared := map[string]Options{"--stock-order": topLast, "--pyramid-order": baseFirst, "--card-ids": {Order: pyramid.Order{Cards: bySuit}}}
	for _, c := range cases {
		text, _ := os.ReadFile("testdata/cases/" + c.File)
		all, err := readAll(declared[append(c.Flags, "")[0]], string(text))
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
