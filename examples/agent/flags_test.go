package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", `addr= amqp= best-so-far bindings= config= cors export= graph json keep= needs plain
		service-token= store= time-limit= token=`)
}
