// Package metrics scores dialog states, spans and labels. Where a trusted tool defines a metric,
// the numbers are that tool's.
//
// # Scoring
//
// Every metric is an [Accumulator]: you add examples, each a right ("gold") answer with its
// prediction, and then read the result. The zero value of each metric in this package is ready to use.
//
//	var goals metrics.Goals
//	err := goals.Add(metrics.StatePair{Gold: gold, Predicted: predicted}) // once for each turn
//	scores, err := goals.Result()
//	fmt.Println(scores.Joint.Value)
//
// [Score] does the same for a stream of examples, on all cores. [Zip] makes a stream of two lists.
//
//	scores, err := metrics.Score(ctx, new(metrics.Spans), metrics.Zip(goldTags, predictedTags))
//
// # The metrics
//
//   - [Goals], [Frames] and [Calibration] score a tracker's states. A [Schedule] picks the turns.
//   - [Spans] scores a tagger, and [Labels] a classifier.
//   - [SlotErrors] counts the values that generated text leaves out or makes up.
//   - The sub-packages text and amfm compare generated text with references. The sub-packages sgd and
//     multiwoz score states by the rules of those corpora.
//
// # Intervals and tests
//
// [Units] keeps each example's counts apart, and [GroupUnits] each dialog's. From those, [Estimate]
// puts a bootstrap interval on any figure of any metric, and [Compare] tests whether two systems differ.
//
//	units, err := metrics.Units(ctx, new(metrics.Spans), metrics.Zip(goldTags, predictedTags))
//	microF1 := func(s metrics.SpanScores) float64 { return s.Micro.F1 }
//	interval, err := metrics.Estimate(ctx, units, microF1, nil)
package metrics
