// Package text scores generated text with BLEU and chrF, exactly as sacreBLEU 2.6.0 does.
//
// Each is a [metrics.Accumulator] over a [Segment], so [metrics.Score] runs them over a corpus,
// and [metrics.Estimate] and [metrics.Compare] give sacreBLEU's intervals and p-values.
package text
