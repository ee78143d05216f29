package track_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
)

// The files of version 2 are never to be written anew: users have files like them.
func TestVersion2ModelAndStateOpenWhole(t *testing.T) {
	domains := testenv.Must(corpus.InferDomains(dialog.Stream(trips(100, true, knownHotels...)...)))
	loaded := testenv.Must(track.Load(testenv.Open(t, "testdata/v2/trips.model"), domains, nil))
	testenv.Equal(t, 1.0, jointGoal(t, loaded, trips(8, false, "Quince Farm", "Rowan")))

	stored := testenv.Must(os.ReadFile("testdata/v2/learned.json"))
	st := testenv.Must(dialog.UnmarshalState(loaded, stored))
	testenv.Equal(t, strings.TrimSpace(string(stored)), string(testenv.Must(dialog.MarshalState(st))))
	testenv.Equal(t, "hotel/name=quince farm", valuesOf(testenv.Must(loaded.Update(t.Context(), st, dialog.UserTurn("That sounds good")))))
}

func TestVersion2ModelKeepsItsMeanings(t *testing.T) {
	opts := track.Options{Encoder: &thesaurus{id: "thesaurus", same: map[string]string{"spa": "malvern"}}}
	loaded := testenv.Must(track.Load(testenv.Open(t, "testdata/v2/meaning.model"), pizzeria(branches), &opts))
	testenv.Equal(t, "branch=Malvern", brief(follow(t, loaded, says("Food from spa please"))))
}
