package odds

import (
	"cmp"
	"fmt"
	"math"

	"pyramidgen/grader"
	"pyramidgen/internal/stats"
	"pyramidgen/shuffle"
)

// Expert is how the expert did on a range of deals, in one game each.
type Expert struct {
	Source shuffle.Range `json:"source"`
	Deals  uint64        `json:"deals"`
	Won    uint64        `json:"won"`
	// Winnable and Unknown are the solver's verdicts on the same deals.
	Winnable uint64 `json:"winnable"`
	Unknown  uint64 `json:"unknown"`
	// Edition is raised whenever a release changes how the expert plays.
	Edition  int    `json:"edition"`
	PlaySeed uint64 `json:"play_seed"`
	// Others is how the simple players did on the winnable ones, overlooking pairs with this chance.
	Overlook float64      `json:"overlook"`
	Others   []PlayerRate `json:"others,omitempty"`
}

const expertPlayer grader.Player = "expert"

func (e *Expert) validate() error {
	if e == nil {
		return nil
	}
	if possible := sum([]uint64{e.Winnable, e.Unknown}); e.Deals != e.Source.Count || possible > e.Deals || e.Won > possible {
		return fmt.Errorf("the expert's counts do not add up: %d won, %d winnable and %d unknown, of %d deals from a source of %d",
			e.Won, e.Winnable, e.Unknown, e.Deals, e.Source.Count)
	}
	return cmp.Or(validateSource(e.Source), e.settings().Validate(), validateRates(e.Others))
}

func (e *Expert) settings() grader.Settings {
	return grader.Settings{Player: grader.Casual, Overlook: e.Overlook, PlaySeed: e.PlaySeed}
}

// A PlayerShare is the share of all deals, winnable or not, that a player wins.
type PlayerShare struct {
	Player grader.Player `json:"player"`
	// Deals is the size of the sample that it played.
	Deals uint64  `json:"deals"`
	Share float64 `json:"share"`
	// AtLeast is set if it did not play some deals for want of a verdict.
	AtLeast bool       `json:"at_least"`
	CI95    [2]float64 `json:"ci95"`

	ceiling ceiling
}

func (p PlayerShare) figure() figure { return figure{p.Share, p.CI95, p.AtLeast, p.ceiling} }

// String gives the share and its interval in words, with the digits that the interval supports.
func (p PlayerShare) String() string { return saying(p.figure(), "of all deals") }

// Players gives each player's share of all deals, the expert's last. A row that is not a
// random sample has none.
func (r Row) Players() (shares []PlayerShare) {
	if !r.IsRandomSample() {
		return nil
	}
	add := func(player grader.Player, deals uint64, f figure) {
		round := func(share float64) float64 { return stats.Round(min(max(share, 0), 1), sharePlaces) }
		shares = append(shares, PlayerShare{player, deals, round(f.share), f.atLeast, [2]float64{round(f.interval[0]), round(f.interval[1])}, r.shownCeiling()})
	}
	played := r.simplePlayers()
	for _, rate := range played.rates {
		add(rate.Player, played.Deals, r.simpleShare(played.Counts, rate))
	}
	if r.Expert != nil {
		add(expertPlayer, r.Expert.Deals, r.expertShare())
	}
	return shares
}

// A playedSample is the verdicts of some deals, and the simple players' rates on the winnable ones.
type playedSample struct {
	Counts
	overlook float64
	rates    []PlayerRate
}

// simplePlayers takes their rates from the grading or from the expert's deals, whichever leave less doubt.
func (r Row) simplePlayers() (best playedSample) {
	if g := r.Grading; g != nil && r.isImported() == (g.Source.Method == shuffle.Imported) {
		best = playedSample{Counts{Deals: g.Source.Count, Winnable: g.deals(), Unknown: g.Unknown}, g.Overlook, g.Players}
	}
	if e := r.Expert; e != nil && e.Others != nil {
		if own := (Counts{Deals: e.Deals, Winnable: e.Winnable, Unknown: e.Unknown}); best.rates == nil || own.doubt() < best.doubt() {
			best = playedSample{own, e.Overlook, e.Others}
		}
	}
	return best
}

// sharpens reports whether the row's count can stand in for the verdicts of a smaller sample.
// Unknown deals on either side would make them count different things.
func (r Row) sharpens(sample Counts) bool {
	return r.Deals > sample.Deals && r.Unknown == 0 && sample.Unknown == 0 && sample.Winnable > 0
}

func (r Row) simpleShare(sample Counts, rate PlayerRate) figure {
	onWinnable := rate.figure()
	if r.sharpens(sample) {
		return product(r.figure(), onWinnable)
	}
	f := product(Counts{Deals: sample.Deals, Winnable: sample.Winnable}.figure(), onWinnable)
	f.atLeast = sample.Unknown > 0
	f.interval[1] += float64(sample.Unknown) / float64(sample.Deals)
	return f
}

// expertShare is far surer with a large count: most of the luck in the expert's sample is
// in how many of its deals can be won at all.
func (r Row) expertShare() figure {
	e := r.Expert
	if r.sharpens(Counts{Deals: e.Deals, Winnable: e.Winnable, Unknown: e.Unknown}) {
		return product(r.figure(), Counts{Deals: e.Winnable, Winnable: e.Won}.figure())
	}
	return Counts{Deals: e.Deals, Winnable: e.Won}.figure()
}

// product multiplies two shares whose errors are unrelated. On each side, the reaches of
// their intervals add up as the sides of a right angle do.
func product(a, b figure) figure {
	share := float64(a.share * b.share)
	reach := func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
	below := reach(b.share*(a.share-a.interval[0]), a.share*(b.share-b.interval[0]))
	above := reach(b.share*(a.interval[1]-a.share), a.share*(b.interval[1]-b.share))
	return figure{share: share, interval: [2]float64{share - below, share + above}}
}

// A Bracket holds the share of all deals that the best possible play wins without knowing the
// stock. It does no worse than the expert, and no better than a search that knows every card.
type Bracket struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// CI95 runs from the low end of the expert's interval to the high end of the winnable share's.
	CI95 [2]float64 `json:"ci95"`

	ceiling ceiling
}

// BestPlay is nil unless the row is a random sample and has the expert.
func (r Row) BestPlay() *Bracket {
	if r.Expert == nil || !r.IsRandomSample() {
		return nil
	}
	players := r.Players()
	expert, most := players[len(players)-1], Counts{Deals: r.Deals, Winnable: r.Winnable + r.Unknown}
	// Only with two different samples can the expert seem to pass the ceiling.
	return &Bracket{expert.Share, max(expert.Share, most.Share()), [2]float64{expert.CI95[0], max(expert.CI95[1], most.Interval()[1])}, r.shownCeiling()}
}

// String gives the bracket and its interval in words, with the digits that the interval supports.
func (b Bracket) String() string { return saying(b, "of all deals") }

func (b Bracket) places() int { return placesFor(max(b.From-b.CI95[0], b.CI95[1]-b.To)) }

// Share gives the two ends, such as "64.9 to 65.7 %".
func (b Bracket) Share() string {
	to := percent(b.To, b.places(), math.Round)
	if b.ceiling.isPassedBy(b.To, b.places()) { // an upper end must not be rounded down either
		to = percent(b.ceiling.share, b.ceiling.places, math.Round)
	}
	return span(percentUnder(b.ceiling, b.From, b.places()), to)
}

// Interval gives CI95, rounded outwards.
func (b Bracket) Interval() string {
	return span(percent(b.CI95[0], b.places(), math.Floor), percent(b.CI95[1], b.places(), math.Ceil))
}
