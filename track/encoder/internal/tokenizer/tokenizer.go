// Package tokenizer cuts text into a model's tokens as Hugging Face's tokenizers does, from its tokenizer.json.
// It knows BERT's WordPiece and SentencePiece's Unigram.
package tokenizer

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordBytes bounds the memory that a text takes. A longer word is far past the length of any model.
const maxWordBytes = 64 << 10

// A Token is an entry of the vocabulary, and the bytes of the text that it stands for.
// Those that the tokenizer puts around a text have an empty span.
type Token struct{ ID, Start, End int }

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	scheme        scheme
	before, after []Token
	added         [256][]addedToken // by first byte, the longest first
	size          int
	checksum      uint32
}

// A scheme is a way to normalise text, part it into words, and part those into tokens.
type scheme interface {
	// scan hands s the words of text[start:end], until s is full.
	scan(s *Scanner, text string, start, end int)

	// split hands s the tokens of its word.
	split(s *Scanner)
}

// Size returns one more than the greatest id.
func (t *Tokenizer) Size() int { return t.size }

// Checksum tells vocabularies apart, however their files are laid out.
func (t *Tokenizer) Checksum() uint32 { return t.checksum }

// Marks returns how many tokens are put around every text.
func (t *Tokenizer) Marks() int { return len(t.before) + len(t.after) }

type span struct{ start, end int }

// A Scanner is the working memory of one goroutine. Its zero value is ready.
type Scanner struct {
	scheme scheme
	tokens []Token
	limit  int
	cut    bool

	word     []byte  // normalised
	spans    []span  // for each byte of word, where in the text it came from
	overlong bool    // word is only the first maxWordBytes
	pieces   []Token // of word
	paths    []path

	char, decomposed []byte
	nfd              norm.Iter
}

// Scan returns at most limit tokens of text, which are valid until the next call, and whether it left any out.
// The limit must be above t.Marks. A byte that is not UTF-8 is read as U+FFFD.
func (s *Scanner) Scan(t *Tokenizer, text string, limit int) (tokens []Token, cut bool) {
	s.scheme, s.limit, s.cut = t.scheme, limit-len(t.after), false
	s.tokens = append(s.tokens[:0], t.before...)
	for start := 0; start < len(text) && !s.cut; {
		added := t.nextAdded(text, start)
		t.scheme.scan(s, text, start, added.Start)
		s.endWord()
		if added.End > added.Start {
			s.add(added)
		}
		start = added.End
	}
	for _, mark := range t.after {
		end := 0
		if len(s.tokens) > 0 {
			end = s.tokens[len(s.tokens)-1].End
		}
		s.tokens = append(s.tokens, Token{mark.ID, end, end})
	}
	return s.tokens, s.cut
}

// nextAdded finds a token such as [SEP] written out in the text, or else returns an empty one at its end.
func (t *Tokenizer) nextAdded(text string, start int) Token {
	for at := start; at < len(text); at++ {
		for _, added := range t.added[text[at]] {
			if strings.HasPrefix(text[at:], added.Content) {
				return Token{added.ID, at, at + len(added.Content)}
			}
		}
	}
	return Token{Start: len(text), End: len(text)}
}

// extendWord adds a normalised character.
func (s *Scanner) extendWord(r rune, from span) {
	if len(s.word) >= maxWordBytes {
		s.overlong, s.spans[len(s.spans)-1].end = true, from.end
		return
	}
	s.word = utf8.AppendRune(s.word, r)
	for len(s.spans) < len(s.word) {
		s.spans = append(s.spans, from)
	}
}

func (s *Scanner) endWord() {
	if len(s.word) > 0 && !s.cut {
		s.scheme.split(s)
	}
	s.word, s.spans, s.overlong = s.word[:0], s.spans[:0], false
}

// piece returns the token for the bytes start to end-1 of the word.
func (s *Scanner) piece(id int32, start, end int) Token {
	return Token{int(id), s.spans[start].start, s.spans[end-1].end}
}

// add appends a token, unless the text has been cut.
func (s *Scanner) add(token Token) {
	if len(s.tokens) == s.limit {
		s.cut = true
	}
	if !s.cut {
		s.tokens = append(s.tokens, token)
	}
}
