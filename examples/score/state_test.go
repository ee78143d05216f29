package main

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// Each gold file has one turn, in which the user wants a guest house on Friday.
func TestMultiWOZIsScoredByItsRuleInAnyLayout(t *testing.T) {
	for format, gold := range map[string]string{
		"multiwoz": `{"a": {"log": [{"text": "x"}, {"text": "y", "metadata": {"hotel": {"semi": {"type": "guesthouse"}}, "train": {"semi": {"day": "friday"}}}}]}}`,
		"convlab": `[{"data_split": "validation", "dialogue_id": "a", "turns": [
			{"speaker": "user", "utterance": "x", "state": {"hotel": {"type": "guesthouse"}, "train": {"day": "friday"}}}]}]`,
		"sgd": `[{"dialogue_id": "a", "turns": [{"speaker": "USER", "utterance": "x", "frames": [
			{"service": "hotel", "state": {"slot_values": {"hotel-type": ["guesthouse"]}}},
			{"service": "train", "state": {"slot_values": {"train-day": ["friday"]}}},
			{"service": "bus", "state": {"slot_values": {}}}]}]}]`,
	} {
		args := func(state string) []string {
			predicted := testenv.Write(t, "pred", `{"dialog": "a", "turn": 0, "state": {`+state+`}}`)
			return []string{"state", "-format", format, "-gold", testenv.Write(t, "gold.json", gold), "-pred", predicted}
		}
		testenv.Equal(t, 1, scored(t, args(`"hotel/type": ["Guest House"], "train/day": ["Friday"]`)...).Score)
		testenv.Equal(t, 0, scored(t, args("")...).Score)
		printed := clitest.Output(t, run, args("")...) + clitest.Output(t, run, append(args(""), "-json")...)
		if strings.Contains(printed, "request accuracy") || strings.Contains(printed, `"requests"`) || !strings.Contains(printed, "30 slots") {
			t.Errorf("%s: requests are not labelled, and the rule has settings:\n%s", format, printed)
		}
	}
}
