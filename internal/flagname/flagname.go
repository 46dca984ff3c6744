// Package flagname has the names of the flags that are spelled outside the command itself: in the
// command lines that the odds publish, and as the settings that a catalogue remembers.
// The command declares its flags by these, so the two cannot drift apart.
package flagname

// The rule flags are named by pyramid.Options.
const (
	First    = "first"
	Count    = "count"
	Shuffle  = "shuffle"
	Seed     = "seed"
	Limit    = "limit"
	AllRules = "all-rules"
	Include  = "include"
	Out      = "out"

	Players  = "players"
	Expert   = "expert"
	Player   = "player"
	Overlook = "overlook"
	PlaySeed = "play-seed"
	Exact    = "exact"
	Fair     = "fair"

	Aim      = "aim"
	Target   = "target"
	MaxMoves = "max-moves"
	Easiest  = "easiest"

	StockOrder   = "stock-order"
	PyramidOrder = "pyramid-order"
	CardIDs      = "card-ids"
	IDField      = "id-field"
	LevelField   = "level-field"
	LevelNames   = "level-names"
)
