# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
unspaced: true
templates:
  user.greet: ["在吗？", "哈喽。", "嗨，打扰一下。", "你好呀。"]
  user.goodbye: ["先这样，拜。", "那我先下了。", "下次再聊。"]
  user.inform:
    - "最好是{value}。"
    - "{value}(就行|就好|好了)。"
    - "(帮我|给我)(看看|安排){value}[的]。"
    - "那就{value}[呗]。"
    - "(我打算|我考虑)选{value}。"
    - "{value}可以吗？"
    - "{slot}的话，{value}。"
    - "{slot}就定{value}[吧]。"
    - "{slot}：{value}。"
  user.inform.supplied:
    - "{slot}(写|填){value}[就行]。"
    - "{slot}：{value}。"
    - "你记一下，{value}。"
    - "我这边{slot}是{value}。"
    - "{value}，麻烦了。"
  user.inform.dontcare:
    - "{slot}我不挑。"
    - "{slot}你看着(办|安排)[吧]。"
    - "什么{slot}都成。"
    - "{slot}没啥讲究。"
    - "{slot}怎么都好。"
  user.inform.true: ["{slot}得有。", "麻烦(加上|带上){slot}。", "{slot}是要的。"]
  user.inform.false: ["{slot}就不用了。", "用不着{slot}。", "{slot}就免了吧。"]
  user.inform.purpose: ["(麻烦|能不能)帮忙{value}？", "我是来{value}的。", "想{value}，怎么弄？", "我这边需要{value}。"]
  user.inform.correction: ["啊，打错了。", "不好意思，弄错了。", "慢着，不是这个。"]
  user.request: ["{slot}是啥？", "那{slot}呢？", "想问下{slot}。", "方便说下{slot}吗？", "{slot}能帮我查下不？"]
  user.request.default: ["都有啥选择？", "你觉得哪个好？", "有合适的吗？"]
  user.yn_question: ["{slot}是不是{value}？", "{slot}应该是{value}吧？", "想确认下，{slot}是{value}不？"]
  user.yn_question.true: ["带不带{slot}？", "{slot}有的吧？"]
  user.yn_question.false: ["是不是没{slot}？", "不含{slot}的吗？"]
  user.confirm: ["嗯嗯。", "对的对的。", "行，就这样。", "没问题。", "可以的，谢谢。", "嗯，就是{value}。"]
  user.disconfirm: ["不对哦。", "你搞错了。", "不是这样的。", "我没说{value}啊。", "不不，不是{value}。"]
  user.more_request: ["对了，", "顺便问一句，", "还有个事。"]
  user.new_search: ["我改主意了。", "计划有变。", "还是看看别的吧。"]
  user.satisfy: ["好嘞，多谢。", "行，清楚了。", "没别的事了，辛苦。"]
  user.chat: ["我在地铁上，回得慢。", "是朋友介绍我来的。", "头一回用这个。"]
  user.again: ["刚说过了，", "我的意思是，", "再跟你说下，"]
