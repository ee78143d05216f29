package main

import (
	"errors"
	"io/fs"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob/agent"
)

// chooseModel takes the agent's name for the file of a saved model.
func (j *job) chooseModel() error {
	model, err := agent.LoadFile(j.agentName, nil)
	if errors.Is(err, fs.ErrNotExist) {
		return cli.Usagef("%w (nor is there a model file of that name)", cli.Unknown("agent", j.agentName, []string{"random", "scripted", "person"}))
	}
	j.options.Screenshots = j.options.Screenshots || err == nil && model.Architecture() != agent.ElementNet
	j.newAgent = func(string, uint64) (browsing.Agent, error) { return model.Agent(), nil }
	return err
}
