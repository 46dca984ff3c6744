// Package pool runs jobs on several workers and hands the results on in input order.
package pool

import (
	"context"
	"iter"
	"time"

	"golang.org/x/sync/errgroup"
)

// window is how many jobs may be under way or waiting to be emitted. It bounds memory,
// and is wide enough that the other workers stay busy behind one slow job.
const window = 8192

// Waking for each result of a job of microseconds costs a good part of the job. So behind
// a long queue, which keeps the workers busy, results are left to gather for a moment.
const (
	longQueue = window / 8
	nap       = time.Millisecond
)

// A Worker does one job at a time, and may keep state between jobs.
type Worker[Job, Result any] func(context.Context, Job) (Result, error)

type task[Job, Result any] struct {
	job    Job
	result Result
	err    error
	done   chan struct{}
}

func (t *task[Job, Result]) isDone() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Ordered gives each job to one of n workers, made by newWorker, and calls emit with the
// results in the jobs' order, from one goroutine.
//
// Errors keep that order too: the first one from jobs, a worker or emit is returned
// after every result before it has been emitted.
func Ordered[Job, Result any](
	ctx context.Context, n int, jobs iter.Seq2[Job, error],
	newWorker func() Worker[Job, Result], emit func(Result) error,
) error {
	group, ctx := errgroup.WithContext(ctx)
	todo := make(chan *task[Job, Result], window)
	inOrder := make(chan *task[Job, Result], window)

	// The feeder is not in the group: it may be stuck reading a pipe, which nothing can interrupt.
	go feed(ctx, jobs, todo, inOrder)
	for range n {
		group.Go(func() error {
			work := newWorker()
			for t := range receive(ctx, todo) {
				t.result, t.err = work(ctx, t.job)
				close(t.done)
			}
			return nil
		})
	}
	group.Go(func() error {
		for t := range receive(ctx, inOrder) {
			if len(inOrder) > longQueue && !t.isDone() {
				time.Sleep(nap)
			}
			select {
			case <-t.done:
			case <-ctx.Done():
				return ctx.Err()
			}
			if t.err != nil {
				return t.err
			}
			if err := emit(t.result); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	return group.Wait()
}

// Each makes a sequence of jobs that cannot fail.
func Each[Job any](jobs iter.Seq[Job]) iter.Seq2[Job, error] {
	return func(yield func(Job, error) bool) {
		for job := range jobs {
			if !yield(job, nil) {
				return
			}
		}
	}
}

func feed[Job, Result any](ctx context.Context, jobs iter.Seq2[Job, error], todo, inOrder chan<- *task[Job, Result]) {
	defer close(todo)
	defer close(inOrder)
	for job, err := range jobs {
		t := &task[Job, Result]{job: job, err: err, done: make(chan struct{})}
		if err != nil {
			close(t.done)
			send(ctx, inOrder, t)
			return
		}
		if !send(ctx, inOrder, t) || !send(ctx, todo, t) {
			return
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// receive yields what a channel delivers, until it closes or ctx ends.
func receive[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for ctx.Err() == nil {
			select {
			case value, open := <-from:
				if !open || !yield(value) {
					return
				}
			case <-ctx.Done():
			}
		}
	}
}
