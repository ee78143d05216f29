// Package simdial puts SimDial together for a domain: the confidence tracker, the slot-filling
// policy, the templates and a database, in a [sim.Simulator].
package simdial

import (
	"cmp"
	"context"

	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	sim.Options
	// Database is by default drawn, with DatabaseSeed.
	Database     ontology.Database
	DatabaseSeed uint64
	// Phrases replace the built-in ones, or add a language; see [nlg.Options].
	Phrases map[string]nlg.Phrases
}

// New returns a simulator for a domain.
func New(ctx context.Context, d ontology.Domain, opts *Options) (*sim.Simulator, error) {
	parts, err := Parts(d, opts)
	if err != nil {
		return nil, err
	}
	return sim.New(ctx, parts, &cmp.Or(opts, &Options{}).Options)
}

// Parts returns what [New] is made of, for replacing some of it before [sim.New].
func Parts(d ontology.Domain, opts *Options) (sim.Parts, error) {
	o, domains := cmp.Or(opts, &Options{}), ontology.Domains{d}
	templates, err := nlg.NewTemplates(domains, &nlg.Options{Lang: o.Lang, Phrases: o.Phrases})
	if err != nil {
		return sim.Parts{}, err
	}
	db := o.Database
	if db == nil {
		if db, err = ontology.DrawTable(d, o.DatabaseSeed); err != nil {
			return sim.Parts{}, err
		}
	}
	proposition, interaction := o.Complexity.Proposition, o.Complexity.Interaction
	filling, policyErr := policy.NewSlotFilling(d, &policy.SlotFillingOptions{
		AskIntent:   proposition.Purpose > 0,
		Repairs:     policy.Repairs{Clarify: interaction.Clarify, AskRepeat: interaction.AskRepeat, AskRephrase: interaction.AskRephrase},
		EarlyAnswer: proposition.EarlyAnswer,
		Database:    db,
	})
	tracker, trackerErr := track.NewConfidence(domains, &track.ConfidenceOptions{Reference: o.Reference})
	fillers, err := templates.Fillers("")
	if err = cmp.Or(policyErr, trackerErr, err); err != nil {
		return sim.Parts{}, err
	}
	return sim.Parts{Domain: d, Database: db, System: sim.System(tracker, filling), Generator: templates, Fillers: fillers}, nil
}
