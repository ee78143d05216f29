package tokenizer

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// wordPiece is BERT's scheme: words end at spaces and punctuation, and are cut greedily into the longest known pieces.
type wordPiece struct {
	clean, splitChinese, stripAccents, lowercase bool

	first, later map[string]int32 // pieces that start a word, and those that go on with one
	unknown      int32
	longest      int // piece, in bytes
	maxChars     int // of a word
}

func (w *wordPiece) scan(s *Scanner, text string, start, end int) {
	for at := start; at < end && !s.cut; {
		r, size := utf8.DecodeRuneInString(text[at:end])
		from := span{at, at + size}
		at += size
		switch {
		case w.clean && isUnprintable(r):
		case w.splitChinese && isChinese(r):
			s.endWord()
			w.addDecomposed(s, r, from)
			s.endWord()
		default:
			w.addDecomposed(s, r, from)
		}
	}
}

func (w *wordPiece) addDecomposed(s *Scanner, r rune, from span) {
	if !w.stripAccents || r < utf8.RuneSelf {
		w.addLowered(s, r, from)
		return
	}
	s.char = utf8.AppendRune(s.char[:0], r)
	s.decomposed = s.decomposed[:0]
	s.nfd.Init(norm.NFD, s.char)
	for !s.nfd.Done() {
		s.decomposed = append(s.decomposed, s.nfd.Next()...)
	}
	for _, part := range string(s.decomposed) {
		if !isAccent(part) {
			w.addLowered(s, part, from)
		} else if len(s.spans) > 0 {
			s.spans[len(s.spans)-1].end = from.end // the accent stays with its letter
		}
	}
}

func (w *wordPiece) addLowered(s *Scanner, r rune, from span) {
	const dotAbove = '\u0307'
	switch {
	case unicode.IsSpace(r):
		s.endWord()
	case isPunctuation(r):
		s.endWord()
		s.extendWord(r, from)
		s.endWord()
	case !w.lowercase:
		s.extendWord(r, from)
	case r == 'İ': // the one letter whose lower case is two characters
		s.extendWord('i', from)
		s.extendWord(dotAbove, from)
	default:
		s.extendWord(unicode.ToLower(r), from)
	}
}

func (w *wordPiece) split(s *Scanner) {
	if s.overlong || utf8.RuneCount(s.word) > w.maxChars || !w.findPieces(s) {
		s.add(s.piece(w.unknown, 0, len(s.word)))
		return
	}
	for _, piece := range s.pieces {
		s.add(piece)
	}
}

// findPieces fills s.pieces, and reports whether they make up the whole word.
func (w *wordPiece) findPieces(s *Scanner) bool {
	s.pieces = s.pieces[:0]
	vocabulary := w.first
	for start := 0; start < len(s.word); vocabulary = w.later {
		id, size := longestPrefix(vocabulary, s.word[start:min(len(s.word), start+w.longest)])
		if size == 0 {
			return false
		}
		s.pieces = append(s.pieces, s.piece(id, start, start+size))
		start += size
	}
	return true
}

func longestPrefix(vocabulary map[string]int32, word []byte) (id int32, size int) {
	for size := len(word); size > 0; size-- {
		if id, ok := vocabulary[string(word[:size])]; ok {
			return id, size
		}
	}
	return 0, 0
}

// inCategory goes by Unicode 8, as the reference does before its version 1: to it, a later mark or control character is a letter.
func inCategory(r rune, categories ...*unicode.RangeTable) bool {
	return unicode.In(r, categories...) && unicode.Is(rangetable.Assigned("8.0.0"), r)
}

func isAccent(r rune) bool {
	switch r { // these have since been reclassified
	case 0x1734, 0x1171E:
		return true
	case 0x1885, 0x1886, 0xA9BD, 0x111C9:
		return false
	}
	return inCategory(r, unicode.Mn)
}

func isUnprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || inCategory(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// isPunctuation counts ASCII's symbols too.
func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return inCategory(r, unicode.P) || r == 0x166D || r == 0x111C9 // which have since been reclassified
}

// isChinese has the reference's blocks of ideographs.
func isChinese(r rune) bool {
	for _, block := range [...][2]rune{
		{0x3400, 0x4DBF}, {0x4E00, 0x9FFF}, {0xF900, 0xFAFF},
		{0x20000, 0x2A6DF}, {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F},
	} {
		if r <= block[1] {
			return r >= block[0]
		}
	}
	return false
}
