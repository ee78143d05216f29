package hear

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/text/template"
)

func TestStockPhrasesParse(t *testing.T) {
	for _, group := range stockPhrases() {
		for phrase := range strings.SplitSeq(group.phrases, ";") {
			if _, err := template.Parse(strings.TrimSpace(phrase)); err != nil || strings.TrimSpace(phrase) == "" {
				t.Errorf("%q: %v", phrase, err)
			}
		}
	}
}
