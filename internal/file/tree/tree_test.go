package tree_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func read(text string) (tree.Node, error) {
	return tree.Read(strings.NewReader(text), 16<<20, textio.MaxDepth)
}

func TestBombsAreRefusedCheaply(t *testing.T) {
	laughs := "a0: &a0 [x, x, x]\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range [][2]string{
		{laughs, "aliases"},
		{laughs + strings.Repeat("# a long file earns no larger allowance\n", 100_000), "aliases"},
		{"a: &a " + strings.Repeat("word ", 20_000) + "\nb: [" + strings.Repeat("*a,", 5000) + "]", "aliases"},
		{"a: &a [*a]", "MaxDepth"},
		{"a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), "MaxDepth"},
		{strings.Repeat("[", 100_000), "MaxDepth"},
		{"a: [" + strings.Repeat("0,", 2<<20) + "]", "values or lines"},
	} {
		testenv.Allocates(t, 200<<20, func() {
			_, err := read(c[0])
			testenv.WantError(t, err, c[1])
		})
	}
}

func TestAListMayBeSharedByManyFields(t *testing.T) {
	root := testenv.Must(read("- &cities [" + strings.Repeat("Port Ellen, ", 5000) + "]\n" + strings.Repeat("- *cities\n", 30)))
	testenv.Equal(t, 5000, len(root.Items()[30].Texts()))
}

func TestSlipsOfTypingAreNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"a:\n\tb: 1":               "line 2 is indented with a tab",
		"```yaml\na: 1\n```":       "line 1 is a Markdown fence",
		"a:\u00A01\nb: 2":          "line 1 has a no-break",
		"a: 1\nb：2\nc: 3":          "line 2 has a full-width colon",
		"// ours\n{\"a\": 1\n}: 2": "line 1 starts with //",
	} {
		_, err := read(text)
		testenv.WantError(t, err, cause)
	}
}

// Whatever is read can be written as JSON, which reads back the same.
func FuzzRead(f *testing.F) {
	f.Add("a: &x {b: [no, 007, 12:30, ~, 1.5]}\nc: {<<: *x, d: 'é'}")
	f.Add(`{"a": [1e3, "\ud83d\ude00", null, true]}`)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := read(text)
		if err != nil {
			return
		}
		want := root.JSON()
		testenv.Equal(t, true, json.Valid(want))
		if root.IsList() || root.IsMapping() {
			again, err := tree.Read(bytes.NewReader(want), len(want), textio.MaxDepth)
			testenv.OK(t, err)
			testenv.Equal(t, string(want), string(again.JSON()))
		}
	})
}
