package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `folds= format= hold-out= html= json load= ontology= out= save= test= test-ontology= tracker=
		train= train-translation=`)
}
