package metrics

import "errors"

// An Accumulator of type A reduces examples of type E to counts, and those to a result of type R.
// It is not safe for concurrent use: give each goroutine its own, and merge them.
type Accumulator[A, E, R any] interface {
	// Add counts an example. After an error the accumulator is as it was.
	Add(example E) error
	// Merge adds the counts of other, which it neither changes nor keeps.
	// It returns [ErrSettings] if the two differ in their settings.
	Merge(other A) error
	// Result scores what was added so far, or returns [ErrEmpty].
	Result() (R, error)
	// Empty returns a new accumulator with the same settings.
	Empty() A
}

// ErrEmpty is the error of a score over no examples, which would otherwise pass for a true zero.
var ErrEmpty = errors.New("there is nothing to score")

// ErrSettings is the error of merging or comparing accumulators that measure different things.
var ErrSettings = errors.New("the accumulators differ in their settings")

// addEntries merges a table of counts into another, which may be nil.
func addEntries[K comparable, V interface{ plus(V) V }](into, from map[K]V) map[K]V {
	for key, v := range from {
		into = addEntry(into, key, v)
	}
	return into
}

func addEntry[K comparable, V interface{ plus(V) V }](into map[K]V, key K, v V) map[K]V {
	if into == nil {
		into = map[K]V{}
	}
	into[key] = into[key].plus(v)
	return into
}

func mapEntries[K comparable, V, W any](from map[K]V, convert func(V) W) map[K]W {
	converted := make(map[K]W, len(from))
	for key, v := range from {
		converted[key] = convert(v)
	}
	return converted
}
