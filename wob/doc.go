// Package wob is the client side of World of Bits (Shi et al., ICML 2017): an agent sees pixels, the
// DOM and an instruction, acts with mouse and keyboard, and earns a reward.
//
// An [Env] is the contract, and [Observation] and [Action] are what browser environments speak.
// [Play] runs an [Agent] for an episode, and a [Pool] runs many at once. Wrappers add a [RewardRule],
// a step limit, or a [Space] of numbered actions. [Observation.Text] and [ParseAction] serve language models,
// in BrowserGym's and WebArena's words too.
//
// This package links no browser. The environments are in its sub-packages: miniwob, web, formwob and qawob.
// Package demo records episodes, and package wobtest checks an environment of your own.
package wob
