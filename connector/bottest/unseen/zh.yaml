# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
unspaced: true
templates:
  user.greet: ["嗨。", "哈喽。", "在吗？", "(下午|晚上)好。", "喂，有人吗？", "打扰一下。"]
  user.goodbye: ["先这样，挂了啊。", "下次再聊。", "那我先走了。", "回见。", "好嘞，拜。"]
  user.inform:
    - "(麻烦|请)给我安排{value}。"
    - "{value}(就行|就可以了|比较合适)。"
    - "(最好是|那就|还是){value}[好了]。"
    - "{value}(可以吗|行不行)？"
    - "{slot}的话，我(考虑|比较想要){value}。"
    - "{slot}(就定|帮我定成){value}吧。"
    - "{slot}方面，希望是{value}。"
    - "{slot}：{value}"
  user.inform.supplied:
    - "(你记一下|好的)，{value}。"
    - "就(写|填){value}吧。"
    - "用{value}就行。"
    - "{slot}(填|写){value}。"
    - "{slot}的话，留{value}吧。"
    - "{slot}：{value}"
  user.inform.dontcare:
    - "{slot}我不(挑|讲究)。"
    - "{slot}你看着(办|定)吧。"
    - "什么{slot}都没(关系|问题)。"
    - "{slot}不(重要|要紧)。"
    - "我不(在意|在乎){slot}。"
    - "{slot}怎么着都成。"
  user.inform.true: ["(得|必须)有{slot}。", "{slot}给我加上。", "最好带{slot}。", "{slot}是一定要的。", "麻烦包含{slot}。"]
  user.inform.false: ["{slot}就(不用|免)了。", "用不着{slot}。", "别(加|带){slot}。", "{slot}去掉吧。", "不带{slot}的就行。"]
  user.inform.purpose: ["能不能帮忙{value}？", "我(打算|准备){value}。", "麻烦你，{value}。", "请问怎么{value}？", "我是来{value}的。",
    "这边可以{value}吗？"]
  user.inform.correction: ["哎呀，搞错了。", "慢着，不是这个。", "不好意思，口误。", "啊不，重说。", "算了，我改主意了。"]
  user.request: ["那{slot}呢？", "帮我(查|看)一下{slot}。", "你知道它的{slot}吗？", "我想了解下{slot}。", "{slot}是啥情况？",
    "麻烦说一下{slot}。"]
  user.request.default: ["有没有合适的？", "你觉得哪个好？", "给我挑一个呗。", "都有些啥可选的？", "看看有什么吧。"]
  user.yn_question:
    - "{slot}是不是{value}？"
    - "它的{slot}是{value}，对(吧|不对)？"
    - "帮我确认下{slot}是否为{value}。"
    - "想问下，{slot}会是{value}么？"
  user.yn_question.true: ["有没有{slot}？", "这个带{slot}吗？", "{slot}包含在里面吗？", "那边提供{slot}不？"]
  user.yn_question.false: ["是不是没有{slot}？", "这个不带{slot}吧？", "所以不含{slot}，对吗？", "那边不提供{slot}是吧？"]
  user.confirm: ["嗯[嗯]。", "对的[对的]。", "是这样。", "可以，没问题。", "就是这个。", "嗯，就是{value}。"]
  user.disconfirm: ["你听错了。", "不不不。", "我可没这么说。", "弄错了吧。", "我没说{value}。", "不，我不要{value}。"]
  user.more_request: ["对了，还有件事。", "顺便问一句，", "先别急，还没完。", "再打听一下，", "还有哦，"]
  user.new_search: ["咱们从头来吧。", "重新找一个吧。", "刚才的不算，重来。", "我想另外查一个。", "重新开始。"]
  user.satisfy: ["没别的了，多谢。", "行，知道了。", "挺好的，辛苦了。", "够用了，感谢。", "好嘞，没有其他问题了。"]
  user.chat: ["不好意思，我家猫在闹。", "你吃饭了没？", "我正排着队呢。", "昨晚的球赛你看了吗？", "是朋友介绍我来的。"]
  user.again: ["都说了，", "我的意思是，", "再讲一次，", "这么说吧，", "重复一下，"]
