version: 1
name: movie
description: Recommends a film
rows: 200
greeting: {en: "Film desk here.", zh: "您好，这里是电影推荐。"}
templates:
  en:
    user.request.default: ["What should I watch[ tonight]?", "Pick a film for me[, please].",
      "I need something to watch."]
    system.inform.default: ["Film {value} (should suit you|is worth seeing).", "Try film {value}."]
  zh:
    user.request.default: ["有什么电影好看？", "帮我挑一部电影吧。", "今晚看点什么好？"]
    system.inform.default: ["推荐{value}号影片。", "可以看看{value}号影片。"]
slots:
  - name: genre
    description: the kind of film
    values: [comedy, thriller, western, musical, horror, romance, war, crime, fantasy, science fiction, documentary,
      animation, martial arts, adventure]
    wording:
      en:
        names: [genre, kind of film]
        templates:
          system.request: ["What sort of film do you enjoy?", "Which genre shall it be?"]
          user.inform: ["I'm in the mood for {value}.", "{value}[, please].", "Something in the {value} line.",
            "I (enjoy|love) {value}[ films]."]
      zh:
        names: [类型]
        values: {comedy: 喜剧片, thriller: 惊悚片, western: 西部片, musical: 歌舞片, horror: 恐怖片, romance: 爱情片,
          war: 战争片, crime: 犯罪片, fantasy: 奇幻片, science fiction: 科幻片, documentary: 纪录片,
          animation: 动画片, martial arts: 武侠片, adventure: 冒险片}
        templates:
          system.request: ["您爱看哪类电影？", "想看什么类型？"]
          user.inform: ["我想看{value}。", "来一部{value}吧。", "我[比较]喜欢{value}。"]
  - name: decade
    description: when it was made
    values: ["1960s", "1970s", "1980s", "1990s", "2000s", "2010s"]
    wording:
      en:
        names: [decade, period]
        values: {"1960s": [60s, sixties], "1970s": [70s, seventies], "1980s": [80s, eighties], "1990s": [90s, nineties]}
        templates:
          system.request: ["From which decade?", "How old a film would you like?"]
          user.inform: ["Something from the {value}[, please].", "The {value}.", "I like films made in the {value}."]
      zh:
        names: [年代]
        values: {"1960s": 六十年代, "1970s": 七十年代, "1980s": 八十年代, "1990s": 九十年代, "2000s": 零零年代,
          "2010s": 一零年代}
        templates:
          system.request: ["要哪个年代的？", "您想看什么时期的片子？"]
          user.inform: ["要{value}的。", "{value}的片子就好。", "{value}吧。"]
  - name: country
    description: where it was made
    values: [France, Italy, Japan, China, India, Brazil, Sweden, South Korea, New Zealand]
    wording:
      en:
        values: {France: [French], Italy: [Italian], China: [Chinese], Sweden: [Swedish], South Korea: [Korea]}
        names: [country]
        templates:
          system.request: ["From which country?", "Whose cinema interests you?"]
          user.inform: ["One (made in|from) {value}[, please].", "{value}.", "I'm curious about films from {value}."]
      zh:
        names: [国家]
        values: {France: 法国, Italy: 意大利, Japan: 日本, China: 中国, India: 印度, Brazil: 巴西, Sweden: 瑞典,
          South Korea: 韩国, New Zealand: 新西兰}
        templates:
          system.request: ["要哪个国家的？", "您对哪国电影感兴趣？"]
          user.inform: ["要{value}拍的。", "我想看{value}的。", "{value}吧。"]
  - name: audience
    description: whom it suits
    role: requestable
    values: [all ages, older children, teenagers, young adults, adults only]
    wording:
      en:
        names: [age rating, audience]
        templates:
          user.request: ["Who is it suitable for?", "What is its age rating?"]
          system.inform: ["It is rated for {value}.", "It is meant for {value}."]
          user.yn_question=all ages: ["Is it fine for all ages?"]
          user.yn_question=adults only: ["Is it for adults only?"]
      zh:
        names: [分级]
        values: {all ages: 所有年龄, older children: 大龄儿童, teenagers: 青少年, young adults: 年轻人,
          adults only: 成年人}
        templates:
          user.request: ["它适合什么人看？", "它的分级是什么？"]
          system.inform: ["它适合{value}观看。", "它面向{value}。"]
          user.yn_question=all ages: ["所有年龄都能看吗？"]
          user.yn_question=adults only: ["只有成年人能看吗？"]
  - name: studio
    description: who produced it
    role: requestable
    values: [Gaumont, Toho, Shaw Brothers, Nordisk, Cinecittà]
    wording:
      en:
        names: [studio]
        templates:
          user.request: ["Which studio is behind it?", "Who produced it?"]
          system.inform: ["It comes from {value}.", "{value} produced it."]
          user.yn_question: ["Is it from {value}?", "Did {value} produce it?"]
      zh:
        names: [出品公司]
        values: {Gaumont: 高蒙, Toho: 东宝, Shaw Brothers: 邵氏, Nordisk: 北欧影业, Cinecittà: 罗马电影城}
        templates:
          user.request: ["是哪家公司出品的？", "制片方是谁？"]
          system.inform: ["它由{value}出品。", "制片方是{value}。"]
          user.yn_question: ["是{value}出品的吗？"]
  - name: director
    description: who directed it
    role: requestable
    values: [Agnès Varda, Akira Kurosawa, Yasujiro Ozu, Satyajit Ray, Federico Fellini, Ingmar Bergman, Jane Campion,
      Bong Joon-ho, Wong Kar-wai, Zhang Yimou, Ann Hui, King Hu, Jacques Tati, Claire Denis, Sergio Leone, Mira Nair,
      Walter Salles, Roy Andersson, Lee Chang-dong, Isao Takahata, Jia Zhangke, Lina Wertmüller, Taika Waititi,
      Éric Rohmer, Naomi Kawase, Edward Yang]
    wording:
      en:
        names: [director]
        templates:
          user.request: ["Who directed it?", "Whose film is it?"]
          system.inform: ["{value} directed it.", "It is by {value}."]
          user.yn_question: ["Is it by {value}?", "Did {value} direct it?"]
      zh:
        names: [导演]
        values: {Agnès Varda: 阿涅斯·瓦尔达, Akira Kurosawa: 黑泽明, Yasujiro Ozu: 小津安二郎,
          Satyajit Ray: 萨蒂亚吉特·雷伊, Federico Fellini: 费里尼, Ingmar Bergman: 伯格曼, Jane Campion: 简·坎皮恩,
          Bong Joon-ho: 奉俊昊, Wong Kar-wai: 王家卫, Zhang Yimou: 张艺谋, Ann Hui: 许鞍华, King Hu: 胡金铨,
          Jacques Tati: 雅克·塔蒂, Claire Denis: 克莱尔·德尼, Sergio Leone: 莱昂内, Mira Nair: 米拉·奈尔,
          Walter Salles: 沃尔特·塞勒斯, Roy Andersson: 罗伊·安德森, Lee Chang-dong: 李沧东, Isao Takahata: 高畑勋,
          Jia Zhangke: 贾樟柯, Lina Wertmüller: 里娜·韦特缪勒, Taika Waititi: 塔伊加·维迪提, Éric Rohmer: 侯麦,
          Naomi Kawase: 河濑直美, Edward Yang: 杨德昌}
        templates:
          user.request: ["导演是谁？", "这是谁拍的？"]
          system.inform: ["导演是{value}。", "它由{value}执导。"]
          user.yn_question: ["是{value}导演的吗？"]
intents:
  - name: recommend
    required: [genre, decade, country]
    phrases: {en: [get a film recommendation, pick a film], zh: [挑一部电影, 找部电影看]}
  - name: browse
    required: [genre]
    optional: [decade, country]
    phrases: {en: [browse a genre, look through one kind of film], zh: [按类型浏览, 翻翻某类片子]}
