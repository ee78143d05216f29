package corpora_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestRasaAsAFileAFolderOrAPattern(t *testing.T) {
	dir, file := t.TempDir(), &fstest.MapFile{Data: []byte("nlu:\n- intent: greet\n  examples: |\n    - hi\nrules: []\n")}
	testenv.OK(t, os.CopyFS(dir, fstest.MapFS{"a/one.yml": file, "a/two.yml": file, "b/one.yml": file}))
	for path, want := range map[string]int{"a/one.yml": 1, "a": 2, ".": 3, "a/t*.yml": 1, "*/one.yml": 2} {
		var warnings strings.Builder
		path = filepath.Join(dir, path)
		testenv.Equal(t, true, corpora.IsRasa(path))
		testenv.Equal(t, want, len(testenv.Must(corpora.RasaAt(path, "r", &warnings)).Dialogs))
		testenv.Equal(t, want, strings.Count(warnings.String(), "line 5: rules"))
	}
	_, err := corpora.RasaAt(filepath.Join(dir, "absent.yml"), "r", nil)
	testenv.WantError(t, err, "absent.yml")
}

func TestATableWarnsOfWhatItLeavesOut(t *testing.T) {
	d := testenv.Must(ontology.Read(strings.NewReader("{name: x, slots: [{name: tea}]}"), nil))[0]
	path := testenv.Write(t, "teas.csv", "id,tea,Notes\n1,green,\nPrices include VAT,,\n")
	var warnings strings.Builder
	testenv.Must(corpora.Table(path, d, nil, &warnings))
	testenv.Equal(t, `warning: F: skipped: the column "Notes", which is no slot
warning: F: skipped: line 3, which is a note or a heading
`, strings.ReplaceAll(warnings.String(), path, "F"))
}
