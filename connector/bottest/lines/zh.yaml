# Model-written: how users speak of the lines of a list. No bot is given these.
version: 1
unspaced: true
templates:
  line: ["{count}{details}{name}{extras}"]
  one: ["一(份|个)"]
  count: ["{value}(份|个)"]
  extra: ["，{slot}是{value}"]
  extra.true: ["，要{slot}"]
  extra.false: ["，不要{slot}"]
  comma: ["{line}，{next}"]
  and: ["{line}(和|，还有|，){next}"]
  give: ["(我要|给我|来|我想要){lines}。*3", "{lines}。"]
  add: ["(再加|再来|还要|加){lines}。"]
  drop: ["{line}不要了。", "(去掉|取消){line}。", "把{line}去掉。"]
  change: ["[把]{line}(改成|换成){value}。"]
  change.name: ["[把]{line}(改成|换成){value}。"]
  change.count: ["[把]{line}改成{value}份。"]
