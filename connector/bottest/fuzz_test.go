package bottest

import (
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

// Whatever a bot replies, the reader finds only slots of the domain, and values that they accept.
func FuzzReader(f *testing.F) {
	f.Add("Booking Ada Okoye for dentistry on March 9 at 10:30, no. 12. OK? Your phone, please.")
	f.Add("没有找到明天下午的牙科。请问哪一天？")
	d := testenv.Must(builtin.Load("clinic"))
	opts := testenv.Must(New(f.Context(), d, testenv.Must(ontology.DrawTable(d, 0)), nil)).opts
	f.Fuzz(func(t *testing.T, reply string) {
		actions, err := opts.Reader.Understand(t.Context(), dialog.Turn{Text: reply, Time: opts.Now})
		testenv.OK(t, err)
		for _, a := range actions {
			for _, arg := range a.Args() {
				if !arg.IsBuiltIn() {
					testenv.OK(t, testenv.Must(ontology.Domains{d}.Slot(arg.Key)).Check(arg.Value))
				}
			}
		}
	})
}
