package lexicon

import "slices"

const maxBucket = 8

// buckets holds up to maxBucket words for each key. A large vocabulary has millions of keys, most
// with one word, and a map of slices would take an allocation for each.
type buckets struct {
	places []bucket // open-addressed; the length is a power of two
	used   int
	shared [][]int32 // the words of the keys that have several
}

type bucket struct {
	key  uint64
	word [1]int32 // the only word, or with several their place in shared
	size int32    // 0 for a free place
}

func (b *buckets) find(key uint64) *bucket {
	for at := key >> 32; ; at++ {
		if place := &b.places[at&uint64(len(b.places)-1)]; place.size == 0 || place.key == key {
			return place
		}
	}
}

func (b *buckets) wordsOf(place *bucket) []int32 {
	if place.size > 1 {
		return b.shared[place.word[0]]
	}
	return place.word[:place.size]
}

// get returns a key's words, in the order in which they were added.
func (b *buckets) get(key uint64) []int32 {
	if b.used == 0 {
		return nil
	}
	return b.wordsOf(b.find(key))
}

// add reports whether the key had room.
func (b *buckets) add(key uint64, word int32) (fits bool) {
	if b.used >= len(b.places)*3/4 {
		b.grow()
	}
	switch place := b.find(key); {
	case place.size == maxBucket:
		return false
	case place.size == 0:
		*place, b.used = bucket{key, [1]int32{word}, 1}, b.used+1
	case slices.Contains(b.wordsOf(place), word):
	case place.size == 1:
		b.shared = append(b.shared, []int32{place.word[0], word})
		place.word[0], place.size = int32(len(b.shared)-1), 2
	default:
		b.shared[place.word[0]] = append(b.wordsOf(place), word)
		place.size++
	}
	return true
}

func (b *buckets) grow() {
	old := b.places
	b.places = make([]bucket, max(64, 2*len(old)))
	for _, place := range old {
		if place.size > 0 {
			*b.find(place.key) = place
		}
	}
}
