package tokenizer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A File is what we read of a tokenizer.json.
type File struct {
	AddedTokens   []addedToken  `json:"added_tokens"`
	Normalizer    normalizer    `json:"normalizer"`
	PreTokenizer  preTokenizer  `json:"pre_tokenizer"`
	PostProcessor postProcessor `json:"post_processor"`
	Model         model         `json:"model"`
}

type addedToken struct {
	ID         int    `json:"id"`
	Content    string `json:"content"`
	Special    bool   `json:"special"`
	Normalized bool   `json:"normalized"`
	SingleWord bool   `json:"single_word"`
}

type postProcessor struct {
	Type string `json:"type"`

	// TemplateProcessing
	Single []struct {
		SpecialToken *struct {
			ID string `json:"id"`
		} `json:"SpecialToken"`
	} `json:"single"`
	SpecialTokens map[string]struct {
		IDs []int `json:"ids"`
	} `json:"special_tokens"`

	// BertProcessing and RobertaProcessing
	CLS pair[int] `json:"cls"`
	SEP pair[int] `json:"sep"`
}

// A pair is a list of a token's text and a number.
type pair[N int | float64] struct {
	text   string
	number N
}

func (p *pair[N]) UnmarshalJSON(data []byte) error {
	// The data is valid JSON, and a number has no comma.
	comma := bytes.LastIndexByte(data, ',')
	isList := data[0] == '[' && comma > 0
	if !isList || json.Unmarshal(data[1:comma], &p.text) != nil || json.Unmarshal(data[comma+1:len(data)-1], &p.number) != nil {
		return fmt.Errorf("%.40s is not a list of a token and a number", data)
	}
	return nil
}

// New makes the tokenizer that f describes. With lowercase, texts are put in lower case whatever f says.
func New(f *File, lowercase bool) (*Tokenizer, error) {
	t := &Tokenizer{}
	var err error
	switch kind := f.Model.kind(); kind {
	case "WordPiece":
		t.scheme, err = t.readWordPiece(f, lowercase)
	case "Unigram":
		t.scheme, err = t.readUnigram(f, lowercase)
	default:
		err = unsupported("model", kind, "WordPiece or Unigram")
	}
	if err == nil {
		err = t.readAdded(f.AddedTokens)
	}
	if err == nil {
		err = t.readMarks(&f.PostProcessor)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func unsupported(part, kind, want string) error {
	return fmt.Errorf("the %s is of type %q, but only %s is supported", part, kind, want)
}

// count takes note of an id that the tokenizer may give.
func (t *Tokenizer) count(token string, id int) error {
	const maxID = 1 << 30
	if id < 0 || id > maxID {
		return fmt.Errorf("the token %q has the id %d, which is out of range", token, id)
	}
	t.size = max(t.size, id+1)
	return nil
}

func (t *Tokenizer) readAdded(tokens []addedToken) error {
	slices.SortStableFunc(tokens, func(a, b addedToken) int { return cmp.Compare(len(b.Content), len(a.Content)) })
	for _, token := range tokens {
		if token.Content == "" || token.SingleWord || token.Normalized && !token.Special {
			return fmt.Errorf("the added token %q is empty, normalized or single_word, which is not supported", token.Content)
		}
		if err := t.count(token.Content, token.ID); err != nil {
			return err
		}
		t.added[token.Content[0]] = append(t.added[token.Content[0]], token)
	}
	return nil
}

// readMarks finds the tokens that go before and after a text.
func (t *Tokenizer) readMarks(p *postProcessor) error {
	switch p.Type {
	case "BertProcessing", "RobertaProcessing":
		t.before, t.after = []Token{{ID: p.CLS.number}}, []Token{{ID: p.SEP.number}}
	case "TemplateProcessing":
		if err := t.readTemplate(p); err != nil {
			return err
		}
	default:
		return unsupported("post_processor", p.Type, "TemplateProcessing, BertProcessing or RobertaProcessing")
	}
	if t.Marks() == 0 {
		return errors.New("the post_processor adds no token, so an empty text would have no vector")
	}
	for _, mark := range slices.Concat(t.before, t.after) {
		if err := t.count("of the post_processor", mark.ID); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tokenizer) readTemplate(p *postProcessor) error {
	side, texts := &t.before, 0
	for _, part := range p.Single {
		if part.SpecialToken == nil {
			side, texts = &t.after, texts+1
			continue
		}
		ids := p.SpecialTokens[part.SpecialToken.ID].IDs
		if len(ids) != 1 {
			return fmt.Errorf("the post_processor has %d ids for %q, not one", len(ids), part.SpecialToken.ID)
		}
		*side = append(*side, Token{ID: ids[0]})
	}
	if texts != 1 {
		return fmt.Errorf("the post_processor's template has %d places for the text, not one", texts)
	}
	return nil
}

// kind also knows the oldest files, which name no type.
func (m *model) kind() string {
	switch {
	case m.Type != "":
		return m.Type
	case bytes.HasPrefix(m.Vocab, []byte("[")):
		return "Unigram"
	case m.MaxChars > 0:
		return "WordPiece"
	}
	return ""
}
