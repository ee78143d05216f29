package flow_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestAValueOfTheWrongTypeDoesNotCompile(t *testing.T) {
	testenv.Long(t)
	if _, err := exec.LookPath("go"); err != nil {
		testenv.Missing(t, "the go command")
	}
	const file = "testdata/mistyped/mistyped.go"
	report, err := exec.CommandContext(t.Context(), "go", "build", file).CombinedOutput()
	if err == nil {
		t.Fatal("it compiles")
	}
	for i, text := range testenv.Lines(t, file) {
		isRefused := strings.Contains(string(report), fmt.Sprintf("mistyped.go:%d:", i+1))
		if isRefused != strings.HasSuffix(text, "// wrong") {
			t.Errorf("line %d: refused is %t:\n%s", i+1, isRefused, report)
		}
	}
}
