package encoder_test

import (
	"flag"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

var every = flag.Int("every", 41, "compare the vectors of every `n`th sentence with the reference")

func TestAgainstTheReference(t *testing.T) {
	p, texts := startPeers(t), sentences(t)
	sample := append(oddities(), "", " ")
	for i := 0; i < len(texts); i += *every {
		sample = append(sample, texts[i])
	}
	for _, name := range []string{miniLM, "sentence-transformers/all-MiniLM-L12-v2", multilingual} {
		t.Run(path.Base(name), func(t *testing.T) {
			model := testenv.Must(encoder.Open(t.Context(), name, nil))
			t.Run("tokens", func(t *testing.T) { compareTokens(t, p, name, model, slices.Concat(texts, oddities())) })
			if name != miniLM { // which has the tokenizer of the next
				t.Run("characters", func(t *testing.T) { compareTokens(t, p, name, model, everyCharacter()) })
			}
			t.Run("vectors", func(t *testing.T) { compareVectors(t, p, name, sample) })
			t.Run("token vectors", func(t *testing.T) { compareTokenVectors(t, p, name, model, texts[:4]) })
		})
	}
	t.Run("tiny", func(t *testing.T) {
		for _, mode := range []string{"mean_tokens", "cls_token", "max_tokens"} {
			files := tinybert.New(52, 72, 2).Files()
			replace(files, "1_Pooling/config.json", `"pooling_mode_mean_tokens": true`,
				fmt.Sprintf(`"pooling_mode_mean_tokens": false, "pooling_mode_%s": true`, mode))
			compareVectors(t, p, tinybert.Dir(t, files), tinyTexts())
		}
	})
	t.Run("ONNX Runtime's int8", func(t *testing.T) {
		model := testenv.Must(encoder.Open(t.Context(), miniLM, nil))
		got := ask[[][]float32](t, p, "onnx_vectors", onnxInt8, idsOf(model, sample))
		// This shows that the benchmark's peer runs the same model, and what int8 costs it.
		compareCosines(t, "int8", testenv.Must(model.Encode(t.Context(), sample)), got, sample, 0.8)
	})
}

// everyCharacter has each within a word. It leaves out the planes that are empty or private.
func everyCharacter() (texts []string) {
	var text strings.Builder
	for r := rune(0); r < 0xe0200; r++ {
		if utf8.ValidRune(r) && (r < 0x20000 || unicode.IsGraphic(r) && r%16 == 0 || r >= 0xe0000) {
			fmt.Fprintf(&text, "a%cb ", r)
		}
		if text.Len() > 80 {
			texts = append(texts, text.String())
			text.Reset()
		}
	}
	return texts
}

func idsOf(model *encoder.Model, texts []string) [][]int {
	ids := make([][]int, len(texts))
	for i, text := range texts {
		tokens, _ := model.Tokenize(text)
		for _, token := range tokens {
			ids[i] = append(ids[i], token.ID)
		}
	}
	return ids
}

func compareTokens(t *testing.T, p *peers, name string, model *encoder.Model, texts []string) {
	type tokens struct {
		IDs   []int
		Spans [][2]int
		Cut   bool
	}
	wrong := 0
	for i, want := range ask[[]tokens](t, p, "tokens", name, texts) {
		var got tokens
		found, cut := model.Tokenize(texts[i])
		for _, token := range found {
			span := [2]int{utf8.RuneCountInString(texts[i][:token.Start]), utf8.RuneCountInString(texts[i][:token.End])}
			if token.Start == token.End {
				span = [2]int{}
			}
			got.IDs, got.Spans = append(got.IDs, token.ID), append(got.Spans, span)
		}
		if !slices.Equal(want.IDs, got.IDs) || want.Cut != cut {
			t.Errorf("%+q:\n got %v, cut %v\nwant %v, cut %v", texts[i], got.IDs, cut, want.IDs, want.Cut)
			wrong++
		} else if hasPlainSpans(texts[i]) && !slices.Equal(want.Spans, got.Spans) {
			t.Errorf("the spans of %+q:\n got %v\nwant %v", texts[i], got.Spans, want.Spans)
		}
	}
	t.Logf("%d of %d texts have the reference's ids", len(texts)-wrong, len(texts))
}

// hasPlainSpans is false where ours differ on purpose: they keep a mark with its letter, and no space with <mask>.
// The reference also shifts every span by one if it drops a control character at the start.
func hasPlainSpans(text string) bool {
	isMark := func(r rune) bool { return unicode.Is(unicode.M, r) }
	first, _ := utf8.DecodeRuneInString(text)
	return !strings.ContainsFunc(text, isMark) && !strings.Contains(text, "<mask>") && !unicode.IsControl(first)
}

func compareVectors(t *testing.T, p *peers, name string, texts []string) {
	want := ask[[][]float32](t, p, "vectors", name, texts)
	for precision, floor := range map[encoder.Precision]float64{encoder.Float32: 0.9999, encoder.Int8: 0.98} {
		model := testenv.Must(encoder.Open(t.Context(), name, &encoder.Options{Precision: precision}))
		got := testenv.Must(model.Encode(t.Context(), texts))
		compareCosines(t, string(precision), want, got, texts, floor)
		if precision == encoder.Float32 {
			testenv.Equal(t, want, got, within(1e-4))
		}
	}
}

func compareCosines(t *testing.T, what string, want, got [][]float32, texts []string, floor float64) {
	least, sum := 1.0, 0.0
	for i, text := range texts {
		c := cosine(want[i], got[i])
		least, sum = min(least, c), sum+c
		if !(c >= floor) {
			t.Errorf("%s: the cosine of %+q is %v", what, text, c)
		}
	}
	t.Logf("%s: over %d texts the least cosine is %.8f, and the mean %.8f", what, len(texts), least, sum/float64(len(texts)))
}

func compareTokenVectors(t *testing.T, p *peers, name string, model *encoder.Model, texts []string) {
	want := ask[[][][]float32](t, p, "token_vectors", name, texts)
	for i, encoding := range testenv.Must(model.EncodeTokens(t.Context(), texts)) {
		testenv.Equal(t, want[i], tokenVectors(encoding), within(1e-3))
	}
}
