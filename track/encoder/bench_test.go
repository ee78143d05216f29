package encoder_test

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const onnxFloat, onnxInt8 = "onnx/model.onnx", "onnx/model_quantized.onnx"

func openMiniLM(tb testing.TB, precision encoder.Precision, threads int) *encoder.Model {
	python(tb)
	return testenv.Must(encoder.Open(tb.Context(), miniLM, &encoder.Options{Precision: precision, Threads: threads}))
}

type workload struct {
	name    string
	batches [][]string
}

// workloads are 64 short requests each. ONNX Runtime pads a batch to its longest text, so one has texts of one length.
func workloads(b *testing.B, model *encoder.Model) []workload {
	all := draw(b, 2000, "intents/clinc150/valid.tsv.gz")
	even := slices.DeleteFunc(slices.Clone(all), func(text string) bool {
		tokens, _ := model.Tokenize(text)
		return len(tokens) != 12
	})
	return []workload{
		{"one", slices.Collect(slices.Chunk(all[:64], 1))},
		{"batch", slices.Collect(slices.Chunk(all[:64], 32))},
		{"unpadded", slices.Collect(slices.Chunk(even[:64], 32))},
	}
}

func encodeAll(b *testing.B, model *encoder.Model, batches [][]string) (seconds float64) {
	dst := make([]float32, len(batches[0])*model.Dimensions())
	start := time.Now()
	for _, batch := range batches {
		testenv.OK(b, model.EncodeInto(b.Context(), dst, batch))
	}
	return time.Since(start).Seconds()
}

// BenchmarkBesideONNX lets the four take turns on one thread, and reports the medians for a sentence.
// Our time is from text to vector, and ONNX Runtime's is that of the network alone.
func BenchmarkBesideONNX(b *testing.B) {
	p, f32, quantized := startPeers(b), openMiniLM(b, encoder.Float32, 1), openMiniLM(b, encoder.Int8, 1)
	for _, w := range workloads(b, f32) {
		b.Run(w.name, func(b *testing.B) {
			var ids [][][]int
			for _, batch := range w.batches {
				ids = append(ids, idsOf(f32, batch))
			}
			seconds := map[string][]float64{}
			for b.Loop() {
				seconds["onnx-f32"] = append(seconds["onnx-f32"], ask[float64](b, p, "onnx_seconds", onnxFloat, ids))
				seconds["f32"] = append(seconds["f32"], encodeAll(b, f32, w.batches))
				seconds["onnx-int8"] = append(seconds["onnx-int8"], ask[float64](b, p, "onnx_seconds", onnxInt8, ids))
				seconds["int8"] = append(seconds["int8"], encodeAll(b, quantized, w.batches))
			}
			texts := slices.Concat(w.batches...)
			for name, times := range seconds {
				b.ReportMetric(1000*median(times)/float64(len(texts)), name+"-ms")
				b.ReportMetric(median(seconds["onnx-f32"])/median(times), name+"-ratio")
			}
			b.ReportMetric(float64(len(slices.Concat(idsOf(f32, texts)...)))/float64(len(texts)), "tokens")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkEncode uses as many threads as the variable GOMAXPROCS says. The flag -cpu acts too late for its first value.
func BenchmarkEncode(b *testing.B) {
	for _, precision := range []encoder.Precision{encoder.Float32, encoder.Int8} {
		for _, w := range workloads(b, openMiniLM(b, precision, 1))[:2] {
			b.Run(string(precision)+"/"+w.name, func(b *testing.B) {
				model := openMiniLM(b, precision, runtime.GOMAXPROCS(0))
				var seconds []float64
				for b.Loop() {
					seconds = append(seconds, encodeAll(b, model, w.batches))
				}
				b.ReportMetric(1000*median(seconds)/float64(len(w.batches)*len(w.batches[0])), "ms/text")
			})
		}
	}
}

// BenchmarkOpen reads the model from the cache.
func BenchmarkOpen(b *testing.B) {
	for _, precision := range []encoder.Precision{encoder.Float32, encoder.Int8} {
		b.Run(string(precision), func(b *testing.B) {
			openMiniLM(b, precision, 1)
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				debug.FreeOSMemory() // so that it pays for fresh pages, as a new process does
				b.StartTimer()
				openMiniLM(b, precision, 1)
			}
		})
	}
}
