package grader

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
)

// This file is playInSteps made fast for the usual case, a player who draws one card
// without StockTop. It makes the same choices from the same random numbers. It skips the draws at
// which no pair is in sight, and looks up each pyramid's moves in a graph that the plays of a deal share.

// Here a stock card's slot is its index plus one. Slot 0 is the bare table under the waste,
// which is always there and pairs with nothing, so that the waste always has a top.
const bareTable board.Stock = 1

func slotsOf(stock board.Stock) board.Stock { return stock << 1 }

// A shape is the cards that are left of a pyramid, with its moves: first the pairs inside it,
// then by rank the takes, which pair a free card with the top of the waste.
type shape struct {
	stops   board.Stock         // the slots at which a pair is in sight
	pairs   uint32              // inside the pyramid
	options [32]uint8           // by slot: the pairs in sight with that top of the waste
	skip    [32]uint8           // by slot: the takes of other ranks that come before its own
	next    [maxOptions]shapeID // by move: the shape that follows, or unexplored
	cards   board.Pyramid
}

// fromWaste is all ones if an option is a take. A mask spares a branch that no processor could predict.
func (s *shape) fromWaste(option uint32) uint32 { return uint32(int32(s.pairs-1-option) >> 31) }

type shapeID uint16

const (
	unexplored shapeID = 0
	firstShape shapeID = 1
	// maxShapes is a power of two above the 1,430 shapes that a pyramid can have.
	maxShapes = 2048
)

// A move is a pair of a shape, with what the tips say about it.
type move struct {
	cards board.Pyramid // those that it takes
	// It strands a card if it leaves no card in one of these sets of slots. One that is not needed has bareTable.
	needs [2]board.Stock
	freed int
}

// strands asks only which ranks are left in the stock after the move, and not where.
func (m *move) strands(left board.Stock) bool { return min(left&m.needs[0], left&m.needs[1]) == 0 }

type graph struct {
	shapes *[maxShapes]shape
	moves  *[maxShapes][maxOptions]move
	ids    map[board.Pyramid]shapeID
}

func newGraph() graph {
	return graph{new([maxShapes]shape), new([maxShapes][maxOptions]move), make(map[board.Pyramid]shapeID, maxShapes)}
}

func (s *Simulator) loadGraph() {
	clear(s.graph.ids)
	s.shapeOf(s.without(board.Full, 0))
}

func (s *Simulator) shapeOf(cards board.Pyramid) shapeID {
	if id, known := s.graph.ids[cards]; known {
		return id
	}
	id := firstShape + shapeID(len(s.graph.ids))
	s.graph.ids[cards] = id
	pairs, wanted := s.survey(cards)
	here, moves := &s.graph.shapes[id], s.graph.moves[id][:0]
	*here = shape{cards: cards, pairs: uint32(pairs), stops: slotsOf(wanted)}
	for _, pair := range s.options[:pairs] {
		moves, here.stops = append(moves, s.moveOf(cards, pair.Cards)), ^board.Stock(0)
	}
	for slot := range here.options {
		here.options[slot] = uint8(pairs)
	}
	for free := cards.Free(); free != 0; free &^= s.game.InPyramid[s.game.RankOf(free)] {
		rank := s.game.RankOf(free)
		takers := free & s.game.InPyramid[rank]
		for slots := slotsOf(s.game.InStock[board.Partner(rank)]); slots != 0; slots &= slots - 1 {
			here.options[slots.First()], here.skip[slots.First()] = uint8(pairs+takers.Count()), uint8(len(moves)-pairs)
		}
		for ; takers != 0; takers &= takers - 1 {
			moves = append(moves, s.moveOf(cards, takers.Lowest()))
		}
	}
	return id
}

func (s *Simulator) moveOf(cards, taken board.Pyramid) move {
	if s.settings.Player != Tips {
		return move{cards: taken}
	}
	m, rank := move{taken, [2]board.Stock{bareTable, bareTable}, cardsFreed(cards, taken)}, s.game.RankOf(taken)
	for i, rank := range [...]int{rank, board.Partner(rank)} {
		if s.view.leansOnPiles(cards, taken, rank) {
			m.needs[i] = slotsOf(s.game.InStock[rank])
		}
	}
	return m
}

// These two differ in size, so that the compiler gives each player a loop without the other's code.
type (
	casually [0]bool
	withTips [1]bool
)

// playInJumps plays one game, and counts the cards left to clear.
func playInJumps[How casually | withTips](s *Simulator, random splitmix.Stream) int {
	var how How
	shapes, id, byTips := s.graph.shapes, firstShape, len(how) == len(withTips{})
	kings := slotsOf(s.game.InStock[pyramid.King]) // those not yet drawn
	stock := slotsOf(board.FullStock)&^kings | bareTable
	for pass, cardsAtStart := 1, pyramid.DeckSize; ; pass++ {
		for top := 0; ; {
			here := &shapes[id%maxShapes]
			stops := (stock & here.stops).From(top)
			if stops == 0 {
				break
			}
			top = stops.First()
			kings = kings.From(top)
			var move uint32
			var takes bool
			if options := uint32(here.options[top]); !byTips {
				chance := random.Next()
				move, takes = pickBelow(chance, options), highHalf(chance) >= s.view.missAll[options%maxOptions]
			} else { // as chooseByTips does, but from the graph
				best := int64(-1)
				for option := range options {
					chance, fromWaste := random.Next(), here.fromWaste(option)
					m := &s.graph.moves[id%maxShapes][(option+uint32(here.skip[top])&fromWaste)%maxOptions]
					strands := m.strands(stock &^ (board.At(top) & board.Stock(fromWaste)))
					if highHalf(chance) >= s.view.missAll[1] && (!strands || pass == int(s.rules.Passes)) {
						if score := tipsScore(strands, false, fromWaste == 0, m.freed, chance); score > best {
							move, best = option, score
						}
					}
				}
				takes = best >= 0
			}
			if !takes {
				// Draw. A King leaves at once, which gives the same top a second look.
				drawn := (stock.From(top+1) | kings).Lowest()
				if drawn == 0 {
					break
				} else if drawn&kings == 0 {
					top = drawn.First()
				}
				kings &^= drawn
				continue
			}
			fromWaste := here.fromWaste(move)
			move = (move + uint32(here.skip[top])&fromWaste) % maxOptions
			stock &^= board.At(top) & board.Stock(fromWaste)
			top = stock.Before(top + 1).Last()
			if here.next[move] == unexplored {
				here.next[move] = s.shapeOf(s.without(here.cards, s.graph.moves[id][move].cards))
			}
			id = here.next[move]
		}
		cards, waste := shapes[id].cards, stock&^bareTable
		left, cardsNow := s.cardsToClear(cards, waste), cards.Count()+waste.Count()
		if left == 0 || waste == 0 || !s.turnsBack(pass, cardsAtStart, cardsNow) {
			return left
		}
		kings, cardsAtStart = 0, cardsNow
	}
}
