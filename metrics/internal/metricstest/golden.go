// Package metricstest has what the tests of all metrics share.
package metricstest

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
)

// A Case is an input with what a trusted tool made of it.
type Case[In, Options, Want any] struct {
	Inputs   In
	Options  Options
	Expected Want
	fault    string
}

func goldenFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("DIALOGKIT_GOLDEN")
	if dir == "" {
		return filepath.Join(testenv.Root(t), "metrics", "testdata", name)
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(testenv.Root(t), dir)
	}
	if _, err := os.Stat(filepath.Join(dir, "metrics", name)); err == nil {
		return filepath.Join(dir, "metrics", name)
	}
	return filepath.Join(dir, name)
}

// Golden runs check on each case of a kind. It skips if a folder named by DIALOGKIT_GOLDEN has none.
func Golden[In, Options, Want any](t *testing.T, file, kind string, check func(*testing.T, Case[In, Options, Want])) {
	t.Helper()
	var cases []json.RawMessage
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile(goldenFile(t, file))), &cases))
	found := false
	for _, raw := range cases {
		var head struct {
			ID, Kind string
			Expected struct{ Error string }
		}
		if testenv.OK(t, json.Unmarshal(raw, &head)); head.Kind != kind {
			continue
		}
		found = true
		t.Run(head.ID, func(t *testing.T) {
			c := Case[In, Options, Want]{fault: head.Expected.Error}
			testenv.OK(t, json.Unmarshal(raw, &c))
			check(t, c)
		})
	}
	if !found && os.Getenv("DIALOGKIT_GOLDEN") == "" {
		t.Errorf("%s has no case of the kind %s", file, kind)
	} else if !found {
		t.Skipf("%s has no case of the kind %s", file, kind)
	}
}

// Fails checks err against the case, and reports whether there is no result to look at.
func (c Case[In, Options, Want]) Fails(t *testing.T, err error) bool {
	t.Helper()
	sentinel := map[string]error{"length_mismatch": metrics.ErrMisaligned, "empty_input": metrics.ErrEmpty, "invalid_tag": metrics.ErrInvalidTag}[c.fault]
	if (err == nil) != (c.fault == "") || sentinel != nil && !errors.Is(err, sentinel) {
		t.Fatalf("the error is %v; want %q", err, c.fault)
	}
	return err != nil
}

// Near compares floats to nine digits, and takes NaN for NaN and nil for empty.
func Near() cmp.Option {
	return cmp.Options{cmpopts.EquateApprox(1e-9, 0), cmpopts.EquateNaNs(), cmpopts.EquateEmpty()}
}

// Figures are numbers in which null stands for NaN.
type Figures []float64

// UnmarshalJSON implements [json.Unmarshaler].
func (f *Figures) UnmarshalJSON(data []byte) error {
	var figures []*float64
	err := json.Unmarshal(data, &figures)
	for _, figure := range figures {
		if figure == nil {
			figure = new(math.NaN())
		}
		*f = append(*f, *figure)
	}
	return err
}
