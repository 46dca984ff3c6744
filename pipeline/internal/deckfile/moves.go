package deckfile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pyramidgen/pyramid"
)

var (
	// step is a draw, a redeal, a King, a pair or a hold, in the words of plainMoves.
	step       = regexp.MustCompile(`^(?:draw(?: (\d+)( times)?| once)?(?:(?: ,)? to (\S+))? |redeal |(k|king|K.) |(\S+) (?:(?:\+ )?(\w\w?) )?)`)
	stepNumber = regexp.MustCompile(`(?:^|\s)(\d+)[.)]\s`)
	synonyms   = strings.NewReplacer("turn the waste back", "redeal", "recycle waste", "redeal", "recycle", "redeal", " and ", "+", " with ", "+", "&", "+")
)

// PlayMoves plays a line as a person types it or as we print it: "draw 3, take 2c + Js",
// "Remove 4s and 9s", "Recycle", or with ranks alone where only one move fits.
func PlayMoves(text string, start pyramid.View) (played pyramid.Line, now pyramid.View, err error) {
	now = start
	for rest := plainMoves(inStepOrder(text)); rest != ""; {
		match := step.FindStringSubmatch(rest)
		if strings.HasPrefix(rest[len(match[0]):], "+ ") && match[1] != "" { // in "draw 3+10" the 3 is a card
			match = step.FindStringSubmatch("draw ")
		}
		moves, err := movesOf(match, now)
		if err != nil {
			return nil, start, fmt.Errorf("move %d: %w", len(played)+1, err)
		}
		played, rest = append(played, moves...), strings.TrimLeft(rest[len(match[0]):], ", ")
		if now, err = now.PlayLine(moves); err != nil {
			// An illegal move is best explained by the game, with its number in the line.
			_, err = start.PlayLine(played)
			if known, isKnown := start.Position(); isKnown {
				_, err = known.PlayLine(played)
			}
			return nil, start, err
		}
		if waste := now.Table().Waste; match[3] != "" && (len(waste) == 0 || !fits(match[3], waste[len(waste)-1])) {
			return nil, start, fmt.Errorf("move %d: the draws before it do not end on %s", len(played)+1, quote(match[3]))
		}
	}
	return played, now, nil
}

// inStepOrder sorts numbered steps, which we print in columns, and drops their numbers.
func inStepOrder(text string) string {
	parts, steps := stepNumber.Split(text, -1), map[int]string{}
	for i, match := range stepNumber.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1])
		steps[number] += ";" + parts[i+1]
	}
	for _, number := range slices.Sorted(maps.Keys(steps)) {
		parts[0] += steps[number]
	}
	return parts[0]
}

// plainMoves writes each card in one word and drops what leads up to it. A space follows each word, plus and comma.
func plainMoves(text string) string {
	text = synonyms.Replace(strings.ToLower(plainText(text)))
	l := line{text, splitWords(text)}
	var plain strings.Builder
	for i, w := range l.words {
		namesPile := role(names[w.text]).isPile() && w.text != "draw" && i+1 < len(l.words)
		leadsUp := w.text == "take" || w.text == "remove" || namesPile && (l.words[i+1].isSuited() || rankNames[l.words[i+1].text] > 0)
		if w.isSuited() {
			plain.WriteString(w.card.String() + " ")
		} else if !leadsUp && w.card != gap {
			plain.WriteString(w.text + " ")
		}
		if after := l.after(i); strings.Contains(after, "+") {
			plain.WriteString("+ ")
		} else if strings.ContainsAny(after, ",;\n") {
			plain.WriteString(", ")
		}
	}
	return strings.TrimLeft(plain.String(), ", ")
}

func fits(name string, c pyramid.Card) bool { return name == c.String() || rankNames[name] == c.Rank() }

// movesOf gives the moves of what step has matched.
func movesOf(match []string, now pyramid.View) (pyramid.Line, error) {
	first, second := match[4]+match[5], match[6]
	switch times, _ := strconv.Atoi(cmp.Or(match[1], "1")); {
	case first == "hold":
		move, err := pyramid.ParseMove("hold:" + second)
		return pyramid.Line{move}, err
	case first != "":
	case !strings.HasPrefix(match[0], "draw"):
		return pyramid.Line{pyramid.Redeal()}, nil
	case times > 1 && match[2] == "" && now.Rules().Draw != pyramid.DrawOne:
		return nil, fmt.Errorf(`"draw %d" may count cards or draws; write "draw" or "draw %[1]d times"`, times)
	default:
		return slices.Repeat(pyramid.Line{pyramid.Draw()}, min(times, pyramid.DeckSize)), nil
	}
	text := strings.TrimSuffix(first+"+"+second, "+")
	if rankNames[first]+rankNames[second] == 0 {
		move, err := pyramid.ParseMove(text)
		return pyramid.Line{move}, err
	}
	var fitting pyramid.Line
	for _, move := range now.Moves() {
		cards := move.Cards()
		isKing := len(cards) == 1 && second == "" && fits(first, cards[0])
		isPair := len(cards) == 2 && (fits(first, cards[0]) && fits(second, cards[1]) || fits(first, cards[1]) && fits(second, cards[0]))
		if isKing || isPair {
			fitting = append(fitting, move)
		}
	}
	switch len(fitting) {
	case 0:
		return nil, fmt.Errorf("no move that can be played fits %s", quote(text))
	case 1:
		return fitting, nil
	}
	return nil, fmt.Errorf("%s may be %s; give the suits", quote(text), strings.ReplaceAll(fitting.String(), " ", " or "))
}
