package drawone

import (
	"pyramidgen/internal/board"
	"pyramidgen/pyramid"
)

// A memory holds the lessons of one node.
type memory struct {
	// recent has the last few that were learnt or used, the latest first. Most nodes need no more,
	// and these are tested all at once, with no branch for the processor to guess.
	recent [4]packedLesson
	older  []packedLesson // the most useful last
}

// A packedLesson is a lesson in one word: the clock in the low bits, then the present cards, then the absent.
type packedLesson uint64

const (
	presentShift = clockBits
	absentShift  = presentShift + pyramid.StockSize

	// noLesson applies to no position.
	noLesson = packedLesson(never)
)

func (l lesson) pack() packedLesson {
	return packedLesson(l.since) | packedLesson(l.present)<<presentShift | packedLesson(l.absent)<<absentShift
}

func (l packedLesson) unpack() lesson {
	return lesson{clock(l) & never, board.Stock(l>>presentShift) & board.FullStock, board.Stock(l >> absentShift)}
}

func (m *memory) forget() {
	m.recent, m.older = [...]packedLesson{noLesson, noLesson, noLesson, noLesson}, nil
}

// recall gives a lesson that refutes a position, or noLesson.
func (m *memory) recall(stock board.Stock, now clock) packedLesson {
	// The probe has the clock's bits, and a bit for each condition on a card that the stock breaks.
	// A lesson masked by it is therefore at most the position's clock exactly when it applies.
	probe := (packedLesson(stock)<<presentShift | packedLesson(stock)<<absentShift) ^ (1<<absentShift - 1)
	applies := func(l packedLesson) bool { return l&probe <= packedLesson(now) }
	or := func(l, other packedLesson) packedLesson {
		if applies(l) {
			return l
		}
		return other
	}
	if l := or(m.recent[0], or(m.recent[1], or(m.recent[2], or(m.recent[3], noLesson)))); l != noLesson {
		return l
	}
	for i, older := len(m.older)-1, m.older; i >= 0; i-- {
		if l := older[i]; applies(l) {
			// The lesson that it pushes out goes halfway between here and where scans begin.
			halfway := uint(i+len(older)) / 2
			older[i], older[halfway] = older[halfway], m.push(l)
			return l
		}
	}
	return noLesson
}

// push makes a lesson the most recent, and gives the one that no longer is.
func (m *memory) push(l packedLesson) (oldest packedLesson) {
	r := &m.recent
	r[0], r[1], r[2], r[3], oldest = l, r[0], r[1], r[2], r[3]
	return oldest
}

// learn stores a lesson. When the older ones fill their room, they move to twice as much.
func (m *memory) learn(l lesson, room *arena[packedLesson]) {
	const leastRoom = 8
	oldest := m.push(l.pack())
	if oldest == noLesson {
		return
	}
	if len(m.older) == cap(m.older) {
		m.older = append(room.take(max(leastRoom, 2*len(m.older)))[:0], m.older...)
	}
	m.older = append(m.older, oldest)
}
