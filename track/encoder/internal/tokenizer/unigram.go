package tokenizer

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	// wordMark stands for the space before a word.
	wordMark = '▁'

	// unknownPenalty is how far an unknown character scores below the rarest piece.
	unknownPenalty = 10

	// maxClusterBytes is the longest grapheme cluster that the reference looks up as a whole.
	maxClusterBytes = 5
)

// unigram is SentencePiece's scheme: words end at spaces, and are cut into the pieces that are likeliest together.
type unigram struct {
	replacements *charMap
	ids          map[string]int32
	scores       []float64 // by id
	unknown      int32
	unknownScore float64
	longest      int // piece, in bytes
}

func (u *unigram) scan(s *Scanner, text string, start, end int) {
	for at := start; at < end && !s.cut; {
		cluster := firstCluster(text[at:end])
		if len(cluster) > maxClusterBytes || !u.addReplacement(s, cluster, span{at, at + len(cluster)}) {
			u.addEach(s, cluster, at)
		}
		at += len(cluster)
	}
}

func firstCluster(text string) string {
	if len(text) > 1 && text[0] < utf8.RuneSelf && text[1] < utf8.RuneSelf && text[0] != '\r' {
		return text[:1]
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return cluster
}

// addEach normalises the characters of a cluster one by one.
func (u *unigram) addEach(s *Scanner, cluster string, offset int) {
	for at := 0; at < len(cluster); {
		r, size := utf8.DecodeRuneInString(cluster[at:])
		char, from := cluster[at:at+size], span{offset + at, offset + at + size}
		if r == utf8.RuneError {
			char = string(utf8.RuneError)
		}
		if !u.addReplacement(s, char, from) {
			addMarked(s, r, from)
		}
		at += size
	}
}

func (u *unigram) addReplacement(s *Scanner, text string, from span) bool {
	replacement, ok := u.replacements.lookUp(text)
	for _, r := range replacement {
		addMarked(s, r, from)
	}
	return ok
}

// addMarked sees to it that each word starts with wordMark.
func addMarked(s *Scanner, r rune, from span) {
	if unicode.IsSpace(r) {
		s.endWord()
		return
	}
	if r == wordMark {
		s.endWord()
	} else if len(s.word) == 0 {
		s.extendWord(wordMark, from)
	}
	s.extendWord(r, from)
}

// A path is the best way found to cut the word up to some byte: its score, and its last piece.
type path struct {
	score   float64
	start   int
	id      int32
	reached bool
}

func (p *path) offer(score float64, start int, id int32) {
	if !p.reached || score > p.score {
		*p = path{score, start, id, true}
	}
}

func (u *unigram) split(s *Scanner) {
	u.findPaths(s)
	s.pieces = s.pieces[:0]
	for end := len(s.word); end > 0; {
		start, id := s.paths[end].start, s.paths[end].id
		for id == u.unknown && start > 0 && s.paths[start].id == u.unknown {
			start = s.paths[start].start // a run of unknown characters is one token
		}
		s.pieces = append(s.pieces, s.piece(id, start, end))
		end = start
	}
	for _, piece := range slices.Backward(s.pieces) {
		s.add(piece)
	}
	s.cut = s.cut || s.overlong
}

// findPaths is Viterbi's algorithm.
func (u *unigram) findPaths(s *Scanner) {
	word := s.word
	s.paths = slices.Grow(s.paths[:0], len(word)+1)[:len(word)+1]
	clear(s.paths)
	for start := 0; start < len(word); {
		_, size := utf8.DecodeRune(word[start:])
		before := s.paths[start].score
		for end := start + size; end <= min(len(word), start+max(size, u.longest)); end++ {
			if end < len(word) && !utf8.RuneStart(word[end]) {
				continue
			}
			if id, ok := u.ids[string(word[start:end])]; ok {
				s.paths[end].offer(before+u.scores[id], start, id)
			} else if end == start+size {
				s.paths[end].offer(before+u.unknownScore, start, u.unknown)
			}
		}
		start += size
	}
}
