package hear

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A shape is what an open slot's values look like.
type shape uint8

const (
	closed   shape = iota
	proper         // a few words that name something
	personal       // the same, of a person
	free           // anything, such as a note
)

func shapeOf(s ontology.Slot) shape {
	info := s.Info()
	switch {
	case info.Kind != ontology.KindText || s.Values() != nil || !info.Role.Informable():
		return closed
	case info.Role.Has(ontology.Constraint) && s.Key().Slot != "name" && !nameHas(s.Key(), "customer patient guest client"):
		return proper
	case nameHas(s.Key(), "name patient customer guest client passenger driver caller owner surname fullname"):
		return personal
	case len(info.Examples) > 0 && !slices.ContainsFunc(info.Examples, func(example string) bool {
		return slices.ContainsFunc(strings.Fields(example), func(word string) bool { first, _ := utf8.DecodeRuneInString(word); return !unicode.IsUpper(first) })
	}):
		return proper
	}
	return free
}

func isCapital(u *scan.Utterance, at int) bool {
	first, _ := utf8.DecodeRuneInString(u.Wording(at, at+1))
	return unicode.IsUpper(first)
}

// readTexts finds open text. That which its slot's name announces goes first, since it may hold any word.
// The rest is sought in what intents and questions have left.
func (r *reader) readTexts(announced bool) {
	for slot, s := range r.slots {
		if s.shape == closed {
			continue
		}
		for at := 1; at < len(r.Tokens); at++ {
			if r.taken[at] || announced != r.announces(slot, at) || !announced && !r.leads(slot, at) {
				continue
			}
			if run := r.run(slot, at, announced); run.Start < run.End && (announced || r.isAsked(slot) || r.isCapitalised(run) || r.Tokens[at].Class == words.Character && r.endsAt(run.End)) {
				r.addText(slot, run, 0.9)
			}
		}
		if !announced && !r.given[slot] {
			r.readBare(slot)
		}
		if !announced && s.shape != free {
			r.readBeside(slot)
		}
	}
}

// readBeside takes capitalised words in a sentence that names the slot, or that corrects its value.
func (r *reader) readBeside(slot int) {
	for _, s := range Sentences(r.Utterance) {
		named := slices.ContainsFunc(r.Notes[s.Start:s.End], func(n scan.Note) bool { return n.Mention != nil && n.Mention.IsName() && n.Mention.Slot == slot })
		if !named && !r.retracts(slot, s.Start) {
			continue
		}
		if run := r.capitalised(slot, s); run.Start < run.End && (run.End-run.Start > 1 || named) {
			r.addText(slot, run, 0.8)
		}
	}
}

// retracts reports whether the user has given a slot a value before a token, and then taken something back.
func (r *reader) retracts(slot, at int) bool {
	for _, f := range slices.Backward(r.found) {
		if _, own := dialog.FindArg(f.action, r.slots[slot].Key.Slot); own && f.at < at {
			return r.moveIn(f.at, at)&(correction|no) != 0
		}
	}
	return false
}

func (r *reader) addText(slot int, run Stretch, score float64) {
	v, act := ontology.Of(r.Wording(run.Start, run.End)), dialog.ActInform
	// The inventory's own spelling is the one that finds rows.
	known := slices.ContainsFunc(r.Mentions, func(m scan.Mention) bool {
		return m.Slot == slot && !m.IsName() && m.Start < run.End && m.End >= run.End && (m.Quality <= lexicon.Near || m.Quality == lexicon.Partial && run.End-run.Start == 1)
	})
	if run.Start > 0 && r.Notes[run.Start-1].Cue&scan.Negation != 0 {
		act = dialog.ActDisconfirm
	}
	if !known && r.slots[slot].Accepts(v) {
		r.addValue(act, slot, v, run, score)
	}
}

// announces finds the "my name is" or "reason:" that ends at a token.
func (r *reader) announces(slot, at int) bool {
	if r.slots[slot].shape == personal && r.moves[at-1]&naming != 0 && r.moves[at]&naming == 0 {
		// "Owner name is" says whose.
		if whose := r.Notes[max(at-2, 0)].Mention; whose != nil && whose.IsName() && whose.Quality == lexicon.Exact && r.slots[whose.Slot].shape != closed {
			return whose.Slot == slot
		}
		return r.isOnly(slot) || r.isAsked(slot)
	}
	if r.moves[at]&filler != 0 {
		return false
	}
	from := at
	for from > 0 && at-from < 3 && (r.moves[from-1]&filler != 0 || r.Notes[from-1].Cue&scan.Link != 0 || r.Tokens[from-1].Text == "to" || r.Tokens[from-1].Text == "actually" || r.moves[from-1]&correction != 0 && r.Tokens[from-1].Class == words.Character) {
		from--
	}
	if from == 0 || r.Notes[at].Cue&scan.Link != 0 || r.moves[at]&correction != 0 {
		return false
	}
	name := r.Notes[from-1].Mention
	return name != nil && name.IsName() && name.Slot == slot && name.End == from && name.Quality == lexicon.Exact &&
		(from < at || r.slots[slot].shape != free && r.Tokens[at].Class == words.Word && r.isStrange(at)) && (from == at || r.Tokens[at-1].Text == "to" || !r.isQuestion(at))
}

func (r *reader) isOnly(person int) bool {
	return !slices.ContainsFunc(r.slots, func(s slot) bool { return s.shape == personal && s.Key != r.slots[person].Key })
}

// leads reports whether the words before a token have come before the slot's values.
func (r *reader) leads(slot, at int) bool {
	s := &r.slots[slot]
	if s.shape == free {
		return false
	}
	if s.shape == personal && r.isOnly(slot) && (r.moves[at-1]&introduction != 0 && r.moves[at] == 0 || r.given[slot] && r.Tokens[at-1].Text == "not") {
		return true
	}
	return slices.ContainsFunc(r.contextsOf(r.Utterance, at, len(r.Tokens)), func(context string) bool { return slices.Contains(r.contexts[context], s.Key.Slot) })
}

// readBare takes a clause as the text that was asked for. A name that nobody asked for must stand out.
func (r *reader) readBare(slot int) {
	s := &r.slots[slot]
	asked := r.isAsked(slot) || slices.Contains(r.checked, slot) && r.moveIn(0, len(r.Tokens))&(no|correction) != 0 && (len(r.checked) == 1 || s.shape == personal)
	if !asked && (s.shape != personal || !r.isOnly(slot) || !r.State.Value(s.Key).IsUnset() || !slices.ContainsFunc(r.Notes, func(n scan.Note) bool { return isSure(n.Mention) })) {
		return
	}
	for _, c := range r.clauses {
		at := c.Start
		for at < c.End && (r.moves[at] != 0 || r.Tokens[at].Class == words.Mark || r.Notes[at].Cue&(scan.LeadIn|scan.Link) != 0 && r.isIdle(at) ||
			r.taken[at] || isSure(r.Notes[at].Mention) && r.slots[r.Notes[at].Mention.Slot].Kind == ontology.KindPattern) {
			at++
		}
		if at == c.End || r.IsQuestion(r.Utterance, c.Start, c.End) && s.shape == free || r.moveIn(c.Start, c.End)&(help|indifferent|person|restart|drop) != 0 {
			continue
		}
		run := r.run(slot, at, false)
		if s.shape != free && (run.Start == run.End || !r.endsAt(run.End)) {
			run = r.capitalised(slot, c)
		}
		switch {
		case run.Start == run.End || r.given[slot] && !r.retracts(slot, run.Start):
		case asked:
			r.addText(slot, run, 0.8)
		case run.End-run.Start > 1 && r.isCapitalised(run):
			r.addText(slot, run, 0.7)
		case run.End-run.Start > 1 && run.End-run.Start < 4 && run.Start == c.Start:
			r.addText(slot, run, doubtful)
		}
	}
}

// capitalised finds a name amid other words, where the user takes care over capitals.
func (r *reader) capitalised(slot int, c Stretch) Stretch {
	for at := c.Start; at < c.End; at++ {
		if r.Tokens[at].Class != words.Word || !isCapital(r.Utterance, at) || !r.isStrange(at) {
			continue
		}
		run := Stretch{at, at}
		for limit := r.run(slot, at, false).End; run.End < limit && isCapital(r.Utterance, run.End); {
			run.End++
		}
		if run.End-run.Start > 1 || at > c.Start {
			return run
		}
	}
	return Stretch{}
}

// endsAt reports whether a run that ends at a token is followed by nothing that would make it part of a sentence.
func (r *reader) endsAt(at int) bool {
	if at == len(r.Tokens) {
		return true
	}
	word := r.Tokens[at].Text
	return r.Tokens[at].Class == words.Mark || r.Notes[at].Mention != nil || r.Notes[at].Cue&scan.Polite != 0 || r.moves[at]&^introduction != 0 ||
		slices.Contains([]string{"and", "my", "here", "pls", "not", "on", "at"}, word) || r.fillsFrom(at, r.clauseAt(at).End)
}

func (r *reader) isCapitalised(run Stretch) bool {
	return isCapital(r.Utterance, run.Start) && isCapital(r.Utterance, run.End-1)
}

const (
	maxNameWords      = 6
	maxNameCharacters = 4
)

// run returns the value that starts at a token, which may be empty.
func (r *reader) run(slot, start int, announced bool) Stretch {
	switch {
	case r.slots[slot].shape == free:
		return r.freeRun(slot, start)
	case r.Tokens[start].Class == words.Character:
		return r.characterRun(slot, start, announced)
	}
	end, strange := start, false
	for ; end < len(r.Tokens) && !r.taken[end]; end++ {
		if isAbbreviated(r.Utterance, end) && end > start {
			continue
		}
		if !r.continuesName(slot, start, end, announced) {
			break
		}
		strange = strange || r.isStrange(end) && strings.ContainsAny(r.Tokens[end].Text, "aeiouy") || r.isOwn(slot, end) ||
			r.Notes[end].Mention != nil && r.Notes[end].Mention.Quality > lexicon.Exact && (announced || end > start) || r.Tokens[end].Text[0] >= utf8.RuneSelf
	}
	if end > start && r.Tokens[end-1].Text == "." {
		end--
	}
	capitals := end > start && r.isCapitalised(Stretch{start, end}) && (announced || end-start > 1 && r.isAsked(slot) && !r.fillsFrom(start, end) && !isSure(r.Notes[end-1].Mention))
	if !strange && !capitals || end-start > maxNameWords {
		return Stretch{}
	}
	return Stretch{start, end}
}

func (r *reader) isOwn(slot, at int) bool {
	m := r.Notes[at].Mention
	return m != nil && m.Slot == slot && !m.IsName()
}

// continuesName lets an everyday word be part of a name only if its capital, or a strange word beside it, says so.
func (r *reader) continuesName(slot, start, at int, announced bool) bool {
	t := r.Tokens[at]
	if t.Class != words.Word || strings.ContainsAny(t.Text, "0123456789") && r.slots[slot].shape == personal {
		return false
	}
	m := r.Notes[at].Mention
	if r.isStrange(at) && (r.sayings.terms[t.Text] == nil || announced || at > start) || r.isOwn(slot, at) || m != nil && m.Quality > lexicon.Exact && !r.book.idle[t.Text] && !r.book.everyday[t.Text] {
		// After a capitalised name, a word in lower case is the sentence going on, unless another capital follows.
		return at == start || isCapital(r.Utterance, at) || !isCapital(r.Utterance, start) || at+1 < len(r.Tokens) && len(t.Text) <= 3 && isCapital(r.Utterance, at+1) || r.Tokens[at-1].End+1 == t.Start && strings.Contains(r.Wording(at-1, at+1), "-")
	}
	next := at+1 < len(r.Tokens) && r.Tokens[at+1].Class == words.Word
	if t.Text == "will" || t.Text == "may" || t.Text == "d" {
		return next && r.isStrange(at+1) || at > start && !next
	}
	if !isCapital(r.Utterance, at) || t.Text == "i" || m != nil && (m.IsName() || m.Parsed && at > start) || r.moves[at]&^alone != 0 && r.moves[at]&alone == 0 {
		return false
	}
	return at > start && isCapital(r.Utterance, at-1) && r.Wording(at, at+1) != strings.ToUpper(t.Text) || announced && at == start ||
		next && isCapital(r.Utterance, at+1) && r.Tokens[at+1].Text != "i" && !r.book.idle[t.Text] && !isSure(r.Notes[at+1].Mention) || len(t.Text) == 1 && at > start
}

func (r *reader) characterRun(slot, start int, announced bool) Stretch {
	end := start
	for ; end < len(r.Tokens) && r.Tokens[end].Class == words.Character && !r.taken[end]; end++ {
		m := r.Notes[end].Mention
		if m != nil && m.Slot != slot && m.End-m.Start > 1 && m.Quality == lexicon.Exact || r.moves[end]&^introduction != 0 && r.moves[end]&alone == 0 && (end+1 < len(r.Tokens) && r.moves[end+1] == r.moves[end]) ||
			strings.ContainsAny(r.Tokens[end].Text, "我你的了吗呢吧啊呀是不想要请么") || r.book.asking[r.Tokens[end].Text] {
			break
		}
	}
	limit := map[bool]int{true: maxNameCharacters, false: 4 * maxNameCharacters}[r.slots[slot].shape == personal]
	if end-start > limit || end-start < 2 || !announced && r.slots[slot].shape == personal && !strings.Contains(surnames, r.Tokens[start].Text) {
		return Stretch{}
	}
	return Stretch{start, end}
}

// Unannounced, a Chinese name must start with one of these common surnames, or with 小 or 老.
const surnames = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤" +
	"常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊阿乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由欧上令傅萧小老"

// freeRun goes on to the end of the turn, or to a clause that is about another slot.
func (r *reader) freeRun(slot, start int) Stretch {
	end := start
	for _, c := range r.clauses {
		if c.End <= start {
			continue
		}
		from, elsewhere, own := max(c.Start, start), false, false
		for at := from; at < c.End; at++ {
			m := r.Notes[at].Mention
			elsewhere = elsewhere || r.taken[at] && end > start || m != nil && m.Slot != slot && m.Quality == lexicon.Exact && (end > start && (m.IsName() || endsSentence(r.Utterance, end-1)) || r.slots[m.Slot].Kind == ontology.KindPattern)
			own = own || !r.taken[at] && r.moves[at] == 0 && !r.isIdle(at) && (m == nil || m.Slot == slot || m.Quality > lexicon.Exact || end > start && !m.IsName())
		}
		if elsewhere || !own || end > start && (r.moveIn(from, c.End)&correction != 0 || r.IsQuestion(r.Utterance, from, c.End)) {
			break
		}
		end = c.End
	}
	for end > start && (r.Tokens[end-1].Class == words.Mark && r.Tokens[end-1].Text != ")" || r.Notes[end-1].Cue&scan.Polite != 0 || r.endsClause(end-1)) {
		end--
	}
	return Stretch{start, end}
}
