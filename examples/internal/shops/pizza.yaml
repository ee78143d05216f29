version: 1
name: pizza
description: Takes orders for pizzas and drinks
greeting: {en: "Pizza counter."}
templates:
  en:
    system.defer: ["I will tell you the total before you confirm."]
slots:
  - name: product
    values: [margherita, pepperoni, veggie, cola, lemonade]
    wording:
      en:
        names: [product, item]
        values:
          margherita: [margherita, margarita, margheritas, marg, margs, cheese, plain cheese]
          pepperoni: [pepperoni, pepperonis, peperoni, salami]
          veggie: [veggie, veggies, veg, vegetarian, vegetable]
          cola: [cola, colas, coke, cokes, coca cola, pepsi]
          lemonade: [lemonade, lemonades]
        templates:
          system.request: ["What would you like: margherita, pepperoni, veggie, cola or lemonade?"]
          user.inform: ["[I'll have |I'll take ]a {value}[ (pizza|pie|drink)].", "{value} (pizzas|pies|drinks)."]
  - name: size
    values: [small, medium, large]
    wording:
      en:
        names: [size]
        values:
          small: [small, smalls, little, personal]
          medium: [medium, mediums, med, regular, normal, middle]
          large: [large, larges, big, biggest, largest, lg]
        templates:
          system.request: ["Small, medium or large?"]
          user.inform: ["A {value}[ sized] one.", "{value} ones."]
  - name: quantity
    kind: integer
    min: 1
    max: 20
    wording:
      en:
        names: [quantity]
        templates:
          system.request: ["How many?"]
  - name: delivery
    values: [pickup, courier]
    wording:
      en:
        names: [delivery method]
        values:
          pickup: [pickup, pick up, pick it up, pick them up, picking up, picking it up, collect, collection, takeaway, take away,
            takeout, carry out, carryout, to go, come and get it, come get it, swing by, come by, fetch]
          courier: [courier, delivery, deliver, delivered, bring it, bring them]
        templates:
          system.request: ["Is that for pickup, or by courier?"]
  - name: address
    role: supplied
    means: address
    sensitive: true
    examples: [12 Mill Lane]
    wording:
      en:
        names: [address]
        templates:
          system.request: ["What is the address?"]
          user.inform: ["I live at {value}."]
  - name: total
    role: requestable
    currency: USD
    wording:
      en:
        names: [total, price, cost]
        templates:
          user.request: ["How much is (that|it)?", "What does (that|it) (cost|come to)?", "What do I owe?"]
          system.inform: ["That comes to {value}."]
intents:
  - name: order
    defaults: {quantity: 1}
    phrases:
      en: [place an order, order a pizza, order pizzas, order some food, order a drink, get a pizza, some pizzas, check out, checkout]
    steps:
      - {each: items, collect: [product, size, quantity]}
      - collect: delivery
      - {if: {slot: delivery, is: courier}, then: [{collect: address}]}
      - {call: price, into: total}
      - confirm
      - do: order
answers:
  - name: hours
    questions:
      en: ["What are your opening hours?", "When are you open?", "What time do you close?", "Are you open on weekends?",
        "When do you close?", "Are you still open?", "How late are you open?"]
    text: {en: "We are open every day from 11 am to 11 pm."}
  - name: menu
    questions:
      en: ["What is on the menu?", "Can I see the menu?", "Which pizzas do you have?", "Which drinks do you have?",
        "What do you sell?", "What are your prices?", "How much is a margherita?", "How much is a pepperoni?",
        "How much is a veggie?", "How much is a cola?", "How much is a lemonade?"]
    text:
      en: >-
        Small, medium and large, we have margherita at $8, $10 and $12, pepperoni and veggie at $9, $11 and $13,
        and cola and lemonade at $2, $3 and $4. The courier costs $3.
