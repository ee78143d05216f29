package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `complexity= db= db-seed= domain= html= json lang= min-success= n= seed= timeout= today= unseen
		url= workers=`)
}
