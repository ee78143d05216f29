// Package metrics scores dialog states against gold ones.
//
// Every metric is an [Accumulator]: add examples to it, merge accumulators that worked on
// shards, and read the result. A result keeps the counts behind each figure. Scores run
// from 0 to 1.
package metrics
