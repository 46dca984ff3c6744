package engine

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"pyramidgen/advice"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A game is a game in progress, which may be a challenge.
type game struct {
	advice.Game
	start advice.Game
	// challenge, unless it is nil, takes the place of the rules' goal.
	challenge *solver.Challenge
}

// knownGame is readGame for the questions that need every card.
func knownGame(subject any, options *fields) (g game, now pyramid.Position, err error) {
	g, err = readGame(subject, options)
	now, known := g.Position()
	if err == nil && !known {
		err = errors.New("game.position: only advise takes unseen cards (??)")
	}
	return g, now, err
}

// readGame also checks the options, so read those first.
func readGame(subject any, options *fields) (g game, err error) {
	if err := options.check(); err != nil {
		return g, err
	}
	f := fieldsOf("game", subject)
	moves, own := f.words("moves"), readSite(f)
	rules, err := readRules(f)
	if err != nil {
		return g, err
	}
	g.start, err = readStart(f, own, rules)
	if err != nil {
		return g, err
	}
	g.Game, err = playMoves(g.start, moves, own)
	if err != nil {
		return g, err
	}
	g.challenge, err = readChallenge(f, rules, len(g.Moves()))
	return g, err
}

// isWon and isStuck need every card to be known, as legalMoves does.
func (g game) isWon() bool {
	now, _ := g.Position()
	if g.challenge == nil {
		return now.Won()
	}
	return g.challenge.Aim.Worth(now) >= g.challenge.Target
}

func (g game) isStuck() bool { return !g.isWon() && (g.Stuck() || len(g.legalMoves()) == 0) }

func (g game) legalMoves() []pyramid.Move {
	if g.isWon() || g.isOutOfMoves() {
		return nil
	}
	now, _ := g.Position()
	return now.Moves()
}

// readStart takes no other field for a fault, so a catalogue's entry or a page's own game will do.
func readStart(f *fields, own site, rules pyramid.Rules) (advice.Game, error) {
	position, hasPosition := f.get("position")
	cards, hasCards := f.get("cards")
	if hasCards == hasPosition {
		return advice.Game{}, errors.New("a game needs either cards or a position")
	}
	if hasPosition {
		table, err := own.table(fieldsOf("game.position", position), rules)
		if err != nil {
			return advice.Game{}, err
		}
		view, err := pyramid.NewView(table, rules)
		f.fail("position", err)
		return advice.GameAt(view), f.err
	}
	if list, isList := cards.([]any); isList {
		deck, err := own.deck(list)
		f.fail("cards", err)
		return advice.NewGame(pyramid.Deal(deck, rules)), f.err
	}
	listed, err := pyramid.ParseDeck(f.words("cards"))
	f.fail("cards", err)
	return advice.NewGame(pyramid.Deal(own.order.Deck(listed), rules)), f.err
}

func playMoves(start advice.Game, text string, own site) (advice.Game, error) {
	var line pyramid.Line
	for i, word := range strings.Fields(text) {
		move, err := pyramid.ParseMove(word)
		if err != nil {
			before, illegal := start.Play(line)
			if illegal != nil {
				return start, illegal
			}
			move, err = own.moveByPlace(word, before.View())
		}
		if err != nil {
			return start, errors.New("game.moves: move " + strconv.Itoa(i+1) + ": " + err.Error())
		}
		line = append(line, move)
	}
	return start.Play(line)
}

// readRules has no default, so that a game whose rules went astray is not judged by others.
func readRules(game *fields) (pyramid.Rules, error) {
	value, _ := game.get("rules")
	if value == nil {
		game.fail("rules", errors.New(`give a preset, such as "standard", or the rules of a catalogue`))
	}
	rules := pyramid.Standard()
	if name, isPreset := value.(string); isPreset {
		rules, err := pyramid.Preset(name)
		game.fail("rules", err)
		return rules, game.err
	}
	f := fieldsOf("game.rules", value)
	for _, option := range pyramid.Options() {
		if value, given := f.get(option.Field()); given {
			text, isText := value.(string)
			if !isText {
				text = spell(value)
			}
			var err error
			rules, err = option.Set(rules, text)
			f.fail(option.Field(), err)
		}
	}
	if err := cmp.Or(game.err, f.check()); err != nil {
		return rules, err
	}
	game.fail("rules", rules.Validate())
	return rules, game.err
}
