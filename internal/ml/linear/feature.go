// Package linear trains and applies linear models over hashed features.
//
// A model makes choices. Each choice has options, each option has features, and the
// options' probabilities are the softmax of their summed weights.
package linear

// A Feature is the hash of something that can be observed. Saved models hold these hashes,
// so neither [Hash] nor [Feature.With] may ever change.
type Feature uint64

// Hash returns the feature of a text.
func Hash(text string) Feature {
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return Feature(h)
}

// With returns the feature that f and g were observed together, in that order.
func (f Feature) With(g Feature) Feature {
	h := (uint64(f)*0x9E3779B97F4A7C15 ^ uint64(g)) * 0xD6E8FEB86659FD93
	return Feature(h ^ h>>32)
}

// If returns one of two variants of f.
func (f Feature) If(condition bool) Feature {
	if condition {
		return f.With(1)
	}
	return f.With(0)
}
