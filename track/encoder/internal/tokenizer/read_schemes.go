package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// maxPieceBytes bounds the work for each byte of a word.
const maxPieceBytes = 1 << 10

type model struct {
	Type  string          `json:"type"`
	Vocab json.RawMessage `json:"vocab"`

	// WordPiece
	UnknownToken string `json:"unk_token"`
	Prefix       string `json:"continuing_subword_prefix"`
	MaxChars     int    `json:"max_input_chars_per_word"`

	// Unigram
	UnknownID    *int `json:"unk_id"`
	ByteFallback bool `json:"byte_fallback"`
}

type normalizer struct {
	Type  string       `json:"type"`
	Steps []normalizer `json:"normalizers"`

	// BertNormalizer
	Clean        bool  `json:"clean_text"`
	Chinese      bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"` // null follows Lowercase
	Lowercase    bool  `json:"lowercase"`

	// Precompiled
	CharMap []byte `json:"precompiled_charsmap"`
}

// only returns the step of a sequence of one.
func (n *normalizer) only() *normalizer {
	if len(n.Steps) == 1 {
		return &n.Steps[0]
	}
	return n
}

type preTokenizer struct {
	Type  string         `json:"type"`
	Steps []preTokenizer `json:"pretokenizers"`

	// Metaspace
	Replacement    string `json:"replacement"`
	AddPrefixSpace bool   `json:"add_prefix_space"`
	PrependScheme  string `json:"prepend_scheme"`
	Split          *bool  `json:"split"`
}

// marksEveryWord reports whether p splits at spaces and then puts wordMark before each word.
func (p *preTokenizer) marksEveryWord() bool {
	if len(p.Steps) != 2 || p.Steps[0].Type != "WhitespaceSplit" || p.Steps[1].Type != "Metaspace" {
		return false
	}
	m := p.Steps[1]
	always := m.PrependScheme == "always" || m.PrependScheme == "" && m.AddPrefixSpace
	return always && m.Replacement == string(wordMark) && (m.Split == nil || *m.Split)
}

func (t *Tokenizer) countPiece(piece string, id int) error {
	if len(piece) > maxPieceBytes {
		return fmt.Errorf("the token %.20q... is longer than %d bytes", piece, maxPieceBytes)
	}
	t.checksum += crc32.Update(uint32(id), crc32.IEEETable, []byte(piece)) // a sum, as a map has no order
	return t.count(piece, id)
}

func (t *Tokenizer) readWordPiece(f *File, lowercase bool) (*wordPiece, error) {
	n := f.Normalizer.only()
	if n.Type != "BertNormalizer" {
		return nil, unsupported("normalizer", n.Type, "BertNormalizer with WordPiece")
	}
	if f.PreTokenizer.Type != "BertPreTokenizer" {
		return nil, unsupported("pre_tokenizer", f.PreTokenizer.Type, "BertPreTokenizer with WordPiece")
	}
	if f.Model.MaxChars < 1 {
		return nil, errors.New("the model's max_input_chars_per_word is missing or below 1")
	}
	w := &wordPiece{
		clean: n.Clean, splitChinese: n.Chinese, stripAccents: n.Lowercase, lowercase: n.Lowercase || lowercase,
		later: map[string]int32{}, maxChars: f.Model.MaxChars,
	}
	if n.StripAccents != nil {
		w.stripAccents = *n.StripAccents
	}
	if err := json.Unmarshal(f.Model.Vocab, &w.first); err != nil {
		return nil, fmt.Errorf("the model's vocab: %w", textio.Reword(err))
	}
	for piece, id := range w.first {
		if err := t.countPiece(piece, int(id)); err != nil {
			return nil, err
		}
		w.longest = max(w.longest, len(piece))
		if rest, ok := strings.CutPrefix(piece, f.Model.Prefix); ok {
			w.later[rest] = id
		}
	}
	unknown, ok := w.first[f.Model.UnknownToken]
	if !ok {
		return nil, fmt.Errorf("the model's unk_token %q is not in its vocab", f.Model.UnknownToken)
	}
	w.unknown = unknown
	return w, nil
}

func (t *Tokenizer) readUnigram(f *File, lowercase bool) (*unigram, error) {
	n := f.Normalizer.only()
	switch {
	case n.Type != "Precompiled":
		return nil, unsupported("normalizer", n.Type, "Precompiled with Unigram")
	case !f.PreTokenizer.marksEveryWord():
		return nil, unsupported("pre_tokenizer", f.PreTokenizer.Type, "WhitespaceSplit and then Metaspace with Unigram")
	case f.Model.ByteFallback || lowercase:
		return nil, errors.New("byte_fallback and do_lower_case are not supported with Unigram")
	}
	replacements, err := readCharMap(n.CharMap)
	if err != nil {
		return nil, err
	}
	var vocabulary []pair[float64]
	if err := json.Unmarshal(f.Model.Vocab, &vocabulary); err != nil {
		return nil, fmt.Errorf("the model's vocab: %w", textio.Reword(err))
	}
	unknown := f.Model.UnknownID
	if unknown == nil || *unknown < 0 || *unknown >= len(vocabulary) {
		return nil, fmt.Errorf("the model's unk_id is not one of its %d tokens", len(vocabulary))
	}
	u := &unigram{
		replacements: replacements, unknown: int32(*unknown), unknownScore: math.MaxFloat64,
		ids: make(map[string]int32, len(vocabulary)), scores: make([]float64, len(vocabulary)),
	}
	for id, piece := range vocabulary {
		if err := t.countPiece(piece.text, id); err != nil {
			return nil, err
		}
		u.ids[piece.text], u.scores[id] = int32(id), piece.number
		u.longest, u.unknownScore = max(u.longest, len(piece.text)), min(u.unknownScore, piece.number-unknownPenalty)
	}
	return u, nil
}
