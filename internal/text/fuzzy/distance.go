// Package fuzzy measures how alike two strings are. Lengths count code points.
package fuzzy

// Distance returns the edits between a and b, a swap of neighbours counting as one.
// Any distance above limit comes back as limit+1, which lets it stop early.
func Distance(a, b []rune, limit int) int {
	a, b, _, _ = trimCommon(a, b)
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(a)-len(b) > limit {
		return limit + 1
	}
	width := len(b) + 1
	var small [3 * 24]int
	cells := small[:]
	if 3*width > len(cells) {
		cells = make([]int, 3*width)
	}
	older, previous, row := cells[:width], cells[width:2*width], cells[2*width:3*width]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		least := i
		for j := 1; j <= len(b); j++ {
			cost := previous[j-1]
			if a[i-1] != b[j-1] {
				cost = min(cost, previous[j], row[j-1]) + 1
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					cost = min(cost, older[j-2]+1)
				}
			}
			row[j], least = cost, min(least, cost)
		}
		if least > limit {
			return limit + 1
		}
		older, previous, row = previous, row, older
	}
	return min(previous[len(b)], limit+1)
}

// CommonPrefix returns how many code points a and b start with in common.
func CommonPrefix(a, b []rune) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// trimCommon drops the common prefix, then the common suffix, and returns their lengths too.
func trimCommon(a, b []rune) (restA, restB []rune, prefix, suffix int) {
	prefix = CommonPrefix(a, b)
	a, b = a[prefix:], b[prefix:]
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		suffix++
	}
	return a, b, prefix, suffix
}
