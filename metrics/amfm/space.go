package amfm

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/python/pytext"
)

// DSTC5 uses only this many columns of a matrix.
const maxDimensions = 400

// A Space gives each word a vector, and a sentence the sum of its words' vectors.
// It is safe for concurrent use.
type Space struct {
	rows       map[string][]float64
	dimensions int
}

// term is the form in which a token is looked up, or "" for punctuation.
func term(token string) string {
	if !strings.ContainsFunc(token, pytext.IsWord) {
		return ""
	}
	return pytext.Lower(token)
}

func (s *Space) project(tokens []string) []float64 {
	sum := make([]float64, s.dimensions)
	for _, token := range tokens {
		if row, known := s.rows[term(token)]; known {
			floats.Add(sum, row)
		}
	}
	return sum
}

func cosine(a, b []float64) float64 {
	lengths := floats.Norm(a, 2) * floats.Norm(b, 2)
	if lengths == 0 {
		return 0
	}
	return min(max(floats.Dot(a, b)/lengths, 0), 1)
}

// ReadSpace reads a matrix as text: on each line a word and its numbers, parted by tabs or
// spaces. It keeps the first 400 columns.
func ReadSpace(r io.Reader) (*Space, error) {
	s, width := &Space{rows: map[string][]float64{}}, 0
	err := eachLine(r, func(fields []string) error {
		if len(s.rows) == 0 {
			width = len(fields) - 1
		}
		row, err := parseNumbers(fields[1:])
		switch {
		case err != nil:
			return err
		case len(row) == 0:
			return errors.New("expected a word and its numbers, parted by tabs or spaces")
		case len(row) != width:
			return fmt.Errorf("there are %d numbers, and %d on the first line", len(row), width)
		case s.rows[fields[0]] != nil:
			return fmt.Errorf("%q is listed twice", fields[0])
		}
		s.dimensions = min(width, maxDimensions)
		s.rows[strings.Clone(fields[0])] = row[:s.dimensions]
		return nil
	})
	if err == nil && len(s.rows) == 0 {
		err = errors.New("the matrix is empty")
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return s, nil
}

// Write writes the matrix as [ReadSpace] reads it.
func (s *Space) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, word := range slices.Sorted(maps.Keys(s.rows)) {
		line := append(out.AvailableBuffer(), word...)
		for _, number := range s.rows[word] {
			line = strconv.AppendFloat(append(line, '\t'), number, 'g', -1, 64)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
