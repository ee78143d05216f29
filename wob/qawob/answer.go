package qawob

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

const answersVersion = 1

// An Answer is a question with the element that a demonstration has marked.
type Answer struct {
	Question
	Target Target `json:"answer"`
	// Shown says where the value of each field stood around the element: heading, row, page or nowhere.
	Shown []string `json:"shown,omitempty"`
}

func (a Answer) check() error {
	switch {
	case a.Text == "" || a.Target.URL == "" || a.Target.Tag == "":
		return errors.New(`expected a "question", and an "answer" with a url and a tag`)
	case len(a.Shown) != len(a.Fields) || slices.ContainsFunc(a.Shown, func(where string) bool {
		return !slices.Contains([]place{inHeading, inRow, inPage, nowhere}, place(where))
	}):
		return errors.New(`"shown" must say heading, row, page or nowhere for each field`)
	}
	return nil
}

type answersFile[A any] struct {
	Version int `json:"version"`
	Answers []A `json:"answers"`
}

// WriteAnswers writes answers as JSON.
func WriteAnswers(w io.Writer, answers []Answer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(answersFile[Answer]{answersVersion, answers})
}

// ReadAnswers is the inverse of [WriteAnswers]. An error names the answer. The limits are those of a task file.
func ReadAnswers(r io.Reader, limits *ontology.ReadOptions) ([]Answer, error) {
	answers, err := readAnswers(r, *cmp.Or(limits, &ontology.ReadOptions{}))
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return answers, nil
}

func readAnswers(r io.Reader, limits ontology.ReadOptions) ([]Answer, error) {
	data, err := textio.ReadAll(r, cmp.Or(limits.MaxBytes, textio.MaxDocumentBytes))
	if err != nil {
		return nil, err
	}
	var f answersFile[json.RawMessage]
	record, depth := textio.Record{Data: data, Line: 1}, cmp.Or(limits.MaxDepth, textio.MaxDepth)
	if err := textio.DecodeJSON(record, depth, &f); err != nil {
		return nil, err
	}
	if err := textio.CheckVersion("file of answers", f.Version, answersVersion); err != nil {
		return nil, err
	}
	if err := textio.DecodeStrictJSON(record, depth, &f); err != nil {
		return nil, err
	}
	answers, bySeed := make([]Answer, len(f.Answers)), map[uint64]int{}
	for i, raw := range f.Answers {
		if err = textio.Reword(textio.Strict(raw, &answers[i])); err == nil {
			err = answers[i].check()
		}
		if earlier := bySeed[answers[i].Seed]; err == nil && earlier > 0 {
			err = fmt.Errorf("it has the seed of answer %d", earlier)
		}
		bySeed[answers[i].Seed] = i + 1
		if err != nil {
			return nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
	}
	return answers, nil
}
