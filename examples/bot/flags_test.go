package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, program(nil), "", `addr= db= db-id= db-max-rows= db-seed= db-skip-unknown domain= encoder= examples= explain keep=
		lang= ledger= llm= llm-model= llm-sensitive llm-timeout= load= plain save= service-token= store=
		today= token= trace zone=`)
}
