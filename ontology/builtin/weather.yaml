version: 1
name: weather
description: Tells the forecast
rows: 40
greeting: {en: "Weather service.", zh: "您好，这里是天气查询。"}
templates:
  en:
    user.request.default: ["I'd like a forecast[, please].", "Look up the weather for me.",
      "Do you have a weather report?"]
    system.inform.default: ["I have found forecast {value}.", "Forecast {value} covers that."]
  zh:
    user.request.default: ["帮我查一下天气预报。", "我想听天气预报。", "有天气预报吗？"]
    system.inform.default: ["找到了第{value}号预报。", "请看第{value}号预报。"]
slots:
  - name: city
    description: the place of the forecast
    values: [Reykjavik, Nairobi, Harbin, Lima, Perth, Kunming, Edinburgh, Kuala Lumpur, Cairo, Vancouver]
    wording:
      en:
        names: [city, place]
        templates:
          system.request: ["For which city?", "Where do you need it for?"]
          user.inform: ["For {value}[, please].", "I'll be in {value}.", "{value}."]
      zh:
        names: [城市]
        values: {Reykjavik: 雷克雅未克, Nairobi: 内罗毕, Harbin: 哈尔滨, Lima: 利马, Perth: 珀斯, Kunming: 昆明,
          Edinburgh: 爱丁堡, Kuala Lumpur: 吉隆坡, Cairo: 开罗, Vancouver: 温哥华}
        templates:
          system.request: ["查哪个城市？", "您要哪里的天气？"]
          user.inform: ["查{value}的。", "我会在{value}。", "{value}。"]
  - name: period
    description: the time of the forecast
    values: [this morning, this afternoon, tonight, tomorrow, this weekend, next week]
    wording:
      en:
        names: [period, time]
        templates:
          system.request: ["For when?", "Which period do you need?"]
          user.inform: ["For {value}[, please].", "I need it for {value}.", "{value}."]
      zh:
        names: [时段]
        values: {this morning: 今天上午, this afternoon: 今天下午, tonight: 今晚, tomorrow: 明天,
          this weekend: 本周末, next week: 下周}
        templates:
          system.request: ["查什么时候的？", "您要哪个时段？"]
          user.inform: ["要{value}的。", "看看{value}吧。", "{value}。"]
  - name: temperature
    description: degrees Celsius
    role: requestable
    kind: integer
    values: [-10, -5, 0, 5, 10, 15, 20, 25, 30, 35]
    wording:
      en:
        names: [temperature]
        templates:
          user.request: ["How warm will it be?", "What temperature should I expect?"]
          system.inform: ["Expect about {value} degrees.", "It will reach {value} degrees."]
      zh:
        names: [气温]
        templates:
          user.request: ["气温多少？", "会有多少度？"]
          system.inform: ["气温大约{value}度。", "最高{value}度。"]
  - name: sky
    description: the kind of weather
    role: requestable
    values: [sunny, overcast, rainy, snowy, foggy, stormy]
    wording:
      en:
        names: [conditions]
        templates:
          user.request: ["What will the sky be like?", "What conditions should I expect?"]
          system.inform: ["It will be {value}.", "Expect {value} weather."]
          user.yn_question: ["Will it be {value}?"]
      zh:
        names: [天气状况]
        values: {sunny: 晴天, overcast: 阴天, rainy: 雨天, snowy: 雪天, foggy: 雾天, stormy: 雷雨天}
        templates:
          user.request: ["天气状况怎么样？", "会是什么天？"]
          system.inform: ["预计是{value}。", "到时候是{value}。"]
          user.yn_question: ["会是{value}吗？"]
intents:
  - name: forecast
    required: [city, period]
    phrases: {en: [get a forecast, know the weather ahead], zh: [查天气预报, 问问之后的天气]}
  - name: overview
    required: [city]
    optional: [period]
    phrases: {en: [hear about a city's weather, get an overview], zh: [了解一个城市的天气, 看看天气概况]}
