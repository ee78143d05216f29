package track

import (
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/track/internal/reader"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

// A scene is a user's turn with all that its readings share.
type scene struct {
	state   State
	turn    dialog.Turn // its Domains are those worth weighing
	topics  []topic     // nil if the turn came with its domains
	system  *scan.Utterance
	context reader.Context // see [Learned.situate]
	strange bool           // training wants every slot taken as new
}

// A hearing is one reading of a user's turn, with all that was found in it.
type hearing struct {
	user     *scan.Utterance
	findings []reader.Finding
	aliases  []lexicon.Match[*alias]
	tags     []crf.Span
	formed   []spelling.Found
	sense    sense
}

// study fills in a hearing that has its utterance.
func (l *Learned) study(h *hearing, sc *scene) {
	h.formed = l.formsIn(h.user)
	h.findings = l.reader.Read(h.user, sc.context)
	for i, f := range h.findings {
		if f.Slot >= 0 {
			h.findings[i].Value = l.spellAt(h, f.Slot, f.Value, f.Start, f.End)
		}
	}
	h.aliases = l.memory.phrases.Find(h.aliases[:0], h.user.Tokens)
	if h.tags = h.tags[:0]; l.memory.tagger != nil {
		h.tags = l.memory.tagger.Tag(h.tags, l.queryOf(sc, h.user), leastTag)
	}
}

// situate works out what the rules read a scene's words against.
func (l *Learned) situate(sc *scene) *scene {
	sc.context = l.reader.NewContext(dialog.Scene{State: sc.state}, sc.turn.Domains, sc.state.Prompt.meant(), sc.system)
	// Among several domains the rules often name the wrong intent, and then drop the values of the right one.
	sc.context.NoIntents = l.several && l.revision > 1
	return sc
}
