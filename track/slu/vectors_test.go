package slu_test

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/encoder"
	"github.com/dialogkit/dialogkit/track/slu"
)

// wordTopics also gives each of a text's first few words the vector that it has alone.
type wordTopics struct{ topics }

func (e wordTopics) EncodeTokens(ctx context.Context, texts []string) (encodings []encoder.Encoding, _ error) {
	for i, vector := range testenv.Must(e.Encode(ctx, texts)) {
		encoding, at := encoder.Encoding{Vector: vector}, 0
		all := strings.Split(texts[i], " ")
		for _, word := range all[:min(len(all), 8)] {
			own := testenv.Must(e.Encode(ctx, []string{word}))[0]
			encoding.Tokens = append(encoding.Tokens, encoder.Token{Start: at, End: at + len(word), Vector: own})
			at += len(word) + 1
		}
		encodings = append(encodings, encoding)
	}
	return encodings, nil
}

func trainedOnNeeds(e dialog.Encoder) *slu.Model {
	const opening = "très très "
	var dialogs []dialog.Dialog
	for range 5 {
		for _, need := range [][3]string{{"eat", "meal", "lunch"}, {"eat", "meal", "dinner"}, {"rest", "sleep", "bed"}, {"rest", "sleep", "nap"}} {
			start := utf8.RuneCountInString(opening)
			value := dialog.Arg{Key: ontology.Key{Slot: need[1]}, Value: ontology.Of(need[2]), Span: dialog.Span{Start: start, End: start + len(need[2])}}
			intent := dialog.Arg{Key: ontology.Key{Slot: dialog.SlotPurpose}, Value: ontology.Of("help")}
			said := dialog.UserTurn(opening+need[2], dialog.NewAction(dialog.ActInform, intent), dialog.NewAction(dialog.ActInform, value))
			dialogs = append(dialogs, dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: said}}})
		}
	}
	return testenv.Must(slu.Train(context.Background(), nil, dialog.Stream(dialogs...), &slu.TrainOptions{Options: slu.Options{Encoder: e}}))
}

func TestTokenVectorsTagNewWords(t *testing.T) {
	own := &slu.Options{Encoder: wordTopics{topics{id: "a"}}}
	file := saved(t, trainedOnNeeds(own.Encoder))
	m := testenv.Must(slu.Load(bytes.NewReader(file), nil, own))
	for said, want := range map[string]string{
		"très très hungry": "inform(#purpose=help) inform(meal=hungry)",
		"très très sleepy": "inform(#purpose=help) inform(sleep=sleepy)",
	} {
		testenv.Equal(t, want, testenv.Must(m.Understand(t.Context(), dialog.UserTurn(said))).String())
	}
	// The encoder reads only the start of this, and the tagger takes it in pieces.
	long := dialog.UserTurn(strings.Repeat("très très lunch ", 200))
	long.Actions = testenv.Must(m.Understand(t.Context(), long))
	testenv.OK(t, long.Check())

	for want, e := range map[string]dialog.Encoder{"needs it": nil, `"b"`: wordTopics{topics{id: "b"}}, "TokenEncoder": topics{id: "a"}} {
		_, err := slu.Load(bytes.NewReader(file), nil, &slu.Options{Encoder: e})
		testenv.WantError(t, err, want)
	}
}

func TestAnEncoderWithoutTokensServesTheIntent(t *testing.T) {
	own := &slu.Options{Encoder: topics{id: "a"}}
	file := saved(t, trainedOnNeeds(own.Encoder))
	m := testenv.Must(slu.Load(bytes.NewReader(file), nil, own))
	testenv.Equal(t, "inform(#purpose=help) inform(sleep=nap)", testenv.Must(m.Understand(t.Context(), dialog.UserTurn("très très nap"))).String())
	_, err := slu.Load(bytes.NewReader(file), nil, nil)
	testenv.WantError(t, err, "needs it")
}

func FuzzLoadWithVectors(f *testing.F) {
	own := &slu.Options{Encoder: wordTopics{topics{id: "a"}}}
	path := testenv.Write(f, "needs.model", string(saved(f, trainedOnNeeds(own.Encoder))))
	testenv.FuzzModel(f, path, func(t *testing.T, file io.Reader) {
		loaded, err := slu.Load(file, nil, own)
		if err != nil {
			return
		}
		// Vectors of another size than the model's are the encoder's fault, as far as the model can tell.
		if actions, err := loaded.Understand(t.Context(), dialog.UserTurn("très lunch")); err != nil {
			testenv.WantError(t, err, "expected")
		} else {
			testenv.OK(t, dialog.UserTurn("très lunch", actions...).Check())
		}
	})
}
