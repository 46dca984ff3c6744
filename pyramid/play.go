package pyramid

import (
	"errors"
	"slices"
	"strconv"
)

// Moves lists the legal moves: the removals, then a draw or a redeal, then the cards
// that could be held. A won game has none.
func (p Position) Moves() []Move {
	if p.Won() {
		return nil
	}
	free := make([]int, 0, Rows+GizaColumns+1)
	for rest := p.left | p.held; rest != 0; rest &= rest - 1 {
		if place := firstOf(rest); p.isFree(place) {
			free = append(free, place)
		}
	}
	var moves []Move
	for i, a := range free {
		if p.deck[a].Rank() == King {
			moves = append(moves, Single(p.deck[a]))
		}
		for b := 0; p.rules.Overlap && b < a; b++ {
			if p.deck[a].Rank()+p.deck[b].Rank() == King && p.overlaps(a, b) {
				moves = append(moves, Pair(p.deck[a], p.deck[b]))
			}
		}
		for _, b := range free[i+1:] {
			if p.deck[a].Rank()+p.deck[b].Rank() == King {
				moves = append(moves, Pair(p.deck[a], p.deck[b]))
			}
		}
	}
	if p.stockTop() != nowhere {
		moves = append(moves, Draw())
	} else if p.wasteTop() != nowhere && !p.lastPass() {
		moves = append(moves, Redeal())
	}
	if p.rules.Cell && p.held == 0 {
		for _, place := range free {
			moves = append(moves, Hold(p.deck[place]))
		}
	}
	return moves
}

// Play gives the position after a move. If the move is illegal, the error says why
// and the position is unchanged.
func (p Position) Play(move Move) (Position, error) {
	err := p.play(move)
	return p, err
}

// play and its helpers take a pointer, because every line that the solver finds is replayed,
// and copying the position at each call took longer than the checks.
func (p *Position) play(move Move) error {
	low, high := nowhere, nowhere // the places of the move's cards
	if move.kind != drawMove && move.kind != redealMove {
		low, high = p.placeOf(move.low), p.placeOf(move.high)
	}
	if err := p.check(move, low, high); err != nil {
		return err
	}
	switch move.kind {
	case drawMove:
		for turned := 0; turned < p.rules.Draw.Cards() && p.stockTop() != nowhere; turned++ {
			p.next = p.stockTop() + 1
		}
	case redealMove:
		p.next = PyramidSize
		p.pass++
	case holdMove:
		p.left &^= 1 << low
		p.held = 1 << low
	default:
		p.left &^= 1<<low | 1<<high
		p.held &^= 1<<low | 1<<high
	}
	return nil
}

// PlayLine gives the position after a line. An error names the first illegal move,
// its number from 1 and the reason, and comes with the position before that move.
func (p Position) PlayLine(line Line) (Position, error) {
	if err := p.Validate(); err != nil {
		return p, err
	}
	for i, move := range line {
		if err := p.play(move); err != nil {
			return p, errors.New("move " + strconv.Itoa(i+1) + " (" + move.String() + ") is illegal: " + err.Error())
		}
	}
	return p, nil
}

// Replay returns an error unless the line is legal and ends on the winning move.
func (p Position) Replay(line Line) error {
	end, err := p.PlayLine(line)
	if err == nil && !end.Won() {
		return errors.New("the line ends after " + strconv.Itoa(len(line)) + " moves without a win")
	}
	return err
}

func (p *Position) check(move Move, low, high int) error {
	switch {
	case p.Won():
		return errors.New("the game is already won")
	case move.kind == holdMove:
		return p.checkHold(move.low, low)
	case (move == Draw() || move == Redeal()) && p.rules.Layout == Giza:
		return errors.New("there is no stock in Giza")
	case move.kind == drawMove:
		if p.stockTop() == nowhere {
			return errors.New("the stock is empty")
		}
		return nil
	case move.kind == redealMove:
		return p.checkRedeal()
	case move.kind == kingMove:
		if move.low.Rank() != King {
			return errors.New("only a King leaves alone")
		}
		return p.checkFree(move.low, low)
	default:
		return p.checkPair(move, low, high)
	}
}

func (p *Position) checkHold(card Card, place int) error {
	switch {
	case !p.rules.Cell:
		return errors.New("these rules have no cell")
	case p.held != 0:
		return errors.New("the cell already holds " + p.deck[firstOf(p.held)].String())
	}
	return p.checkFree(card, place)
}

func (p *Position) checkRedeal() error {
	switch {
	case p.stockTop() != nowhere:
		return errors.New("the stock is not empty yet")
	case p.wasteTop() == nowhere:
		return errors.New("the waste is empty")
	case p.lastPass():
		return errors.New("no pass is left")
	}
	return nil
}

func (p *Position) checkPair(move Move, low, high int) error {
	if sum := move.low.Rank() + move.high.Rank(); sum != King {
		return errors.New("the ranks add up to " + strconv.Itoa(sum) + ", not 13")
	}
	if p.overlaps(low, high) || p.overlaps(high, low) {
		return nil
	}
	if err := p.checkFree(move.low, low); err != nil {
		return err
	}
	return p.checkFree(move.high, high)
}

func (p *Position) checkFree(card Card, place int) error {
	switch {
	case p.isFree(place):
		return nil
	case !p.Has(place):
		return errors.New(card.String() + " has already left the table")
	case p.lyingOn(place) != 0:
		return errors.New(card.String() + " is covered by " + p.deck[firstOf(p.lyingOn(place))].String())
	case place >= p.next:
		return errors.New(card.String() + " is still in the stock")
	}
	return errors.New(card.String() + " lies in the waste under " + p.deck[p.wasteTop()].String())
}

// overlaps reports whether the Overlap rule joins two places: upper is free and alone covers lower.
func (p *Position) overlaps(upper, lower int) bool {
	return p.rules.Overlap && p.Has(lower) && p.isFree(upper) && p.lyingOn(lower) == 1<<upper
}

func (p *Position) lastPass() bool { return p.pass == int(p.rules.Passes) }

func (p *Position) placeOf(card Card) int { return slices.Index(p.deck[:], card) }
