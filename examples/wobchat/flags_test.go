package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `browser= episodes= files= max-steps= model= pages= real-time remote= seed= step-time= task=
		time-limit= url= visible`)
}
