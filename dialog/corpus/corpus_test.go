package corpus_test

import (
	"bytes"
	"io"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

type reader func(io.Reader, *corpus.Options) iter.Seq2[dialog.Dialog, error]

func (read reader) all(data []byte) ([]dialog.Dialog, error) {
	return dialog.Collect(read(bytes.NewReader(data), nil))
}

func samples() map[string]reader {
	return map[string]reader{"testdata/v1/dialogs.jsonl": corpus.ReadJSONL, "testdata/woz.json": corpus.ReadWOZ}
}

func asJSONL(t testenv.T, dialogs []dialog.Dialog) []byte {
	var out bytes.Buffer
	testenv.OK(t, corpus.WriteJSONL(&out, dialog.Stream(dialogs...)))
	return out.Bytes()
}

func TestVersion1FileOpensWhole(t *testing.T) {
	want := testenv.Must(os.ReadFile("testdata/v1/dialogs.jsonl"))
	testenv.Equal(t, string(want), string(asJSONL(t, testenv.Must(reader(corpus.ReadJSONL).all(want)))))
}

func TestReadersAcceptEveryEncoding(t *testing.T) {
	for path, read := range samples() {
		plain := testenv.Must(os.ReadFile(path))
		for name, data := range testenv.Encodings(bytes.ReplaceAll(plain, []byte("\n"), []byte("\n\n"))) {
			t.Run(path+"/"+name, func(t *testing.T) {
				testenv.Equal(t, testenv.Must(read.all(plain)), testenv.Must(read.all(data)))
			})
		}
	}
}

func TestDamagedFileIsRefusedOrSound(t *testing.T) {
	for path, read := range samples() {
		rapid.Check(t, func(t *rapid.T) {
			if dialogs, err := read.all(testenv.Damaged(testenv.Must(os.ReadFile(path))).Draw(t, "file")); err == nil && len(dialogs) > 0 {
				testenv.Equal(t, dialogs, testenv.Must(reader(corpus.ReadJSONL).all(asJSONL(t, dialogs))), cmpopts.EquateEmpty())
			}
		})
	}
}

func TestWOZ(t *testing.T) {
	arg := func(slot string, v ontology.Value) dialog.Arg {
		return dialog.Arg{Key: ontology.Key{Domain: "woz", Slot: slot}, Value: v}
	}
	green, pot, hours := arg("tea", ontology.Of("green")), arg("pot", ontology.DontCare()), arg("hours", ontology.Value{})
	first := dialog.Frame{}.With(green.Key, green.Value)
	second := first.With(pot.Key, pot.Value)
	second.Requested = []ontology.Key{hours.Key}
	want := []dialog.Dialog{
		{ID: "7", Turns: []dialog.LabelledTurn{
			{Turn: dialog.UserTurn("Green tea."), Labels: dialog.Labels{State: &first, Actions: dialog.Actions{dialog.NewAction(dialog.ActInform, green)}}},
			{Turn: dialog.SystemTurn("Green. Which pot?", dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: pot.Key}), dialog.NewAction(dialog.ActExplicitConfirm, green))},
			{Turn: dialog.UserTurn("Any. When do you close?"), Labels: dialog.Labels{
				State: &second, Actions: dialog.Actions{dialog.NewAction(dialog.ActInform, pot), dialog.NewAction(dialog.ActRequest, hours)},
			}},
		}},
		{ID: "8", Turns: []dialog.LabelledTurn{{Turn: dialog.UserTurn("No labels here.")}}},
	}
	testenv.Equal(t, want, testenv.Must(dialog.Collect(corpus.ReadWOZ(testenv.Open(t, "testdata/woz.json"), nil))))
	var out bytes.Buffer
	testenv.OK(t, corpus.WriteWOZ(&out, dialog.Stream(want...)))
	testenv.Equal(t, want, testenv.Must(reader(corpus.ReadWOZ).all(out.Bytes())))
}

func TestReadersNameFaults(t *testing.T) {
	const good = `{"version":1,"id":"a","turns":[]}` + "\n"
	for _, c := range []struct {
		read   reader
		text   string
		causes []string
	}{
		{corpus.ReadJSONL, good + `{"version":2,"new":1}`, []string{"line 2", "version 2"}},
		{corpus.ReadJSONL, good + `{"version":1,"id":"b"}`, []string{"line 2", "turns"}},
		{corpus.ReadJSONL, `{"version":1,"turns":[{"speaker":"user","txt":"hi"}]}`, []string{"line 1", `"text"`}},
		{corpus.ReadJSONL, `{"version":1,"turns":[{"speaker":"user","text":5}]}`, []string{"text", "string"}},
		{corpus.ReadJSONL, `{"version":1,"id":"b","turns":[{"speaker":"usr"}]}`, []string{`"b"`, "turns[0]", `"user"`}},
		{corpus.ReadJSONL, good + `{"version":1,"tur`, []string{"line 2"}},
		{corpus.ReadJSONL, `[{}]`, []string{"another format"}},
		{corpus.ReadJSONL, `{"version":1,"turns":[{"speaker":"user","text":"` + strings.Repeat("a", 1<<16+1) + `"}]}`, []string{"MaxUtteranceBytes"}},
		{corpus.ReadJSONL, string(testenv.Gzip([]byte(good))[:30]), []string{"damaged gzip"}},
		{corpus.ReadWOZ, good, []string{"list"}},
		{corpus.ReadWOZ, "[\n{\"dialogue_idx\":1}]", []string{"line 2", "dialogue"}},
		{corpus.ReadWOZ, `[{"dialogue_idx":1,"dialogue":[{"transcript":"a","turn_label":[["tea"]]}]}]`, []string{"turn_label"}},
		{corpus.ReadWOZ, `[{"dialogue":[]}`, []string{"line 1"}},
		{corpus.ReadWOZ, `[{"x":` + strings.Repeat("[", 201) + strings.Repeat("]", 201) + `}]`, []string{"MaxDepth"}},
	} {
		_, err := c.read.all([]byte(c.text))
		testenv.WantError(t, err, c.causes...)
	}
	for path, read := range samples() {
		_, err := dialog.Collect(read(testenv.Open(t, path), &corpus.Options{MaxRecordBytes: 50}))
		testenv.WantError(t, err, path, "MaxRecordBytes")
	}
}
