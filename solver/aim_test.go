package solver

import (
	"context"
	"errors"
	"testing"

	"pyramidgen/pyramid"
)

func TestBestAtTheLimit(t *testing.T) {
	rules := pyramid.Standard()
	rules.Passes = 1
	start := deal(1, rules)
	full, err := New(0).Best(t.Context(), start, Challenge{Aim: Score, Shortest: true})
	if err != nil || !full.Shortest {
		t.Fatalf("no limit gives %+v, %v", full, err)
	}
	for _, limit := range []int64{1, full.Positions / 4, full.Positions - 1} {
		got, err := New(limit).Best(context.Background(), start, Challenge{Aim: Score, Shortest: true})
		end, illegal := start.PlayLine(got.Line)
		if err != nil || illegal != nil || got.Shortest || got.Positions > limit || Score.Worth(end) != got.Worth ||
			got.Proved && got.Worth != full.Worth || limit == 1 && got.Proved {
			t.Errorf("limit %d gives %+v, %v, %v; no limit gives %+v", limit, got, err, illegal, full)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := New(0).Best(ctx, start, Challenge{Aim: Score}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func TestChallengesAreChecked(t *testing.T) {
	for text, want := range map[string]Aim{"score": Score, "Cards": Cards, "rank:a": "rank:A", "RANK:10": "rank:T", "rank:K": "rank:K",
		"": "", "rank": "", "rank:": "", "rank:1": "", "rank:A2": "", "rank:13": "", "points": ""} {
		if got, err := ParseAim(text); got != want || (err == nil) != (want != "") {
			t.Errorf("ParseAim(%q) = %q, %v", text, got, err)
		}
	}
	start := deal(1, pyramid.Standard())
	for _, c := range []Challenge{{}, {Aim: "rank:a"}, {Aim: Score, Target: 1291}, {Aim: Cards, Target: 29}, {Aim: "rank:A", Target: 5}, {Aim: Score, Target: -1}, {Aim: Score, MaxMoves: -1}} {
		if _, err := New(0).Best(context.Background(), start, c); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
	if _, err := New(0).Best(context.Background(), pyramid.Position{}, Challenge{Aim: Score}); err == nil {
		t.Error("the zero position is accepted")
	}
}
