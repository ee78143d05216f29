package bottest

import (
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

// actPurpose stands for a request of the intent.
const actPurpose dialog.Act = "purpose"

// newCues returns what bots commonly say, by what it does. It is model-written.
func newCues() (*lexicon.Lexicon[dialog.Act], error) {
	cues := lexicon.New[dialog.Act](false)
	for _, group := range []struct {
		act     dialog.Act
		phrases string // templates, parted by semicolons
	}{
		{dialog.ActClarify, `(didnt|did not|dont|do not|couldnt|could not|cant|cannot)[ quite] (understand|follow|catch|get that); not sure (what|i); say (it|that) again; rephrase;
			another way; how else; once more; pardon; missed that; come again; (不太|不|没|没有)(明白|听懂|听清|理解); 再(说|讲)一(遍|次); 换(种说法|句话)`},
		{dialog.ActNoMatch, `have nothing (for|else); nothing (fits|matches|in|like|available|found); no (match|matches|results|result|such); (couldnt|could not|didnt|did not) find;
			found (nothing|none); (dont|do not) have any; 没有(找到|符合|完全符合|其他符合); (没找到|找不到)`},
		{dialog.ActOptions, `for example; for instance; such as; e g; 比如; 例如`},
		{dialog.ActAskChange, `(like|want) to change; what (is|s) wrong; 改哪; 改什么`},
		{dialog.ActAskMore, `anything (else|more); will that be all; something (further|else); more questions; 还有(别的|其他|什么); 还想了解; 还需要什么; 这样可以了`},
		{actPurpose, `how (can|may) i help; what can i do for you; what brings you; what would you like to (do|know); what you are after; (are you|you are) looking for; 有什么可以帮; 想了解什么; 您的需求; 想找点什么`},
		{dialog.ActReadBack, `(shall|should|can|may) i (go ahead|proceed|book|confirm|cancel); (please|to|you) confirm; 确认办理; 请确认`},
		{dialog.ActExplicitConfirm, `is (that|this) (right|correct); did i (get|hear) that`},
		{dialog.ActFailed, `(shall|should) i try again; 再试一次`},
		{dialog.ActDone, `(is|are|s|re|been|all) (done|booked|reserved|confirmed|cancelled|canceled|set|yours|taken care); (have|ve) (booked|reserved|cancelled|canceled); 办好了; 已(预订|预约|取消|确认|完成); (预订|预约)成功`},
		{dialog.ActDropped, `ll leave it; start over; 不办了; 重新开始`},
		{dialog.ActHandOff, `(passing|transferring|connecting|handing) you; 转接`},
		{dialog.ActGoodbye, `goodbye; bye; take care; 再见; 感谢您的咨询`},
		{dialog.ActGreet, `hello; hi; welcome; good (day|morning|afternoon|evening); 您好; 你好; 欢迎`},
		{dialog.ActOfferPerson, `ask for a person; 要求转人工`},
	} {
		for phrase := range strings.SplitSeq(group.phrases, ";") {
			t, err := template.Parse(strings.TrimSpace(phrase))
			if err != nil {
				return nil, err
			}
			for _, wording := range t.Expand(1000, strings.Clone, nil) {
				cues.Add(wording, group.act)
			}
		}
	}
	return cues, nil
}
