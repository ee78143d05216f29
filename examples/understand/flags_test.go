package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", "encoder= format= hold-out= json load= next ontology= out= review save= speaker= test= train=")
}
