package hear

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

// A move is what a stock phrase does, in any domain. Moves combine with |.
type move uint32

const (
	yes move = 1 << iota
	no
	restart
	person
	drop
	other
	later
	earlier
	soonest
	single
	repeat
	help
	thanks
	hello
	bye
	enough
	indifferent
	correction
	change
	hedge
	filler
	naming       // a name follows
	introduction // a name may follow

	alone // it counts only as a clause of its own
)

// A phrasebook is what we know of English and Chinese. It is model-written.
type phrasebook struct {
	moves                  *lexicon.Lexicon[move]
	idle, everyday, asking map[string]bool
	kin                    map[string][]string
}

func newPhrasebook() *phrasebook {
	b := &phrasebook{lexicon.New[move](true), setOf(idleWords), setOf(everydayWords), setOf(askingWords), map[string][]string{}}
	for _, group := range stockPhrases() {
		for phrase := range strings.SplitSeq(group.phrases, ";") {
			t, _ := template.Parse(strings.TrimSpace(phrase)) // a test parses them all
			for _, wording := range t.Expand(1000, strings.Clone, nil) {
				b.moves.Add(wording, group.move)
			}
		}
	}
	for group := range strings.SplitSeq(kinWords, ";") {
		for _, word := range strings.Fields(group) {
			b.kin[word] = append(b.kin[word], strings.Fields(group)...)
		}
	}
	return b
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// isTelling is true of a preposition too, which says much about the value after it.
func (b *phrasebook) isTelling(word string) bool {
	return !b.idle[word] || slices.Contains([]string{"from", "to", "in", "at", "on", "for", "with", "by", "under", "在"}, word)
}

// IsQuestion reports whether a stretch asks something.
func (e *Ear) IsQuestion(u *scan.Utterance, start, end int) bool {
	return e.book.IsQuestion(u, start, end)
}

func (b *phrasebook) IsQuestion(u *scan.Utterance, start, end int) bool {
	for at := start; at < end; at++ {
		if word := u.Tokens[at].Text; word == "?" || word == "吗" || b.asking[word] && u.Notes[at].Cue&scan.Indifference == 0 {
			return true
		}
	}
	return end-start > 2 && slices.Contains([]string{"is", "are", "do", "does", "will", "did"}, u.Tokens[start].Text)
}

type phrases struct {
	move    move
	phrases string // templates, parted by semicolons
}

func stockPhrases() []phrases {
	return []phrases{
		{yes, `yes; yeah; yep; yup; yea; yess; go ahead; (book|do|take|confirm|reserve) it; (sounds|looks) (good|great|fine|right|perfect);
			that (s|is) (right|correct|fine|good|great|perfect|it); thats (right|correct|fine|good|great|perfect|it); that works; works for me;
			that (ll|will|would) do; spot on; of course; please do; why not; all (good|correct|right); you got it; uh huh; (that s|thats|that is) the one; you bet; go for it; affirmative; indeed it is; by all means; 是的; 就是(这个|这样|它|这么回事); 是(这样|这个); 正是; 没毛病; 一点不错; 好嘞; 好啊; 没错; 好的; 对的; 没问题; 就这个; 就它; 就这样; 可以的`},
		{yes | alone, `ok; okay; k; kk; y; ya; sure; right; alright; correct; exactly; fine; good; great; perfect; absolutely; definitely; indeed; confirm; confirmed; deal;
			cool; proceed; try again; retry; that one; lovely; (对|好|行|是|嗯|要|可以|确认|确定|合适|正确|需要|有|成|中|再试|再试一次|太好了|当然|对对|嗯嗯|好好|对对对)`},
		{no, `nope; nah; not (really|right|correct|quite|that|that one|it|good); no (thanks|thank you|good|way); (that s|thats|that is) wrong; (doesnt|does not|wont|will not) (work|suit);
			misheard; misunderstood; (not|isnt|wasnt) what i (said|meant|want|wanted|asked); (never|didnt|did not) (said|say|mean) (that|so); (isnt|is not) (right|correct|it); got (it|that) wrong; afraid not;
			(听|记|理解)(错|岔); 没[有]这么说; 不是(这个|这样|这么回事); 有误; 不对; 不行; 错了; 不合适; 不可以; 不好; 不用了; 不要了`},
		{no | alone, `no; n; noo; nooo; wrong; incorrect; negative; dont; do not; not yet; (不|不是|不要|不用|不需要|没有|否|不不|不不不|别)`},
		{restart, `start (over|again|afresh|from scratch); from the (beginning|top); from scratch; begin again; forget (everything|all that); restart; 重新开始; 从头(来|开始); 重新来; 重来`},
		{restart | alone, `reset`},
		{person, `(talk|speak|chat) (to|with) [(a|an|the|your|some) ][(real|actual|live) ](person|human|someone|somebody|agent|operator|receptionist|representative|staff|manager);
			(real|actual|live) (person|agent); a human; human being; (get|give) me (a person|someone|somebody); customer (service|support); put me through; 人工; 真人; 找客服; 转客服`},
		{person | alone, `human; agent; operator; representative; person; receptionist; 客服`},
		{drop, `never mind; nevermind; nvm; forget (it|about it|that); dont bother; cancel (that|this|it); leave it; 不办了; 不(约|订|挂)了`},
		{drop | alone, `stop; abort; cancel; 算了; 停; 取消`},
		{other, `(something|anything|what|somewhere|anywhere|someone|anyone) else; (another|a different|the next|other) (one|ones|option|options|choice|suggestion); any (other|others);
			alternative; too (expensive|dear|pricey|far); 太(贵|远); 换一(个|家|部|趟|班); 换个(别的|其他的); 有[没有](别的|其他|其它); 下一个; 还有吗`},
		{other | alone, `another; next; others; more; 别的; 其他的`},
		{later, `later; too (early|soon); 晚(一点|点|些|一些); 太早`},
		{earlier, `earlier; sooner; too late; 早(一点|点|些|一些); 太晚`},
		{soonest, `asap; as (soon|early) as (possible|you can); earliest; soonest; (first|next) available; 尽快; 越(早|快)越好; 最早的`},
		{single, `(just|only) (me|myself); by myself; on my own; 就我[自己]; 我自己`},
		{repeat, `say (that|it) again; repeat; pardon; come again; what did you say; 再说一(遍|次); 没听清; 你说什么`},
		{repeat | alone, `what; huh; 什么; 啥`},
		{help, `what can you do; what are (my|the) (options|choices); what (options|choices); what (is|s) (there|available); (dont|do not) know; no idea; not sure; dunno; like what;
			how does this work; who are you; are you a (bot|robot|human|real person); 不知道; 不清楚; 你能做什么; 有什么选择; 你是谁`},
		{help | alone, `help; options; 帮助; 有哪些`},
		{thanks, `thanks; thank you; thx; cheers; 谢谢; 多谢; 感谢`},
		{hello, `hello; hi; hey; hiya; good (morning|afternoon|evening|day); 你好; 您好; (早上|下午|晚上|上午)好; 在吗`},
		{hello | alone, `yo; 喂; 嗨`},
		{bye, `bye; goodbye; see you[ later]; have a (good|nice) day; 再见; 拜拜; 回头见`},
		{enough, `(that s|thats|that is|that will be|that ll be) all; nothing (else|more); i (m|am) (done|all set); 就这些; 没有了; 没了; 没别的; 够了`},
		{enough | alone, `nothing; none; done; 不用改; 不改`},
		{indifferent, `(dont|do not) (care|mind); (doesnt|does not) matter; no preference; (all|makes) (the same|no difference); (i m|im|i am) (easy|flexible); not (bothered|fussed);
			you (choose|pick|decide); surprise me; up to you; your (call|choice); not (fussy|picky|particular|important); (isnt|is not) (important|an issue); no strong feelings;
			看着(办|定|来); 你(定|决定); 听你的; 不(讲究|要紧|重要|在意|在乎|介意); 没(关系|所谓|要求|偏好); 都(成|好|没问题); 随意; 都行; 都可以; 随便; 无所谓; 不限; 没有要求; 不挑`},
		{correction, `sorry; actually; i mean; i meant; scratch that; oops; make that; instead; rather; hold on; hang on; my (bad|mistake); correction; misspoke; (second|2nd) (thought|thoughts); (changed|change) my mind; (ignore|strike|change) that; i got (it|that) wrong; whoops; typo;
			口误; (搞|弄|打|写)错了; 改主意; 重说; 慢着; 更正; 不好意思; 哦不对; 说错了; 改一下; 改(成|到|为); 换成; 等等; 等一下; 抱歉; 还是`},
		{correction | alone, `wait`},
		{change, `change; wrong; different; another; other; incorrect; misspelled; misspelt; fix; 改; 换; 写错; 错; 别的; 其他`},
		{hedge, `but; if; unless; although; maybe; 但是; 不过; 如果; 可是; 也许`},
		{filler, `um; uh; er; erm; hmm; as i said; i (ll|will) try again; one more thing; another (thing|question); no (problem|worries); 呃; 唔; 那个; 就是说; 我再说一遍; 另外`},
		{naming, `[my ]name (is|s); my names; (under|in) the name[ of]; call me; 我叫; [我的](名字|姓名)(是|叫); 我姓`},
		{introduction, `i (m|am); im; this is; it (s|is); its; (it s|its|it is) for; for; under; 我是; 给; 叫`},
	}
}

const idleWords = `a an the this that these those i me my mine we us our you u your ur it its s m d ll re ve im id ive am is are was were be been being
	do does did have has had will would shall should can could may might must to of in on at by for from with as and or so then than there here
	please pls plz just really very quite also too now well oh um uh er erm hmm ok okay want wanna wanted need needed like love let lets get got make
	try trying help tell know some any something one about up out kindly hi hello hey thanks thank sorry actually mean yes no not dont cant but if maybe
	我 你 您 他 她 它 们 的 了 吗 呢 吧 啊 呀 哦 嗯 呃 唔 是 要 想 请 帮 给 把 个 一 下 那 这 就 也 还 都 在 有 能 可 以 会 得 很 不 没 儿 啦 嘛`

const askingWords = `what whats which where when who whose how why 什 啥 哪 几 谁 怎`

// These are neither names nor misspellings.
const everydayWords = `able about after afternoon again ago all already always annoying another answer anyone anything anyway around ask asked available away
	back bad because before best better bit bot both busy call called come coming crap damn day days different doesnt doing done down dumb each early else enough even
	evening ever every everything fast feel feeling few find fine first free fuck fucking give given go going gonna good great guess happy hard hate having hell her
	him his home hour hours hungry hurry hurt hurts idea idiot ill instead interested into isnt keep kind last late least less listen little lol long look looking lot
	many matter mind minute minutes moment month more morning most much myself name never new next nice night nobody nothing number off old only open other over own
	pain people person possible prefer put question quick quickly ready real right said same say see seriously she shit should shut sick slow someone soon sooner
	still stop stupid such sure take talk telling them they thing things think thinking time tired today told under understand urgent useless use wait waiting way week weekend
	ideally perhaps preferably probably possibly basically honestly hopefully definitely
	while whatever wife husband son daughter child kid baby mother father mum mom dad friend wish without wonder wondering wont work working works worried wrong wtf year yet`

// Words of one sense, so that a domain need not list them all.
const kinWords = `book reserve schedule arrange; booking reservation appointment appt; cancel cancellation scrap; check status verify track lookup;
	change reschedule move modify; find search look looking; buy purchase; suggest recommend suggestion recommendation; film movie; open opening hours; close closing shut`
