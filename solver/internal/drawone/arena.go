package drawone

// An arena hands out values that never move, and takes them all back at once.
// It then keeps one block with room for them all, so it soon stops allocating.
type arena[T any] struct {
	block       []T
	inOldBlocks int // how many values have been handed out of smaller blocks
}

// take gives n values, which hold whatever their last user left.
func (a *arena[T]) take(n int) []T {
	const smallestBlock = 256
	if len(a.block)+n > cap(a.block) {
		a.inOldBlocks, a.block = a.used(), make([]T, 0, max(smallestBlock, 2*cap(a.block), n))
	}
	first := len(a.block)
	a.block = a.block[:first+n]
	return a.block[first : first+n : first+n]
}

func (a *arena[T]) used() int { return a.inOldBlocks + len(a.block) }

func (a *arena[T]) reset() {
	if a.used() > cap(a.block) {
		a.block = make([]T, 0, a.used())
	}
	a.block, a.inOldBlocks = a.block[:0], 0
}
