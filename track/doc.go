// Package track follows dialogs: it turns what was said into a [dialog.State].
//
// [Rules] applies actions that something else has understood. [NewExact] and [NewFuzzy] read
// text with nothing but the domain. [Train] learns from labelled dialogs, and gives calibrated
// probabilities. It reads the system's turns from their actions or else their words, and with
// [Options].Encoder it matches by meaning. They all share one [State], and one instance of any serves every goroutine.
//
// [NewCascade] asks a slow tracker, such as a language model, only when a fast one is unsure.
// [Evaluate] scores any tracker on any corpus, and package tracktest checks a tracker of your own.
package track
