#!/usr/bin/env bash
# Breaks each of the solver's shortcuts in turn, and fails unless the shortcut's own test then fails.
# The source is never touched: the compiler is shown a changed copy. Each core takes one mutant at a time.
# Usage: scripts/test-mutants.sh [PATTERN], where PATTERN picks some by package and test, such as aim/TestTheWall.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
only=${1:-}
cores=$(getconf _NPROCESSORS_ONLN)
started=0

# try FOLDER TEST FILE TEXT REPLACEMENT leaves the file "caught" in FOLDER if the test fails.
try() {
	local source
	source=$(<"$3")
	[[ $source == *"$4"* ]] || { echo "MISSING   $3 no longer holds: $4" && return; }
	printf '%s\n' "${source/"$4"/"$5"}" >"$1/mutant.go"
	printf '{"Replace": {"%s": "%s"}}' "$PWD/$3" "$1/mutant.go" >"$1/overlay.json"
	go test -overlay "$1/overlay.json" -vet=off -ldflags='-s -w' -c -o "$1/test" "./$package" || return 0
	"$1/test" -test.run "^$2\$" -test.failfast -test.timeout 2m >"$1/log" 2>&1 || true
	rm "$1/test"
	if grep -q -- "--- FAIL: $2" "$1/log"; then
		touch "$1/caught"
		echo "caught    ${package##*/}/$2: $4"
	else
		echo "SURVIVED  ${package##*/}/$2: $4 -> $5"
	fi
}

# mutant TEST FILE TEXT REPLACEMENT, for a test of $package. A FILE with no folder is in that package.
mutant() {
	[[ $package/$1 =~ $only ]] || return 0
	local file=$2
	[[ $file == */* ]] || file=$package/$file
	((started < cores)) || wait -n || true
	started=$((started + 1))
	mkdir "$work/$started"
	try "$work/$started" "$1" "$file" "$3" "$4" &
}

key=internal/openstock/key.go open=internal/openstock/openstock.go
piles=solver/internal/search/piles.go stops=solver/internal/search/stops.go one=solver/internal/drawone/drawone.go

package=internal/openstock
mutant TestOpenStockOfWholeDeals openstock.go 'blamed |= blocks' ''
mutant TestOpenStockOfWholeDeals openstock.go 'blamed := g.KindInPyramid(rank)' 'var blamed board.Pyramid'

package=solver/internal/drawone
mutant TestKingsAtOnce "$key" '.Without(g.InPyramid[pyramid.King])' '.Without(g.InPyramid[pyramid.King] &^ 1)'
mutant TestKingsAtOnce drawone.go ':= t.Stock &^ s.Game.InStock[pyramid.King]' ':= t.Stock'
mutant TestClock takes.go 'top := p.stock.Before(time.index()).Last()' 'top := p.stock.Before(time.index()).First()'
mutant TestClock clock.go 'uint64(cards.Before(deadline.index()))<<onePass' '0'
mutant TestClock clock.go 'clockBits       = 9' 'clockBits       = 8'
mutant TestOpenStock "$open" 'if blocks&pair != 0 {' 'if false {'
mutant TestOpenStock "$open" 'mates.Covers())&^pair' 'mates.Covers())'
mutant TestOpenStock "$open" 'chosenPair{pair, blocks}' 'chosenPair{pair, 0}'
mutant TestOpenStock "$open" '(!g.ClearAll || !g.Rules.StockTop)' 'true'
mutant TestReservedPairs nodes.go 'm.cards&^f.node.reserved != 0' 'true'
mutant TestSparePairs "$key" 'g.ClearAll && !g.Rules.StockTop' 'g.ClearAll'
mutant TestSparePairs "$key" 'shortfall < 0' 'shortfall < -1'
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
mutant TestDigs digs.go 'covered != 0 && from < f.now.passStart()' 'false'
mutant TestDigs digs.go 'k != f.Key || l.absent&run != 0' 'false'
mutant TestDigs digs.go 'f.known.absent |= board.At(top)' ''
mutant TestDigs takes.go 'f.timely |= cards' ''
mutant TestDigs cancel.go 'return s.firstWaste' 'return 0'
mutant TestDigs cancel.go 'why.present |= (lone & stock).Lowest()' ''
mutant TestBuriedCards "$piles" 'stuck.Count() >' 'stuck.Count() >='
mutant TestBuriedCards buried.go 'absent: missed' 'absent: 0 * missed'

package=solver/internal/drawmany
mutant TestVerdicts solver/internal/search/plan.go 'board.Removal{Cards: taken.Cards}' 'taken'
mutant TestStops drawmany.go 'wanted |= s.Game.InStock[pyramid.King]' ''
mutant TestStops "$stops" ' | Stops(1)<<(cards.End()&31)&^1' ''
mutant TestStops "$stops" 'pass := int(reach[1].Pass)' 'pass := 0'
mutant TestStops "$stops" '|= reach[0].Stops' '|= reach[0].Stops | reach[1].Stops'
mutant TestStops "$stops" '(free | round.Stops.StockTops(cards))' 'free'
mutant TestStops "$stops" 'table[low.turned&3]' 'table[0]'
mutant TestShortStock relax.go 'p.cut = p.Stock&^open, cut' 'p.cut, p.Next = p.Stock&^open, cut, 0'
mutant TestShortStock relax.go '] &^ p.Stock).From' ']).From'
mutant TestShortStock drawmany.go 'stockTop = s.openCard(p, board.Partner(rank))' ''
mutant TestShortStock drawmany.go 'Won(p.Cards(), p.ordered())' 'Won(p.Cards(), p.Stock)'
mutant TestShortStock drawmany.go 'p.cut == uncut && s.Recalls' 's.Recalls'
mutant TestDrawingOne "$one" 'stock.Before(int(t.Next))' 'stock.Before(int(t.Next) + 1)'
mutant TestDrawingOne "$one" 'at(int(t.Pass), ' 'at(int(t.Pass)+1, '

package=solver/internal/shortest
mutant TestShortestLines shortest.go 's.game.Rules.Overlap && rest != 0' 'false'
mutant TestShortestLines shortest.go 's.game.Rules.StockTop && drawsOne &&' 'drawsOne &&'
mutant TestShortestLines shortest.go '!s.game.IsSparePair(g.Key, rank)' 'g.Need(rank) > 0'
mutant TestShortestLines estimate.go 's.countedWithout(k, 1, taken)' 's.countedWithout(k, 2, taken)'
mutant TestShortestLines shortest.go 'int(g.turns) <= 2*round' 'false'
mutant TestShortestLines shortest.go 's.game.Rules.StockTop && drawsOne &&' 's.game.Rules.StockTop &&'
mutant TestDominance frontier.go '<= int(g.moves) {' '<= int(g.moves)+1 {'
mutant TestDominance "$piles" 's.pass < to.pass ||' 's.pass <= to.pass ||'
mutant TestEstimateAndSunkenCards estimate.go 'ahead.Count()) + 1 +' 'ahead.Count()) + 2 +'
mutant TestEstimateAndSunkenCards sunken.go 'unclaimed&m.ofStock[ahead.First()] != 0' 'false'
mutant TestEstimateAndSunkenCards sunken.go 'loose |= m.pairs(newlyFreed, freed)' ''
mutant TestEstimateAndSunkenCards sunken.go 'waste := g.Waste() &^ kings' 'waste := g.Waste()'
mutant TestLazyKings lazykings.go 'gone := passed & g.drawnKings' 'gone := 0 * passed'
mutant TestShortestLines lazykings.go ' | g.WasteTop()&^g.drawnKings' ''
mutant TestDominanceMindsLazyKings lazykings.go '&^onTheWay == 0' '&^onTheWay >= 0'
mutant TestLazyKings shortest.go 'g.moves+uint16(kings.Count())' 'g.moves'

package=solver/internal/aim
mutant TestBestWorth aim.go 'isLost && !a.game.ClearAll' 'isLost'
mutant TestBestWorth aim.go 'a.worth(0, 0)-removalScore' 'a.worth(0, 0)-2*removalScore'
mutant TestBestWorth aim.go 'a.failures.reset(&a.game) //' '//'
mutant TestBestWorth search.go 'kings &^ apex' 'kings'
mutant TestBestInFewestMoves search.go 'sure &^= d.mayStay' ''
mutant TestBestWorth search.go 'kings != 0 && drawsOne' 'kings != 0'
mutant TestBestInFewestMoves search.go 'kings &= t.StockTop()' ''
mutant TestBestWorth search.go 'seen |= 1 << t.Waste().Count()' 'seen |= 3 << t.Waste().Count()'
mutant TestBestWorth search.go 'turns > 0 && drawsOne &&' 'turns > 0 &&'
mutant TestOpenBound open.go 'rank == pyramid.King || o.game.Rules.StockTop' 'rank == pyramid.King'
mutant TestOpenBound open.go 'k.pairs(rank) > (cards' 'k.pairs(rank) >= (cards'
mutant TestWantedCards open.go 'min(d.stockCards[rank], count)' 'max(d.stockCards[rank], count)'
mutant TestWantedCards estimate.go 'cards.Count()-spare' 'cards.Count()-spare+1'
mutant TestWantedCards estimate.go '(cards|a.game.InStock[board.Partner(rank)])' 'cards'
mutant TestWantedCards "$piles" 'stuck.Count() >' 'stuck.Count() >='
mutant TestWantedCards estimate.go 'search.Draws(&a.game, advances)' 'search.Draws(&a.game, 3*advances)'
mutant TestTheWall estimate.go 'excess(before)+excess(after) >' 'excess(before)+excess(after) >='
mutant TestTheWall estimate.go ' && !a.game.ClearAll &&' ' &&'
mutant TestTheWall estimate.go '!a.game.Rules.Overlap ||' 'true ||'
mutant TestDominance "$piles" 'turned%g.Rules.Draw.Cards() == 0 ||' 'turned >= 0 ||'
mutant TestDominance failures.go 'int(to.moves)+turns' 'int(to.moves)'

package=solver/internal/cell
mutant TestVerdicts cell.go 'if g.Board.Rules.Draw == pyramid.DrawOne {' 'if true {'
mutant TestVerdicts cell.go 'g.RemoveWhileFree(&p.Table, g.OfRank[pyramid.King])' 'g.Remove(&p.Table, p.Free&g.OfRank[pyramid.King])'
mutant TestStoredLosses cell.go 'uint64(s.game.RankOf(t.Held))' '1'
mutant TestStoredLosses cell.go '.Has(p.Piles)' '[p.Pass] != 0'
mutant TestOpenStock open.go '(t.Spread | t.Held)' 't.Spread'
mutant TestOpenStock open.go 'if need <= 0 {' 'if need <= 1 {'
mutant TestOpenStock open.go 'needs<<pyramid.PyramidSize | ' ''
mutant TestOpenStock moves.go ' || s.spreadHoldWins(p)' ''
mutant TestVerdicts moves.go 'notFree := p.Cards() &^ p.Free' 'notFree := p.Spread &^ p.Free'
mutant TestVerdicts moves.go 'next.Free&g.OfRank[pyramid.King] != 0 && s.wins(next) || ' ''
mutant TestVerdicts moves.go 's.pairWins(&next, g.Under(rest))' 's.pairWins(&next, g.Under(rest)&next.Free)'
mutant TestVerdicts moves.go 'cover != cover.Lowest()&p.Free' 'cover != cover&p.Free'

package=solver/internal/pairing
mutant TestGiza order.go 'return before | dug, ok' 'return dug, ok'
mutant TestGiza pairing.go 'before&o.after[rest.First()]|after' 'after'
mutant TestGiza order.go 'o.link(before, pair|after)' 'o.link(before, pair)'
mutant TestDrawingOne order.go 'o.link(pair, after)' ''
mutant TestDrawingOne order.go 'return before | dug, ok' 'return before | 0*dug, ok'
mutant TestDrawingOne order.go 'earlier |= s.pairOf[rest.First()] | o.before[rest.First()]' ''
mutant TestDrawingOne order.go 'o.before[place]&o.taken[pass]' 'o.before[place]&taken'
mutant TestDrawingOne order.go 'before |= redeal | o.before[pyramid.DeckSize]' ''
mutant TestDrawingOne order.go 'p.Ahead() | p.WasteTop()' 'p.Stock'
mutant TestDrawingOne pairing.go ' && pair&^s.stock.waste != 0' ''
mutant TestDrawingOne pairing.go 'before&o.taken[1]' 'before&s.stock.cards'
mutant TestDrawingSeveral order.go '!g.Board.Rules.StockTop' 'true'
mutant TestDrawingSeveral order.go 'tableau.SetOf(stops), all}' 'tableau.SetOf(stops), tableau.SetOf(stops)}'

package=solver
mutant TestBriefLines solver/internal/shortest/shortest.go 'thorough = false' ''
mutant TestSequelsAgreeWithGameTrees sequels.go 'q.game.Rules.StockTop || ' ''
mutant TestSequelsAgreeWithGameTrees sequels.go '&s.drawOne, q.start)' '&s.drawOne, t)'
mutant TestEachSequelHasTheWholeLimit sequels.go 's.limit, 0, searcher' 's.limit, s.drawOne.Budget.Positions, searcher'

package=advice/internal/expert
mutant TestJumpsEndAPassAsStepsDo playout.go 'top = stock.Before(top).Last()' ''
mutant TestAnEditionKeepsItsChoices race.go 'uint64(e.sample.game.RankAt(rest.First()))' '1'

package=grader
mutant TestJumpsMakeTheSameChoicesAsSteps jumps.go 'left&m.needs[0], left&m.needs[1]' 'left&m.needs[0], left'
mutant TestJumpsMakeTheSameChoicesAsSteps jumps.go 'kings = kings.From(top)' ''
mutant TestExactRatesMatchAPlainSumOnEndgames exactfamily.go 'if !c.rules.StockTop {' 'if true {'
mutant TestExactRatesMatchAPlainSumOnEndgames exactfamily.go 'stock, rank) == 0' 'stock, rank) <= 1'
mutant TestExactRatesMatchAPlainSumOnEndgames exactfamily.go '-(f.cards&g.InPyramid[rank]).Count())' ')'
mutant TestExactRatesMatchAPlainSumOnEndgames exactfamily.go ' + suits*oneOfRank(pyramid.King)' ''
mutant TestExactRatesMatchAPlainSumOnEndgames exactflow.go 'pass+1 == int(c.rules.Passes)' 'pass+2 >= int(c.rules.Passes)'
mutant TestExactRatesMatchAPlainSumOnEndgames exactstock.go ' &^ oneOfRank(blank)' ''

wait
caught=$(find "$work" -name caught | wc -l)
echo "$caught of $started mutants were caught."
((started > 0 && caught == started))
