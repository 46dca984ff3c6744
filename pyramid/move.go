package pyramid

import (
	"errors"
	"strconv"
	"strings"
)

// A Move is a draw, a redeal, the removal of a King or a pair, or a card put into the cell.
// Equal moves compare equal with ==.
type Move struct {
	kind      moveKind
	low, high Card
}

type moveKind uint8

const (
	drawMove moveKind = iota
	redealMove
	kingMove
	pairMove
	holdMove
)

// Draw turns the top of the stock onto the waste, as many times as Rules.Draw says.
func Draw() Move { return Move{kind: drawMove} }

// Redeal turns the waste back to make the stock.
func Redeal() Move { return Move{kind: redealMove} }

// Single removes one card, which is legal for a King.
func Single(card Card) Move { return Move{kingMove, card, card} }

// Pair removes two cards, given in either order.
func Pair(a, b Card) Move { return Move{pairMove, min(a, b), max(a, b)} }

// Hold puts a card into the cell.
func Hold(card Card) Move { return Move{holdMove, card, card} }

// Held gives the card that the move puts into the cell, if it is such a move.
func (m Move) Held() (card Card, isHold bool) { return m.low, m.kind == holdMove }

// Cards lists the cards that the move removes, the lower rank first. A card that is held is not removed.
func (m Move) Cards() []Card {
	switch m.kind {
	case kingMove:
		return []Card{m.low}
	case pairMove:
		return []Card{m.low, m.high}
	default:
		return nil
	}
}

const holdPrefix = "hold:"

// ParseMove reads "draw", "redeal", a card ("Kc"), a pair ("6d+7h") or a card for the cell ("hold:7c").
func ParseMove(text string) (Move, error) {
	switch text {
	case "draw":
		return Draw(), nil
	case "redeal":
		return Redeal(), nil
	}
	if name, isHold := strings.CutPrefix(text, holdPrefix); isHold {
		card, err := ParseCard(name)
		return Hold(card), err
	}
	first, second, isPair := strings.Cut(text, "+")
	a, errFirst := ParseCard(first)
	b, errSecond := ParseCard(second)
	switch {
	case errFirst == nil && !isPair:
		return Single(a), nil
	case errFirst == nil && errSecond == nil:
		return Pair(a, b), nil
	}
	return Move{}, errors.New(quote(text) + " is not a move: write draw, redeal, a King (Kc), a pair (6d+7h) or a card for the cell (hold:7c)")
}

// String gives the text that ParseMove reads.
func (m Move) String() string { return string(m.appendTo(nil)) }

func (m Move) appendTo(text []byte) []byte {
	switch m.kind {
	case drawMove:
		return append(text, "draw"...)
	case redealMove:
		return append(text, "redeal"...)
	case kingMove:
		return m.low.appendTo(text)
	case holdMove:
		return m.low.appendTo(append(text, holdPrefix...))
	default:
		return m.high.appendTo(append(m.low.appendTo(text), '+'))
	}
}

// A Line is a sequence of moves.
type Line []Move

// ParseLine reads moves separated by spaces. An error names the move by its number, from 1.
func ParseLine(text string) (Line, error) {
	var line Line
	for word := range strings.FieldsSeq(text) {
		move, err := ParseMove(word)
		if err != nil {
			return nil, errors.New("move " + strconv.Itoa(len(line)+1) + ": " + err.Error())
		}
		line = append(line, move)
	}
	return line, nil
}

// String gives the moves, one space apart.
func (l Line) String() string {
	text, _ := l.AppendText(make([]byte, 0, len("redeal ")*len(l)))
	return string(text)
}

// AppendText appends what String gives. It never fails.
func (l Line) AppendText(text []byte) ([]byte, error) {
	for i, move := range l {
		if i > 0 {
			text = append(text, ' ')
		}
		text = move.appendTo(text)
	}
	return text, nil
}

// MarshalText writes the line as String does.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads the line as ParseLine does.
func (l *Line) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLine(string(text))
	return err
}
