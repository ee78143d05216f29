package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	for _, command := range []string{"", "baseline", "train", "run", "check", "score", "report", "convert"} {
		clitest.KeepsFlags(t, run, command, `am= corrected dataroot= dataset= encoder= json jsonfile= lm= method= modelfile= ontology= outfile=
			reference role= roletype= scorefile= task= testset= trackfile= trainset=`)
	}
}
