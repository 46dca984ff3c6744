package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pyramidgen/catalogue"
	"pyramidgen/internal/pool"
	"pyramidgen/internal/usage"
	"pyramidgen/pyramid"
	"pyramidgen/solver"
)

// A CatalogueJob lists a stream of graded records, or of records that were solved for a challenge.
type CatalogueJob struct {
	Records Records
	// Listing's Set cannot change what the records say: their rules, shuffle, player and challenge.
	Listing Listing
	// Dir is the folder to write into.
	Dir string
	Work
}

// Catalogue adds the winners to catalogue.json, and extends its dailies. It chooses as Run does, and rates
// the deals again wherever Run would rate them otherwise than Grade did. So the two write the same file.
func Catalogue(ctx context.Context, job CatalogueJob) (*Report, error) {
	g, err := job.Listing.open(job.Dir, job.Work)
	if err != nil {
		return nil, err
	}
	stream, err := job.read(ctx, g)
	if err != nil {
		return nil, err
	}
	if err := g.plan(stream.settle); err != nil {
		return nil, err
	}
	// Grade's simulated ratings stand only for the first deals of the thirds, whose cuts it played more near.
	simulatedStand := g.Level == catalogue.Thirds && g.level.Grading.Cuts == nil
	for i := range stream.kept {
		r := &stream.kept[i]
		if r.Settings, r.Play = nil, nil; r.Rating != nil && r.Rated == "" && !simulatedStand {
			r.Rating = nil
		}
	}
	s := newSelection(g)
	if err := s.start(0, int64(len(stream.kept))); err != nil {
		return nil, err
	}
	err = pool.Ordered(ctx, g.workers(), pool.Each(slices.Values(stream.kept)), s.newWorker, func(r Record) error { return usage.Wrap(s.take(r)) })
	s.meter.Close()
	if err != nil {
		return nil, err
	}
	stream.kept = s.sample.kept
	s.sample = *stream
	if err := s.finish(ctx); err != nil {
		return nil, err
	}
	report, err := g.scheduleAndPublish(ctx, publication{})
	if errors.Is(err, ErrUnsound) {
		err = usage.Errorf("%w; mend or drop that deck, and solve and grade again", err)
	}
	return report, err
}

// read keeps the records that might be listed.
func (job CatalogueJob) read(ctx context.Context, g *growth) (*sample, error) {
	stream, numbers := &sample{}, newRoll(g.list)
	err := job.Records.each(ctx, func(r Record) error {
		switch {
		case r.Solution != nil && r.Attempt == nil && r.Settings == nil:
			return fmt.Errorf("deal %d is not graded; pipe the records through pyramidgen grade first", r.Deal)
		case stream.Deals > 0 && challengeOf(&r) != challengeOf(&stream.first):
			return fmt.Errorf("deal %d was solved for another aim than the records before it; give each its own stream", r.Deal)
		}
		if err := g.checkOrder(&r, false, pyramid.Order{}); err != nil {
			return err
		}
		if err := numbers.enter(&r); err != nil {
			return err
		}
		return stream.add(r, r.Winnable() || r.Attempt != nil)
	})
	return stream, err
}

func challengeOf(r *Record) solver.Challenge {
	if r.Attempt == nil {
		return solver.Challenge{}
	}
	return solver.Challenge{Aim: r.Aim, Target: r.Target, MaxMoves: r.MaxMoves}
}

// settle gives a level the settings that made the records.
func (s *sample) settle(level *catalogue.Level) {
	makeUnordered(level)
	follow(level, s.first.Rules, s.first.Series)
	challenge := challengeOf(&s.first)
	level.Aim, level.Target, level.MaxMoves, level.Search.Limit = challenge.Aim, challenge.Target, challenge.MaxMoves, s.limit
	if s.first.Settings != nil {
		level.Grading.Settings = *s.first.Settings
	}
	for _, r := range s.kept {
		level.Grading.Exact = level.Grading.Exact || r.Rating != nil && r.Rated != ""
		level.Search.Shortest = level.Search.Shortest || r.Shortest != nil
	}
}
