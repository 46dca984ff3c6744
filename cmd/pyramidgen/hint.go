package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"pyramidgen/advice"
	"pyramidgen/internal/display"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

type hintOptions struct {
	games    gameFlags
	search   pipeline.Search
	aim      aimFlags
	noPeek   bool
	playSeed uint64
	format   formatFlag
}

func newHintCommand(app *app) *cobra.Command {
	var options hintOptions
	cmd := &cobra.Command{
		Use:   "hint [FILE... | --deal N]",
		Short: "Give the next move of a game, or how far to undo",
		Long: `Hint plays --moves and searches from there. It gives a move and a line that wins, or
the fewest moves to undo if the game is lost, or says that the deal never could be won.
With --aim it gives the move toward the best score, the most cards or the most of a rank.
With ?? cards or --no-peek it gives the expert's move, and each move's chance: the share
of the unseen cards' orders that could be won if they were known.
It takes a numbered deal, or each deck or game in progress of FILE.`,
		Example: `  pyramidgen hint --deal 1
  pyramidgen hint --deal 1 --moves "draw draw" --format text
  pyramidgen hint --deal 1 --moves draw --no-peek --format text
  pyramidgen hint --deal 3 --aim cards --shortest --format text
  pyramidgen hint decks.txt --pick 1 --rules microsoft`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return runHint(app, cmd, args, &options) },
	}
	options.games.register(cmd)
	searchFlags(cmd, &options.search)
	options.aim.register(cmd)
	cmd.Flags().BoolVar(&options.noPeek, "no-peek", false, "forget the stock cards that have not been in sight, and give chances")
	playSeedFlag(cmd, &options.playSeed)
	options.format.register(cmd)
	return cmd
}

func runHint(app *app, cmd *cobra.Command, args []string, options *hintOptions) error {
	challenge, err := options.aim.challenge(options.search.Shortest)
	if err != nil {
		return err
	}
	if options.noPeek && (challenge != nil || options.search.Shortest) {
		return usage.Errorf("--aim and --shortest need every card, so they cannot go with --no-peek")
	}
	adviser := advice.New(solver.New(options.search.Limit), advice.NewExpert(options.playSeed))
	asked := advice.HintOptions{Shortest: options.search.Shortest, Challenge: challenge}
	gap := ""
	return options.games.each(app, cmd, args, func(label gameLabel, g advice.Game) error {
		if options.noPeek {
			g = g.Seen()
		}
		answer, inWords, err := answerHint(cmd.Context(), adviser, label, g, asked)
		if err != nil {
			return err
		}
		if options.format.choose(app) == "json" {
			return app.printJSON(answer)
		}
		_, err = fmt.Fprint(app.stdout, gap, label.heading(), "\n", label.firstTurn, inWords)
		gap = "\n"
		return err
	})
}

func answerHint(ctx context.Context, adviser *advice.Adviser, label gameLabel, g advice.Game, asked advice.HintOptions) (answer any, inWords string, err error) {
	now, known := g.Position()
	switch {
	case known:
		hint, err := adviser.Hint(ctx, g, asked)
		fields := hintFieldsOf(label, now, hint, asked)
		return fields, fields.inWords(now, hint), err
	case asked != advice.HintOptions{}:
		return nil, "", usage.Errorf("%s has unseen cards (??), and --aim and --shortest need every card", dealTitle(label.Deal, label.Name))
	}
	found, err := adviser.Advise(ctx, g)
	return adviceFieldsOf(label, g.View(), found), adviceInWords(g.View(), found), err
}

// hintFields are the JSON of a hint for a game whose cards are all known.
type hintFields struct {
	gameLabel
	Verdict     solver.Verdict `json:"verdict"`
	Move        string         `json:"move,omitempty"`
	Line        pyramid.Line   `json:"line,omitempty"`
	LineLength  int            `json:"line_length,omitempty"`
	Shortest    *bool          `json:"shortest,omitempty"`
	Won         bool           `json:"won,omitempty"`
	DealVerdict solver.Verdict `json:"deal_verdict,omitempty"`
	Undo        int            `json:"undo,omitempty"`
	UndoAtMost  int            `json:"undo_at_most,omitempty"`
	Reason      string         `json:"reason,omitempty"`
	*lossFields
	*pipeline.Attempt
}

func hintFieldsOf(label gameLabel, now pyramid.Position, hint advice.Hint, asked advice.HintOptions) hintFields {
	fields := hintFields{
		gameLabel: label, Verdict: hint.Verdict, Line: hint.Line, LineLength: len(hint.Line), Won: now.Won(),
		Undo: hint.Undo, UndoAtMost: hint.UndoAtMost, lossFields: fieldsOfLoss(hint.Loss),
	}
	if move, ok := hint.Move(); ok {
		fields.Move = move.String()
	}
	if label.isDeal() {
		fields.DealVerdict, fields.Reason = hint.Deal, hint.Reason
	}
	if asked.Shortest && len(hint.Line) > 0 {
		fields.Shortest = &hint.Shortest
	}
	if hint.Attempt != nil {
		fields.Attempt = pipeline.AttemptOf(*asked.Challenge, *hint.Attempt)
	}
	return fields
}

func (f hintFields) inWords(now pyramid.Position, hint advice.Hint) string {
	const raiseLimit = "raise --limit, or lift it with --limit 0.\n"
	switch {
	case f.Attempt != nil:
		return nextInWords(now, f.BestLine) + attemptInWords(now, f.Attempt)
	case f.Won:
		return "The game is won.\n"
	case f.Verdict == solver.Winnable:
		return fmt.Sprintf("%sThis line wins in %s:\n%s", nextInWords(now, f.Line), lengthInWords(f.Line, f.Shortest), display.Steps(now, f.Line))
	case f.Verdict == solver.Unknown:
		return "The search gave up, so the game may still be winnable: " + raiseLimit
	case hint.Deal == solver.Unwinnable && !f.isDeal():
		return "The game cannot be won from the position given, however it is played.\n"
	case f.Reason != "":
		return "This deal never could be won. " + f.Reason + ".\n"
	case f.Undo > 0:
		return "The game can no longer be won. " + undoInWords(f.Moves, f.Undo)
	case f.UndoAtMost > 0:
		return "The game can no longer be won. " + undoInWords(f.Moves, f.UndoAtMost) + "Fewer may do: " + raiseLimit
	}
	return "The game can no longer be won. To learn whether it ever could, " + raiseLimit
}

func nextInWords(now pyramid.Position, line pyramid.Line) string {
	if len(line) == 0 {
		return ""
	}
	step, _ := display.Step(now, line)
	return "Next: " + step + ".\n\n"
}

func undoInWords(moves pyramid.Line, undo int) string {
	slip := len(moves) - undo
	return fmt.Sprintf("Undo %s, to just before move %d (%s).\n", words.Count(undo, "move"), slip+1, moves[slip])
}
