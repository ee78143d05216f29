package fuzzy

// A block is a stretch that two strings share, with where it starts in each.
type block struct{ a, b, length int }

func commonSubsequence(a, b []rune) int {
	row := make([]int, len(b)+1)
	for _, r := range a {
		diagonal := 0
		for j, other := range b {
			above := row[j+1]
			if row[j+1] = max(above, row[j]); r == other {
				row[j+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return row[len(b)]
}

// editBlocks finds the shared ends, and the equal pairs on the edit path through the rest.
func editBlocks(a, b []rune) []block {
	var blocks []block
	prefix, suffix := CommonPrefix(a, b), 0
	for suffix < min(len(a), len(b))-prefix && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	if prefix > 0 {
		blocks = append(blocks, block{0, 0, prefix})
	}
	a, b = a[prefix:len(a)-suffix], b[prefix:len(b)-suffix]
	cost := editTable(a, b)
	for i, j := len(a), len(b); i > 0 && j > 0; {
		switch {
		case cost[i][j] == cost[i-1][j]+1:
			i--
		case cost[i][j-1] == cost[i-1][j-1]-1:
			j--
		default:
			if i, j = i-1, j-1; a[i] == b[j] {
				blocks = append(blocks, block{prefix + i, prefix + j, 1})
			}
		}
	}
	if suffix > 0 {
		blocks = append(blocks, block{prefix + len(a), prefix + len(b), suffix})
	}
	return blocks
}

func editTable(a, b []rune) [][]int32 {
	cost, cells := make([][]int32, len(a)+1), make([]int32, (len(a)+1)*(len(b)+1))
	for i := range cost {
		cost[i] = cells[i*(len(b)+1):][:len(b)+1]
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = int32(i + j)
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost
}

// substringBlocks takes the longest common substring, and then does the same on each side of it.
func substringBlocks(a, b []rune) []block {
	s := substrings{a: a, b: b, runs: make([]int, len(b)+1)}
	if len(b) >= 200 {
		s.occurrences = map[rune]int{}
		for _, r := range b {
			s.occurrences[r]++
		}
	}
	s.search(0, len(a), 0, len(b))
	return s.blocks
}

type substrings struct {
	a, b        []rune
	occurrences map[rune]int // in a long b, whose commonest characters cannot found a match
	runs        []int        // by place in b: the length of the match that ends there
	blocks      []block
}

func (s *substrings) search(fromA, toA, fromB, toB int) {
	best := block{fromA, fromB, 0}
	clear(s.runs[fromB : toB+1])
	for i := fromA; i < toA; i++ {
		usable, diagonal := s.occurrences[s.a[i]] <= len(s.b)/100+1, 0
		for j := fromB; j < toB; j++ {
			run := 0
			if usable && s.a[i] == s.b[j] {
				run = diagonal + 1
			}
			if diagonal, s.runs[j+1] = s.runs[j+1], run; run > best.length {
				best = block{i + 1 - run, j + 1 - run, run}
			}
		}
	}
	for best.a > fromA && best.b > fromB && s.a[best.a-1] == s.b[best.b-1] {
		best = block{best.a - 1, best.b - 1, best.length + 1}
	}
	best.length += CommonPrefix(s.a[best.a+best.length:toA], s.b[best.b+best.length:toB])
	if best.length > 0 {
		s.search(fromA, best.a, fromB, best.b)
		s.blocks = append(s.blocks, best)
		s.search(best.a+best.length, toA, best.b+best.length, toB)
	}
}
