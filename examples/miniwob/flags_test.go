package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `agent= browser= episodes= gif= json pages= preset= real-time record= remote= resets reward=
		screenshots seed= step-time= task= test visible workers=`)
}
