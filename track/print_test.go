package track_test

import (
	"fmt"

	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/track"
)

func ExampleEvaluation_String() {
	e := track.Evaluation{Dialogs: 2, Scored: 8}
	e.Goals.Joint = metrics.Accuracy{Value: 0.75, Right: 6, Total: 8}
	e.Goals.Requests = metrics.Accuracy{Value: 1, Right: 8, Total: 8} // but no turn has a request
	e.Frames.All.Values = metrics.PRF{Precision: 1, Recall: 0.6, F1: 0.75}
	fmt.Println(e)
	// Output:
	// 2 dialogs, 8 labelled turns
	// joint goal 75.0
	// slot values: precision 100.0, recall 60.0, F1 75.0
}
