package expert

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// The quick policy takes a free stock card whenever that does not lengthen the wait, and otherwise
// turns the stock. It looks only at free cards, so what it wins can be won without peeking.

// takes gives the stage after the quick policy has taken a card of a rank, or noStage if it lets it go by.
func (w *waitTable) takes(id stageID, rank int) stageID {
	if next := w.stages[id].takes[rank&15]; next != unexplored {
		return next
	}
	return w.explore(id, rank)
}

func (w *waitTable) explore(id stageID, rank int) stageID {
	next := id
	if rank != pyramid.King {
		if next = w.bestTake(id, rank); w.waitOf(next) > w.waitOf(id) {
			next = noStage
		}
	}
	if w.stages[id].takes[rank] = next; next == noStage {
		w.stages[id].letsGo |= 1 << rank
	}
	return next
}

// A playout is a game of the quick policy. Pairs inside the pyramid wait until a take needs them.
type playout struct {
	stage stageID
	stock board.Stock // with the waste
}

// finishPass plays on from a place in the stock until all of it has been turned.
func (e *Expert) finishPass(p playout, next uint8) playout {
	if rules := &e.sample.game.Rules; rules.Draw == pyramid.DrawOne && !rules.StockTop {
		return e.jumpThroughPass(p, next)
	}
	return e.stepThroughPass(p, next)
}

func (e *Expert) stepThroughPass(p playout, next uint8) playout {
	game := &e.sample.game
	waste, ahead := p.stock.Before(int(next)), p.stock.From(int(next))
	for stockTop, draw := game.Rules.StockTop, game.Rules.Draw.Cards(); ; {
		if top := waste.Last(); waste != 0 {
			if after := e.waits.takes(p.stage, game.RankAt(top)); after != noStage {
				p.stage, waste = after, waste&^board.At(top)
				continue
			}
		}
		if ahead == 0 {
			return playout{p.stage, waste}
		}
		if stockTop {
			rank := game.RankAt(ahead.First())
			if after := e.waits.takes(p.stage, rank); after != noStage {
				p.stage, ahead = after, ahead&(ahead-1)
				continue
			}
			if waste != 0 && game.RankAt(waste.Last()) == board.Partner(rank) && e.isSpare(p.stage, waste|ahead, rank) {
				waste, ahead = waste&^board.At(waste.Last()), ahead&(ahead-1)
				continue
			}
		}
		for range draw {
			waste, ahead = waste|ahead.Lowest(), ahead&(ahead-1)
		}
	}
}

// jumpThroughPass is stepThroughPass made fast for single draws with no stock top. It skips the cards
// that are known to go by, and the Kings, which leave whenever they are in the way.
func (e *Expert) jumpThroughPass(p playout, next uint8) playout {
	game := &e.sample.game
	stock := p.stock &^ game.InStock[pyramid.King]
	for top := stock.Before(int(next)).Last(); ; {
		here := &e.waits.stages[p.stage]
		stops := stock.From(top) &^ e.sample.ofRanks(here.letsGo)
		if stops == 0 {
			return playout{p.stage, stock}
		}
		top = stops.First()
		after := here.takes[game.RankAt(top)]
		if after == unexplored {
			after = e.waits.explore(p.stage, game.RankAt(top))
		}
		if after != noStage {
			p.stage, stock = after, stock&^board.At(top)
			top = stock.Before(top).Last()
		}
	}
}

// isSpare reports whether the stock has more cards of a rank than the pyramid could take. Two such
// cards can leave together, and the stage need not hear of it.
func (e *Expert) isSpare(id stageID, stock board.Stock, rank int) bool {
	game := &e.sample.game
	return (stock & game.InStock[rank]).Count() > (e.waits.stages[id].cards & game.InPyramid[board.Partner(rank)]).Count()
}

// winsQuickly plays the passes that follow one, counted from 0.
func (e *Expert) winsQuickly(p playout, pass uint8) bool {
	game := &e.sample.game
	for piles := (board.Piles{Pass: pass}); e.waits.waitOf(p.stage) != 0 || !game.Won(0, p.stock); piles.Pass++ {
		before := p
		if game.IsLastPass(piles) {
			return false
		}
		if p = e.finishPass(p, 0); p == before {
			return false
		}
	}
	return true
}
