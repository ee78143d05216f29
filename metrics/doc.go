// Package metrics scores dialog states, spans and labels. Its sub-packages score text and
// Schema-Guided Dialogue states. Where a trusted tool defines a metric, the numbers are that tool's.
//
// Every metric is an [Accumulator]: add examples, merge accumulators, and read a result that
// carries its settings. On that, [Score] runs any metric over a stream on all cores, [Estimate]
// puts a bootstrap interval on any of its figures, and [Compare] tests two systems.
package metrics
