package corpus_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const convLabFile = `[
{"data_split": "train", "dialogue_id": "tea-train-0", "turns": [
  {"speaker": "user", "utterance": "Grün or black, any pot. Price?",
   "state": {"tea": {"kind": "green|black", "pot size": "dontcare", "milk": ""}},
   "dialogue_acts": {
     "categorical": [{"intent": "inform", "domain": "tea", "slot": "pot size", "value": "dontcare"}],
     "non-categorical": [{"intent": "inform", "domain": "tea", "slot": "kind", "value": "green", "start": 0, "end": 4}],
     "binary": [{"intent": "request", "domain": "tea", "slot": "price"}]}},
  {"speaker": "system", "utterance": "Two. Bye.", "db_results": {"tea": [{"price": 2}]},
   "dialogue_acts": {"binary": [{"intent": "bye", "domain": "general", "slot": ""}]}}]},
{"data_split": "validation", "dialogue_id": "tea-validation-0", "turns": [{"speaker": "user", "utterance": "Hi", "state": {}}]}]`

func TestConvLab(t *testing.T) {
	read := func(file, split string) ([]dialog.Dialog, error) {
		return dialog.Collect(corpus.ReadConvLab(strings.NewReader(file), split, nil))
	}
	key := func(slot string) ontology.Key { return ontology.Key{Domain: "tea", Slot: slot} }
	train := testenv.Must(read(convLabFile, "train"))
	user, system := train[0].Turns[0], train[0].Turns[1]
	testenv.Equal(t, 1, len(train))
	testenv.Equal(t, dialog.Frame{
		Values:    map[ontology.Key]ontology.Value{key("kind"): ontology.Of("green"), key("pot size"): ontology.DontCare()},
		Requested: []ontology.Key{key("price")},
	}, *user.Labels.State)
	testenv.Equal(t, map[ontology.Key][]string{key("kind"): {"black"}}, user.Labels.Alternatives)
	testenv.Equal(t, "Grün", user.Labels.Actions[1].Args()[0].Text)
	testenv.Equal(t, "\ntea-train-0 system \"Two. Bye.\"  | goodbye()", outline([]dialog.Dialog{{ID: train[0].ID, Turns: []dialog.LabelledTurn{system}}}))
	testenv.Equal(t, "\ntea-validation-0 user \"Hi\"  |", outline(testenv.Must(read(convLabFile, "validation"))))

	_, err := read(convLabFile, "dev")
	testenv.WantError(t, err, `"dev"`, "train, validation")
	for change, cause := range map[[2]string]string{
		{`"data_split": "train", `, ""}: "data_split", {`"system"`, `"sistem"`}: `"system"`, {`"end": 4`, `"end": 400`}: "span", {`"milk": ""`, `"milk": 1`}: "line 4",
	} {
		_, err = read(strings.Replace(convLabFile, change[0], change[1], 1), "train")
		testenv.WantError(t, err, cause)
	}
}

func TestDamagedReleasesAreRefusedOrSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		damaged := func(file string) io.Reader { return bytes.NewReader(testenv.Damaged([]byte(file)).Draw(t, "file")) }
		for _, read := range []dialogStream{corpus.ReadConvLab(damaged(convLabFile), "train", nil), corpus.ReadMultiWOZ(damaged(multiWOZ22), nil)} {
			dialogs, _ := dialog.Collect(read)
			testenv.OK(t, corpus.WriteJSONL(io.Discard, dialog.Stream(dialogs...)))
		}
	})
}

// ConvLab's copy of WOZ names the domain otherwise, and has mended the spelling of some values.
func TestConvLabGivesTheLabelsOfWOZ(t *testing.T) {
	archive := testenv.Must(zip.OpenReader(testenv.Data(t, "convlab-woz/data.zip")))
	defer func() { testenv.OK(t, archive.Close()) }()
	domains := testenv.Must(ontology.Read(testenv.Must(archive.Open("data/ontology.json")), nil))
	area := testenv.Must(domains.Slot(ontology.Key{Domain: "restaurant", Slot: "area"}))
	testenv.Equal(t, 5, len(area.Values()))
	states := func(dialogs dialogStream) (lines []string) {
		for _, d := range testenv.Must(dialog.Collect(dialogs)) {
			for _, turn := range d.Turns {
				if turn.Labels.State == nil {
					continue
				}
				var labels []string
				for key, v := range turn.Labels.State.Values {
					labels = append(labels, key.Slot+"="+strings.Replace(v.String(), "center", "centre", 1))
				}
				for _, key := range turn.Labels.State.Requested {
					labels = append(labels, key.Slot+"?")
				}
				lines = append(lines, fmt.Sprint(slices.Sorted(slices.Values(labels))))
			}
		}
		return lines
	}
	for split, file := range map[string]string{"train": "woz_train_en", "validation": "woz_validate_en"} {
		want := states(corpus.ReadWOZ(testenv.Open(t, testenv.Data(t, "woz2/"+file+".json.gz")), nil))
		testenv.Equal(t, want, states(corpus.ReadConvLab(testenv.Must(archive.Open("data/dialogues.json")), split, nil)))
	}
}

func multiWOZDialog(id, label string) string {
	return `"` + id + `": {"log": [{"text": "a", "metadata": {}},
		{"text": "b", "metadata": {"hotel": {"book": {"booked": [{"name": ["x"]}]}, "semi": {"type": ` + label + `}}}}]}`
}

func TestMultiWOZLabelsWithAlternatives(t *testing.T) {
	for label, want := range map[string]string{
		`"hotel|guesthouse"`: "hotel [guesthouse]", `"hotel>guesthouse"`: "hotel [guesthouse]", `["hotel", "inn", "pub"]`: "hotel [inn pub]",
		`"do not care"`: "(don't care) []", `["dontcare"]`: "(don't care) []", `[]`: "(unset) []", `"not mentioned"`: "(unset) []",
	} {
		labels := testenv.Must(dialog.Collect(corpus.ReadMultiWOZ(strings.NewReader("{"+multiWOZDialog("a", label)+"}"), nil)))[0].Turns[0].Labels
		key := ontology.Key{Domain: "hotel", Slot: "type"}
		testenv.Equal(t, want, fmt.Sprint(labels.State.Values[key], labels.Alternatives[key]))
	}
}

const multiWOZ22 = `[{"dialogue_id": "B.json", "services": ["taxi"], "turns": [
 {"speaker": "USER", "turn_id": "0", "utterance": "There by 8pm", "frames": [
  {"service": "taxi", "actions": [],
   "slots": [{"slot": "taxi-arriveby", "start": 9, "exclusive_end": 12, "value": "8pm"},
             {"slot": "taxi-destination", "copy_from": "hotel-name", "value": ["the inn"]}],
   "state": {"active_intent": "book_taxi", "requested_slots": [], "slot_values": {"taxi-arriveby": ["20:00", "8pm"]}}},
  {"service": "bus", "actions": [], "slots": [], "state": {"active_intent": "NONE", "requested_slots": [], "slot_values": {}}}]},
 {"speaker": "SYSTEM", "turn_id": "1", "utterance": "A red van", "frames": [
  {"service": "taxi", "actions": [], "slots": [{"slot": "taxi-type", "start": 2, "exclusive_end": 9, "value": "red van"}]}]}]}]`

func TestMultiWOZAsReleased(t *testing.T) {
	ids := func(release fstest.MapFS, split string) (ids string) {
		for _, d := range testenv.Must(dialog.Collect(corpus.ReadMultiWOZSplit(release, split, nil))) {
			ids += d.ID + " "
		}
		return ids
	}
	all := "{" + multiWOZDialog("A.json", `""`) + "," + multiWOZDialog("B.json", `""`) + "," + multiWOZDialog("C.json", `""`) + "}"
	release := fstest.MapFS{
		"MULTIWOZ2.4/data.json":         {Data: []byte(all)},
		"MULTIWOZ2.4/valListFile.json":  {Data: []byte("B.json\r\n")},
		"MULTIWOZ2.4/testListFile.json": {Data: []byte("C.json")},
	}
	testenv.Equal(t, []string{"A.json ", "B.json ", "C.json "}, []string{ids(release, "train"), ids(release, "validation"), ids(release, "test")})
	delete(release, "MULTIWOZ2.4/testListFile.json")
	_, err := dialog.Collect(corpus.ReadMultiWOZSplit(release, "train", nil))
	testenv.WantError(t, err, "testListFile")

	release = fstest.MapFS{"dev/dialogues_001.json": {Data: []byte(multiWOZ22)}, "dev/dialogues_002.json": {Data: []byte(multiWOZ22)}}
	testenv.Equal(t, "B.json B.json ", ids(release, "validation"))
	for range corpus.ReadMultiWOZSplit(release, "validation", nil) {
		break // a reader that went on would panic
	}
	dialogs := testenv.Must(dialog.Collect(corpus.ReadMultiWOZ(strings.NewReader(multiWOZ22), nil)))
	testenv.Equal(t, `
B.json user "There by 8pm"  | inform(taxi/taxi-arriveby=8pm) @9:8pm {map[taxi/taxi-arriveby:20:00] map[taxi:book_taxi] []} map[taxi/taxi-arriveby:[8pm]]
B.json system "A red van"  | inform(taxi/taxi-type=red van) @2:red van`, outline(dialogs))
	testenv.Equal(t, []string(nil), dialogs[0].Turns[0].Domains)
}
