package record

import (
	"maps"

	"pyramidgen/pipeline/internal/deckfile"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// Stages are a set of the stages that add to a record.
type Stages uint8

// Solved stands for a Solution and any Attempt, Graded for Settings and a Rating, and Played for a Play.
const (
	Solved Stages = 1 << iota
	Graded
	Played
	AllStages = Solved | Graded | Played
)

// The names of the stages' fields. Other programs use names such as "best" and "won" too, so those
// of an attempt are ours only beside best_proved, and those of a play only beside played_by.
var (
	solutionFields = []string{"limit", "verdict", "positions", "line", "line_length", "shortest"}
	gradeFields    = []string{"player", "overlook", "play_seed", "level", "win_rate", "ci95", "plays", "cleared", "rated"}
	attemptFields  = []string{"aim", "target", "max_moves", "best", "best_line", "best_length", "best_proved", "best_positions", "best_shortest"}
	playFields     = []string{"played_by", "won", "played"}
)

// A Solution is what solve adds.
type Solution struct {
	Limit      int64          `json:"limit"`
	Verdict    solver.Verdict `json:"verdict"`
	Positions  int64          `json:"positions"`
	Line       pyramid.Line   `json:"line,omitempty"`
	LineLength int            `json:"line_length,omitempty"`
	// Shortest is set if a shortest line was asked for, and says whether Line is proved to be one.
	Shortest *bool `json:"shortest,omitempty"`
}

// An Attempt is what solve and hint add for an aim: the challenge, and then its answer.
type Attempt struct {
	Aim      solver.Aim `json:"aim"`
	Target   int        `json:"target,omitempty"`
	MaxMoves int        `json:"max_moves,omitempty"`

	Best          int          `json:"best"`
	BestLine      pyramid.Line `json:"best_line"`
	BestLength    int          `json:"best_length"`
	BestProved    bool         `json:"best_proved"`
	BestPositions int64        `json:"best_positions"`
	// BestShortest is set if the fewest moves were asked for, and says whether BestLine is proved to have them.
	BestShortest *bool `json:"best_shortest,omitempty"`
}

// AttemptOf gives the fields for a challenge's answer.
func AttemptOf(c solver.Challenge, found solver.Attempt) *Attempt {
	a := &Attempt{
		Aim: c.Aim, Target: c.Target, MaxMoves: c.MaxMoves,
		Best: found.Worth, BestLine: found.Line, BestLength: len(found.Line), BestProved: found.Proved, BestPositions: found.Positions,
	}
	if c.Shortest {
		a.BestShortest = &found.Shortest
	}
	return a
}

// HasAttempt reports whether a deck is a record of ours that was solved for an aim.
func HasAttempt(entry *deckfile.Entry) bool {
	return entry.IsRecord && (&fields{left: entry.Fields}).has("best_proved")
}

// A Play is what play adds: one game of the deal.
type Play struct {
	PlayedBy PlayedBy     `json:"played_by"`
	Won      bool         `json:"won"`
	Played   pyramid.Line `json:"played"`
}

// PlayedBy is all that fixes the game, beside the deck and the rules. It is an object of its own,
// because a record may have been graded by another player.
type PlayedBy struct {
	Player string `json:"player"`
	// Overlook is for the players that overlook pairs, and Edition for the expert.
	Overlook *float64 `json:"overlook,omitempty"`
	Edition  int      `json:"edition,omitempty"`
	PlaySeed uint64   `json:"play_seed"`
}

// SetAttempt adds an attempt. Another program's fields with the same names are kept under new ones.
func (r *Record) SetAttempt(a *Attempt) {
	r.Attempt = a
	r.makeRoomFor(attemptFields...)
}

// SetPlay adds a game. Another program's fields with the same names are kept under new ones.
func (r *Record) SetPlay(play *Play) {
	r.Play = play
	r.makeRoomFor(playFields...)
}

func (r *Record) makeRoomFor(names ...string) {
	r.extra = maps.Clone(r.extra) // copies of a record share it
	for _, name := range names {
		if value, found := r.extra[name]; found {
			r.extra["input_"+name] = value
			delete(r.extra, name)
		}
	}
}
