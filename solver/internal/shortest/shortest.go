// Package shortest finds a win with the fewest moves, by A* search. It counts every draw and every
// stock King, which the searches for a verdict skip. Its shortcuts all keep lengths:
//
//   - Pyramid Kings and pairs at once (this file): they cost one move whenever they are made, and
//     change nothing in the stock. So a pair that is passed over is never made later.
//   - Passing Kings (this file): with StockTop, taking a King from the stock costs no more than drawing it.
//   - Lazy Kings (lazykings.go): without StockTop, a stock King is paid for only once it is in the way.
//   - Dominance (frontier.go): a state is dropped if another with the same cards can draw its way
//     to it in no more moves.
//   - The estimate (estimate.go) is A*'s lower bound: the fewest removals with an open stock, and
//     the draws up to a card that no win can do without.
//   - Sunken cards (sunken.go) are waste cards that cannot be dug out in this pass. They raise the estimate.
//
// retrace.go turns the visited states into moves.
package shortest

import (
	"pyramidgen/internal/board"
	"pyramidgen/internal/hashtable"
	"pyramidgen/internal/openstock"
	"pyramidgen/pyramid"
	"pyramidgen/solver/internal/search"
)

// A Search shortens one game at a time, and keeps its memory for the next.
type Search struct {
	game      openstock.Game
	frontier  frontier
	openGames hashtable.Table[openGame]
	mates     mates
}

// Find gives the shortest win that it finds, or nil if none has fewer moves than a bound.
//
// It is a beam search: of the states with the same pass and number of cards, it visits only as many
// as width. It is thorough, and so no win is shorter, if it left none out and did not give up.
func (s *Search) Find(start pyramid.Position, bound, width int, budget *search.Budget) (line pyramid.Line, thorough bool) {
	s.load(&start, bound)
	win, thorough := s.findShorter(board.TableOf(&start), width, budget)
	if win == nil {
		return nil, thorough
	}
	return s.retrace(start, win), thorough
}

// Full reports whether the search's memory has reached its cap.
func (s *Search) Full() bool { return s.frontier.full() }

func (s *Search) load(start *pyramid.Position, bound int) {
	deck := start.Deck()
	s.game.Load(&deck, start.Rules())
	s.frontier.reset(bound, &s.game.Game)
	s.openGames.Reset()
	s.mates.load(&s.game.Game)
}

// A state is a table with the moves that led to it.
type state struct {
	openstock.Key
	board.Piles
	drawnKings board.Stock // the lazy Kings that these moves have drawn
	turns      uint8       // draws and redeals since the last removal
	fresh      bool        // not visited since the last removal
	moves      uint16
	from       ref // the visit that the last removal was made from
}

func (s *Search) findShorter(start board.Table, width int, budget *search.Budget) (win *state, thorough bool) {
	var visits [pyramid.MostPasses][pyramid.DeckSize + 1]int
	f := &s.frontier
	k, _ := s.game.KeyOf(start.Cards, start.Stock)
	s.settle(state{Key: k.Needs() | openstock.Key(start.Cards), Piles: start.Piles, fresh: true}, 0, 0)
	for thorough = true; ; {
		g, found := f.pop()
		alike := &visits[g.Pass][g.Cards().Count()+g.Stock.Count()]
		switch {
		case !found:
			return nil, thorough
		case s.game.Won(g.Cards(), g.Stock):
			win := g // a copy, so that g need not be on the heap
			return &win, thorough
		case !g.fresh:
		case f.isDominated(&g):
			continue
		case *alike == width:
			thorough = false
			continue
		case !budget.Spend():
			return nil, false
		default:
			*alike++
			g.from, g.fresh = f.visit(&g), false
		}
		s.takeFromStock(g)
		if open := s.openGame(g.Key); s.turnToOffer(&g, open.wanted) {
			f.push(&g, s.estimate(&g, open))
		}
	}
}

// settle takes some pyramid cards and the Kings that they free. It queues that state, and each
// that follows from pairs of the cards that were not free before.
func (s *Search) settle(g state, taken, freeBefore board.Pyramid) {
	g.Key, g.moves = s.countedWithout(g.Key, g.moves, taken)
	s.enqueue(g)
	for pair := range s.newPairs(g.Cards(), freeBefore) {
		if rank := s.game.RankOf(pair); !s.game.IsSparePair(g.Key, rank) {
			next := g
			next.Key, next.moves = g.AfterPair(rank), g.moves+1
			s.settle(next, pair, freeBefore)
		}
	}
}

// countedWithout is openstock's Without, and adds the Kings to a count of moves.
func (s *Search) countedWithout(k openstock.Key, moves uint16, taken board.Pyramid) (openstock.Key, uint16) {
	next := s.game.Without(k, taken)
	return next, moves + uint16((k.Cards() &^ taken &^ next.Cards()).Count())
}

// newPairs yields the pairs inside a pyramid, but for those of two cards that were free before.
func (s *Search) newPairs(cards, freeBefore board.Pyramid) func(yield func(board.Pyramid) bool) {
	return func(yield func(board.Pyramid) bool) {
		free := cards.Free()
		for rest := free &^ freeBefore; rest != 0; rest &= rest - 1 {
			for mates := s.game.Mates(cards, rest.Lowest(), rest|free&freeBefore); mates != 0; mates &= mates - 1 {
				if !yield(rest.Lowest() | mates.Lowest()) {
					return
				}
			}
		}
		// Under Overlap, a card that was free before may only now cover its partner alone.
		for rest := free & freeBefore; s.game.Rules.Overlap && rest != 0; rest &= rest - 1 {
			for mates := s.game.Mates(cards, rest.Lowest(), 0); mates != 0; mates &= mates - 1 {
				if !yield(rest.Lowest() | mates.Lowest()) {
					return
				}
			}
		}
	}
}

// enqueue turns a state's stock until it offers a removal, and queues it there.
func (s *Search) enqueue(g state) {
	open := s.openGame(g.Key)
	if open.cost < search.Unreachable && (s.isReady(&g, open.wanted) || s.turnToOffer(&g, open.wanted)) {
		s.frontier.push(&g, s.estimate(&g, open))
	}
}

// isReady reports whether a game is won, or offers a wanted card or a pair.
func (s *Search) isReady(g *state, wanted board.Stock) bool {
	cards, pair := s.offers(g)
	return cards&wanted != 0 || pair != 0 || s.game.Won(g.Cards(), g.Stock)
}

// turnToOffer turns the stock, once at least, until the state is ready. It reports false if it never is.
func (s *Search) turnToOffer(g *state, wanted board.Stock) bool {
	if s.hasLazyKings() {
		return s.strideTo(g, wanted&^s.game.InStock[pyramid.King])
	}
	for s.turnStock(g) {
		if s.isReady(g, wanted) {
			return true
		}
	}
	return false
}

// offers gives the stock cards that are worth taking now, and any two of them that pair.
// With StockTop, a card that was just drawn alone could have been taken a move sooner.
func (s *Search) offers(g *state) (cards, pair board.Stock) {
	if s.hasLazyKings() {
		return s.lazyOffers(g), 0
	}
	under, top := g.WasteTop(), g.StockTop()
	if !s.game.Rules.StockTop {
		return under, 0
	}
	if top != 0 && under&s.game.InStock[board.Partner(s.game.RankAt(top.First()))] != 0 {
		pair = under | top
	}
	if s.game.Rules.Draw != pyramid.DrawOne {
		return under | top, pair
	}
	cards = top &^ s.game.InStock[pyramid.King] // turnStock takes those
	if g.turns == 0 {
		cards |= under
	}
	return cards, pair
}

func (s *Search) takeFromStock(g state) {
	cards, pair := s.offers(&g)
	for ; cards != 0; cards &= cards - 1 {
		s.takeStockCard(g, cards.Lowest())
	}
	if pair == 0 {
		return
	}
	g.Key = s.game.AfterStockPair(g.Key, g.Stock, s.game.RankAt(pair.First()))
	s.take(g, board.Removal{Stock: pair})
}

func (s *Search) takeStockCard(g state, card board.Stock) {
	rank := s.game.RankAt(card.First())
	if rank == pyramid.King {
		s.take(g, board.Removal{Stock: card})
	}
	if s.hasLazyKings() {
		kings := g.Waste().From(card.First() + 1) // those that lie on the card
		g.Stock, g.moves = g.Stock&^kings, g.moves+uint16(kings.Count())
	}
	for takers := g.Cards().Free() & s.game.InPyramid[board.Partner(rank)]; takers != 0; takers &= takers - 1 {
		s.take(g, board.Removal{Cards: takers.Lowest(), Stock: card})
	}
}

func (s *Search) take(g state, taken board.Removal) {
	g.Stock, g.moves, g.turns, g.fresh = g.Stock&^taken.Stock, g.moves+1, 0, true
	s.settle(g, taken.Cards, g.Cards().Free())
}

// turnStock moves on by one move. It reports false once the stock has gone round, or cannot.
func (s *Search) turnStock(g *state) bool {
	g.moves++
	drawsOne := s.game.Rules.Draw == pyramid.DrawOne
	if top := g.StockTop(); s.game.Rules.StockTop && drawsOne && top&s.game.InStock[pyramid.King] != 0 {
		g.Stock &^= top
		return true
	}
	piles, turned := s.game.Turn(g.Piles)
	g.Piles, g.turns = piles, g.turns+1
	round := search.Draws(&s.game.Game, g.Stock.Count()) + 1
	// Drawing several, the next pass may turn up other cards than this one, so there it goes round twice.
	return turned && (int(g.turns) <= round || !drawsOne && int(g.turns) <= 2*round)
}
