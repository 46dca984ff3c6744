package main

import (
	"pyramidgen/catalogue"
	"pyramidgen/grader"
	"pyramidgen/internal/display"
	"pyramidgen/pipeline"
)

// report tells the user what a job published, and what they might not expect of it.
func (a *app) report(report *pipeline.Report, format *formatFlag) error {
	if report.Counted != nil {
		a.explainOdds(report.Counted.Rows[0], report.Odds)
	}
	if report.Catalogue != nil {
		a.explainLevels(report.Catalogue)
	}
	return a.printSummary(report, format.name)
}

func (a *app) explainLevels(c *catalogue.Catalogue) {
	// A floor or the expert may have left winnable deals out, so these notes speak of what is listed.
	switch {
	case len(c.Deals) == 0:
		a.note("No deal could be listed, so the catalogue is empty. Try more deals.")
		return
	case len(c.Deals) < len(grader.Levels()) && c.HasThirds():
		a.note("With fewer than three deals listed, some level is empty. Try more deals.")
		return
	}
	sizes := c.LevelSizes()
	for _, level := range c.Levels {
		if sizes[level.Name] == 0 {
			a.note("The %s level is empty.", display.Plain(string(level.Name)))
		}
	}
}
