package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `db= encoder= folds= format= hold-out= html= json load= ontology= out= save= split= test=
		test-ontology= text-only tracker= train= train-translation=`)
}
