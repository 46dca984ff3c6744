#!/usr/bin/env bash
# Breaks each of the solver's shortcuts in turn, and fails unless the shortcut's own test then fails.
# The source is never touched: the compiler is shown a changed copy.
# Usage: scripts/test-mutants.sh [PATTERN], where PATTERN picks some tests by name.
set -euo pipefail
cd "$(dirname "$0")/../solver"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
survivors=0
only=${1:-}

# mutant TEST FILE TEXT REPLACEMENT
mutant() {
	local source
	[[ $1 =~ $only ]] || return 0
	source=$(<"$2")
	[[ $source == *"$3"* ]] || { echo "solver/$2 no longer holds: $3" >&2 && exit 1; }
	printf '%s\n' "${source/"$3"/"$4"}" >"$work/mutant.go"
	printf '{"Replace": {"%s": "%s"}}' "$PWD/$2" "$work/mutant.go" >"$work/overlay.json"
	go test -overlay "$work/overlay.json" -vet=off -c -o "$work/test" .
	if "$work/test" -test.run "^$1\$" -test.failfast -test.timeout 5m >"$work/log" 2>&1 || ! grep -q -- "--- FAIL: $1" "$work/log"; then
		echo "SURVIVED  $1: $3 -> $4"
		survivors=$((survivors + 1))
	else
		echo "caught    $1: $3"
	fi
}

mutant TestKingsAtOnce position.go '.Without(s.game.InPyramid[pyramid.King])' '.Without(s.game.InPyramid[pyramid.King] &^ 1)'
mutant TestKingsAtOnce position.go 't.Stock &^ s.game.InStock[pyramid.King]' 't.Stock'
mutant TestClock takes.go 'top := p.stock.Before(time.index()).Last()' 'top := p.stock.Before(time.index()).First()'
mutant TestClock clock.go 'uint64(cards.Before(deadline.index()))<<onePass' '0'
mutant TestOpenStock relax.go 'if blocks&pair != 0 {' 'if false {'
mutant TestOpenStock relax.go 'mates.Covers())&^pair' 'mates.Covers())'
mutant TestOpenStock relax.go 'chosenPair{pair, blocks}' 'chosenPair{pair, 0}'
mutant TestOpenStockOfWholeDeals relax.go 'blamed |= blocks' ''
mutant TestOpenStockOfWholeDeals relax.go 'blamed := s.kindInPyramid(rank)' 'var blamed board.Pyramid'
mutant TestOpenStock relax.go '(!s.game.ClearAll || !s.game.Rules.StockTop)' 'true'
mutant TestReservedPairs relax.go 'm.cards&^f.node.reserved != 0' 'true'
mutant TestSparePairs pairs.go 's.game.ClearAll && !s.game.Rules.StockTop' 's.game.ClearAll'
mutant TestSparePairs pairs.go 'p.stock, rank) < 0' 'p.stock, rank) < -1'
mutant TestOverlapLinesAreLegal pairs.go '.Under() != 0 {' '.Under() > board.Full {'
mutant TestLessons takes.go 'f.known.absent |= f.known.since' '_ = f.known.since'
mutant TestLessons lesson.go ' | board.Stock(blockers&-blockers&^thisPass)' ''
mutant TestLessons takes.go 'refuted &= s.refuteTake' 'refuted = s.refuteTake'
mutant TestLessons takes.go ' &^ f.now.window(why.since).cards()' ''
mutant TestSettledCards settled.go 'l.present&partners|stock' 'stock'
mutant TestSettledCards settled.go '|stock&others&^taken == 0' ' == 0'
mutant TestSettledCards settled.go 'l.present&kind != 0' 'false'
mutant TestSettledCards settled.go '|uint64(f.stock&cardPartners)' ''
mutant TestSettledCards takes.go '&^m.partners, f.cheap' ', f.cheap'
mutant TestSettledCards takes.go 'wait = wait.and(f.pairs)' ''
mutant TestSettledCards takes.go 's.hiddenMates(f.node, m.cards, m.rank) == 0' 'true'
mutant TestHopelessTakers takes.go 'case why.isHopeless():' 'case why.since == 0:'
mutant TestHopelessTakers nodes.go 'inStock&p.stock == 0' 'inStock&^p.stock != 0'
mutant TestDigs stocktop.go 'covered != 0 && from < f.now.passStart()' 'false'
mutant TestDigs stocktop.go 'k != f.key || l.absent&run != 0' 'false'
mutant TestDigs stocktop.go 'f.known.absent |= board.At(top)' ''
mutant TestDigs takes.go 'f.timely |= cards' ''
mutant TestDigs cancel.go 'return s.firstWaste' 'return 0'
mutant TestDigs cancel.go 'why.present |= (lone & stock).Lowest()' ''
mutant TestBuriedCards buried.go 'stuck.Count() >' 'stuck.Count() >='
mutant TestBuriedCards buried.go 'absent: missed' 'absent: 0 * missed'

mutant TestThreesVerdicts line.go 'taken.Stock = 0' ''
mutant TestThreesStops three.go 'wanted := t.game.InStock[pyramid.King]' 'var wanted board.Stock'
mutant TestThreesStops three.go 'spare && t.pyramidTakesAll()' 'spare'
mutant TestThreesStops threestops.go '(end-1) | end' '(end - 1)'
mutant TestThreesStops threestops.go 'pass := int(round.pass);' 'pass := 0;'
mutant TestThreesStops threestops.go 'e.lost[pass] |= round.stops' 'e.lost[pass] |= -(round.stops & -round.stops)'
mutant TestThreesStops threestops.go 'return at | at<<1' 'return at'
mutant TestThreesShortStock threerelax.go 'p.waste = min(p.waste, uint8(p.stock.Count()))' 'p.waste = 0'
mutant TestThreesShortStock threerelax.go '] &^ p.stock).From' ']).From'
mutant TestThreesShortStock three.go 'stockTop = t.openCard(p, board.Partner(rank))' ''
mutant TestThreesShortStock three.go 'Won(p.cards(), p.ordered())' 'Won(p.cards(), p.stock)'
mutant TestThreesDrawingOne threerelax.go 'for range p.waste {' 'for range p.waste + 1 {'
mutant TestThreesDrawingOne threerelax.go 'Pass: p.pass}' 'Pass: p.pass + 1}'

# Shortest lines.
mutant TestShortestLines shortest.go 's.game.Rules.Overlap && rest != 0' 'false'
mutant TestShortestLines shortest.go 's.game.Rules.StockTop && drawsOne &&' 'drawsOne &&'
mutant TestShortestLines shortest.go 'g.need(rank) > 0 || !s.pyramidTakesAll()' 'g.need(rank) > 0'
mutant TestShortestLines estimate.go 's.countedWithout(k, 1, taken)' 's.countedWithout(k, 2, taken)'
mutant TestThreesShortestLines shortest.go 'int(g.turns) <= 2*round' 'false'
mutant TestThreesShortestLines shortest.go 's.game.Rules.StockTop && drawsOne &&' 's.game.Rules.StockTop &&'
mutant TestDrawingOn frontier.go '<= int(g.moves) {' '<= int(g.moves)+1 {'
mutant TestDrawingOn turns.go 'from.pass < to.pass ||' 'from.pass <= to.pass ||'
mutant TestEstimateAndSunkenCards estimate.go 'ahead.Count()) + 1 +' 'ahead.Count()) + 2 +'
mutant TestEstimateAndSunkenCards sunken.go 'unclaimed&m.ofStock[ahead.First()] != 0' 'false'
mutant TestEstimateAndSunkenCards sunken.go 'loose |= m.pairs(newlyFreed, freed)' ''
mutant TestEstimateAndSunkenCards sunken.go 'waste := g.Waste() &^ kings' 'waste := g.Waste()'
mutant TestLazyKings lazykings.go 'gone := passed & g.drawnKings' 'gone := 0 * passed'
mutant TestShortestLines lazykings.go ' | g.WasteTop()&^g.drawnKings' ''
mutant TestDrawingOnMindsLazyKings lazykings.go '&^onTheWay == 0' '&^onTheWay >= 0'
mutant TestLazyKings shortest.go 'g.moves+uint16(kings.Count())' 'g.moves'
mutant TestBriefLines shortest.go 'thorough = false' ''

# Aims.
mutant TestBestWorth aimbest.go 'win.Verdict == Unwinnable && !a.game.ClearAll' 'win.Verdict == Unwinnable'
mutant TestBestWorth aimbest.go 'a.worth(0, 0)-removalScore' 'a.worth(0, 0)-2*removalScore'
mutant TestBestWorth aimbest.go 'a.failures.reset(&a.game) //' '//'
mutant TestBestWorth aimsearch.go 'kings &^ apex' 'kings'
mutant TestBestInFewestMoves aimsearch.go 'sure &^= d.mayStay' ''
mutant TestBestWorth aimsearch.go 'kings != 0 && drawsOne' 'kings != 0'
mutant TestBestInFewestMoves aimsearch.go 'kings &= t.StockTop()' ''
mutant TestBestWorth aimsearch.go 'seen |= 1 << t.Waste().Count()' 'seen |= 3 << t.Waste().Count()'
mutant TestBestWorth aimsearch.go 'turns > 0 && drawsOne &&' 'turns > 0 &&'
mutant TestOpenBound aimopen.go 'rank == pyramid.King || o.game.Rules.StockTop' 'rank == pyramid.King'
mutant TestOpenBound aimopen.go 'k.pairs(rank) > (cards' 'k.pairs(rank) >= (cards'
mutant TestWantedCards aimopen.go 'min(d.stockCards[rank], count)' 'max(d.stockCards[rank], count)'
mutant TestWantedCards aimestimate.go 'cards.Count()-spare' 'cards.Count()-spare+1'
mutant TestWantedCards aimestimate.go '(cards|a.game.InStock[board.Partner(rank)])' 'cards'
mutant TestWantedCards aimestimate.go '.Count() > partners' '.Count() >= partners'
mutant TestWantedCards aimestimate.go 'drawsOf(&a.game, advances)' 'advances'
mutant TestTheWall aimestimate.go 'excess(before)+excess(after) >' 'excess(before)+excess(after) >='
mutant TestTheWall aimestimate.go ' && !a.game.ClearAll &&' ' &&'
mutant TestTheWall aimestimate.go '!a.game.Rules.Overlap ||' 'true ||'
mutant TestTurningOn turns.go 'turned%3 == 0 ||' 'turned >= 0 ||'
mutant TestTurningOn aimfailures.go 'int(to.moves)+turns' 'int(to.moves)'

[ "$survivors" -eq 0 ]
