package metrics

import (
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestSchedules(t *testing.T) {
	var d dialog.Dialog
	for _, tag := range "OBIOBBIOI" {
		turn := dialog.LabelledTurn{Turn: dialog.Turn{NewSegment: tag == 'B'}}
		if tag != 'O' {
			turn.Labels.State = &dialog.Frame{}
		}
		d.Turns = append(d.Turns, turn)
	}
	for schedule, want := range map[Schedule][]int{EveryTurn: {1, 2, 4, 5, 6, 8}, BeforeSegment: {4, 8}, SegmentEnd: {2, 4, 8}} {
		testenv.Equal(t, want, slices.Collect(schedule.Turns(d)))
	}
}
