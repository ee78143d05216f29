version: 1
name: bank
description: Sends money, tells the balance and past spending, and blocks a card
greeting: {en: "This is your bank."}
templates:
  en:
    system.defer: ["I can tell you that once you start a transfer."]
slots:
  - name: pin
    role: supplied
    pattern: '[0-9]{4}'
    secret: true
    wording:
      en:
        names: [PIN, PIN number, PIN code]
        templates:
          system.request: ["What is your PIN?"]
  - name: code
    role: supplied
    pattern: '[0-9]{6}'
    secret: true
    wording:
      en:
        names: [code, security code, OTP]
        templates:
          system.request: ["This transfer needs the six-digit code that we sent you. What is the code?"]
  - name: payees
    role: requestable
    multi: true
    wording:
      en:
        names: [payees]
        templates:
          user.request: ["Who can I pay?"]
          system.inform: ["You can pay {value}."]
  - name: payee
    role: supplied
    means: recipient
    wording:
      en:
        names: [payee, recipient]
        templates:
          system.request: ["Who is the money for?"]
          user.inform: ["(Send|Give|Wire|Transfer|Pay) {value}.", "It is for {value}."]
  - name: amount
    role: supplied
    currency: USD
    wording:
      en:
        names: [amount, sum]
        templates:
          system.request: ["How much would you like to send?"]
          user.inform: ["(Send|Wire|Transfer|Pay) {value}."]
  - name: period
    role: supplied
    kind: period
    tense: past
    wording:
      en:
        names: [period]
        templates:
          system.request: ["For which period?"]
intents:
  - name: sign_in
    phrases:
      en: [sign in, log in, login, authenticate]
    steps:
      - collect: pin
      - call: check_pin
  - name: transfer
    phrases:
      en: [send money, make a transfer, make a payment, pay someone, move money, give money]
    steps:
      - needs: sign_in
      - {call: payees, into: payees}
      - {collect: payee, from: payees}
      - collect: amount
      - call: check_funds
      - {if: {slot: amount, above: 1000}, then: [{collect: code}, {call: check_code}]}
      - confirm
      - do: transfer
  - name: balance
    phrases:
      en: [check my balance, "how much money do I have?", "how much do I have?", "how much is in my account?",
        "what is in my account?", "how much is left?", available funds]
    steps:
      - needs: sign_in
  - name: spending
    phrases:
      en: [see my spending, "how much did I spend?", "what did I spend?", "how much did I send?", my expenses, my outgoings, my expenditure,
        my transactions, "where did my money go?"]
    steps:
      - needs: sign_in
      - collect: period
  - name: block_card
    phrases:
      en: [block my card, block it, I lost my card, my card was stolen, someone stole my card, my card is missing,
        disable my card, deactivate my card, stop my card, cancel my card]
    steps:
      - needs: sign_in
      - confirm
      - do: block_card
  - name: unblock_card
    phrases:
      en: [unblock my card, unblock it, I found my card, reactivate my card, enable my card, lift the block, remove the block,
        lift the block on my card, remove the block from my card]
    steps:
      - needs: sign_in
      - confirm
      - do: unblock_card
answers:
  - name: fees
    questions:
      en: ["Is there a fee?", "Is there a fee to send money?", "What does a transfer cost?", "Do you charge for transfers?"]
    text: {en: "Transfers are free."}
  - name: no_code
    questions:
      en: ["I didn't get the code", "The code has not arrived", "Resend the code", "I forgot my PIN"]
    text: {en: "A person can help with a lost PIN or code. Just ask for one."}
  - name: sign_out
    questions:
      en: ["Sign out", "Log out", "Log off", "Logout"]
    text: {en: "To sign out, say \"start over\"."}
