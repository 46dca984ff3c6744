// Package engine answers the JavaScript package's questions. Requests and answers are what JSON
// decodes to, so syscall/js can carry them as they are; package/index.d.ts gives their shape.
//
// It imports neither fmt nor encoding/json, which keeps the download small.
package engine

import (
	"context"
	"errors"

	"pyramidgen/advice"
	"pyramidgen/solver"
)

// An Engine keeps its tables from one question to the next. It makes them when they are first
// needed, so a page that only looks never pays for them. The zero value is ready.
type Engine struct {
	solver *solver.Solver
	limit  uint64
	expert *advice.Expert
}

// Ask answers the question of one of the package's functions, given its two arguments.
func (e *Engine) Ask(question string, subject, options any) (any, error) {
	answer, known := map[string]func(subject any, options *fields) (any, error){
		"deal": deal, "deck": deck, "describe": describe, "moves": moves, "look": look, "solve": e.solve,
		"hint": e.hint, "advise": e.advise, "review": e.review,
	}[question]
	if !known {
		return nil, errors.New("there is no function " + question)
	}
	return answer(subject, fieldsOf("options", options))
}

func describe(subject any, _ *fields) (any, error) {
	rules, err := readRules(fieldsOf("game", Object{"rules": subject}))
	if err != nil {
		return nil, err
	}
	return rules.String(), nil
}

func moves(subject any, options *fields) (any, error) {
	g, _, err := knownGame(subject, options)
	if err != nil {
		return nil, err
	}
	return texts(g.legalMoves()), nil
}

func look(subject any, options *fields) (any, error) {
	g, now, err := knownGame(subject, options)
	if err != nil {
		return nil, err
	}
	return viewOf(g, now), nil
}

// solverFor reads the option that limits a search.
func (e *Engine) solverFor(options *fields) *solver.Solver {
	if limit := options.whole("limit", solver.DefaultLimit); e.solver == nil || limit != e.limit {
		e.solver, e.limit = solver.New(int64(limit)), limit
	}
	return e.solver
}

func (e *Engine) solve(subject any, options *fields) (any, error) {
	adviser, shortest := e.adviserFor(options), options.flag("shortest")
	g, now, err := knownGame(subject, options)
	if err != nil {
		return nil, err
	}
	var result solver.Result
	switch {
	case g.challenge != nil:
		result, err = g.meet(adviser, shortest)
	case shortest:
		result, err = e.solver.Shortest(context.Background(), now)
	default:
		result, err = e.solver.Solve(context.Background(), now)
	}
	return Object{
		"verdict": string(result.Verdict), "line": texts(result.Line), "shortest": result.Shortest, "positions": result.Positions,
	}, err
}
