package encoder_test

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const (
	miniLM       = "sentence-transformers/all-MiniLM-L6-v2"
	multilingual = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

// python returns the interpreter that has the peers. Naming one also allows tests to download models.
func python(tb testing.TB) string {
	testenv.Long(tb)
	path := os.Getenv("DIALOGKIT_PYTHON")
	if path == "" {
		testenv.Missing(tb, "DIALOGKIT_PYTHON, a Python with sentence-transformers and onnxruntime, "+
			"and then downloads 800 MB of models")
	}
	return path
}

// peers is a running testdata/reference.py.
type peers struct {
	requests *json.Encoder
	answers  *json.Decoder
}

func startPeers(tb testing.TB) *peers {
	cmd := exec.CommandContext(tb.Context(), python(tb), "testdata/reference.py")
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1") // PyTorch's threads crawl on a busy machine
	in, out := testenv.Must(cmd.StdinPipe()), testenv.Must(cmd.StdoutPipe())
	testenv.OK(tb, cmd.Start())
	tb.Cleanup(func() { _ = cmd.Wait() }) // the context has killed it
	return &peers{json.NewEncoder(in), json.NewDecoder(bufio.NewReader(out))}
}

func ask[Out, In any](tb testing.TB, p *peers, call, model string, input In) (answer Out) {
	tb.Helper()
	testenv.OK(tb, p.requests.Encode(struct {
		Call string `json:"call"`
		On   string `json:"on"`
		With In     `json:"with"`
	}{call, model, input}))
	testenv.OK(tb, p.answers.Decode(&answer))
	return answer
}

// draw returns n different sentences of a public corpus, in a fixed random order.
func draw(tb testing.TB, n int, file string) []string {
	data := testenv.Must(io.ReadAll(testenv.Must(gzip.NewReader(testenv.Open(tb, testenv.Data(tb, file))))))
	var all []string
	inJSONOrTSV := regexp.MustCompile(`(?m)"(?:transcript|content)": *("(?:[^"\\]|\\.)*")|^\w+\t(.*)`)
	for _, match := range inJSONOrTSV.FindAllSubmatch(data, -1) {
		text := string(match[2])
		if match[1] != nil {
			testenv.OK(tb, json.Unmarshal(match[1], &text))
		}
		all = append(all, text)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:n]
}

// oddities are put into sentences: accents in both forms, emoji, odd spaces and compatibility characters.
func oddities() []string {
	return []string{
		"crème brûlée", "cafe\u0301", "ÅNGSTRÖM", "İstanbul", "STRAẞE", "ΟΔΟΣ", "Việt",
		"a\u0323\u0302", "한국어", "ｶﾞｷﾞ", "हिन्दी",
		"🍣", "👍🏽", "👨\u200d👩\u200d👧", "🇩🇪", "❤\ufe0f", "1\ufe0f\u20e3", "🫠", "™\ufe0f",
		"\u00a0", "\u2009", "\u3000", "\u200b", "\u202f", "\ufeff", "\u00ad",
		"\u2028", "\u0085", "\t", "   ", "\r\n", "\x00", "\v",
		"½", "ﬁ", "ＡＢＣ１２", "㈱", "…", "´", "“so”", "—", "▁", "\ufffd",
		"[SEP]", "[MASK]", " <mask>", "</s>", "<unk>",
	}
}

// sentences returns 5,000 in English, Chinese, German and Italian. A third of them get oddities at random places,
// and one in 250 is repeated until it is past the length of every model.
func sentences(tb testing.TB) []string {
	texts := slices.Concat(
		draw(tb, 700, "intents/clinc150/valid.tsv.gz"), draw(tb, 500, "intents/banking77/valid.tsv.gz"),
		draw(tb, 1300, "crosswoz/val_zh.json.gz"),
		draw(tb, 1250, "woz2/woz_train_de.json.gz"), draw(tb, 1250, "woz2/woz_train_it.json.gz"),
	)
	r, odd := rand.New(rand.NewPCG(2, 2)), oddities()
	for i, text := range texts {
		if i%3 == 0 {
			chars := []rune(text)
			for range 1 + r.IntN(3) {
				chars = slices.Insert(chars, r.IntN(len(chars)+1), []rune(odd[r.IntN(len(odd))])...)
			}
			texts[i] = string(chars)
		}
		if i%250 == 0 {
			for n := 0; len(texts[i]) < 2000; n++ {
				texts[i] += " " + strconv.Itoa(n) + " " + strings.ToUpper(text)
			}
		}
	}
	return texts
}
