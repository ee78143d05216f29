package bottest

import (
	"context"
	"embed"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

//go:embed unseen
var unseen embed.FS

// Unseen returns model-written phrases for [Options], in English and Chinese, that package bot is not trained on.
func Unseen() (map[string]nlg.Phrases, error) {
	phrases := map[string]nlg.Phrases{}
	for _, lang := range []string{"en", "zh"} {
		file, err := unseen.Open("unseen/" + lang + ".yaml")
		if err == nil {
			phrases[lang], err = nlg.ReadPhrases(file)
		}
		if err != nil {
			return nil, err
		}
	}
	return phrases, nil
}

type plainDomain struct {
	ontology.Domain
	slots []ontology.Slot
}

type plainSlot struct {
	ontology.Slot
	info ontology.SlotInfo
}

func withoutTemplates(d ontology.Domain) ontology.Domain {
	plain := plainDomain{Domain: d}
	for _, s := range d.Slots() {
		info := s.Info()
		info.Wording = map[string]ontology.Wording{}
		for lang, wording := range s.Info().Wording {
			wording.Templates = nil
			info.Wording[lang] = wording
		}
		plain.slots = append(plain.slots, plainSlot{s, info})
	}
	return plain
}

func (s plainSlot) Info() ontology.SlotInfo  { return s.info }
func (d plainDomain) Slots() []ontology.Slot { return d.slots }

func (d plainDomain) Slot(name string) (ontology.Slot, bool) {
	if at := slices.IndexFunc(d.slots, func(s ontology.Slot) bool { return s.Key().Slot == name }); at >= 0 {
		return d.slots[at], true
	}
	return nil, false
}

func (d plainDomain) Info() ontology.DomainInfo {
	info := d.Domain.Info()
	info.Templates = nil
	return info
}

// A voice words a turn so that a person could follow it. A bare "Paris" answers a question,
// but offered unasked it would not say whether that is where from or where to.
type voice struct {
	dialog.Generator
	vague map[ontology.Key]vagueSlot
}

type vagueSlot struct {
	names        []string
	hasTemplates bool
}

func newVoice(d ontology.Domain, g dialog.Generator, lang string) voice {
	v := voice{g, map[ontology.Key]vagueSlot{}}
	for _, s := range d.Slots() {
		if isVague(d, s) {
			wording := s.Info().Wording[lang]
			v.vague[s.Key()] = vagueSlot{append([]string{words.Spaced(s.Key().Slot)}, wording.Names...), len(wording.Templates["user.inform"]) > 0}
		}
	}
	return v
}

// isVague reports whether a value alone does not tell its slot.
func isVague(d ontology.Domain, s ontology.Slot) bool {
	kind := s.Info().Kind
	return kind == ontology.KindText || slices.ContainsFunc(s.Values(), func(item string) bool { return strings.EqualFold(item, "no") || canon.IsDigits(item) }) || kind == ontology.KindInteger || kind == ontology.KindNumber || slices.ContainsFunc(d.Slots(), func(other ontology.Slot) bool {
		return other.Key() != s.Key() && other.Info().Role.Informable() && other.Info().Kind == kind &&
			(kind.Ordered() || slices.ContainsFunc(s.Values(), func(item string) bool { return other.Check(ontology.Of(item)) == nil }))
	})
}

func (v voice) Generate(ctx context.Context, t dialog.Turn, seed uint64) (said dialog.Turn, err error) {
	const tries = 60
	for range tries {
		if said, err = v.Generator.Generate(ctx, t, seed); err != nil || v.isClear(said) {
			break
		}
		seed = draw.Mix(seed)
	}
	return said, err
}

func (v voice) isClear(t dialog.Turn) bool {
	for arg := range t.Actions.Args(dialog.ActInform) {
		slot, vague := v.vague[arg.Key]
		if !vague || arg.Text == "" || t.Previous != nil && isAbout(t.Previous.Actions, arg.Key) {
			continue
		}
		named := slices.ContainsFunc(slot.names, func(name string) bool { return strings.Contains(strings.ToLower(t.Text), strings.ToLower(name)) })
		if !named && (!slot.hasTemplates || isBare(t.Text, arg.Span)) {
			return false
		}
	}
	return true
}

func isAbout(question dialog.Actions, key ontology.Key) bool {
	return slices.ContainsFunc(slices.Collect(question.Args(dialog.ActRequest, dialog.ActExplicitConfirm)), func(arg dialog.Arg) bool { return arg.Key == key })
}

// isBare reports whether a span has its clause to itself.
func isBare(text string, span dialog.Span) bool {
	points := []rune(text)
	before, after := []rune(strings.TrimSpace(string(points[:span.Start]))), []rune(strings.TrimLeft(string(points[span.End:]), " 吧"))
	return (len(before) == 0 || strings.ContainsRune(".?!。？！", before[len(before)-1])) && (len(after) == 0 || unicode.IsPunct(after[0]))
}
