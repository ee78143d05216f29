package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `complexity= db= db-id= db-max-rows= db-seed= db-skip-unknown domain= format= json lang= max-turns=
		n= out= phrases= reference seed=`)
}
