package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pyramidgen/grader"
	"pyramidgen/shuffle"
)

// Plan gives the level that new deals are to join, with a recipe of its own that Add takes back.
// It starts from what the catalogue remembers of that level, or for a new one from the thirds, and
// lets set change that, unless set is nil. A change that published deals rule out is a *MismatchError.
func (c *Catalogue) Plan(name grader.Level, set func(*Level)) (Level, error) {
	if err := c.checkName(name); err != nil {
		return Level{}, err
	}
	was := c.remembered(name)
	level := was
	level.Recipe = new(*was.Recipe)
	if set != nil {
		set(&level)
	}
	level.Grading.Exact = level.Grading.Exact || level.Grading.NeedsExact(level.Rules)
	if name == Thirds && (!level.IsPlain() || level.MaxWinRate != 0) {
		return Level{}, ErrNeedsName
	}
	if err := c.checkChanges(was, level); err != nil {
		return Level{}, err
	}
	if err := level.dropWhatDoesNotApply(was); err != nil {
		return Level{}, err
	}
	err := level.validate()
	if errors.Is(err, errors.ErrUnsupported) && c.Level(name) == nil && errors.Is(was.validateUnder(level.Rules), errors.ErrUnsupported) {
		err = fmt.Errorf("%w, %w", err, ErrInherited)
	}
	return level, err
}

// ErrInherited is part of the fault of a new level whose rules do not allow a setting of the thirds.
var ErrInherited = errors.New("and a new level starts from the settings of easy, medium and hard")

func (c *Catalogue) checkName(name grader.Level) error {
	for _, listed := range c.Levels {
		switch {
		case name == listed.Name && listed.Recipe == nil:
			return fmt.Errorf("%q is one of the thirds, which grow together; name no level to add to them", name)
		case name != listed.Name && alike(name, listed.Name):
			return fmt.Errorf("there is a level %q already, and %q differs from it only in case or spacing", listed.Name, name)
		}
	}
	if name == Thirds {
		return nil
	}
	return validateName(name)
}

func (c *Catalogue) remembered(name grader.Level) Level {
	if listed := c.Level(name); listed != nil {
		return *listed
	}
	level := Level{Name: name, Rules: c.Rules, Recipe: new(c.Recipe)}
	if name != Thirds {
		level.Source, level.Grading.Cuts = Source{Range: shuffle.Range{Series: c.Source.Series, First: 1}}, nil
	}
	if !c.HasThirds() {
		level.Floors.DailyWinRate = undecided
	}
	return level
}

// ErrNeedsName is the fault of settings that the thirds cannot have.
var ErrNeedsName = errors.New("only a named level can hold a challenge, or have a most win rate")

// dropWhatDoesNotApply clears the settings that a level of its kind inherited and has no use for.
// It refuses them if they were asked for.
func (l *Level) dropWhatDoesNotApply(inherited Level) error {
	switch {
	case l.IsPlain():
		return nil
	case l.Floors != inherited.Floors || l.MaxWinRate != 0:
		return errors.New("a challenge or an ordered level takes no bounds on the win rate")
	case l.Aim != "" && l.Fair && !inherited.Fair:
		return errors.New("the expert plays only to win, so a challenge cannot be fair")
	}
	l.Floors, l.Fair = Floors{}, l.Fair && l.Aim == ""
	return nil
}

// Add lists new deals in a level from Plan, and remembers the level's settings. Run Validate afterwards.
//
// The thirds are cut when they get their first deals: into three equal parts, or where those deals come
// with levels, in the same proportions. From then on the same cuts level every deal that has no level.
func (c *Catalogue) Add(level Level, deals []Entry) error {
	recipe := *level.Recipe
	if level.Name == Thirds && recipe.Grading.Cuts == nil {
		recipe.Grading.Cuts = cutsFor(deals)
	}
	if recipe.Floors.DailyWinRate == undecided {
		recipe.Floors.DailyWinRate = dailyFloorFor(cmp.Or(recipe.Grading.Cuts, grader.Thirds(scoresOf(deals))))
	}
	if err := c.remember(level, recipe); err != nil {
		return err
	}
	for _, entry := range deals {
		if entry.Level = cmp.Or(level.Name, entry.Level); entry.Level == "" {
			entry.Level = recipe.Grading.Cuts.Level(entry.Score(entry.Deal))
		}
		c.Deals = append(c.Deals, entry)
	}
	slices.SortStableFunc(c.Deals, func(a, b Entry) int { return cmp.Compare(a.Deal, b.Deal) })
	return nil
}

func cutsFor(deals []Entry) *grader.Cuts {
	levelled := slices.DeleteFunc(slices.Clone(deals), func(e Entry) bool { return e.Level == "" })
	if len(levelled) == 0 {
		return grader.Thirds(scoresOf(deals))
	}
	levels := make([]grader.Level, len(levelled))
	for i, entry := range levelled {
		levels[i] = entry.Level
	}
	return grader.FitCuts(scoresOf(levelled), levels)
}

func scoresOf(deals []Entry) []grader.Score {
	scores := make([]grader.Score, len(deals))
	for i, entry := range deals {
		scores[i] = entry.Score(entry.Deal)
	}
	return scores
}

func (c *Catalogue) remember(level Level, recipe Recipe) error {
	if c.Source.Series != recipe.Source.Series { // Plan allows this only while there are no deals
		c.Source, c.Levels = Source{Range: shuffle.Range{Series: recipe.Source.Series, First: 1}}, []Level{}
	}
	if level.Name != Thirds {
		level.Recipe = &recipe
		c.setLevel(level)
		return nil
	}
	c.Rules, c.Recipe = level.Rules, recipe
	for _, third := range grader.Levels() {
		if i := slices.IndexFunc(c.Levels, func(l Level) bool { return l.Recipe != nil && alike(l.Name, third) }); i >= 0 {
			return fmt.Errorf("the level %q has settings of its own, so the catalogue cannot have thirds too; name the level to add to", c.Levels[i].Name)
		}
		c.setLevel(Level{Name: third, Rules: c.Rules})
	}
	return nil
}

func (c *Catalogue) setLevel(level Level) {
	if listed := c.Level(level.Name); listed != nil {
		*listed = level
	} else {
		c.Levels = append(c.Levels, level)
	}
}

// NoteRepeats records which of a site's deals have the same cards as another, so that Check allows them.
func (c *Catalogue) NoteRepeats() {
	c.Adopted.Repeats = nil
	seen := map[string]bool{}
	for _, entry := range c.Deals {
		if seen[entry.Cards] {
			c.Adopted.Repeats = append(c.Adopted.Repeats, entry.Deal)
		}
		seen[entry.Cards] = true
	}
}
