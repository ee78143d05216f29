package track_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

// A thesaurus is an encoder that sums a random vector for each word, and takes some words for others.
type thesaurus struct {
	id    string
	same  map[string]string
	texts atomic.Int64 // that it was given
	fault error
}

func (e *thesaurus) ID() string { return e.id }

func (e *thesaurus) Encode(_ context.Context, texts []string) ([][]float32, error) {
	e.texts.Add(int64(len(texts)))
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = make([]float32, 128)
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			random := rand.New(rand.NewPCG(uint64(linear.Hash(cmp.Or(e.same[word], word))), 0))
			for k := range vectors[i] {
				vectors[i][k] += float32(random.NormFloat64())
			}
		}
	}
	return vectors, e.fault
}

// cravings are dialogs of one turn, whose users name each of some branches by a nickname.
func cravings(e *thesaurus, names []string) (dialogs []dialog.Dialog) {
	for i, name := range names {
		for k, pattern := range []string{"Food from %s please", "I would like %s", "Try %s", "%s is best", "Go to %s"} {
			nickname := "zz" + string(rune('a'+i)) + strings.Repeat(string(rune('a'+k)), 3)
			e.same[nickname] = strings.ToLower(name)
			gold := dialog.Frame{}.With(key("branch"), ontology.Of(name))
			dialogs = append(dialogs, dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: says(fmt.Sprintf(pattern, nickname)), Labels: dialog.Labels{State: &gold}}}})
		}
	}
	return dialogs
}

func TestEncoderMatchesByMeaning(t *testing.T) {
	e := &thesaurus{id: "thesaurus", same: map[string]string{"spa": "malvern"}}
	train := dialog.Stream(append(orders(20), cravings(e, strings.Split(branches, ", ")[:12])...)...)
	tracker := testenv.Must(track.Train(t.Context(), pizzeria(branches), train, &track.TrainOptions{Options: track.Options{Encoder: e}}))
	load := func(e dialog.Encoder) (*track.Learned, error) {
		return track.Load(bytes.NewReader(saved(t, tracker)), pizzeria(branches), &track.Options{Encoder: e})
	}
	loaded, turn := testenv.Must(load(e)), says("Food from spa please")
	testenv.Equal(t, "branch=Malvern", brief(follow(t, loaded, turn)))
	testenv.Equal(t, follow(t, tracker, turn), follow(t, loaded, turn))
	testenv.Equal(t, ontology.Value{}, follow(t, learned(), turn).Value(key("branch")))
	testenv.OK(t, tracktest.Check(t.Context(), loaded, pizzeria(branches), nil))

	before := e.texts.Load()
	follow(t, loaded, turn)
	testenv.Equal(t, before, e.texts.Load())

	_, err := load(nil)
	testenv.WantError(t, err, `"thesaurus"`, "needs it")
	_, err = load(&thesaurus{id: "other"})
	testenv.WantError(t, err, `"thesaurus"`, `"other"`)
	e.fault = errors.New("out of order")
	_, err = loaded.Update(t.Context(), loaded.Start(), says("Something else"))
	testenv.WantError(t, err, `"thesaurus"`, "out of order")
}
