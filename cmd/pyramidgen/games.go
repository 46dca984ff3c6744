package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pyramidgen/advice"
	"pyramidgen/catalogue"
	"pyramidgen/internal/display"
	"pyramidgen/internal/usage"
	"pyramidgen/internal/words"
	"pyramidgen/pipeline"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

// A gameLabel says which game an answer is about. Its fields begin a command's JSON.
type gameLabel struct {
	Deal  uint64        `json:"deal"`
	Name  string        `json:"name,omitempty"`
	ID    catalogue.ID  `json:"id,omitzero"`
	Cards pyramid.Deck  `json:"cards,omitzero"`
	Rules pyramid.Rules `json:"rules"`
	Moves pyramid.Line  `json:"moves,omitempty"`
	// InProgress is the table after Moves, for a game that was not given from its deal.
	InProgress *pipeline.Table `json:"in_progress,omitempty"`
	Assumed    []string        `json:"assumed,omitempty"`

	// firstTurn is a line for hint to print, or "".
	firstTurn string
}

func labelOf(r pipeline.Record, g advice.Game) gameLabel {
	label := gameLabel{Deal: r.Deal, Name: r.Name, Cards: r.Cards, Rules: r.Rules, Moves: g.Moves(), Assumed: r.Assumed}
	if r.ID != catalogue.ParseID(strconv.FormatUint(r.Deal, 10)) {
		label.ID = r.ID
	}
	if r.InProgress != nil {
		label.InProgress = &pipeline.Table{Table: g.View().Table()}
	}
	if len(g.Moves()) == 0 {
		label.firstTurn = firstTurn(&r, g.View().Table().Stock)
	}
	return label
}

// titleOf is dealTitle with the site's id in place of a name that is missing, unless the number says it already.
func titleOf(deal uint64, id catalogue.ID, name string) string {
	if name == "" && id.String() != strconv.FormatUint(deal, 10) {
		name = id.String()
	}
	return dealTitle(deal, name)
}

// firstTurn gives a line that shows how a user's stock was read, or "".
func firstTurn(r *pipeline.Record, stock []pyramid.Card) string {
	if r.Method != shuffle.Imported || len(stock) < 2 || stock[0] == pyramid.Unseen {
		return ""
	}
	return fmt.Sprintf("The top of the stock was read as %v, so it is turned first.\n", stock[0])
}

// isDeal reports whether the game was given from its deal.
func (g gameLabel) isDeal() bool { return g.InProgress == nil }

func (g gameLabel) heading() string {
	text := titleOf(g.Deal, g.ID, g.Name)
	if !g.isDeal() {
		text += ", in progress"
	}
	if len(g.Moves) > 0 {
		text += " after " + words.Count(len(g.Moves), "move")
	}
	return strings.TrimSuffix(text+"; "+g.Rules.String()+"\n"+assumptions(g.Assumed), "\n")
}

// assumptions gives a line that says what was assumed, or "".
func assumptions(assumed []string) string {
	if len(assumed) == 0 {
		return ""
	}
	return "Assumed: " + display.Plain(strings.Join(assumed, "; ")) + ".\n"
}

// gameFlags choose the games that hint and show work on.
type gameFlags struct {
	deal        uint64
	series      seriesFlags
	reading     deckFlags
	rules       rulesFlags
	moves, pick string
	keepGoing   bool
}

func (f *gameFlags) register(cmd *cobra.Command) {
	numberFlag(cmd, &f.deal, "deal", "a numbered deal, in place of FILE", 1, shuffle.MaxNumber)
	f.series.register(cmd)
	f.reading.register(cmd)
	f.rules.register(cmd)
	cmd.Flags().StringVar(&f.moves, "moves", "", "the `LINE` played so far, such as \"draw 6d+7h Kc\" or \"draw 3, take 2 + J\"")
	cmd.Flags().StringVar(&f.pick, "pick", "", "take only the first deck of FILE with this `ID`, number or name")
	keepGoingFlag(cmd, &f.keepGoing)
}

// each calls visit with every game that the command line asks for.
func (f *gameFlags) each(app *app, cmd *cobra.Command, args []string, visit func(gameLabel, advice.Game) error) error {
	play := func(r pipeline.Record, g advice.Game) error {
		g, err := pipeline.PlayMoves(g, f.moves)
		if err != nil {
			return usage.Errorf("--moves: %w", err)
		}
		return visit(labelOf(r, g), g)
	}

	if anyGiven(cmd, "deal") {
		if len(args) > 0 || f.pick != "" {
			return usage.Errorf("give FILE or --deal, not both; --pick chooses one deck of a file")
		}
		deals, err := f.series.deals(f.deal, 1)
		if err != nil {
			return err
		}
		r := pipeline.Record{Deal: f.deal, Cards: deals.Deck(f.deal), Rules: f.rules.rules()}
		return play(r, advice.NewGame(r.Start()))
	}
	if anyGiven(cmd, "seed", "shuffle") {
		return usage.Errorf("--seed and --shuffle need --deal")
	}
	if len(args) > 0 && isNumberAndNoFile(args[0]) {
		return usage.Errorf("there is no file %s; did you mean --deal %[1]s?", args[0])
	}
	decks, err := app.decks(cmd, args, &f.reading, &f.rules)
	if err != nil {
		return err
	}
	faults := faultReporter{app: app, cmd: cmd, keepGoing: f.keepGoing}
	faults.watch(&decks)

	// Moves belong to one deck, so nothing is printed before it is known to be the only one.
	var playOnly func() error
	err = pipeline.Games(cmd.Context(), pipeline.GamesJob{Decks: decks, Pick: f.pick}, func(r pipeline.Record, g advice.Game) error {
		switch {
		case strings.TrimSpace(f.moves) == "":
			return play(r, g)
		case playOnly != nil:
			return usage.Errorf("the input holds more than one deck; say with --pick which one the moves are for")
		}
		playOnly = func() error { return play(r, g) }
		return nil
	})
	if err == nil && playOnly != nil {
		err = playOnly()
	}
	return cmp.Or(err, faults.verdict())
}

func isNumberAndNoFile(arg string) bool {
	if _, err := strconv.ParseUint(arg, 10, 64); err != nil {
		return false
	}
	_, err := os.Stat(arg)
	return errors.Is(err, os.ErrNotExist)
}
