package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	for _, command := range []string{"", "record", "replay"} {
		clitest.KeepsFlags(t, run, command, `agent= browser= dir= har= json keep-secrets live max-steps= miss-reward= questions= real-time
			remote= screenshots secret= task= visible`)
	}
}
