package pipeline

import (
	"fmt"
	"strings"
	"testing"

	"pyramidgen/shuffle"
)

func TestASpreadsheetsScheduleIsRead(t *testing.T) {
	const both = "2027-01-05=a b 2027-01-15=7"
	for text, want := range map[string]string{
		"date,id\r2027-01-05,a b\r2027-01-15,7\r":                                both,
		"\ufeffDate, ID\r\n2027/01/05, a b \r\n,\r\n15 Jan 2027,7":               both,
		"seed\tday\na b\t05.01.2027\n7\t15.01.2027\n7\t15.01.2027\n":             both,
		"sep=;\nnote;id;date\n\"x;\ny\";a b;1/5/2027\n;7;1/15/2027 0:00\n":       both,
		"Dailies,\nExported:,2026-12-01\n\n2027-01-05,a b\n\"Jan 15, 2027\",7":   both,
		"Exported,2026-12-01\nDate,Deal no.,x|y\n2027-01-05,a b,\n2027-01-15,7,": both,
		"date,id\n2027-01-05,a b\n2027-01-15,7.0\n":                              both,
		"Datum;Spiel\n5.1.2027;a b\n15.1.2027;7\n":                               both,
		"#,Day,Date,Deal\n1,Tue,2027-01-05,a b\n2,Fri,2027-01-15,7\n":            both,
		"id,date,code\n1,2027-01-05,a b\n2,2027-01-15,7\n":                       both,
		"5.1.2027;a b\n15.1.2027;7\n":                                            both,
		"1/5/27,a b\n1/15/27,7\n":                                                both,
		"05.01.27;a b\n15.01.27;7\n":                                             both,
		"\"Tuesday, January 5, 2027\",a b\nFri 15th Jan 2027,7\n":                both,
		"2027-01-05T00:00:00+01:00,a b\n2027-01-15,7\n":                          both,
		"15 Sept 2027;a, b\n":                                                    "2027-09-15=a, b",

		"id,date,deal\n1,2027-01-05,7\n":        `daily.csv: the ids may be under "id" or "deal"*`,
		"id,date,seed\n1,2027-01-05,7\n":        `daily.csv: the ids may be under "id" or "seed"*`,
		"number,date,deck\n1,2027-01-05,7\n":    "daily.csv, line 2: give a date and an id*",
		"27-01-15,7\n":                          `daily.csv, line 1: "27-01-15" may begin or end with its year*`,
		"15/01/27,7\n":                          `daily.csv, line 1: "15/01/27" may begin or end with its year*`,
		"10/11/27,1\n10/13/27,2\n":              "2027-10-11=1 2027-10-13=2",
		"2027-01-16 00:00:00+00,1\n":            "2027-01-16=1",
		"":                                      "daily.csv has no daily*",
		"date,id\n\n2027-01-01,1,536\n":         "daily.csv, line 3: give a date and an id*",
		"2027-01-01,1,x\n":                      "daily.csv, line 1: give a date and an id*",
		"2027-02-30,1\n2027-03-01,2\n":          `daily.csv, line 1: "2027-02-30" is not a date*`,
		"date,id\n46392,1\n":                    `daily.csv, line 2: "46392" is not a date*`,
		"date,id\n2027-01-01,\"1\n":             "daily.csv, line 2: a quoted cell is not closed",
		"1/1/2027,1\n1/2/2027,2\n":              `daily.csv, line 2: "1/2/2027" may be 2027-02-01 or 2027-01-02*`,
		"13/1/2027,1\n1/14/2027,2\n":            `daily.csv, line 2: "13/1/2027" has the day first and "1/14/2027" the month*`,
		"5/1/2027,1\n2027-01-05,2\n13/1/2027,3": "daily.csv, line 2: 2027-01-05 has a daily already*",
		"date,id\n2027-01-01,caf\xe9\n":         "daily.csv, line 2: *save it as UTF-8",
	} {
		h := newHistory()
		err := h.readDailies(File{Name: "daily.csv", Reader: strings.NewReader(text)}, DeckOptions{IDField: "code"})
		var days []string
		for _, day := range h.dailies {
			days = append(days, day.date+"="+day.id)
		}
		got := strings.Join(days, " ")
		if err != nil {
			got = fmt.Sprint(err)
		}
		start, end, _ := strings.Cut(want, "*")
		if !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) || err != nil && !IsBadInput(err) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheDatesBesideADeckAreReadUnderAnySpellingOfTheHeader(t *testing.T) {
	var decks strings.Builder
	for i, cells := range []string{"a,2/1/2027 3/1/2027,4/1/2027", "b,15 Jan 2027; 16/1/2027,"} {
		fmt.Fprintf(&decks, "%v,%s\n", shuffle.Series{Method: shuffle.SplitMix}.Deck(uint64(i+1)), cells)
	}
	for _, header := range []string{"cards,id,daily_dates,retired", "CARDS,ID,DAILY_DATES,RETIRED", "Cards, Id, Daily Dates, Retired ", "cards,id,daily_date,retired"} {
		h, in := newHistory(), Decks{File: File{Reader: strings.NewReader(header + "\n" + decks.String())}}
		err := in.each(t.Context(), 1, noWorker, h.readBeside)
		if err == nil {
			err = h.dates.endFile()
		}
		got := fmt.Sprint(len(h.dailies), h.byDate["2027-01-03"].id, h.byDate["2027-01-15"].id, h.retired, err)
		if want := "4abmap[a:2027-01-04] <nil>"; got != want {
			t.Errorf("%s: got %s, want %s", header, got, want)
		}
	}
}
