package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

func tinyModel(t *testing.T) string { return tinybert.Dir(t, tinybert.New(32, 64, 2).Files()) }

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", "batch= in= model= out= precision= threads=")
}

func TestWithNoArgumentsItOnlySaysHow(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HF_HOME", home)
	if got := clitest.Output(t, run); !strings.Contains(got, "-model sentence-transformers/all-MiniLM-L6-v2") {
		t.Errorf("got %q", got)
	}
	testenv.Equal(t, 0, len(testenv.Must(os.ReadDir(home))))
}

func TestComparesSentences(t *testing.T) {
	if got := clitest.Output(t, run, "-model", tinyModel(t)); !strings.Contains(got, "1.00    I fancy some sushi") {
		t.Errorf("got %q", got)
	}
}

func TestWritesAVectorForEachLine(t *testing.T) {
	dir, texts := tinyModel(t), []string{"a table for two", "", "北京 café", " ", "playing"}
	out := filepath.Join(t.TempDir(), "vectors.jsonl")
	for _, precision := range []encoder.Precision{encoder.Float32, encoder.Int8} {
		model := testenv.Must(encoder.Open(t.Context(), dir, &encoder.Options{Precision: precision}))
		for name, data := range testenv.Encodings([]byte(strings.Join(texts, "\n") + "\n")) {
			in := testenv.Write(t, "texts.txt", string(data))
			clitest.Output(t, run, "-model", dir, "-in", in, "-out", out, "-batch", "2", "-threads", "2", "-precision", string(precision))
			var got [][]float32
			for _, line := range testenv.Lines(t, out) {
				got = append(got, nil)
				testenv.OK(t, json.Unmarshal([]byte(line), &got[len(got)-1]))
			}
			t.Log(name)
			testenv.Equal(t, testenv.Must(model.Encode(t.Context(), texts)), got)
		}
	}
}

func TestWarnsOfLinesThatMayBeMisread(t *testing.T) {
	in := testenv.Write(t, "texts.txt", "two\rtwo\n"+strings.Repeat("two ", 50))
	var stdout, stderr strings.Builder
	testenv.Equal(t, 0, cli.Status(t.Context(), run, []string{"-model", tinyModel(t), "-in", in}, &stdout, &stderr))
	testenv.Equal(t, "line 1 has a carriage return, which is read as a space: only LF and CRLF end a line\n"+
		"line 2 is cut: the model reads 32 tokens, which are its first 119 of 200 bytes\n", stderr.String())
	testenv.Equal(t, 2, strings.Count(stdout.String(), "\n"))
}

func TestBadInput(t *testing.T) {
	dir, out := tinyModel(t), testenv.Write(t, "vectors.jsonl", "kept")
	clitest.Fails(t, run, 2, "-precision", "-model", dir, "-precision", "f16")
	clitest.Fails(t, run, 2, "-batch", "-model", dir, "-batch", "0")
	clitest.Fails(t, run, 2, "-in needs -model", "-in", out)
	clitest.Fails(t, run, 2, "-out needs -in", "-model", dir, "-out", out)
	clitest.Fails(t, run, 1, "gone.txt", "-model", dir, "-in", "gone.txt")
	clitest.Fails(t, run, 1, "config.json", "-model", t.TempDir())
	clitest.Fails(t, run, 1, "line 2", "-model", dir, "-in", testenv.Write(t, "latin1.txt", "two\ncaf\xe9\n"), "-out", out)
	testenv.Equal(t, "kept", string(testenv.Must(os.ReadFile(out))))
}
