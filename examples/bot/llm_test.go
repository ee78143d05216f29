package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestAModelIsAskedWhereTheRulesAreInDoubt(t *testing.T) {
	const answer = `{"intent":"order","lines":[{"does":"give","slots":{"product":["pepperoni"],"size":["large"]}}]}`
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		testenv.Equal(t, "Bearer made-up", r.Header.Get("Authorization"))
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, answer) // the bot would tell
	}))
	defer standIn.Close()
	t.Setenv("DIALOGKIT_LLM_KEY", "made-up")
	output := chatted(t, "a ginormous meaty thing\npickup\n", "-domain", "pizza", "-llm", standIn.URL, "-llm-model", "any", "-llm-timeout", "1m")
	testenv.WantError(t, output, "pepperoni", "total $13.00")
	clitest.Fails(t, program(nil), 2, "-llm-model", "-llm", standIn.URL)
}
