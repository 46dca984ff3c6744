package pyramid

import (
	"errors"
	"math/bits"
	"strconv"
)

// A View is what a player knows of a game: a position with Unseen in place of the cards that
// have not been in sight. It does not hold their order, so nothing that is given one can peek.
// It is a value, and equal views compare equal with ==.
type View struct {
	p Position // its deck has Unseen cards, and Gone where the removed card is not known
	// absent has the cards that the deck does not name. Each is unseen, or was removed.
	absent cardSet
}

// NewView sets up a game in progress that may have Unseen cards, or says why no game could
// have come to that table.
//
// A card that the table lacks is either unseen or removed. Removed cards are Kings and pairs,
// which settles the rank of a single Unseen card: it is filled in, with the first suit that fits.
func NewView(table Table, rules Rules) (View, error) {
	p, err := table.layOut(rules)
	if err != nil {
		return View{}, err
	}
	v := viewOf(p)
	if err := v.checkAbsent(); err != nil {
		return View{}, err
	}
	v = v.deduce()
	return v, v.checkInSight()
}

// View forgets the order of the cards that have not been in sight: in the first pass,
// those still in the stock, but for its top card under StockTop.
func (p Position) View() View {
	for rest := p.stock(); rest != 0 && p.pass == 1; rest &= rest - 1 {
		if place := firstOf(rest); !p.Free(place) {
			p.deck[place] = Unseen
		}
	}
	return viewOf(p).deduce()
}

func viewOf(p Position) View {
	v := View{p: p, absent: 1<<DeckSize - 1}
	for _, card := range &p.deck {
		v.absent &^= 1 << card
	}
	return v
}

// deduce names every card if at most one is unseen.
func (v View) deduce() View {
	if v.absent == 0 || v.Unseen() > 1 {
		return v
	}
	return View{p: v.Guess(func(n uint64) uint64 { return n - 1 })}
}

func (v View) checkInSight() error {
	if top := v.p.wasteTop(); top != nowhere && v.p.deck[top] == Unseen {
		return errors.New("the top of the waste lies face up, so it cannot be unseen (??)")
	}
	if top := v.p.stockTop(); v.p.Free(top) && v.p.deck[top] == Unseen {
		return errors.New("the top of the stock lies face up under these rules, so it cannot be unseen (??)")
	}
	return nil
}

// Position gives the game, if no card of it is unseen.
func (v View) Position() (p Position, known bool) {
	if v.absent != 0 {
		return Position{}, false
	}
	return v.p, true
}

// Unseen counts the cards on the table that the player does not know.
func (v View) Unseen() int { return v.count(Unseen) }

// Absent lists the cards that the unseen ones are among. If it has more than Unseen counts,
// the others were removed, and the view does not say which those are.
func (v View) Absent() []Card { return v.absent.cards() }

func (v View) count(blank Card) (n int) {
	for _, card := range &v.p.deck {
		if card == blank {
			n++
		}
	}
	return n
}

// PlayLine is Position.PlayLine. It also refuses a move that brings an unseen card into sight,
// because the view cannot say which card that is.
func (v View) PlayLine(line Line) (View, error) {
	for i, move := range line {
		next, err := v, v.checkKnown(move)
		if err == nil {
			next.p, err = v.p.Play(move)
		}
		if err == nil && next.checkInSight() != nil {
			err = errors.New("it turns up an unseen card (??), so give the position after it")
		}
		if err != nil {
			return v, errors.New("move " + strconv.Itoa(i+1) + " (" + move.String() + ") cannot be played: " + err.Error())
		}
		v = next
	}
	return v, nil
}

func (v View) checkKnown(move Move) error {
	cards := move.Cards()
	if card, isHold := move.Held(); isHold {
		cards = []Card{card}
	}
	for _, card := range cards {
		if v.p.placeOf(card) == nowhere {
			return errors.New(card.String() + " is not in sight")
		}
	}
	return nil
}

// Deck is Position.Deck with Unseen cards. A card that has left may be given as Gone.
func (v View) Deck() Deck { return v.p.deck }

// Table is Position.Table with Unseen cards. NewView reads it back.
func (v View) Table() Table { return v.p.Table() }

// Rules are the rules of this game.
func (v View) Rules() Rules { return v.p.rules }

// Pass is Position.Pass.
func (v View) Pass() int { return v.p.pass }

// Next is Position.Next.
func (v View) Next() int { return v.p.next }

// Cell is Position.Cell.
func (v View) Cell() (place int, isFull bool) { return v.p.Cell() }

// Has is Position.Has.
func (v View) Has(place int) bool { return v.p.Has(place) }

// Free is Position.Free. A free card is never unseen.
func (v View) Free(place int) bool { return v.p.Free(place) }

// Won is Position.Won.
func (v View) Won() bool { return v.p.Won() }

// Moves is Position.Moves.
func (v View) Moves() []Move { return v.p.Moves() }

// A cardSet has bit n set for card n.
type cardSet uint64

func (s cardSet) count() int { return bits.OnesCount64(uint64(s)) }

func (s cardSet) ofRank(rank int) cardSet { return s & (0b1111 << (4 * (rank - 1))) }

func (s cardSet) appendTo(cards []Card) []Card {
	for ; s != 0; s &= s - 1 {
		cards = append(cards, Card(bits.TrailingZeros64(uint64(s))))
	}
	return cards
}

func (s cardSet) cards() []Card { return s.appendTo(nil) }
