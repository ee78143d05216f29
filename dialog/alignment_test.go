package dialog_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestProjection(t *testing.T) {
	const original = "去 植物园去吧"
	english := dialog.Translation{Text: "go to the  botanic gardens", Alignment: []dialog.Link{{Word: "去", Targets: []int{0}}, {Word: "植物", Targets: []int{3}}, {Word: "无"}, {Word: "园", Targets: []int{4, 9}}, {Word: "去", Targets: []int{1}}}}
	spanning := func(start, end int, text string) dialog.Actions {
		return dialog.Actions{dialog.NewAction(dialog.ActInform, dialog.Arg{Key: ontology.Key{Slot: "place"}, Value: ontology.Of("park"), Span: dialog.Span{Start: start, End: end}, Text: text})}
	}
	testenv.Equal(t, spanning(11, 26, "botanic gardens"), english.Project(original, spanning(2, 5, "")))
	testenv.Equal(t, spanning(2, 5, "植物园"), english.ProjectBack(original, spanning(11, 26, "")))
	testenv.Equal(t, spanning(5, 6, "去"), english.ProjectBack(original, spanning(3, 5, "")))
	testenv.Equal(t, spanning(0, 0, ""), english.Project(original, spanning(6, 7, "吧")))
}
