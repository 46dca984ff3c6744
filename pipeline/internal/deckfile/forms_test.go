package deckfile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"pyramidgen/internal/display"
	"pyramidgen/pipeline/internal/sheet"
	"pyramidgen/pyramid"
)

// A form is a file and its summary, with " | " between decks and "*" for any text.
type form struct{ name, text, want string }

const (
	letters   = "A 2 3 4 5 6 7 8 9 10 J Q K"
	numbers   = "1 2 3 4 5 6 7 8 9 10 11 12 13"
	rankWords = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
	suitWords = "clubs diamonds hearts spades"
)

func encoded(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text)
	return text
}

func asIntegers(from int) cards {
	return one.each(func(i int, _ string) string { return fmt.Sprint(from + int(dealt(1)[i])) })
}

var (
	oneRows      = one.rows(" ", triangleRows...)
	pyramidRows  = oneRows[:7].join("\n")
	top, stock   = one[:28], one[28:]
	recordFormat = `{"deal":%d,"shuffle":"splitmix","seed":0,"cards":"%s","rules":{"passes":3,"stock_top":false,"overlap":false,"goal":"pyramid"}}`
)

func record(n uint64) string { return fmt.Sprintf(recordFormat, n, deal(n)) }

var cardForms = []form{
	{"tabs", one.join("\t"), "1=1"},
	{"hyphens", one.join("-"), "1=1"},
	{"colons", one.join(":"), "1=1"},
	{"colons in a triangle", one.rows(":", triangleRows...).join("\n"), "1=1"},
	{"no-break spaces", one.join("\u00a0"), "1=1"},
	{"curly quotes", one.format("“@”").join(", "), "1=1"},
	{"brackets", one.format("[@]").join(" "), "1=1"},
	{"parentheses", one.format("(@)").join(" "), "1=1"},
	{"suit first", one.spelled("%[2]s%[1]s", letters, "C D H S").String(), "1=1"},
	{"suit first, run together", one.spelled("%[2]s%[1]s", letters, "♣ ♦ ♥ ♠").join(""), "1=1"},
	{"emoji suits", one.spelled("%s%s\ufe0f", letters, "♣ ♦ ❤ ♠").triangle(), "1=1"},
	{"white suits apart", one.spelled("%s %s", letters, "♧ ♢ ♡ ♤").join("  "), "1=1"},
	{"playing cards", one.each(func(i int, _ string) string {
		card := dealt(1)[i]
		return string([]rune("🃐🃀🂰🂠")[card%4] + rune(card.Rank()+card.Rank()/12))
	}).join(""), "1=1"},
	{"full width", strings.Map(func(r rune) rune { return r + '！' - '!' }, one.join(",")), "1=1"},
	{"names", one.spelled("%s of %s", rankWords, suitWords).join(", "), "1=1"},
	{"names, one a line", one.spelled("%s_of_%s", letters, suitWords).join("\n"), "1=1"},
	{"rank and suit columns", lines("rank,suit", one.spelled("%s,%s", numbers, suitWords).join("\n")), "1=1"},
	{"numbers with suits", one.spelled("%s%s", numbers, "c d h s").join(""), "1=1"},
	{"zero for ten", strings.ReplaceAll(one.String(), "T", "0"), "1=1"},
	{"ranks on a line", one.ranks().String(), "1=1r"},
	{"ranks run together", one.ranks().join(""), "1=1r"},
	{"ranks run together in a triangle", one.ranks().rows("", triangleRows...).join("\n"), "1=1r"},
	{"ranks run together in two piles", lines(top.ranks().join(""), stock.ranks().join("")), "1=1r"},
	{"ranks with 0 for ten and 1 for the ace", strings.NewReplacer("T", "0", "A", "1").Replace(two.ranks().join("")), "1=2r"},
	{"ranks, one a line", one.ranks().join("\n"), "1=1r"},
	{"markup", "<tr>" + one.format("<td>@</td>").join("") + "</tr>", "1=1"},
	{"CR", strings.ReplaceAll(one.triangle(), "\n", "\r"), "1=1"},
	{"UTF-16BE", encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), lines("Süß", one)), "1=1 Süß"},
	{"Windows-1252", encoded(charmap.Windows1252, lines("Süß", one.join("\u00a0"))), `!!2: *save it as UTF-8`},
	{"joined files", lines("\ufeff"+record(1), "\ufeff"+record(2)), "1=1 | 2=2"},
}

var layouts = []form{
	{"one a line", lines(one, two, three), "1=1 | 2=2 | 3=3"},
	{"triangles with no gap", lines(one.triangle(), two.triangle()), "1=1 | 2=2"},
	{"wrapped", lines(one.rows(" ", 13).join("\n"), two.rows(" ", 17).join("\n"), three.rows(" ", 40).join("\n")), "1=1 | 2=2 | 3=3"},
	{"double spaced", lines(one.join("\n\n"), "", two.rows(" ", 1, 2, 3, 4, 5, 6, 7, 6).join("\n\n")), "1=1 | 2=2"},
	{"numbered cards", one.format("N. @").join("\n"), "1=1"},
	{"numbered rows", oneRows.format("N) @").join("\n"), "1=1"},
	{"labelled rows", lines(oneRows[:7].format("Row N: @").join("\n"), "Stock (24 cards): "+stock.String()), "1=1"},
	{"labelled rows of ranks", lines(one.ranks().rows(" ", triangleRows...)[:7].format("Row N @").join("\n"), "Stock", stock.ranks()), "1=1r"},
	{"numbered rows of ranks", one.ranks().rows(" ", triangleRows...).format("N: @").join("\n"), "1=1r"},
	{"short row labels", lines(oneRows[:7].format("RN @").join("\n"), "Stock 24 cards "+stock.String()), "1=1"},
	{"braces", `{"` + one.join(`", "`) + `"}`, "1=1"},
	{"NumPy", "['" + one.rows("' '", 20).join("'\n '") + "']", "1=1"},
	{"TOML", lines("[[deal]]", "id = 7", `cards = "`+one.String()+`"`, "[[deal]]", "id = 9", "cards = "+two.json()), `7=1* | 9=2*`},
	{"rows on one line", oneRows.join(" / "), "1=1"},
	{"piles on one line", fmt.Sprint("Pyramid: ", top, " Stock: ", stock), "1=1"},
	{"stock first by label", lines("Draw pile: "+stock.String(), "Tableau: "+top.String()), "1=1"},
	{"stock first by heading", lines("Stock", stock.rows(" ", 8).join("\n"), "", "Pyramid", top), "1=1"},
	{"stock first by shape", lines(stock, pyramidRows, two[28:], two[:28].triangle()), "1=1 | 2=2"},
	{"stock first on one line", fmt.Sprint("stock=", stock.join(","), "&pyramid=", top.join(",")), "1=1"},
	{"other words for the piles", lines("Pyramide :", pyramidRows, "Pioche : "+stock.String()), "1=1*"},
	{"comments", lines("// mine", "# "+two.String(), one.String()+" # hard", "#5c As"), "1=1"},
	{"remarks", lines(oneRows[0]+" (top)", oneRows[1:].join("\n")+" (the stock)"), "1=1"},
	{"solutions", lines(one, "Draw", "Remove 2c and Js", "Recycle", "Draw", two, "Solution: "+longSolution, "Take your time", three), "1=1 | 2=2 | 3=3 Take your time"},
	{"chat", lines("Can this be won?", "```text", one.triangle(), "```", "Thanks!"), "1=1 Can this be won?"},
	{"markdown table", lines("| deal | cards |", "|---|---|", "| 9 | "+one.String()+" |"), "9=1"},
	{"source code", lines("const deck = [", one.format("'@',").rows(" ", 10).join("\n"), "];"), "1=1"},
	{"YAML", lines("decks:", "  - id: 7", "    name: Monday", "    seed: 5", "    cards: "+one.json(), "    level: easy", "  - id: 9", "    cards:", two.format("      - @").join("\n")), "7=1 Monday | 9=2"},
	{"YAML with sorted keys", lines("- cards: "+one.String(), "  id: 7", "- cards: "+two.String(), "  id: 9"), "1=1 | 2=2"},
	{"the table that show draws", display.Table(pyramid.Deal(dealt(1), pyramid.Standard()), true), "1=1"},
}

var titles = []form{
	{"words that hold cards", lines("this", one, "As dealt", two, "At that", three), "1=1 this | 2=2 As dealt | 3=3 At that"},
	{"dates", lines("3/4/2026", one, "2026-03-04: "+two.String(), "2026-03-05,"+three.join(",")), "1=1 3/4/2026 | 2=2 2026-03-04 | 3=3 2026-03-05"},
	{"a number below a lone last card", lines("41", one.rows(" ", 17).join("\n"), "42", two), "41=1 | 42=2"},
	{"numbered titles", lines("Deal 7", one.triangle(), "Game #12, a hard one", two, "=== Deal no. 1,536 ===", three), "7=1 | 12=2 Game #12, a hard one | 1536=3"},
	{"numbers as titles", lines("7", one, "8", two.triangle(), "12", three), "7=1 | 8=2 | 12=3"},
	{"headings", lines("# Deal 7", one, "[Monday]", two), "7=1 | 2=2 [Monday]"},
	{"ids", lines("17 "+one.String(), "#5: "+two.String(), "Deal 9 "+three.String()), "17=1 | 5=2 | 9=3"},
	{"ids before ranks", lines("7: "+one.ranks().String(), "8\t"+two.ranks().String(), "11,"+three.ranks().join(",")), `7=1r | 8=2r | !3: the deck has 54*`},
	{"a list of piles", lines("Deal 7", "- Pyramid: "+top.String(), "- Stock: "+stock.String()), "7=1"},
	{"titles like ranks", lines("Deck A", one, "Q&A", two.triangle(), "K2", three, "12"), "1=1 Deck A | 2=2 Q&A | 3=3 K2"},
	{"an id on the apex", "Deal 7: " + one.triangle(), "7=1"},
	{"an id on a pyramid of one line", lines("Deal 7: "+top.String(), stock, "Monday: "+two.rows(" ", 14).join("\n")), "7=1 | 2=2 Monday"},
	{"names with numbers on the apex", lines("Level 2-1: "+one.triangle(), "March 4, 2026:    "+two.triangle()), "1=1 Level 2-1 | 2=2 March 4, 2026"},
	{"ids from 0", lines("0,"+one.join(","), "1,"+two.join(",")), "1=1 0 | 2=2 1"},
	{"other ids", lines("monday "+one.String(), "A: "+two.String(), "0,"+three.join(",")), "1=1 monday | 2=2 A | 3=3 0"},
	{"the largest id", lines("9007199254740991 "+one.String(), "9007199254740992 "+two.String()), "9007199254740991=1 | 2=2 9007199254740992"},
	{"a title is not an id", lines("My decks", "4: "+one.String(), two), "4=1 | 2=2"},
	{"a title that names a pile", lines("Stock market special", one.triangle()), "1=1 Stock market special"},
}

var tables = []form{
	{"a title and details above", lines("My deals,,", "Exported:,2026-01-02,", ",,", "ID ; Cards ; x|y", "7 ; "+one.String()+" ; a", ";;"), "7=1"},
	{"an id column that we do not know", lines("slug,layout", "p1,"+one.String()), "1=1"},
	{"a blank id", lines("id,number,cards", ",5,"+one.String()), "1=1"},
	{"ids like other things", lines("id,cards", "true,"+one.String(), "null,"+two.String(), "//x,"+three.String()), "1=1 true | 2=2 null | 3=3 //x"},
	{"a rank a row", lines("position,card", one.ranks().format("N,@").join("\n"), two.ranks().format("N,@").join("\n")), "1=1r | 2=2r"},
	{"joined tables", lines("id,cards", "7,"+one.String(), "id,cards", "# more", "8,"+two.String()), "7=1 | 8=2"},
	{"other numbered columns", lines(stock.format("talonN").join(",")+","+top.format("pyramidN").join(","), stock.join(",")+","+top.join(",")), "1=1"},
	{"card objects in a cell", lines("id\tcards", "7\t["+one.spelled(`{"rank":"%s","suit":"%s"}`, letters, suitWords).join(",")+"]"), "7=1"},
	{"id and cards", lines("id,cards", "7,"+one.String(), "x9,"+two.String()), "7=1 | 2=2 x9"},
	{"other columns", lines("Level;Cards;Name;Deal no.;Line", "3;"+one.String()+`;"a; b";7.0;Kc 6d+7h draw`), "7=1 a; b"},
	{"quoted commas", lines("deal,deck,note", `7,"`+one.join(",")+`",As dealt`), "7=1"},
	{"a column a card", lines("id,"+one.format("cardN").join(",")+",level", "7,"+one.ranks().join(",")+",2"), "7=1r"},
	{"numbered columns", lines(one.format("N").join(","), one.join(",")), "1=1"},
	{"spaced column numbers", lines(one.format("Card N").join(";"), one.join(";")), "1=1"},
	{"joined column numbers", lines(one.format("card_N").join(","), one.ranks().join(",")), "1=1r"},
	{"columns like clubs", lines(one.format("cN").join(","), one.join(",")), "1=1"},
	{"piles in columns", lines("sep=;", "stock;pyramid;id", fmt.Sprint(stock, ";", top, ";5")), "5=1"},
	{"no header", lines("7,Monday,"+one.String()+",easy", "8\t"+two.String()+"\t0.5"), "7=1 Monday | 8=2"},
	{"a triangle in a cell", lines("id,cards", `7,"`+strings.TrimSpace(one.triangle())+`"`, `9,"`+strings.TrimSpace(two.triangle())+`"`), "7=1 | 9=2"},
	{"columns out of order", lines(one.format("cardN").reversed().join(",")+",id", one.reversed().join(",")+",7"), "7=1"},
	{"piles out of order", lines(stock.format("sN").join(",")+","+top.format("pN").reversed().join(","), stock.join(",")+","+top.reversed().join(",")), "1=1"},
	{"piles in order", lines(top.format("pN").join(",")+","+stock.format("sN").join(","), one.join(",")), "1=1"},
	{"the stock's columns first", lines(stock.format("sN").join(",")+","+top.format("pN").join(","), stock.join(",")+","+top.join(",")), "1=1"},
	{"two columns changed round", lines("card2,card1,"+one.format("cardN")[2:].join(","), one.with(0, one[1]).with(1, one[0]).join(",")), "1=1"},
	{"a deck and 51 columns", lines("deck,"+one.format("cardN")[1:].join(","), one.join(",")), "1=1"},
	{"a bad cell among 52", lines(one.format("cardN").join(","), one.with(6, "5c").join(","), two.join(",")), "!2: repeated: 5c; missing: Qc | 2=2"},
	{"a line break in a cell", lines("name,cards,size", `"a ""b""`, `c",`+one.String(), "d,"+two.String()+`,5" wide`), "1=1 a \"b\"\nc | 2=2 d"},
	{"a cell that is not closed", lines("name,cards", `"a,`+one.String(), "b,"+two.String()), "!!2: a quoted cell is not closed"},
	{"cells that look like comments", lines("#,name,cards", "#N/A,,"+one.String(), "# 2,,"+three.String(), "7,C #1,"+two.String()), `1=1 #N/A | 2=3 # 2 | 7=2 C #1`},
	{"empty and short cells", lines("id,cards", "a,"+one.String(), "2,", "c,5c As", "d,"+two.String()), `1=1 a | !3: there is no deck* | !4: the deck has 2 of 52* | 4=2 d`},
}

var jsonForms = []form{
	{"wrapped ranks and suits", "[" + one.spelled(`{"rank":{"value":1,"name":"%s"},"suit":{"%s":{}}}`, rankWords, suitWords).join(",") + "]", "1=1"},
	{"Python's tuples", `[(7, '` + one.String() + `'), (9, '` + two.String() + `')]`, "7=1 | 9=2"},
	{"a record over many lines", strings.ReplaceAll(record(3), ",", ",\n  "), "3=3"},
	{"records", lines(record(3), "", record(1)), "3=3 | 1=1"},
	{"records run together", record(1) + record(2), "1=1 | 2=2"},
	{"list of strings", `["` + one.String() + `","` + two.join("") + `"]`, "1=1 | 2=2"},
	{"list of lists", "[" + one.json() + ",\n" + two.json() + "]", "1=1 | 2=2"},
	{"lists on lines", lines("Monday", one.json(), two.json()), "1=1 Monday | 2=2"},
	{"rows", "[" + one.rows(`","`, triangleRows...).format(`["@"]`).join(",") + "]", "1=1"},
	{"rows on lines", one.rows(`","`, triangleRows...).format(`["@"],`).join("\n"), "1=1"},
	{"rows in a string", fmt.Sprintf(`{"cards":%q}`, one.triangle()), "1=1"},
	{"id last", `{"deck":` + one.json() + `,"title":"caf\u00e9","dealId":"12"}`, "12=1 café"},
	{"other ids", lines(`{"id":"ab-1","cards":"`+one.String()+`"}`, `{"id":-3,"cards":"`+two.String()+`"}`), "1=1 ab-1 | 2=2 -3"},
	{"piles", `{"id":4,"stock":` + stock.json() + `,"waste":[],"tableau":[` + top.rows(`","`, triangleRows...).format(`["@"]`).join(",") + "]}", "4=1"},
	{"pyramid and deck", `{"deck":` + stock.json() + `,"pyramid":` + top.json() + "}", "1=1"},
	{"piles one level down", `{"id":4,"board":{"pyramid":"` + top.String() + `","stock":"` + stock.String() + `"}}`, "4=1"},
	{"any key", `{"id":4,"sequence":` + one.json() + `,"solution":` + two.json() + "}", "4=1"},
	{"map of decks", `{"version":2,"17":"` + one.String() + `","monday":` + two.json() + `,"x":{"cards":` + three.json() + "}}", "17=1 | 2=2 monday | 3=3 x"},
	{"wrapped", `{"ok":true,"id":99,"data":{"id":4,"cards":"` + one.String() + `"}}`, "4=1"},
	{"ids and decks in pairs", `[[7,"` + one.String() + `"],["monday",` + two.json() + "]]", "7=1 | 2=2 monday"},
	{"ranks and suits in pairs", "[" + one.spelled(`[%s,"%s"]`, numbers, suitWords).join(",") + "]", "1=1"},
	{"a key a row", "{" + oneRows[:7].format(`"rowN":"@",`).join("") + `"stock":` + stock.json() + "}", "1=1"},
	{"card objects", `{"cards":[` + one.spelled(`{"suit":"%[2]s","rank":%[1]s}`, numbers, suitWords).join(",") + "]}", "1=1"},
	{"named card objects", "[" + one.spelled(`{"id":3,"value":"%s","suit":"%s"}`, rankWords, "♣ ♦ ♥ ♠").join(",") + "]", "1=1"},
	{"coded card objects", "[" + one.format(`{"code":"@","image":"x.png"}`).join(",") + "]", "1=1"},
	{"hashes", `{"id":"99999c2d-3c4d-5c6d-7c8d-9cad1c2d3c4d","sha":"` + strings.Repeat("9c3d", 16) + `","cards":"` + one.String() + `"}`, "1=1 99999c2d*"},
	{"Python", `{'id': 4, 'name': "it's \"x\"", 'won': True, 'deck': ['` + one.join("', '") + `']}`, `4=1 it's "x"`},
	{"a declared object", "export default {id: 4, stock: " + stock.json() + ", pyramid: " + top.json() + "};", "4=1"},
	{"a declared list", lines("module.exports = [{id: 4, cards: '"+one.String()+"'},", "{id: 5, cards: '"+two.String()+"'}]"), "4=1 | 5=2"},
	{"other declarations", lines("const size = {w: 70, h: 95};", "const suits = [{name: 'x'}];", "const deals = [{cards: '"+one.String()+"'}];"), "1=1*"},
	{"declared piles", lines("const stock = ["+stock.format("{card: '@'}").join(", ")+"];", "const pyramid = ["+top.format("{card: '@'}").join(", ")+"];"), "1=1"},
	{"TOML in line", `deals = [{id = 7, cards = "` + one.String() + `"}]`, "*=1*"},
	{"a new page", "\f" + one.json() + "\f", "1=1"},
	{"a long comment", "[/*" + strings.Repeat("\n", maxString) + "*/" + one.json() + "]", "1=1"},
	{"JavaScript", lines("export const decks = [", "  { id: 4, /* hard */ cards: '"+one.String()+"', }, // mine", "  {", "    id: 5,", "    cards: ["+two.join(", ")+",],", "  },", "];"), "4=1 | 5=2"},
}

var faults = []form{
	{"UTF-16 with no mark", encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), record(1)), "!!1: *save it as UTF-8*"},
	{"an id that is not UTF-8", lines("id,cards", "\xa3\xf3d\x9f,"+one.String()), "!!2: *save it as UTF-8"},
	{"a number right above ranks", lines("7", one.ranks().triangle()), "!*: the deck has 53 cards*"},
	{"a repeated key", lines(`{"id":1,"cards":"`+one.String()+`","id":2}`, record(2)), `!1: the key "id" comes twice* | 2=2`},
	{"a repeated key in a record", strings.Replace(record(1), `"seed":0`, `"seed":0,"seed":1`, 1), `!1: the key "seed" comes twice*`},
	{"a broken deck beside a whole one", fmt.Sprint("'", one.with(6, "Qx"), "', '", two, "'"), "!1: the deck has 103 cards*"},
	{"a repeated column", lines("id,cards,ID", "1,"+one.String()+",2"), `!!1: the column "ID" comes twice*`},
	{"a deck that is not quoted", lines("id,cards", "1,"+one.join(",")), "!2: the row has 53 cells, and the header 2*"},
	{"a deck beside a list of them", `{"deck":` + one.json() + `,"deals":[` + two.json() + "]}", `!1: "deals" holds another deck*`},
	{"rules below a deck", lines(one, "rules: classic"), `1=1 | !!2: in text, "rules" must be one line at the top*`},
	{"a newer export", `{"deals":[{"cards":"` + one.String() + `"}],"kind":"export","format":4}`, "!!1: this export has format 4*"},
	{"nothing", "Hello\n\n# there\n", "!!0: no deck found*"},
	{"an archive", "PK\x03\x04\x14\x00\x00\x00", "!!1: *this is not text*"},
	{"missing", one.without(51).String(), "!1: the deck has 51 of 52 cards; missing: Th"},
	{"extra", one.String() + " 5c", "!1: the deck has 53 cards, not 52; repeated: 5c"},
	{"an extra first card", "5c " + one.String(), "!1: the deck has 53 cards, not 52; repeated: 5c"},
	{"repeated", one.with(7, "5c").triangle(), "!4: repeated: 5c; missing: 8h (the deck on lines 1 to 8)"},
	{"a bad word", one.with(6, "Qx").triangle(), `!4: *unreadable: "Qx"; missing: Qc*`},
	{"a bad word in a run", one.with(6, "Qx").join(""), `!1: *missing: Qc`},
	{"a bad word in a short row", one.with(2, "9x").triangle(), `!2: *unreadable: "9x"; missing: 9c*`},
	{"a row taken for a title", one.with(2, "oops").triangle(), "!1: the deck has 50 of 52 cards; missing: As 9c*"},
	{"a damaged suit", lines(one, strings.Replace(two.spelled("%s%s", letters, "♣ ♦ ♥ ♠").String(), "♥", "♥"[1:], 1)), "1=1 | !2: *missing: 4h"},
	{"no suit", one.with(6, "Q").String(), `!1: *unreadable: "Q"; missing: Qc`},
	{"five of a rank", one.ranks().with(1, "K").String(), "!1: repeated: K; missing: A"},
	{"53 ranks that are a deck from either end", lines("10", one.ranks().join("\n")), "!53: the deck has 53 cards*"},
	{"a rank too many that is also the last", one.ranks().with(9, "K\nT").join("\n"), "!53: the deck has 53 cards*"},
	{"two ranks too many in a column", lines(one.ranks().join("\n"), "7", "9"), `!53: the deck has 54 cards*`},
	{"a rank too many below a heading", lines("Pyramid", "Q", one.ranks().join("\n")), "!*: the deck has 53 cards*"},
	{"a rank too many that is the next id", lines(`{"id":1,"cards":"`+one.ranks().String()+`"}`, `{"id":2,"cards":"2 `+two.ranks().String()+`"}`), "1=1r | !2: the deck has 53*"},
	{"half with suits", lines(top, stock.ranks()), `!2: unreadable: "5" "7"*`},
	{"integers", asIntegers(0).String(), "!!1: bare integers*"},
	{"integers in JSON", `{"id":1,"deck":[` + asIntegers(1).join(",") + "]}", "!!1: bare integers*"},
	{"integers with dashes", `{"x":"` + asIntegers(1).join("-") + `"}`, "!!1: bare integers*"},
	{"integers in a triangle", asIntegers(1).triangle(), "!*: bare integers*"},
	{"integers, one a line", asIntegers(0).join("\n"), "!*: bare integers*"},
	{"integer ranks", one.spelled("%[1]s", numbers, suitWords).join(","), "!!1: bare integers*"},
	{"upside down", lines(oneRows[:7].reversed().join("\n"), stock, two), "!1: the triangle is upside down* | 2=2"},
	{"upside down under the stock", oneRows.reversed().join("\n"), "!2: the triangle is upside down*"},
	{"upside down on a line", oneRows.reversed().join(" | "), "!1: the triangle is upside down*"},
	{"upside down in JSON", `{"pyramid":` + oneRows[:7].reversed().json() + `,"stock":` + stock.json() + "}", "!1: the triangle is upside down*"},
	{"24 and 28", lines(stock, top), "!1: 24 cards and then 28 are ambiguous*"},
	{"24 and 28 on a line", fmt.Sprint(stock, " | ", top), "!1: 24 cards and then 28 are ambiguous*"},
	{"a card in the wrong row", one.rows(" ", 1, 2, 3, 5, 4, 6, 7, 24).join("\n"), "!4: row 4 of the pyramid has 5 cards, not 4"},
	{"a card in the wrong pile", lines(one[:27], "Stock: "+one[27:].String()), `!1: the pyramid has 27 cards and the stock 25*`},
	{"a stock from the bottom", lines(pyramidRows, "Stock (bottom first): "+stock.String()), "!!8: *may speak of another order*"},
	{"a bad apex", lines("Q1", one.triangle(), two.with(0, "Qz").triangle()), `1=1 Q1 | !11: *missing: 2c*`},
	{"a number after a short deck", lines("7", one[1:], "8", two, "9", three[1:], "12", one.triangle()), "!2: *51 of 52* | 8=2 | !6: *51 of 52* | 12=1"},
	{"the missing card is the next apex", lines(one.without(0), one.triangle()), "!1: *missing: 5c | 2=1"},
	{"a cut record", lines(record(1), record(2)[:100], record(3)), "1=1 | !2: the record is cut off | 3=3"},
	{"a cut record after its cards", record(1)[:len(record(1))-1], "!1: the record is cut off"},
	{"a record with no head", lines(record(1), record(2)[220:], record(3)), "1=1 | !2: the record has lost its beginning | 3=3"},
	{"a record with no deck", lines(`{"deal":1}`, `{"cards":null}`, record(3)), `!1: there is no deck* | !2: there is no deck* | 3=3`},
	{"a broken record", lines(`{"deal":1,,"cards":"x"}`, `{"last":tru}`, `{"name":"\q"}`, record(4)), `!1: broken JSON* | !2: there is no deck* | !3: *escape* | 4=4`},
	{"two decks in a record", `{"cards":"` + one.String() + `","deck":"` + two.String() + `"}`, `!1: "deck" holds another deck*`},
	{"gaps in a list", `[null,"5c As",` + one.json() + `,{"id":9},` + two.json() + "]", `!1: * | !1: the deck has 2 of* | 3=1 | !1: there is no deck* | 5=2`},
	{"a cut list", "[\n" + one.json() + ",\n" + two.json(), "!!3: the JSON that begins on line 1 is cut off"},
	{"a long line", lines(one, strings.Repeat("5c ", sheet.MaxLine)), "1=1 | !!2: the line is longer than the limit of 256 KiB"},
	{"deep nesting", strings.Repeat("[", 1000), "!!1: *deeper than the limit of 64 levels"},
	{"a long string", `{"name":"` + strings.Repeat("x", maxString+1), "!!1: *longer than the limit of 1 MiB"},
}

var allForms = map[string][]form{"spellings": cardForms, "layouts": layouts, "titles": titles, "tables": tables, "JSON": jsonForms, "faults": faults}

func matches(got []string, want string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.ReplaceAll(want, " | ", "\n")), `\*`, ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(strings.Join(got, "\n"))
}

func TestForms(t *testing.T) {
	for group, forms := range allForms {
		for _, f := range forms {
			t.Run(group+"/"+f.name, func(t *testing.T) {
				if got := summary(strings.NewReader(f.text)); !matches(got, f.want) {
					t.Fatalf("got  %q\nwant %q\nfrom %.700s", got, f.want, f.text)
				}
				if len(f.text) > sheet.MaxLine {
					return // the rest would take long
				}
				if got := summary(iotest.OneByteReader(strings.NewReader(f.text))); !matches(got, f.want) {
					t.Errorf("a byte at a time: got %q, want %q", got, f.want)
				}
				if got := summary(strings.NewReader(strings.ReplaceAll(f.text, "\n", "\r\n"))); !matches(got, f.want) && !strings.Contains(f.text, "\x00") {
					t.Errorf("with CRLF: got %q, want %q", got, f.want)
				}
			})
		}
	}
}

func TestSampleFiles(t *testing.T) {
	wants := map[string]string{
		"ranks-only.txt":           "1=1r",
		"title-and-labels.txt":     "1=1 Deal 1, stuck on this one",
		"empty.txt":                "!!0: no deck found*",
		"integers.json":            "!!1: bare integers*",
		"missing-Th.txt":           "!1: *missing: Th",
		"repeated-5c.txt":          "!8: repeated: 5c; missing: Th*",
		"second-deck-lacks-Kd.txt": "1=1 | !2: *missing: Kd | 3=1",
		"typo-Qx.txt":              `!4: *unreadable: "Qx"; missing: Qc*`,
	}
	paths, _ := filepath.Glob("testdata/[gb]*/*")
	if len(paths) != 19 {
		t.Fatalf("found %d sample files, want 19", len(paths))
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want, special := wants[filepath.Base(path)]
		if !special {
			want = "1=1"
		}
		if got := summary(strings.NewReader(string(text))); !matches(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
