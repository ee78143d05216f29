// Package sim simulates labelled dialogs, after SimDial (Zhao and Eskenazi, 2018).
//
// A [Simulator] has a user and a system, each an [Agent], take turns. What the user means passes through the action
// channel, which mishears values, then through a generator, and then through the word channel,
// which adds hesitations and false starts. A [Complexity] says how much of each.
//
// The simulator is handed its system, generator and fillers. Package track/simdial puts
// SimDial's own together in one call.
package sim
