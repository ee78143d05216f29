package bottest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestALedgerFileIsReadAsItGrows(t *testing.T) {
	const text = `{"user":"a","intent":"join","values":{"name":"Jo","day":null}}` + "\r\n\n" +
		`{"user":"b","intent":"join","values":{"nonsense":1}}` + "\n" +
		`{"user":"a","intent":"order","row":"7","values":{"charities":["x","y"],"items":[{"flower":"roses","bunches":2}]}}` + "\n"
	d, _ := loadFlorist()
	path := filepath.Join(t.TempDir(), "ledger")
	testenv.OK(t, os.WriteFile(path, nil, 0o600))
	l := testenv.Must(bottest.OpenLedger(path, d))
	for end := range len(text) {
		testenv.OK(t, os.WriteFile(path, []byte(text[:end]), 0o600))
		testenv.Must(l.Tasks(t.Context(), "a"))
	}
	var none dialog.Frame
	testenv.Equal(t, []bottest.Task{
		{Intent: "join", Values: none.With(floristKey("name"), ontology.Of("Jo"))},
		{
			Intent: "order", Row: "7", Values: none.With(floristKey("charities"), ontology.Of("x", "y")),
			Lines: []dialog.Frame{none.With(floristKey("flower"), ontology.Of("roses")).With(floristKey("bunches"), ontology.Of("2"))},
		},
	}, testenv.Must(l.Tasks(t.Context(), "a")))
}

func TestABadLedgerFileIsNamed(t *testing.T) {
	d, _ := loadFlorist()
	path := filepath.Join(t.TempDir(), "ledger")
	_, err := bottest.OpenLedger(path, d)
	testenv.WantError(t, err, path)
	for second, cause := range map[string]string{
		`user,intent`:       "invalid character",
		`{"intent":"join"}`: `no "user"`,
		`{"user":"a","values":{"adress":"4 Mill Lane"}}`:    `"address"`,
		`{"user":"a","values":{"name":{"first":"Jo"}}}`:     "name: expected a text",
		`{"user":"a","values":{"items":[{"color":"red"}]}}`: `"colour"`,
	} {
		testenv.OK(t, os.WriteFile(path, []byte(`{"user":"a"}`+"\n"+second+"\n"), 0o600))
		l, err := bottest.OpenLedger(path, d)
		if err == nil {
			_, err = l.Tasks(t.Context(), "a")
		}
		testenv.WantError(t, err, path, "record 2", cause)
	}
}
