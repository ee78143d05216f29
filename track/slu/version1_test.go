package slu_test

import (
	"bytes"
	"encoding/json"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

const version1Model = "testdata/v1/ferries.model"

func TestVersion1ModelOpensWhole(t *testing.T) {
	loaded := testenv.Must(slu.Load(testenv.Open(t, version1Model), ferries(ports), nil))
	for said, want := range map[string]string{"sail to Scrabster": "inform(f/#purpose=sail) inform(f/port=Scrabster)", "call it off": "inform(f/#purpose=cancel)"} {
		testenv.Equal(t, want, testenv.Must(loaded.Understand(t.Context(), dialog.UserTurn(said))).String())
	}
}

// trips.jsonl has the turns as the release that saved trips.model understood them.
func TestVersion1ModelAnswersAsItDid(t *testing.T) {
	migrated := testenv.Must(slu.Load(testenv.Open(t, "testdata/v1/trips.model"), nil, nil))
	savedAgain := testenv.Must(slu.Load(bytes.NewReader(saved(t, migrated)), nil, nil))
	for _, line := range testenv.Lines(t, "testdata/v1/trips.jsonl") {
		var said dialog.Turn
		testenv.OK(t, json.Unmarshal([]byte(line), &said))
		want := said.Actions
		said.Actions = nil
		for _, m := range []*slu.Model{migrated, savedAgain} {
			got := testenv.Must(m.Understand(t.Context(), said))
			testenv.Equal(t, want.String(), got.String())
			for i, a := range got {
				testenv.Equal(t, dialog.Score(want[i]), dialog.Score(a), cmpopts.EquateApprox(0, 1e-5))
			}
		}
	}
}

func FuzzLoad(f *testing.F) { fuzzLoad(f, version1Model) }

func FuzzLoadMigrated(f *testing.F) {
	migrated := testenv.Must(slu.Load(testenv.Open(f, "testdata/v1/trips.model"), nil, nil))
	fuzzLoad(f, testenv.Write(f, "trips.model", string(saved(f, migrated))))
}

func fuzzLoad(f *testing.F, path string) {
	domains := ferries(ports)
	testenv.FuzzModel(f, path, func(t *testing.T, file io.Reader) {
		loaded, err := slu.Load(file, domains, nil)
		if err != nil {
			return
		}
		actions, err := loaded.Understand(t.Context(), turn("port", "Wick at 4 pm with 2 cars. What is the fare?"))
		testenv.OK(t, err)
		testenv.OK(t, dialog.UserTurn("", actions...).Check())
	})
}
