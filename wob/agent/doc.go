// Package agent has the learning agents of the World of Bits paper, small enough to train on a laptop's processor.
//
// A [Model] is one of three networks. A [LocalCNN] or a [GlobalCNN] sees the screenshot, and a map of where the DOM's
// text matches the instruction. An [ElementNet], which is ours, sees the DOM alone. [Clone] teaches a model from
// demonstrations, [Reinforce] improves it by A3C, and [Model.Agent] plays. Errors are left out here.
//
//	model, err := agent.New(agent.ElementNet, image.Pt(160, 210), 0)
//	demos := demo.All(os.DirFS("demos/login-user"), &demo.ReadOptions{Task: "login-user"})
//	err = agent.Clone(ctx, model, demos, nil)
//	err = agent.Reinforce(ctx, model, pool, nil)
//	summary, err := wob.Play(ctx, env, model.Agent(), 42)
//
// A saved model is also a checkpoint: both kinds of training go on from where it stands.
//
// In a step a CNN either uses the keyboard, to press a key or type one of the first four fields, or puts the pointer on
// a cell of 8 by 8 pixels and there does nothing, clicks, drags, or scrolls up or down. To drag is to press the button,
// or to release it if it is held. [Translate] makes a teacher act in those terms.
//
// The paper's sizes and hyperparameters were not available to us. Those here are our own.
package agent
