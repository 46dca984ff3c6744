package display

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
	"pyramidgen/solver"
)

func deal(n uint64, rules pyramid.Rules) pyramid.Position {
	return pyramid.Deal(shuffle.Series{Method: shuffle.SplitMix}.Deck(n), rules)
}

func play(t *testing.T, start pyramid.Position, moves string) (pyramid.Position, pyramid.Line) {
	t.Helper()
	line, err := pyramid.ParseLine(moves)
	if err != nil {
		t.Fatal(err)
	}
	p, err := start.PlayLine(line)
	if err != nil {
		t.Fatal(err)
	}
	return p, line
}

var stockTop = pyramid.Rules{Passes: pyramid.Unlimited, StockTop: true, Goal: pyramid.ClearPyramid}

func TestTable(t *testing.T) {
	p, _ := play(t, deal(1, stockTop), "2c+Js draw draw draw 3h+Ts")
	const want = `                   5c
                As    9c
             4h    Ac    Jc
          Qc    8h    3s    Kc
       7s    6h    7h    4c    8s
    6s    8d    Kh   [Ks]   2h    Qs
 .    [9s]  [9d]   .     .    [7c]  [Ad]

Stock: [Jh] 4s  9h  5d  Ah  Qd  2d  2s  Tc  Jd  Kd  Td
        4d  3c  6c  8c  3d  Qh  6d  5h  Th
Waste: [7d] 5s
Pass 1, with no limit. Free cards are in [brackets]; piles read from the top.
`
	if got := Table(p, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	inRed := regexp.MustCompile(`\b[A2-9TJQK][dh]\b`).ReplaceAllString(want, "\x1b[31m$0\x1b[0m")
	if got := Table(p, true); got != inRed {
		t.Errorf("in colour, got %q", got)
	}
}

func TestTableSaysWhenTheGameIsOver(t *testing.T) {
	stuck, _ := play(t, deal(1, pyramid.Rules{Passes: 1, Goal: pyramid.ClearPyramid}), "2c+Js"+strings.Repeat(" draw", 24))
	if got := Table(stuck, false); !strings.Contains(got, "Stock:  empty\n") || !strings.HasSuffix(got, "Pass 1 of 1. No move is left.\n") {
		t.Errorf("got\n%s", got)
	}
	start := deal(1, pyramid.Standard())
	result, _ := solver.New(0).Solve(t.Context(), start)
	if won, _ := play(t, start, result.Line.String()); !strings.HasSuffix(Table(won, false), "The game is won.\n") {
		t.Errorf("got\n%s", Table(won, false))
	}
}

func TestStepsFoldDraws(t *testing.T) {
	start := deal(1, stockTop)
	_, line := play(t, start, "2c+Js draw draw 3h+Ts Ks"+strings.Repeat(" draw", 21)+" redeal draw draw draw draw 4s+9s")
	const want = `  1. take 2c + Js
  2. draw 2, to 7d
  4. take stock 3h + Ts
  5. take Ks
  6. draw 21, to Th
 27. turn the waste back
 28. draw 4, to 4s
 32. take waste 4s + 9s
`
	if got := Steps(start, line); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestStepsFitThePageAndNumberEveryMove(t *testing.T) {
	step := regexp.MustCompile(`(\d+)\. (?:draw (\d+))?`)
	s := solver.New(2000)
	for _, rules := range ruletest.Usual() {
		for n := range uint64(10) {
			start := deal(n+1, rules)
			result, _ := s.Solve(t.Context(), start)
			text := Steps(start, result.Line)
			moves := map[int]int{}
			for _, match := range step.FindAllStringSubmatch(text, -1) {
				number, _ := strconv.Atoi(match[1])
				draws, _ := strconv.Atoi(match[2])
				moves[number] = max(draws, 1)
			}
			number := 1
			for moves[number] > 0 {
				number += moves[number]
			}
			if number != len(result.Line)+1 || regexp.MustCompile(`.{81}`).MatchString(text) {
				t.Fatalf("%d moves are written as\n%s", len(result.Line), text)
			}
		}
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"Süß ♠ <b>":        "Süß ♠ <b>",
		"a\r\nb\tc\u2028d": "a  b c d",
		"\x1b[2J\u009b":    "\uFFFD[2J\uFFFD",
		"a\u202eb\xff":     "a\uFFFDb\uFFFD",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestADrawOfThreeNamesTheCardOnTop(t *testing.T) {
	tut, _ := pyramid.Preset("tut")
	secondPass := "draw 3h+Ts" + strings.Repeat(" draw", 7) + " redeal"
	for _, c := range [][3]string{
		{"", "draw", "draw once, to 3h"},
		{"draw", "draw draw", "draw 2 times, to Qd"},
		{secondPass, strings.Repeat("draw ", 8), "draw 8 times, to Th"}, // the last turns two cards
	} {
		p, _ := play(t, deal(1, tut), c[0])
		_, line := play(t, p, c[1])
		if got, moves := Step(p, line); got != c[2] || moves != len(line) {
			t.Errorf("after %q: got %q for %d moves, want %q", c[0], got, moves, c[2])
		}
	}
}
