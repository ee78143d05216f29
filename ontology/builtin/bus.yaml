version: 1
name: bus
description: Finds a bus between two stops
rows: 150
greeting: {en: "Bus information.", zh: "您好，这里是公交查询。"}
templates:
  en:
    user.request.default: ["Which bus should I take?", "I need (a bus|to catch a bus).",
      "Help me get across town[, please]."]
    system.inform.default: ["Take (bus|line) {value}.", "Line {value} goes your way."]
  zh:
    user.request.default: ["我该坐哪路车？", "帮我查一下公交。", "我要坐公交车。"]
    system.inform.default: ["请乘坐{value}路。", "{value}路车可以到。"]
slots:
  - name: origin
    description: the stop to leave from
    values: [Central Station, Harbour Gate, Old Market, University, Riverside, City Hall, Airport, Stadium,
      Botanic Garden, North Hospital, Museum Square, Hilltop]
    wording:
      en:
        names: [starting stop, origin]
        templates:
          system.request: ["Where are you starting from?", "At which stop will you get on?"]
          user.inform: ["(I'm leaving|I start) from {value}.", "From {value}[, please].", "I'll get on at {value}."]
      zh:
        names: [出发站]
        values: {Central Station: 中央车站, Harbour Gate: 港口门, Old Market: 老市场, University: 大学城,
          Riverside: 滨河路, City Hall: 市政厅, Airport: 机场, Stadium: 体育场, Botanic Garden: 植物园,
          North Hospital: 北区医院, Museum Square: 博物馆广场, Hilltop: 山顶}
        templates:
          system.request: ["您从哪儿出发？", "在哪一站上车？"]
          user.inform: ["从{value}(出发|走)。", "我在{value}上车。"]
  - name: destination
    description: the stop to go to
    differs_from: origin
    values: [Central Station, Harbour Gate, Old Market, University, Riverside, City Hall, Airport, Stadium,
      Botanic Garden, North Hospital, Museum Square, Hilltop]
    wording:
      en:
        names: [destination]
        templates:
          system.request: ["Where are you headed?", "At which stop will you get off?"]
          user.inform: ["(I'm going|I need to get) to {value}.", "To {value}[, please].", "I'll get off at {value}."]
      zh:
        names: [目的地]
        values: {Central Station: 中央车站, Harbour Gate: 港口门, Old Market: 老市场, University: 大学城,
          Riverside: 滨河路, City Hall: 市政厅, Airport: 机场, Stadium: 体育场, Botanic Garden: 植物园,
          North Hospital: 北区医院, Museum Square: 博物馆广场, Hilltop: 山顶}
        templates:
          system.request: ["您要去哪儿？", "在哪一站下车？"]
          user.inform: ["[我要](去|到){value}。", "我在{value}下车。"]
  - name: time
    description: when to leave
    kind: time
    values: ["07:00", "07:30", "08:00", "08:30", "09:00", "09:30", "10:00", "10:30", "11:00", "11:30", "12:00",
      "12:30", "13:00", "13:30", "14:00", "14:30", "15:00", "15:30", "16:00", "16:30", "17:00", "17:30", "18:00",
      "18:30", "19:00", "19:30", "20:00", "20:30", "21:00"]
    wording:
      en:
        names: [departure time, time]
        templates:
          system.request: ["When do you want to leave?", "At what time?"]
          user.inform: ["I want to leave at {value}.", "At {value}[, please].", "{value} would suit me."]
          user.inform.range: ["I want to leave {value}.", "Some time {value}."]
      zh:
        names: [出发时间]
        templates:
          system.request: ["您几点出发？", "打算什么时候走？"]
          user.inform: ["我{value}出发。", "{value}走。", "{value}吧。"]
          user.inform.range: ["我想{value}出发。"]
  - name: wait
    description: minutes until the bus comes
    role: requestable
    kind: integer
    values: [2, 5, 8, 12, 15, 20]
    wording:
      en:
        names: [wait in minutes]
        templates:
          user.request: ["How long is the wait?", "How soon will it come?"]
          system.inform: ["It comes in {value} minutes.", "The wait is {value} minutes."]
      zh:
        names: [等候分钟数]
        templates:
          user.request: ["要等多久？", "车多久能来？"]
          system.inform: ["还要等{value}分钟。", "{value}分钟后到站。"]
  - name: duration
    description: minutes that the ride takes
    role: requestable
    kind: integer
    values: [10, 14, 18, 22, 26, 30, 35, 40, 45, 50, 55, 65]
    wording:
      en:
        names: [ride in minutes]
        templates:
          user.request: ["How long is the ride?", "How long will it take?"]
          system.inform: ["The ride takes {value} minutes.", "You will be on it for {value} minutes."]
      zh:
        names: [车程分钟数]
        templates:
          user.request: ["路上要多久？", "全程多长时间？"]
          system.inform: ["全程{value}分钟。", "路上需要{value}分钟。"]
intents:
  - name: plan
    required: [origin, destination, time]
    phrases: {en: [plan a trip, catch a bus at a set time], zh: [安排行程, 按时间查车]}
  - name: route
    required: [origin, destination]
    optional: [time]
    phrases: {en: [find a route, know which line to take], zh: [查线路, 问问坐哪路车]}
