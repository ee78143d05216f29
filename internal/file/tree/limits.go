package tree

import (
	"bytes"
	"fmt"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	// A value costs some hundred bytes of memory however few it takes in the file, so a limit
	// on bytes allows one value for this many of them.
	bytesPerValue = 16
	leastValues   = 1 << 20

	// Aliases may repeat parts of a file, but not blow it up. A copy costs 1, and more for long text.
	leastCopies, mostCopies = 100_000, 1_000_000
	bytesPerCopy            = 32
)

// checkCrowding goes by the marks that start a value, since the YAML parser cannot be stopped midway.
func checkCrowding(data []byte, maxBytes int) error {
	limit := max(maxBytes/bytesPerValue, leastValues)
	for _, mark := range []byte(",\n-[{") {
		if len(data) > limit && bytes.Count(data, []byte{mark}) > limit {
			return textio.TooLarge(fmt.Sprintf("the file has more than %d values or lines, and so", limit), maxBytes, "MaxBytes")
		}
	}
	return nil
}

func copiesAllowed(data []byte) int { return min(leastCopies+2*len(data), mostCopies) }
