package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, program(nil), "", "addr= db= db-seed= domain= examples= lang= load= save= store= today= token= trace")
}
