package track

import (
	"fmt"
	"strings"
)

// String gives the overall scores, a line for each, as percentages.
func (e Evaluation) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%d dialogs, %d labelled turns", e.Dialogs, e.Scored)
	if e.Scored == 0 {
		return out.String()
	}
	values := e.Frames.All.Values
	fmt.Fprintf(&out, "\n%s\nslot values: precision %.1f, recall %.1f, F1 %.1f", e.Goals, 100*values.Precision, 100*values.Recall, 100*values.F1)
	if c := e.Calibration; c.Forecasts > 0 {
		fmt.Fprintf(&out, "\ncalibration error %.3f, Brier score %.3f", c.ECE, c.Brier)
	}
	return out.String()
}
