package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `browser= curves= demos= episodes= from= json max-steps= model= out= pages= real-time remote= resume
		seed= step-time= steps= table= task= test-seed= updates= visible workers=`)
}
