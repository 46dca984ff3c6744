package grader

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pyramidgen/internal/board"
	"pyramidgen/internal/ruletest"
	"pyramidgen/internal/splitmix"
	"pyramidgen/pyramid"
	"pyramidgen/shuffle"
)

var everyRuleSet = ruletest.All()

func deckOf(deal int) pyramid.Deck {
	return shuffle.Series{Method: shuffle.SplitMix}.Deck(uint64(deal))
}

// sortMoves parts the legal moves into the Kings, the pairs, and what the casual player does if it
// takes neither: hold one of the pyramid's cards, or else draw or redeal.
func sortMoves(p pyramid.Position) (kings, pairs, turns []pyramid.Move) {
	var holds []pyramid.Move
	deck := p.Deck()
	for _, move := range p.Moves() {
		if card, isHold := move.Held(); isHold {
			if slices.Contains(deck[:pyramid.PyramidSize], card) {
				holds = append(holds, move)
			}
			continue
		}
		group := []*[]pyramid.Move{&turns, &kings, &pairs}[len(move.Cards())]
		*group = append(*group, move)
	}
	if holds != nil {
		return kings, pairs, holds
	}
	return kings, pairs, turns
}

func after(p pyramid.Position, move pyramid.Move) pyramid.Position {
	next, _ := p.Play(move)
	return next
}

func TestSimulationMatchesTheExactRate(t *testing.T) {
	t.Parallel()
	const plays = 2000
	uncertain := 0
	for i, rules := range ruletest.Usual() {
		s := NewSimulator(rules, Settings{Player: Casual})
		for deal := 20 * i; deal < 20*i+12 && rules.Passes != pyramid.Unlimited; deal++ {
			want := plainSum{0, map[plainState]float64{}}.rate(pyramid.Deal(deckOf(deal+1), rules), true)
			got := float64(s.Play(deckOf(deal+1), Tally{}, plays).Wins) / plays
			if want > 0.001 && want < 0.999 {
				uncertain++
			}
			if math.Abs(got-want) > 4.5*math.Sqrt(math.Abs(want*(1-want))/plays)+1e-9 {
				t.Errorf("deal %d, %v: simulated %v, exact %v", deal+1, rules, got, want)
			}
		}
	}
	if uncertain < 30 {
		t.Errorf("only %d deals depend on luck", uncertain)
	}
}

// cardsToClear counts the cards that stand between a position and its goal.
func cardsToClear(p pyramid.Position) int {
	left, goal := p.Left(), uint64(1)<<pyramid.PyramidSize-1
	if p.Rules().Goal == pyramid.ClearAll {
		goal = 1<<pyramid.DeckSize - 1
	}
	if place, isFull := p.Cell(); isFull {
		return max(1, bits.OnesCount64((left|1<<place)&goal))
	}
	return bits.OnesCount64(left & goal)
}

// literalPlay is the casual player word for word, on pyramid's own moves. It gives the position that it ends in.
func literalPlay(p pyramid.Position, overlook float64, random *rand.Rand) pyramid.Position {
	if p.Rules().Layout == pyramid.Giza {
		overlook = 0
	}
	cards := func() int {
		t := p.Table()
		return bits.OnesCount64(p.Left()) + len(t.Cell)
	}
	for atPassStart := cards(); !p.Won(); {
		kings, pairs, turns := sortMoves(p)
		noticed := slices.DeleteFunc(pairs, func(pyramid.Move) bool { return random.Float64() < overlook })
		switch {
		case len(kings) > 0:
			p = after(p, kings[0])
		case len(noticed) > 0:
			p = after(p, noticed[random.IntN(len(noticed))])
		case len(turns) == 0, turns[0] == pyramid.Redeal() && p.Rules().Passes == pyramid.Unlimited && cards() == atPassStart:
			return p
		default:
			if p = after(p, turns[random.IntN(len(turns))]); turns[0] == pyramid.Redeal() {
				atPassStart = cards()
			}
		}
	}
	return p
}

func TestSimulationMatchesTheLiteralPlayer(t *testing.T) {
	t.Parallel()
	const plays, overlook = 250, 0.4
	random := rand.New(rand.NewPCG(1, 2))
	for i, rules := range everyRuleSet {
		deck := deckOf(i + 1)
		start := pyramid.Deal(deck, rules)
		var sum, squares float64
		for range plays {
			cleared := float64(cardsToClear(start) - cardsToClear(literalPlay(start, overlook, random)))
			sum, squares = sum+cleared, squares+cleared*cleared
		}
		want := sum / plays
		got := float64(NewSimulator(rules, Settings{Player: Casual, Overlook: overlook}).Play(deck, Tally{}, 10*plays).Cleared) / (10 * plays)
		if math.Abs(got-want) > 4.5*math.Sqrt((squares/plays-want*want)/plays)+0.02 {
			t.Errorf("%v: the simulation clears %v cards, and the literal player %v", rules, got, want)
		}
	}
}

func TestJumpsMakeTheSameChoicesAsSteps(t *testing.T) {
	for i, rules := range everyRuleSet {
		for _, player := range Players() {
			s := NewSimulator(rules, Settings{Player: player, Overlook: []float64{0, 0.1, 0.6}[i%3]})
			for deal := 1; deal <= 100 && s.canJump(); deal++ {
				s.Play(deckOf(deal), Tally{}, 0)
				for play := range splitmix.Stream(50) {
					if jumps, steps := s.jumpingPlayer()(s, play), s.playInSteps(play); jumps != steps {
						t.Fatalf("%s, deal %d, %v: jumps leave %d cards, and steps %d", player, deal, rules, jumps, steps)
					}
				}
			}
		}
	}
}

// Two decks that differ only deep in the stock must be played alike until a card that differs is in sight.
func TestNoPlayerReadsAnUnseenCard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, player := range Players() {
		for _, rules := range everyRuleSet {
			s := NewSimulator(rules, Settings{player, 0.1, 0})
			for deal := 1; deal <= 20 && rules.Layout != pyramid.Giza; deal++ {
				deck, firstUnseen := deckOf(deal), pyramid.PyramidSize+1+random.IntN(pyramid.StockSize-2)
				other := deck
				unseen := other[firstUnseen:]
				random.Shuffle(len(unseen), func(i, j int) { unseen[i], unseen[j] = unseen[j], unseen[i] })
				s.load(&deck)
				a, _ := s.spell(&deck, splitmix.Stream(deal))
				s.load(&other)
				b, _ := s.spell(&other, splitmix.Stream(deal))
				for i, p := 0, pyramid.Deal(deck, rules); i < len(a) && p.Next() <= firstUnseen && !p.Free(firstUnseen); i++ {
					if p = after(p, a[i]); a[i] != b[i] {
						t.Fatalf("%s, deal %d, %v: move %d depends on the cards from place %d on", player, deal, rules, i+1, firstUnseen)
					}
				}
			}
		}
	}
}

func TestPlayOnceSpellsTheFirstPlay(t *testing.T) {
	wins := 0
	for i, rules := range everyRuleSet {
		for _, player := range Players() {
			s := NewSimulator(rules, Settings{player, 0.1, 0})
			for deal := 10*i + 1; deal <= 10*i+10; deal++ {
				played, won := s.PlayOnce(deckOf(deal))
				end, err := pyramid.Deal(deckOf(deal), rules).PlayLine(played)
				left := cardsToClear(end)
				tally := s.Play(deckOf(deal), Tally{}, 1)
				if err != nil || won != end.Won() || int(tally.Cleared)+left != s.cardsToClear(board.Full, board.FullStock) {
					t.Fatalf("%s, deal %d, %v: %v (%v) is not the play %+v", player, deal, rules, played, err, tally)
				}
				wins += int(tally.Wins)
			}
		}
	}
	if wins < 50 {
		t.Errorf("only %d plays win", wins)
	}
}

func TestASimulatorRefusesWhatIsInvalid(t *testing.T) {
	for want, misuse := range map[string]func(){
		"passes":   func() { NewSimulator(pyramid.Rules{}, DefaultSettings()) },
		"player":   func() { NewSimulator(pyramid.Standard(), Settings{}) },
		"repeated": func() { NewSimulator(pyramid.Standard(), DefaultSettings()).Play(pyramid.Deck{}, Tally{}, 1) },
	} {
		func() {
			defer func() {
				if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want a panic about %q", err, want)
				}
			}()
			misuse()
		}()
	}
}

func TestGradeRefusesAnInvalidDeck(t *testing.T) {
	_, _, err := Grade(t.Context(), []Deal{{1, deckOf(1)}, {Number: 7}}, Job{Rules: pyramid.Standard(), Settings: DefaultSettings()})
	if err == nil || !strings.Contains(err.Error(), "deal 7: repeated") {
		t.Errorf("got %v", err)
	}
}

func TestPlaysAddUpHoweverTheyAreBatched(t *testing.T) {
	s := NewSimulator(pyramid.Standard(), DefaultSettings())
	whole := s.Play(deckOf(1), Tally{}, 500)
	if parts := s.Play(deckOf(1), s.Play(deckOf(1), Tally{}, 123), 377); parts != whole {
		t.Errorf("in parts %+v, whole %+v", parts, whole)
	}
	if other := NewSimulator(pyramid.Standard(), Settings{Casual, 0.1, 1}).Play(deckOf(1), Tally{}, 500); other == whole {
		t.Error("the play seed changes nothing")
	}
}

func TestPlayDoesNotAllocate(t *testing.T) {
	for _, player := range Players() {
		s, deal := NewSimulator(pyramid.Standard(), Settings{player, 0.1, 0}), 0
		if n := testing.AllocsPerRun(50, func() { deal++; s.Play(deckOf(deal), Tally{}, 100) }); n != 0 {
			t.Errorf("%s: %v allocations", player, n)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, bad := range []Settings{{"expert", 0.1, 0}, {Casual, 1, 0}, {Tips, -0.1, 0}, {Tips, math.NaN(), 0}} {
		if bad.Validate() == nil {
			t.Errorf("%+v passes", bad)
		}
	}
}

func BenchmarkPlay(b *testing.B) {
	for _, player := range Players() {
		b.Run("player="+string(player), func(b *testing.B) {
			s, deal := NewSimulator(pyramid.Standard(), Settings{player, 0.1, 0}), 0
			for b.Loop() {
				deal++
				s.Play(deckOf(deal), Tally{}, FirstPlays)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(deal*FirstPlays), "ns/play")
		})
	}
}
