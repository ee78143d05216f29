// Package released checks the databases that were stored at each version of the schema.
package released

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// Check wants the dialogs of v1.json, and then goes on with one of them.
func Check(t *testing.T, s store.Store) {
	var dialogs []*chat.Dialog
	for d, err := range store.All(t.Context(), s, store.Filter{}) {
		dialogs = append(dialogs, testenv.Must(d, err))
	}
	var want, got any
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile(filepath.Join("..", "internal", "released", "testdata", "v1.json"))), &want))
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(dialogs)), &got))
	testenv.Equal(t, want, got)

	p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "new")}, &pipeline.Options{Store: s}))
	first, _, err := dialogs[0].History[0].Decode()
	testenv.OK(t, err)
	testenv.Equal(t, "We open at nine.", testenv.Must(p.Call(t.Context(), pipeline.Request{User: "ada", Text: first.Text, Key: "first"})).Answer.Text)
	testenv.Equal(t, dialogs[1].ID, testenv.Must(p.Call(t.Context(), pipeline.Request{User: "ada"})).DialogID)
	testenv.Equal(t, "new", testenv.Must(p.Call(t.Context(), pipeline.Request{User: "stranger"})).Answer.Text)
}

// CheckVersion2 wants what [Check] does, and the key of a command, which a retry must not carry out.
func CheckVersion2(t *testing.T, s store.Store) {
	p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "new")}, &pipeline.Options{Store: s}))
	testenv.Equal(t, true, testenv.Must(p.Call(t.Context(), pipeline.Request{User: "ada", Text: "/start", Key: "restart"})).Repeat)
	Check(t, s)
}
