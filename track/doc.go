// Package track follows dialogs: it turns what was said into a [dialog.State], which has a value for
// each slot that the user has filled.
//
// A tracker holds no conversation. It takes a state and a turn, and returns the next state, so one
// instance serves every goroutine:
//
//	tracker, err := track.NewFuzzy(ontology.Domains{domain}, nil)
//	state, err := tracker.Update(ctx, tracker.Start(), dialog.UserTurn("A westren, please."))
//	chosen, status := dialog.Get(state, film) // western, filled
//
// # Choosing a tracker
//
// [NewExact] and [NewFuzzy] read text with nothing but the domain. [Train] learns from labelled
// dialogs, and gives calibrated probabilities. It reads the system's turns from their actions or else
// their words, and with [Options].Encoder it matches by meaning:
//
//	learned, err := track.Train(ctx, domains, corpus.ReadJSONL(file, nil), nil)
//	err = learned.Save(model) // and later track.Load(model, domains, nil)
//
// [NewRules] and [NewConfidence] apply actions that something else has understood. [NewCascade] asks a
// slow tracker, such as a language model, only when a fast one is unsure. They all share one [State].
//
// # Scoring
//
// [Evaluate] runs any tracker over any corpus, and package tracktest checks that one of your own keeps the rules:
//
//	result, err := track.Evaluate(ctx, learned, corpus.ReadJSONL(heldOut, nil), nil)
//	fmt.Println(result)
package track
