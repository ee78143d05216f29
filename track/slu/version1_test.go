package slu_test

import (
	"io"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

const version1Model = "testdata/v1/ferries.model"

func TestVersion1ModelOpensWhole(t *testing.T) {
	loaded := testenv.Must(slu.Load(testenv.Open(t, version1Model), ferries(ports), nil))
	testenv.SavesAs(t, version1Model, loaded.Save)
	for said, want := range map[string]string{"sail to Scrabster": "inform(f/#purpose=sail) inform(f/port=Scrabster)", "call it off": "inform(f/#purpose=cancel)"} {
		testenv.Equal(t, want, testenv.Must(loaded.Understand(t.Context(), dialog.UserTurn(said))).String())
	}
}

func FuzzLoad(f *testing.F) {
	domains := ferries(ports)
	testenv.FuzzModel(f, version1Model, func(t *testing.T, file io.Reader) {
		loaded, err := slu.Load(file, domains, nil)
		if err != nil {
			return
		}
		actions, err := loaded.Understand(t.Context(), turn("port", "Wick at 4 pm with 2 cars. What is the fare?"))
		testenv.OK(t, err)
		testenv.OK(t, dialog.UserTurn("", actions...).Check())
	})
}
