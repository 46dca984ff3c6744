package advice

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/ruletest"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A kindGame plays out the game by which blockers are defined, one removal at a time.
type kindGame struct {
	p    pyramid.Position
	deck pyramid.Deck
	set  uint64 // the places that need a partner
	lost map[uint64]bool
}

func isBlocked(p pyramid.Position, set uint64) bool {
	return !kindGame{p, p.Deck(), set, map[uint64]bool{}}.clears(p.Left())
}

func isCovered(left uint64, place int) bool {
	row, _ := rowAndColumn(place)
	return row < pyramid.Rows-1 && left>>(place+row+1)&3 != 0
}

func (g kindGame) clears(left uint64) bool {
	if left&g.set == 0 || g.lost[left] {
		return left&g.set == 0
	}
	var moves []uint64
	for a := range pyramid.DeckSize {
		if left>>a&1 == 0 || isCovered(left, a) {
			continue
		}
		rest, isPartner := left&^(1<<a), false
		for b := range pyramid.DeckSize {
			if rest>>b&1 == 0 || g.deck[a].Rank()+g.deck[b].Rank() != pyramid.King || (g.set>>a|g.set>>b)&1 == 0 {
				continue
			}
			isPartner = true
			free := !isCovered(left, b) || g.p.Rules().Overlap && !isCovered(rest, b)
			if free && (min(a, b) < pyramid.PyramidSize || g.p.Rules().StockTop) {
				moves = append(moves, 1<<a|1<<b)
			}
		}
		if mayGoAlone := a < pyramid.PyramidSize && g.set>>a&1 == 0 || g.deck[a].Rank() == pyramid.King; mayGoAlone && !isPartner {
			return g.clears(rest) // it is of no use to anyone
		} else if mayGoAlone {
			moves = append(moves, 1<<a)
		}
	}
	g.lost[left] = !slices.ContainsFunc(moves, func(move uint64) bool { return g.clears(left &^ move) })
	return !g.lost[left]
}

// mustLeave gives the places that the goal asks for.
func mustLeave(p pyramid.Position) uint64 {
	if p.Rules().Goal == pyramid.ClearAll {
		return p.Left()
	}
	return p.Left() % (1 << pyramid.PyramidSize)
}

// anyBlocked reports whether a set is blocked once it has so many more of some places.
func anyBlocked(p pyramid.Position, set, places uint64, more int) bool {
	if more == 0 {
		return isBlocked(p, set)
	}
	for ; places != 0; places &= places - 1 {
		if anyBlocked(p, set|places&-places, places&(places-1), more-1) {
			return true
		}
	}
	return false
}

func wantSmallestBlockers(t *testing.T, p pyramid.Position, places []int) {
	t.Helper()
	var set uint64
	for _, place := range places {
		set |= 1 << place
	}
	if set&^mustLeave(p) != 0 || !isBlocked(p, set) || anyBlocked(p, 0, mustLeave(p), len(places)-1) {
		t.Fatalf("%v, %+v: the places %v are no smallest blocked set", p.Rules(), p.Table(), places)
	}
}

func TestBlockersOfWholeDealsAreBlockedAndFewest(t *testing.T) {
	sizes := map[int]int{}
	for n := uint64(1); n <= 60; n++ {
		rules := pyramid.Standard()
		rules.Overlap = n%3 == 0
		if places, _ := blockersOf(deal(n, rules)); places != nil && sizes[len(places)] < 6-len(places) {
			wantSmallestBlockers(t, deal(n, rules), places)
			sizes[len(places)]++
		}
	}
	if len(sizes) < 4 {
		t.Errorf("the sizes tried were only %v", sizes)
	}
}

// smallTable deals pairs of a few ranks, and a King, to the top four rows and a short stock.
func smallTable(random *rand.Rand, rules pyramid.Rules) pyramid.Position {
	const places, queenOfSpades, king = 10, 47, 48
	for {
		cards := []pyramid.Card{king}
		for _, low := range random.Perm(20)[:7+random.IntN(3)] {
			cards = append(cards, pyramid.Card(low), pyramid.Card(queenOfSpades-low))
		}
		random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		table := pyramid.Table{Stock: cards[places:], Pass: 1}
		if rules.Draw == pyramid.DrawTwo { // the first pass leaves an even stock
			table.Waste, table.Stock = table.Stock[:1], table.Stock[1:]
		}
		copy(table.Pyramid[:], append(cards[:places:places], slices.Repeat([]pyramid.Card{pyramid.Gone}, pyramid.PyramidSize)...))
		if p, err := pyramid.NewPosition(table, rules); err == nil {
			return p
		}
	}
}

// explore plays every line, pass by pass, with no limit on the passes. It gives the fewest
// that win, or 0, and the most pyramid cards that can be cleared within the rules' own.
func explore(t *testing.T, start pyramid.Position) (passes, cards int) {
	rules := start.Rules()
	allowed := rules.Passes
	rules.Passes = pyramid.Unlimited
	start, err := pyramid.NewPosition(start.Table(), rules)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[[2]uint64]bool{}
	for pass, todo := 1, []pyramid.Position{start}; len(todo) > 0; pass++ {
		var turnedBack []pyramid.Position
		for len(todo) > 0 {
			p := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			held, _ := p.Cell()
			key := [2]uint64{p.Left(), uint64(held<<8 | len(p.Waste()))}
			if seen[key] {
				continue
			}
			if seen[key] = true; p.Won() {
				return pass, cards
			}
			if allowed == pyramid.Unlimited || pass <= int(allowed) {
				cards = max(cards, pyramid.PyramidSize-bits.OnesCount64(p.Left()%(1<<pyramid.PyramidSize)))
			}
			for _, move := range p.Moves() {
				if next, _ := p.Play(move); move == pyramid.Redeal() {
					turnedBack = append(turnedBack, next)
				} else {
					todo = append(todo, next)
				}
			}
		}
		todo = turnedBack
	}
	return 0, cards
}

func TestEveryPartOfALossAgreesWithAPlainSearch(t *testing.T) {
	random, s := rand.New(rand.NewPCG(17, 1)), solver.New(0)
	causes := map[string]int{"never leave": 0, "cannot both": 0, "block each other:": 0, "needs 2": 0, "needs 3": 0, "needs 4": 0, "draws of three": 0, "brought together": 0}
	for _, rules := range ruletest.Usual() {
		for range 40 {
			p := smallTable(random, rules)
			if result, _ := s.Decide(t.Context(), p); result.Verdict != solver.Unwinnable {
				continue
			}
			loss, err := lossOf(t.Context(), s, p)
			if err != nil || loss.Reason == "" {
				t.Fatalf("%v, %+v: got %+v, %v", rules, p.Table(), loss, err)
			}
			for cause := range causes {
				if strings.Contains(loss.Reason, cause) {
					causes[cause]++
				}
			}
			passes, cards := explore(t, p)
			if loss.Passes != passes || loss.PassesProved != (passes > 0) || loss.MostCards != cards || !loss.MostCardsProved {
				t.Fatalf("%v, %+v: got %+v, want %d passes and %d cards", rules, p.Table(), loss, passes, cards)
			}
			if places, _ := blockersOf(p); places != nil {
				wantSmallestBlockers(t, p, places)
			} else if isBlocked(p, mustLeave(p)) {
				t.Fatalf("%v, %+v: cards block each other, but got %+v", rules, p.Table(), loss)
			}
			wantTheRightBlame(t, p, loss.Reason)
		}
	}
	for cause, count := range causes {
		if count == 0 {
			t.Errorf("no reason said %q", cause)
		}
	}
}

// wantTheRightBlame checks that the draws of three are blamed only if drawing one would win.
func wantTheRightBlame(t *testing.T, p pyramid.Position, reason string) {
	t.Helper()
	if !strings.HasPrefix(reason, "No number") {
		return
	}
	rules := p.Rules()
	rules.Draw = pyramid.DrawOne
	drawingOne, _ := pyramid.NewPosition(p.Table(), rules)
	if passes, _ := explore(t, drawingOne); strings.Contains(reason, "draws of") != (passes > 0) {
		t.Fatalf("%v, %+v: drawing one wins in %d passes, but: %s", p.Rules(), p.Table(), passes, reason)
	}
}

func TestReasonsInWords(t *testing.T) {
	onePass := pyramid.Standard()
	onePass.Passes = 1
	for want, p := range map[string]pyramid.Position{
		"Qh and Qd block each other: Qh can meet only Ac; Qd can meet only Ah, Ad and As; and however they pair up, some of the pairs cover each other. At most 20 of the pyramid's 28 cards can be cleared": deal(3, pyramid.Standard()),
		"It needs 2 passes through the stock, and the rules give 1. At most 21 of the pyramid's 28 cards can be cleared":                                                                                     deal(1, onePass),
	} {
		if loss, err := lossOf(t.Context(), solver.New(0), p); loss.Reason != want || err != nil {
			t.Errorf("got %q (%v), want %q", loss.Reason, err, want)
		}
	}
}

// arranged puts some cards in given places of deal 1, by swapping.
func arranged(rules pyramid.Rules, cards string, places ...int) pyramid.Position {
	deck := deal(1, rules).Deck()
	for i, name := range strings.Fields(cards) {
		card, _ := pyramid.ParseCard(name)
		from := slices.Index(deck[:], card)
		deck[from], deck[places[i]] = deck[places[i]], card
	}
	return pyramid.Deal(deck, rules)
}

func TestReasonsNameTheCards(t *testing.T) {
	standard, all := pyramid.Standard(), pyramid.Rules{Passes: 3, Goal: pyramid.ClearAll}
	for want, start := range map[string]pyramid.Position{
		"Ac can never leave: its partners Qc, Qd, Qh and Qs all lie on top of it":                                         arranged(standard, "Ac Qc Qd Qh Qs", 0, 21, 22, 23, 24),
		"Ac can never leave: its partners Qc, Qd, Qh and Qs all lie under it":                                             arranged(standard, "Ac Qc Qd Qh Qs Ad Ah As", 24, 6, 7, 8, 9, 30, 31, 32),
		"Ac can never leave: its partners Qc, Qd, Qh and Qs all lie under it or on top of it":                             arranged(standard, "Ac Qc Qd Qh Qs", 1, 0, 21, 22, 23),
		"Ac can never leave: its partners Qc, Qd, Qh and Qs all lie in the stock with it, and two stock cards never pair": arranged(all, "Ac Qc Qd Qh Qs Ad Ah As", 28, 29, 30, 31, 32, 21, 22, 23),
		"Ac and Ad cannot both leave: the only partner that they can meet is Qs":                                          arranged(standard, "Ac Ad Qc Qd Qh Qs Ah As", 1, 2, 22, 23, 24, 30, 31, 32),
	} {
		hint, err := hinter(solver.New(0)).Hint(t.Context(), gameOf(t, start, pyramid.Line{pyramid.Draw()}), HintOptions{})
		if err != nil || hint.Deal != solver.Unwinnable || hint.Undo != 0 || !strings.HasPrefix(hint.Reason, want+". ") {
			t.Errorf("got %+v, want %q", hint, want)
		}
	}
}
