// Package wob is the client side of World of Bits (Shi et al., ICML 2017): an agent sees pixels, the
// DOM and an instruction, acts with mouse and keyboard, and earns a reward.
//
// This package is the contract, and links no browser. The environments are in its sub-packages: miniwob has small
// tasks, and web, formwob and qawob make tasks of real sites.
//
// # An episode
//
// An [Env] starts an episode from a seed, and then takes one [Action] at a time. Each gives the next [Observation]
// and an [Outcome], which has the reward and says whether the episode is over. Errors are left out here.
//
//	env, err := miniwob.New(ctx, "press-named", nil)
//	defer env.Close()
//	seen, err := env.Reset(ctx, 42)
//	button, _ := seen.Find(func(e wob.Element) bool { return e.Text == seen.Field("target") })
//	result, err := env.Step(ctx, wob.ClickElement(button.Ref))
//	fmt.Println(result.Success())
//
// An action that does not fit the page, such as a click on a missing element, is no error. It takes its step,
// and [Observation.Error] tells the agent why nothing happened.
//
// # Agents
//
// An [Agent] chooses an action for each observation, and [Play] runs one to the end of an episode.
//
//	summary, err := wob.Play(ctx, wob.WithStepLimit(env, 10), agent, 42)
//
// To play many episodes at once, open a [Pool] of environments and call [Run].
//
// # Language models
//
// [Observation.Text] writes the page for a prompt, and [ActionHelp] explains the actions. [ParseAction] finds the action
// in the model's reply, in our words, BrowserGym's or WebArena's.
//
//	reply := ask(seen.Text() + wob.ActionHelp(wob.KindClickElement, wob.KindFill))
//	action, err := wob.ParseAction(reply)
//
// # Learning
//
// A network of your own wants its actions as numbers and its reward by a known rule. [WithSpace] and [WithReward] wrap
// an environment to give it those.
//
//	space, err := wob.Preset("humphreys22")
//	numbered := wob.WithSpace(wob.WithReward(env, wob.Binary()), space)
//
// Package agent has networks that are ready to train, and package demo records the demonstrations that they start from.
// Package wobtest checks an environment of your own.
package wob
