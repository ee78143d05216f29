version: 1
name: flight
description: Finds and books a flight
rows: 600
greeting: {en: "Flight booking.", zh: "您好，这里是机票预订。"}
templates:
  en:
    user.request.default: ["I need a flight.", "(Find|Book) me a flight[, please].", "I'd like a plane ticket."]
    system.inform.default: ["Flight {value} (has seats for you|is available).", "I can put you on flight {value}."]
  zh:
    user.request.default: ["我要一张机票。", "帮我找个航班吧。", "我想坐飞机出行。"]
    system.inform.default: ["{value}号航班还有座位。", "可以为您安排{value}号航班。"]
slots:
  - name: origin
    description: the city to fly from
    values: [London, Paris, Madrid, Beijing, Shanghai, Tokyo, Sydney, New York, San Francisco, Toronto]
    wording:
      en:
        names: [departure city, origin]
        values: {New York: [NYC]}
        templates:
          system.request: ["Which city are you flying from?", "Where does your trip start?"]
          user.inform: ["(I'm flying|I leave) from {value}.", "From {value}[, please].", "Out of {value}."]
      zh:
        names: [出发城市]
        values: {London: 伦敦, Paris: 巴黎, Madrid: 马德里, Beijing: 北京, Shanghai: 上海, Tokyo: 东京, Sydney: 悉尼,
          New York: 纽约, San Francisco: 旧金山, Toronto: 多伦多}
        templates:
          system.request: ["您从哪个城市出发？", "从哪里起飞？"]
          user.inform: ["从{value}(出发|起飞)。", "出发地是{value}。"]
  - name: destination
    description: the city to fly to
    differs_from: origin
    values: [London, Paris, Madrid, Beijing, Shanghai, Tokyo, Sydney, New York, San Francisco, Toronto]
    wording:
      en:
        names: [destination]
        values: {New York: [NYC]}
        templates:
          system.request: ["Where would you like to fly?", "Which city are you going to?"]
          user.inform: ["(I'm going|I want to fly) to {value}.", "To {value}[, please].",
            "I need to land in {value}."]
      zh:
        names: [目的地]
        values: {London: 伦敦, Paris: 巴黎, Madrid: 马德里, Beijing: 北京, Shanghai: 上海, Tokyo: 东京, Sydney: 悉尼,
          New York: 纽约, San Francisco: 旧金山, Toronto: 多伦多}
        templates:
          system.request: ["您要飞往哪里？", "目的地是哪个城市？"]
          user.inform: ["[我要](去|飞往|飞到){value}。", "目的地是{value}。"]
  - name: cabin
    description: the class of the seat
    values: [economy, business, first class]
    wording:
      en:
        names: [cabin, class]
        values: {economy: [coach]}
        templates:
          system.request: ["Which cabin would you like?", "In which class will you travel?"]
          user.inform: ["{value}[, please].", "I'll (fly|travel in) {value}.", "A seat in {value}."]
      zh:
        names: [舱位]
        values: {economy: 经济舱, business: 商务舱, first class: 头等舱}
        templates:
          system.request: ["您要什么舱位？", "想坐哪种舱？"]
          user.inform: ["[我]要{value}。", "坐{value}吧。", "{value}。"]
  - name: date
    description: the day of the flight
    role: supplied
    kind: date
    wording:
      en:
        names: [date, day]
        templates:
          system.request: ["On which day will you fly?", "When do you want to travel?"]
          user.inform: ["(I fly|I'm leaving|Make it) {value}.", "The date is {value}.", "{value}[, please]."]
      zh:
        names: [日期]
        templates:
          system.request: ["您哪天出发？", "要订哪一天的？"]
          user.inform: ["{value}(出发|走)。", "订{value}的。", "{value}。"]
  - name: passengers
    description: how many will fly
    role: supplied
    kind: integer
    min: 1
    max: 6
    wording:
      en:
        names: [number of passengers]
        templates:
          system.request: ["How many passengers?", "For how many people?"]
          user.inform: ["[Seats ]for {value}[, please].", "We are a party of {value}.", "Passengers: {value}."]
      zh:
        names: [乘客人数]
        templates:
          system.request: ["一共几位乘客？", "几个人出行？"]
          user.inform: ["[一共]{value}(位|个人)。", "要{value}张票。"]
  - name: departure
    description: when it takes off
    role: requestable
    kind: time
    wording:
      en:
        names: [departure time]
        templates:
          user.request: ["When does it take off?", "What time does it leave?"]
          system.inform: ["It takes off at {value}.", "It leaves at {value}."]
          user.yn_question: ["Does it leave at {value}?"]
      zh:
        names: [起飞时间]
        templates:
          user.request: ["几点起飞？", "起飞时间是什么时候？"]
          system.inform: ["{value}起飞。", "起飞时间是{value}。"]
          user.yn_question: ["是{value}起飞吗？"]
  - name: fare
    description: euros for one seat
    role: requestable
    kind: integer
    min: 60
    max: 1800
    wording:
      en:
        names: [fare, price]
        templates:
          user.request: ["What does a seat cost?", "How much is the fare?"]
          system.inform: ["A seat costs {value} euros.", "The fare is {value} euros."]
          user.yn_question: ["Is the fare {value} euros?"]
      zh:
        names: [票价]
        templates:
          user.request: ["票价多少？", "一张票多少钱？"]
          system.inform: ["票价是{value}欧元。", "每张{value}欧元。"]
          user.yn_question: ["票价是{value}欧元吗？"]
  - name: meal
    description: whether a meal is served
    role: requestable
    kind: bool
    wording:
      en:
        names: [meal]
        templates:
          user.request: ["What about food on board?", "Is a meal served?"]
          system.inform.true: ["A meal is served."]
          system.inform.false: ["No meal is served."]
          user.yn_question=true: ["Will I get a meal?"]
      zh:
        names: [餐食]
        templates:
          user.request: ["机上餐食怎么安排？", "提供餐食吗？"]
          system.inform.true: ["机上提供餐食。"]
          system.inform.false: ["机上不提供餐食。"]
          user.yn_question=true: ["会有飞机餐吧？"]
intents:
  - name: book
    transactional: true
    required: [origin, destination, cabin, date, passengers]
    phrases: {en: [book a flight, buy a plane ticket], zh: [订机票, 买机票]}
  - name: search
    required: [origin, destination]
    optional: [cabin, date]
    phrases: {en: [look up flights, see which flights there are], zh: [查航班, 看看有哪些航班]}
