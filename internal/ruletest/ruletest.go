// Package ruletest picks rule sets for tests. There are too many to try each in a slow test.
package ruletest

import (
	"slices"

	"pyramidgen/pyramid"
)

// Usual lists rule sets with a stock and no cell. It has all that draw one or three cards with
// 1, 2, 3 or unlimited passes, and a spread of the rest.
func Usual() []pyramid.Rules {
	const pyramidOnly, all = pyramid.ClearPyramid, pyramid.ClearAll
	return slices.Concat(pyramid.Standard().Variants(), pyramid.Rules{Draw: pyramid.DrawThree}.Variants(), []pyramid.Rules{
		{Passes: 4, Goal: pyramidOnly},
		{Passes: 5, StockTop: true, Goal: all},
		{Passes: 9, Overlap: true, Goal: all},
		{Passes: 9, StockTop: true, Goal: pyramidOnly},
		{Passes: 4, Goal: pyramidOnly, Draw: pyramid.DrawThree},
		{Passes: 9, StockTop: true, Goal: all, Draw: pyramid.DrawThree},
		{Passes: 1, StockTop: true, Goal: pyramidOnly, Draw: pyramid.DrawTwo},
		{Passes: 2, Overlap: true, Goal: all, Draw: pyramid.DrawTwo},
		{Passes: 3, Goal: pyramidOnly, Draw: pyramid.DrawTwo},
		{Passes: 6, StockTop: true, Overlap: true, Goal: pyramidOnly, Draw: pyramid.DrawTwo},
		{Passes: pyramid.Unlimited, Goal: pyramidOnly, Draw: pyramid.DrawTwo},
		{Passes: pyramid.Unlimited, StockTop: true, Goal: all, Draw: pyramid.DrawTwo},
	})
}

// Only keeps the usual rule sets that meet a condition.
func Only(keep func(pyramid.Rules) bool) []pyramid.Rules {
	return slices.DeleteFunc(Usual(), func(r pyramid.Rules) bool { return !keep(r) })
}

// Others lists every rule set of Giza, and a spread of those with a stock and a cell.
func Others() []pyramid.Rules {
	const pyramidOnly, all = pyramid.ClearPyramid, pyramid.ClearAll
	giza := slices.DeleteFunc(pyramid.EveryRuleSet(), func(r pyramid.Rules) bool { return r.Layout != pyramid.Giza })
	return append(giza, []pyramid.Rules{
		{Cell: true, Passes: 1, Goal: pyramidOnly},
		{Cell: true, Passes: 2, Goal: pyramidOnly},
		{Cell: true, Passes: 3, Goal: pyramidOnly},
		{Cell: true, Passes: 1, Overlap: true, Goal: all},
		{Cell: true, Passes: 2, Goal: all},
		{Cell: true, Passes: 1, StockTop: true, Goal: pyramidOnly},
		{Cell: true, Passes: 1, StockTop: true, Goal: all},
		{Cell: true, Passes: 2, StockTop: true, Overlap: true, Goal: all},
		{Cell: true, Passes: 9, Overlap: true, Goal: pyramidOnly},
		{Cell: true, Passes: pyramid.Unlimited, Goal: all},
		{Cell: true, Passes: 1, Goal: pyramidOnly, Draw: pyramid.DrawTwo},
		{Cell: true, Passes: 2, StockTop: true, Goal: all, Draw: pyramid.DrawTwo},
		{Cell: true, Passes: 1, StockTop: true, Overlap: true, Goal: pyramidOnly, Draw: pyramid.DrawThree},
		{Cell: true, Passes: 3, Goal: all, Draw: pyramid.DrawThree},
		{Cell: true, Passes: pyramid.Unlimited, Overlap: true, Goal: pyramidOnly, Draw: pyramid.DrawThree},
	}...)
}

// All lists the usual rule sets and the others.
func All() []pyramid.Rules { return append(Usual(), Others()...) }
