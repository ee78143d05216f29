version: 1
name: restaurant
description: Finds a place to eat
rows: 100
greeting: {en: "Dining guide here.", zh: "您好，这里是美食指南。"}
templates:
  en:
    user.request.default: ["Where should I (eat|have dinner)?", "(Find|Suggest) me a restaurant[, please].",
      "I'm hungry. What can you suggest?"]
    system.inform.default: ["Restaurant {value} (should suit you|is worth a visit).", "Try restaurant {value}."]
  zh:
    user.request.default: ["帮我(找|推荐)一家餐厅吧。", "去哪儿吃饭好？", "我饿了，有什么推荐？"]
    system.inform.default: ["{value}号餐厅很适合您。", "可以试试{value}号餐厅。"]
slots:
  - name: city
    description: the city to eat in
    values: [Lisbon, Oslo, Dublin, Vienna, Prague, Cape Town, Buenos Aires, Osaka, Chengdu, Montreal]
    wording:
      en:
        names: [city, town]
        templates:
          system.request: ["In which city shall I look?", "Where will you be eating?"]
          user.inform: ["(Look|Search) in {value}[, please].", "I'm staying in {value}[ this week].",
            "{value}[, please].", "Somewhere in {value} would be good."]
      zh:
        names: [城市]
        values: {Lisbon: 里斯本, Oslo: 奥斯陆, Dublin: 都柏林, Vienna: 维也纳, Prague: 布拉格, Cape Town: 开普敦,
          Buenos Aires: 布宜诺斯艾利斯, Osaka: 大阪, Chengdu: 成都, Montreal: 蒙特利尔}
        templates:
          system.request: ["您在哪个城市用餐？", "要找哪座城市的餐厅？"]
          user.inform: ["我[现在]在{value}。", "(找|看看){value}的吧。", "{value}。"]
  - name: cuisine
    description: the kind of food
    values: [Greek, Turkish, Lebanese, Sichuan, Cantonese, Vietnamese, Peruvian, Ethiopian, Spanish, Moroccan,
      seafood, vegan]
    wording:
      en:
        names: [cuisine, food]
        templates:
          system.request: ["What are you in the mood for?", "Which cuisine shall it be?"]
          user.inform: ["I (feel like|fancy) {value}[ tonight].", "{value}[, please].",
            "A {value} place would be nice.", "Let's have {value}."]
      zh:
        names: [菜系, 口味]
        values: {Greek: 希腊菜, Turkish: 土耳其菜, Lebanese: 黎巴嫩菜, Sichuan: 川菜, Cantonese: 粤菜,
          Vietnamese: 越南菜, Peruvian: 秘鲁菜, Ethiopian: 埃塞俄比亚菜, Spanish: 西班牙菜, Moroccan: 摩洛哥菜,
          seafood: 海鲜, vegan: 素食}
        templates:
          system.request: ["您想吃什么菜？", "您喜欢哪种口味？"]
          user.inform: ["我想吃{value}。", "来点{value}吧。", "{value}就挺好。"]
  - name: status
    description: whether it is open now
    role: requestable
    values: [open, closed]
    wording:
      en:
        names: [opening status]
        templates:
          user.request: ["What about its opening hours?", "Can I go there right now?"]
          system.inform: ["It is {value} at the moment.", "Right now it is {value}."]
          user.yn_question: ["Is it {value} (now|at this hour)?"]
      zh:
        names: [营业状态]
        values: {open: 营业中, closed: 休息中}
        templates:
          user.request: ["它的营业情况怎么样？", "现在能去吗？"]
          system.inform: ["它目前{value}。", "这家店正在{value}。"]
          user.yn_question: ["它现在是{value}吗？"]
  - name: price
    description: what a meal costs
    role: requestable
    values: [cheap, mid-priced, pricey]
    wording:
      en:
        names: [price]
        templates:
          user.request: ["What does a meal cost there?", "How are the prices?"]
          system.inform: ["It is {value}.", "Meals there are {value}."]
          user.yn_question: ["Is it {value}?", "Would you call it {value}?"]
      zh:
        names: [价格]
        values: {cheap: 便宜, mid-priced: 中等, pricey: 偏贵}
        templates:
          user.request: ["那里消费怎么样？", "吃一顿要花多少？", "贵不贵？"]
          system.inform: ["价格{value}。", "那里的价位{value}。"]
          user.yn_question: ["价格{value}吗？"]
  - name: parking
    description: where to leave a car
    role: requestable
    values: [a private lot, a garage nearby, roadside spaces]
    wording:
      en:
        names: [parking]
        templates:
          user.request: ["Where can I leave the car?", "What is the parking like?"]
          system.inform: ["You can use {value}.", "Guests park in {value}."]
          user.yn_question=a private lot: ["Does it have a private lot?"]
          user.yn_question=a garage nearby: ["Is there a garage nearby?"]
      zh:
        names: [停车]
        values: {a private lot: 专用停车场, a garage nearby: 附近的车库, roadside spaces: 路边车位}
        templates:
          user.request: ["车可以停在哪儿？", "停车方便吗？"]
          system.inform: ["可以停在{value}。", "停车请用{value}。"]
          user.yn_question=a private lot: ["它有专用停车场吗？"]
          user.yn_question=a garage nearby: ["能停附近的车库吗？"]
intents:
  - name: find
    required: [city, cuisine]
    phrases: {en: [find a restaurant, get a table somewhere], zh: [找餐厅, 找个地方吃饭]}
  - name: explore
    required: [city]
    optional: [cuisine]
    phrases: {en: [see what a city has to eat, browse the local food], zh: [看看当地美食, 逛逛美食]}
