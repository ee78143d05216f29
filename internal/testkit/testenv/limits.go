package testenv

import (
	"io"
	"runtime"
	"strings"
)

// Endless returns a file that has start, and then unit for ever.
func Endless(start, unit string) io.Reader {
	return io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat(unit, 4096)})
}

type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

// Allocates fails if f allocates more than limit bytes in all. Unlike time, that does not depend
// on how busy the machine is. No other test may run meanwhile.
func Allocates(t T, limit uint64, f func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > limit {
		t.Errorf("%d bytes were allocated; want at most %d", used, limit)
	}
}
