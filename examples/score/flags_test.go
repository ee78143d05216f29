package main

import (
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
)

func TestKeepsItsFlags(t *testing.T) {
	clitest.KeepsFlags(t, run, "", "baseline= ci json reference resamples= seed=")
	clitest.KeepsFlags(t, run, "bleu", `baseline= ci effective-order hyp= json lowercase ref= reference resamples= seed= smooth=
		smooth-value= tokenize=`)
	clitest.KeepsFlags(t, run, "chrf", `baseline= beta= char-order= ci eps-smoothing hyp= json lowercase ref= reference resamples=
		seed= tokenize= whitespace word-order=`)
	clitest.KeepsFlags(t, run, "amfm", "am= baseline= ci hyp= json lm= ref= reference resamples= seed= tokenize= train=")
	clitest.KeepsFlags(t, run, "spans", "baseline= ci gold= json pred= reference resamples= seed= strict= suffix")
	clitest.KeepsFlags(t, run, "state", "baseline= ci format= gold= json ontology= pred= reference resamples= seed= split= train-ontology=")
}
