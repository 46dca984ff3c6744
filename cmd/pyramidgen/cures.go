package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pyramidgen/catalogue"
	"pyramidgen/internal/display"
	"pyramidgen/pipeline"
)

// cures spell out what to do about the faults of libraries, which know no flags.
var cures = []struct {
	fault error
	cure  string
}{
	{pipeline.ErrStockOrder, "; say which end of the stock is turned first with --stock-order top-first or top-last"},
	{pipeline.ErrPyramidOrder, "; say which row comes first with --pyramid-order apex-first or base-first"},
	{pipeline.ErrCardIDs, "; say what they stand for with --card-ids, such as by-suit:shdc"},
	{pipeline.ErrRules, "; say which rules to play by with --rules, or a flag such as --passes"},
	{pipeline.ErrCutStream, "; run it again, or give --partial if the stream was cut on purpose"},
	{pipeline.ErrFloorNeedsExact, "; add --exact, or give --count in place of --winners"},
	{pipeline.ErrNotOurs, ": move it away, or choose another --out" + orReplace},
	{pipeline.ErrWouldLose, "; choose another --out" + orReplace},
	{catalogue.ErrOtherSource, "; choose another --out" + orReplace},
	{catalogue.ErrShorter, "; give a greater --length, or choose another --level or --out" + orReplace},
	{catalogue.ErrNeedsName, "; name one with --level"},
	{catalogue.ErrInherited, "; turn it off with --exact=false, --fair=false or --shortest=false"},
	{catalogue.ErrNoTarget, "; give --target"},
	{pipeline.ErrUnsound, "; pyramidgen verify lists every fault"},
	{pipeline.ErrOtherDailyStart, "; leave --daily-start out"},
	{pipeline.ErrSeenDaily, "; leave --from out, to start on the day after tomorrow"},
	{pipeline.ErrScheduleEnded, "; pyramidgen run extends it to a year ahead"},
	{pipeline.ErrNoSchedule, "; pyramidgen run --daily-start DATE makes one"},
	{pipeline.ErrFairAndShortest, "; leave --shortest out"},
	{pipeline.ErrUnknownLevel, "; say what it stands for, as with --level-names beginner=easy,master=master"},
	{pipeline.ErrNoIDs, "; name the field or column that has them with --id-field"},
	{pipeline.ErrLostID, "; give it one, and in a pipe give --id-field to the command that reads the file"},
	{pipeline.ErrReadOtherwise, "; give the catalogue's values to the command that reads the file, or give the file to pyramidgen run"},
	{pipeline.ErrUnwinnable, "; pyramidgen audit lists them and looks for a cause, and --drop-unwinnable leaves them out"},
	{pipeline.ErrUndecided, "; raise --limit, or lift it with --limit 0"},
	{pipeline.ErrTooManyDeals, "; lower --count or --winners, or count the odds alone with pyramidgen odds"},
	{pipeline.ErrTooFewDeals, "; leave --count out"},
	{pipeline.ErrTooFewWinners, "; allow more deals, loosen what they must meet, or raise --limit"},
	{pipeline.ErrNoCurve, "; give --length, --easiest and --hardest, such as --length 12 --easiest 0.8 --hardest 0.05"},
	{pipeline.ErrUnfilled, "\nTry more deals, with --count or in FILE, or ask for a shorter or narrower curve"},
	{pipeline.ErrNotRandom, "; give --count N, or --random-sample if the decks were not picked"},
}

const orReplace = ". --replace starts afresh, and loses what is published"

// cureFor gives the words that follow an error's own, or "".
func cureFor(cmd *cobra.Command, err error) string {
	for _, known := range cures {
		if errors.Is(err, known.fault) {
			return known.cure
		}
	}
	if mismatch, ok := errors.AsType[*catalogue.MismatchError](err); ok {
		var flags []string
		for _, d := range mismatch.Differences {
			flags = append(flags, "--"+flagThatSet(cmd, d.Setting))
		}
		return "; leave out " + strings.Join(slices.Compact(flags), " and ") + ", or choose another --level or --out" + orReplace
	}
	if undeclared, ok := errors.AsType[*pipeline.UndeclaredError](err); ok {
		return ". It would be read as:\n\n" + display.Table(undeclared.AsRead, false) + `
If that is right, give --stock-order top-first to the command that reads the file. If it is not, give
--stock-order top-last, --pyramid-order base-first or --card-ids. A catalogue remembers them.`
	}
	return ""
}

// flagThatSet gives the name that was typed for a setting, which for a rule may be that of the preset.
func flagThatSet(cmd *cobra.Command, setting string) string {
	if slices.Contains(ruleFlagNames(), setting) && !anyGiven(cmd, setting) && anyGiven(cmd, "rules") {
		return "rules"
	}
	return setting
}
