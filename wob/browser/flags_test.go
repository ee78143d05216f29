package browser

import (
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestOnlyRootGoesWithoutSandbox(t *testing.T) {
	for _, asRoot := range []bool{false, true} {
		testenv.Equal(t, asRoot, slices.Contains(flags(Site{}, Options{}, false, asRoot), "--no-sandbox"))
	}
}
