package encoder_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

func TestTokensGetTheVectorsOfAPlainBERT(t *testing.T) {
	// Only the first has sizes that suit the kernels throughout.
	for _, m := range []*tinybert.Model{tinybert.New(64, 128, 2), tinybert.New(24, 40, 3), tinybert.New(51, 70, 3)} {
		t.Run(fmt.Sprint(m.Width), func(t *testing.T) {
			exact, rough := open(t, m.Files(), nil), open(t, m.Files(), &encoder.Options{Precision: encoder.Int8})
			got := testenv.Must(exact.EncodeTokens(t.Context(), tinyTexts()))
			gotRough := testenv.Must(rough.EncodeTokens(t.Context(), tinyTexts()))
			for i, ids := range idsOf(exact, tinyTexts()) {
				want := naive{m}.tokenVectors(ids)
				testenv.Equal(t, want, tokenVectors(got[i]), within(2e-5))
				for k, token := range gotRough[i].Tokens {
					if c := cosine(want[k], token.Vector); !(c > 0.995) {
						t.Errorf("text %d, token %d: the cosine in int8 is %v", i, k, c)
					}
				}
			}
		})
	}
}

func TestPooling(t *testing.T) {
	mean := func(column []float32) float32 {
		return float32(sum(len(column), func(k int) float64 { return float64(column[k]) })) / float32(len(column))
	}
	for config, pool := range map[string]func([]float32) float32{
		"":                                  mean,
		`{"pooling_mode": "mean"}`:          mean,
		`{"pooling_mode_cls_token": true}`:  func(column []float32) float32 { return column[0] },
		`{"pooling_mode_max_tokens": true}`: slices.Max[[]float32],
	} {
		files := tiny().Files()
		delete(files, "modules.json") // and with it the normalising
		files["1_Pooling/config.json"].Data = []byte(config)
		if config == "" {
			delete(files, "1_Pooling/config.json")
		}
		got := testenv.Must(open(t, files, nil).EncodeTokens(t.Context(), tinyTexts()))[0]
		var want []float32
		for k := range got.Vector {
			var column []float32
			for _, token := range got.Tokens {
				column = append(column, token.Vector[k])
			}
			want = append(want, pool(column))
		}
		testenv.Equal(t, want, got.Vector, within(1e-6))
	}
	vector := testenv.Must(open(t, tiny().Files(), nil).Encode(t.Context(), tinyTexts()))[0]
	if squares := sum(len(vector), func(k int) float64 { return float64(vector[k] * vector[k]) }); math.Abs(squares-1) > 1e-6 {
		t.Errorf("a normalised vector has the squared length %v", squares)
	}
}

func TestAVectorDependsOnItsTextAlone(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for _, precision := range precisions() {
		files := tinybert.New(24, 72, 3).Files()
		alone := map[string][]float32{}
		for _, text := range tinyTexts() {
			fresh := open(t, files, &encoder.Options{Precision: precision, Threads: 1})
			alone[text] = testenv.Must(fresh.Encode(t.Context(), []string{text}))[0]
		}
		models := []*encoder.Model{}
		for _, threads := range []int{1, 2, 7} {
			models = append(models, open(t, files, &encoder.Options{Precision: precision, Threads: threads}))
		}
		rapid.Check(t, func(rt *rapid.T) {
			model := models[rapid.IntRange(0, 2).Draw(rt, "model")]
			calls := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(tinyTexts()), 0, 8), 1, 3).Draw(rt, "calls")
			got := make([][][]float32, len(calls))
			var callers sync.WaitGroup
			for i, texts := range calls {
				callers.Go(func() { got[i] = testenv.Must(model.Encode(t.Context(), texts)) })
			}
			callers.Wait()
			for i, texts := range calls {
				testenv.Equal(rt, len(texts), len(got[i]))
				for k, text := range texts {
					testenv.Equal(rt, alone[text], got[i][k], within(0))
				}
			}
		})
	}
}

func TestALongTextIsCutAndSaysSo(t *testing.T) {
	model := open(t, tiny().Files(), nil)
	fits := strings.Repeat("two ", tinybert.MaxTokens-2)
	got := testenv.Must(model.EncodeTokens(t.Context(), []string{fits, fits + "x"}))
	testenv.Equal(t, []bool{false, true}, []bool{got[0].Cut, got[1].Cut})
	testenv.Equal(t, got[0].Tokens, got[1].Tokens)
	testenv.Equal(t, model.MaxTokens(), len(got[1].Tokens))

	for _, unit := range []string{"two ", "x", "北", " ", "\xff"} {
		huge := strings.Repeat(unit, 1<<20)
		testenv.Allocates(t, 8<<20, func() { testenv.Must(model.Encode(t.Context(), []string{huge})) })
	}
}

func TestLengthIsTheReferencesOwn(t *testing.T) {
	for want, changes := range map[int]map[string]string{
		tinybert.MaxTokens: {"tokenizer_config.json": `{"model_max_length": 9}`},
		9:                  {"tokenizer_config.json": `{"model_max_length": 9}`, "sentence_bert_config.json": "{}"},
		tinybert.Positions: {"tokenizer_config.json": `{"model_max_length": 1e30}`, "sentence_bert_config.json": "{}"},
	} {
		files := tiny().Files()
		for name, text := range changes {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		testenv.Equal(t, want, open(t, files, nil).MaxTokens())
	}
}

func TestEncodeIntoAllocatesNothing(t *testing.T) {
	testenv.Long(t) // the race detector empties pools at random
	ctx := t.Context()
	for _, precision := range precisions() {
		for _, threads := range []int{1, 2} {
			model := open(t, tiny().Files(), &encoder.Options{Precision: precision, Threads: threads})
			for _, texts := range [][]string{tinyTexts(), tinyTexts()[2:3]} {
				dst := make([]float32, len(texts)*model.Dimensions())
				testenv.Equal(t, 0.0, testing.AllocsPerRun(200, func() { _ = model.EncodeInto(ctx, dst, texts) }))
				testenv.Equal(t, slices.Concat(testenv.Must(model.Encode(ctx, texts))...), dst)
			}
			testenv.WantError(t, model.EncodeInto(ctx, make([]float32, 33), []string{"a"}), "33 elements", "32")
		}
	}
}

func TestACancelledCallEndsAndHarmsNoOther(t *testing.T) {
	model := open(t, tiny().Files(), nil)
	want := testenv.Must(model.Encode(t.Context(), tinyTexts()))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, encodeErr := model.Encode(ctx, tinyTexts())
	_, openErr := encoder.OpenFS(ctx, tiny().Files(), nil)
	if !errors.Is(encodeErr, context.Canceled) || !errors.Is(openErr, context.Canceled) {
		t.Errorf("got %v and %v", encodeErr, openErr)
	}
	testenv.Equal(t, want, testenv.Must(model.Encode(t.Context(), tinyTexts())))
}

func TestIDFollowsTheVectors(t *testing.T) {
	// Users' models store this, so it must never change.
	const id = "bert-2x32-b62ebb1799e5d48b"
	resaved := tiny().Files()
	resaved["tokenizer.json"].Data = []byte("\ufeff" + strings.ReplaceAll(string(resaved["tokenizer.json"].Data), "\n", "\r\n"))
	testenv.Equal(t, id, open(t, resaved, &encoder.Options{Precision: encoder.Int8}).ID())
	testenv.Equal(t, id, testenv.Must(encoder.Open(t.Context(), tinybert.Dir(t, tiny().Files()), nil)).ID())

	tuned := tiny()
	tuned.Tensors["encoder.layer.1.output.dense.bias"].Values[3]++
	pooled, reworded := tiny().Files(), tiny().Files()
	replace(pooled, "1_Pooling/config.json", "mean_tokens", "cls_token")
	replace(reworded, "tokenizer.json", `"table"`, `"chair"`)
	for _, files := range []fstest.MapFS{tuned.Files(), pooled, reworded} {
		if open(t, files, nil).ID() == id {
			t.Error("another model has the same ID")
		}
	}
}
