package pyramid_test

import (
	"fmt"
	"strings"
	"testing"

	"pyramidgen/pyramid"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if got := fmt.Sprint(err); err == nil && want != "" || err != nil && got != want {
		t.Errorf("got error %q, want %q", got, want)
	}
}

func line(t *testing.T, text string) pyramid.Line {
	t.Helper()
	moves, err := pyramid.ParseLine(text)
	if err != nil {
		t.Fatal(err)
	}
	return moves
}

// The cases are of deal 1, whose last rows and stock begin:
//
//	   6s 8d Kh Ks 2h Qs
//	 Js 9s 9d 2c Ts 7c Ad
//	5s 7d 3h Jh 4s 9h 5d Ah
func TestIllegalMovesGiveTheirReason(t *testing.T) {
	standard := pyramid.Standard()
	onePass, unlimited, stockTop, overlap := standard, standard, standard, standard
	onePass.Passes, unlimited.Passes, stockTop.StockTop, overlap.Overlap = 1, pyramid.Unlimited, true, true
	cell, giza := standard, standard
	cell.Cell, giza.Layout = true, pyramid.Giza
	draws := func(n int) string { return strings.Repeat("draw ", n) }
	pass := draws(24) + "redeal "
	const bareSeven = "2c+Js draw draw draw 3h+Ts Ks draw draw 4s+9s 6s+7c 2h+Jh "
	for _, c := range []struct {
		rules              pyramid.Rules
		before, move, want string
	}{
		{standard, "", "Js", "only a King leaves alone"},
		{standard, "", "2c+9s", "the ranks add up to 11, not 13"},
		{standard, "", "Kh", "Kh is covered by 9d"},
		{standard, "2c+Js", "Ks", "Ks is covered by Ts"},
		{standard, "2c+Js", "2c+Js", "2c has already left the table"},
		{standard, draws(2), "3h+Ts", "3h is still in the stock"},
		{stockTop, draws(2), "3h+Ts", ""},
		{stockTop, draws(1), "3h+Ts", "3h is still in the stock"},
		{standard, draws(3), "3h+Ts", ""},
		{standard, draws(4), "3h+Ts", "3h lies in the waste under Jh"},
		{standard, draws(5), "4s+9h", "9h is still in the stock"},
		{stockTop, draws(5), "4s+9h", ""},
		{standard, bareSeven, "Ad+Qs", "Qs is covered by Ad"},
		{overlap, bareSeven, "Ad+Qs", ""},
		{overlap, "", "Ad+Qs", "Qs is covered by 7c"},
		{standard, "", "hold:Js", "these rules have no cell"},
		{cell, "", "hold:Kh", "Kh is covered by 9d"},
		{cell, "hold:Js", "hold:9s", "the cell already holds Js"},
		{cell, "hold:Js", "2c+Js", ""},
		{giza, "", "draw", "there is no stock in Giza"},
		{giza, "", "Kd", "Kd is covered by 6d"},
		{giza, "", "3c+Ts", ""},
		{standard, draws(24), "draw", "the stock is empty"},
		{standard, draws(23), "redeal", "the stock is not empty yet"},
		{onePass, draws(24), "redeal", "no pass is left"},
		{standard, pass + draws(24), "redeal", ""},
		{standard, pass + pass + draws(24), "redeal", "no pass is left"},
		{unlimited, pass + pass + pass + draws(24), "redeal", ""},
	} {
		start := pyramid.Deal(dealt(1), c.rules)
		before, err := start.PlayLine(line(t, c.before))
		wantError(t, err, "")
		end, err := start.PlayLine(line(t, c.before+" "+c.move))
		if c.want != "" {
			c.want = fmt.Sprintf("move %d (%s) is illegal: %s", len(line(t, c.before))+1, c.move, c.want)
		}
		wantError(t, err, c.want)
		if (end == before) != (c.want != "") {
			t.Errorf("%s after %q: only a legal move may change the position", c.move, c.before)
		}
	}
}

func TestReplayNeedsAWinOnTheLastMove(t *testing.T) {
	start := pyramid.Deal(easyDeck(), pyramid.Standard())
	var win pyramid.Line
	for p := start; !p.Won(); p, _ = p.Play(win[len(win)-1]) {
		win = append(win, easyMove(p))
	}
	wantError(t, start.Replay(win), "")
	wantError(t, start.Replay(win[:51]), "the line ends after 51 moves without a win")
	wantError(t, start.Replay(append(win, pyramid.Draw())), "move 53 (draw) is illegal: the game is already won")
}

func TestTheGoalSaysWhatMustGo(t *testing.T) {
	clearsPyramid := line(t, `2c+Js draw draw draw 3h+Ts Ks draw draw 4s+9s 6s+7c 2h+Jh 4c+9d Kh draw draw 5d+8d 6h+7s Ad+Qc draw
		Ah+Qs draw draw draw draw draw draw Kd draw draw draw draw 6c+7h draw draw draw draw draw 5h+8h draw
		3s+Th redeal draw 5s+8s Kc draw draw 4h+9h draw Ac+Qd draw 2d+Jc draw draw draw draw draw 4d+9c draw
		draw draw draw As+Qh draw redeal draw draw draw draw draw draw draw 5c+8c`)
	rules := pyramid.Standard()
	wantError(t, pyramid.Deal(dealt(1), rules).Replay(clearsPyramid), "")
	rules.Goal = pyramid.ClearAll
	wantError(t, pyramid.Deal(dealt(1), rules).Replay(clearsPyramid), "the line ends after 72 moves without a win")
}
