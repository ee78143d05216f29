# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
unspaced: true
templates:
  user.greet: ["在吗？", "哈喽！", "嗨，打扰一下。", "晚上好呀。", "请问有人在线吗？"]
  user.goodbye: ["先这样，我下了。", "下次再聊。", "那就不打扰了。", "走啦，回聊～", "祝工作顺利，再会。"]
  user.inform:
    - "能不能安排{value}？"
    - "{slot}的话，{value}比较合适。"
    - "最好是{value}。"
    - "{slot}：{value}。"
    - "麻烦把{slot}定成{value}。"
    - "看看有没有{value}的。"
    - "{slot}就按{value}来。"
    - "{slot}这块儿我希望是{value}。"
  user.inform.supplied:
    - "你记一下，{value}。"
    - "{slot}填{value}就行。"
    - "{slot}发你：{value}。"
    - "请登记为{value}。"
    - "{value}，这是我的{slot}。"
    - "{slot}用{value}这个。"
  user.inform.dontcare: ["{slot}我不挑。", "{slot}你看着办吧。", "啥{slot}都成。", "{slot}方面没什么特别的偏好。", "不用管{slot}。", "{slot}不重要，哪个都能接受。"]
  user.inform.true: ["得有{slot}才行。", "最好带{slot}。", "{slot}是必须的。", "请确保提供{slot}。", "给我找有{slot}的哈。"]
  user.inform.false: ["{slot}就免了。", "别带{slot}。", "{slot}我用不上，去掉吧。", "请选不含{slot}的。", "找个没{slot}的。"]
  user.inform.purpose: ["这里能{value}吗？", "打算{value}。", "麻烦给我{value}。", "请问怎么{value}？", "我是来{value}的。", "准备{value}，帮忙弄一下呗。"]
  user.inform.correction: ["哎呀，打错字了。", "不好意思，我记混了。", "刚那个不算。", "更正一下。", "慢着，我改主意了。"]
  user.request: ["{slot}发我一下。", "方便查一下{slot}吗？", "那{slot}呢？", "想了解下这个的{slot}。", "{slot}是啥来着？", "烦请提供一下{slot}。"]
  user.request.default: ["你觉得哪个好？", "给挑个合适的呗。", "有啥靠谱的选择没？", "请列一个符合要求的。", "看看都能搜到些什么。"]
  user.yn_question: ["这个的{slot}是不是{value}？", "{slot}应该是{value}，对吧？", "请问{slot}是否为{value}？", "帮我看下{slot}是{value}不？"]
  user.yn_question.true: ["带不带{slot}？", "那边有没有{slot}啊？", "请问是否提供{slot}？", "这个含{slot}不？", "{slot}也是有的吧？"]
  user.yn_question.false: ["是不是不带{slot}？", "所以{slot}是没有的，对吧？", "这个不含{slot}吧？", "请问是不提供{slot}的吗？"]
  user.confirm: ["嗯嗯。", "对的对的。", "没问题。", "确认无误。", "就是这个意思。", "嗯，是这样。", "嗯，就是{value}。"]
  user.disconfirm: ["你搞混了吧。", "不不不。", "我没这么说呀。", "您理解有误。", "不是这个意思哦。", "我没说{value}啊。", "{value}不对哦。"]
  user.more_request: ["对了，差点忘了。", "顺便打听个事。", "还想请教一点。", "先别急，还没问完。", "哦还有，"]
  user.new_search: ["咱们从头来吧。", "重新搜一下。", "接下来想查点别的。", "麻烦按新的要求另外找。", "我换个方向看看。"]
  user.satisfy: ["好嘞，搞定。", "没别的事了，多谢。", "正合我意。", "很满意，辛苦了。", "行，想知道的都清楚了。"]
  user.chat: ["你吃饭了没？", "我在地铁上，打字有点慢。", "这一年过得真快啊。", "好困，得来杯咖啡。", "我家猫老踩键盘，哈哈。"]
  user.again: ["可能我没讲清楚，", "重复一下哈，", "我的意思是，", "前面提过了，", "那我重发一次："]
