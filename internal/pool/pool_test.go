package pool

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func upTo(n int) func(func(int, error) bool) {
	return func(yield func(int, error) bool) {
		for i := range n {
			if !yield(i, nil) {
				return
			}
		}
	}
}

func stateless(work Worker[int, int]) func() Worker[int, int] {
	return func() Worker[int, int] { return work }
}

func TestOneSlowJobNeitherStallsTheRestNorLetsThemPileUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 3 * window
		release := make(chan struct{})
		var finished atomic.Int64
		work := func(ctx context.Context, job int) (int, error) {
			if job == 0 {
				<-release
			}
			finished.Add(1)
			return job, ctx.Err()
		}
		var got []int
		result := make(chan error)
		go func() {
			result <- Ordered(t.Context(), 3, upTo(jobs), stateless(work), func(r int) error { got = append(got, r); return nil })
		}()
		synctest.Wait()
		if n := finished.Load(); n < window-1 || n > window+1 {
			t.Errorf("%d jobs finished behind the slow one, want about %d", n, window)
		}
		close(release)
		if err := <-result; err != nil || len(got) != jobs || !slices.IsSorted(got) {
			t.Errorf("got %d results, sorted %v, error %v", len(got), slices.IsSorted(got), err)
		}
	})
}

func TestTheFirstErrorInInputOrderEndsTheRun(t *testing.T) {
	broken := errors.New("broken")
	failAt := func(stage, here string, job int) error {
		if stage == here && job >= 50 {
			return broken
		}
		return nil
	}
	for _, stage := range []string{"jobs", "worker", "emit"} {
		jobs := func(yield func(int, error) bool) {
			for i := 0; yield(i, failAt(stage, "jobs", i)); {
				i++
			}
		}
		work := func(_ context.Context, job int) (int, error) { return job, failAt(stage, "worker", job) }
		emitted := 0
		err := Ordered(t.Context(), 4, jobs, stateless(work), func(r int) error {
			if err := failAt(stage, "emit", r); err != nil {
				return err
			}
			emitted++
			return nil
		})
		if !errors.Is(err, broken) || emitted != 50 {
			t.Errorf("failing in %s: %d emitted, error %v", stage, emitted, err)
		}
	}
}

func TestCancellingDoesNotWaitForBlockedInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	blocked := func(yield func(int, error) bool) {
		yield(1, nil)
		<-t.Context().Done()
	}
	work := func(_ context.Context, job int) (int, error) { return job, nil }
	err := Ordered(ctx, 2, blocked, stateless(work), func(int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
