package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/ontology"
)

// llmFlags name the language model that is asked about what the rules leave in doubt.
type llmFlags struct {
	url, model    string
	timeout       time.Duration
	sendSensitive bool
}

func (f *llmFlags) declare(flags *flag.FlagSet) {
	flags.StringVar(&f.url, "llm", "", "ask a language model where the rules are in doubt, at this OpenAI-compatible `URL`, "+
		"such as http://localhost:8080/v1; a key is read from $DIALOGKIT_LLM_KEY")
	flags.StringVar(&f.model, "llm-model", "", "the `name` of that model; a server with only one takes any")
	flags.DurationVar(&f.timeout, "llm-timeout", 5*time.Second, "go on without the model after this `time`")
	flags.BoolVar(&f.sendSensitive, "llm-sensitive", false, "show the model sensitive values, as suits one on your own machine")
}

// open returns nil if no model is named.
func (f *llmFlags) open(d ontology.Domain) (dialog.Reviser, error) {
	switch {
	case f.url == "" && f.model == "":
		return nil, nil
	case f.url == "" || f.model == "":
		return nil, cli.Usagef("give both -llm and -llm-model")
	}
	model, err := llm.NewUnderstander(d, f.url, f.model, &llm.Options{
		APIKey: os.Getenv("DIALOGKIT_LLM_KEY"), Timeout: f.timeout, SendSensitive: f.sendSensitive,
	})
	if err != nil {
		return nil, fmt.Errorf("-llm: %w", err)
	}
	return model, nil
}
