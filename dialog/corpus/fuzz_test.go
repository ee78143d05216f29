package corpus_test

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func allFormats() map[string]format {
	all := formats()
	all["simdial"] = format{read: corpus.ReadSimDial, file: kiteFile}
	for path, read := range samples() {
		all[path] = format{read: read, file: string(testenv.Must(os.ReadFile(path)))}
	}
	return all
}

// survives checks that dialogs which were read are kept whole by our own format.
func survives(t *testing.T, corpusRead dialogStream) {
	t.Helper()
	dialogs, err := dialog.Collect(corpusRead)
	if err != nil {
		return
	}
	want := asJSONL(t, dialogs)
	again, err := reader(corpus.ReadJSONL).all(want)
	testenv.OK(t, err)
	testenv.Equal(t, string(want), string(asJSONL(t, again)))
}

func FuzzReaders(f *testing.F) {
	all := allFormats()
	names := slices.Sorted(maps.Keys(all))
	for i, name := range names {
		f.Add(uint8(i), []byte(all[name].file))
	}
	f.Fuzz(func(t *testing.T, format uint8, file []byte) {
		survives(t, all[names[int(format)%len(names)]].read(bytes.NewReader(file), nil))
	})
}

func fuzzValues(f *testing.F, name string) {
	format := allFormats()[name]
	testenv.FuzzJSON(f, []byte(format.file), func(t *testing.T, file []byte) { survives(t, format.read(bytes.NewReader(file), nil)) })
}

func FuzzSGDValues(f *testing.F)      { fuzzValues(f, "sgd") }
func FuzzMultiWOZValues(f *testing.F) { fuzzValues(f, "multiwoz") }
func FuzzCrossWOZValues(f *testing.F) { fuzzValues(f, "crosswoz") }
func FuzzSimDialValues(f *testing.F)  { fuzzValues(f, "simdial") }
func FuzzWOZValues(f *testing.F)      { fuzzValues(f, "testdata/woz.json") }
func FuzzJSONLValues(f *testing.F)    { fuzzValues(f, "testdata/v1/dialogs.jsonl") }

func FuzzSNIPS(f *testing.F) {
	f.Add([]byte("play só what\n"), []byte("O B-song I-song\n"), []byte("Play"))
	f.Fuzz(func(t *testing.T, text, tags, labels []byte) {
		survives(t, corpus.ReadSNIPS(fstest.MapFS{"seq.in": {Data: text}, "seq.out": {Data: tags}, "label": {Data: labels}}, nil))
	})
}

func TestDecomposedAccentsGiveTheSameDialogs(t *testing.T) {
	for name, f := range allFormats() {
		file := strings.NewReplacer("Green", "Grün", "green", "grün", "Cheap", "Chéap", "cheap", "chéap", "Bo,", "Bö,", "δ", "ά", "Oslo", "Tromsö").Replace(f.file)
		// The one span that is given by number has an accent in it.
		apart := strings.Replace(norm.NFD.String(file), `"exclusive_end": 9`, `"exclusive_end": 10`, 1)
		want, err := reader(f.read).all([]byte(file))
		testenv.OK(t, err)
		got, err := reader(f.read).all([]byte(apart))
		testenv.OK(t, err)
		if string(asJSONL(t, want)) != string(asJSONL(t, got)) {
			t.Errorf("%s:\n%s\nwant\n%s", name, asJSONL(t, got), asJSONL(t, want))
		}
	}
}

func TestAnEndlessRecordIsRefused(t *testing.T) {
	for name, f := range allFormats() {
		start := map[string]string{"multiwoz": `{"a":"`, "crosswoz": `{"a":"`, "simdial": `{"meta":"`}[name]
		if start == "" {
			start = `["`
		}
		_, err := dialog.Collect(f.read(testenv.Endless(start, "a"), &corpus.Options{MaxRecordBytes: 1 << 20}))
		testenv.WantError(t, err, "MaxRecordBytes")
	}
}
