package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `complexity= db= db-id= db-max-rows= db-seed= db-skip-unknown domain= draft= examples= html= intent=
		json lang= ledger= min-success= missed n= script= seed= store= timeout= today= unseen url= value=
		workers=`)
}
