version: 1
name: clinic
description: Books, cancels and checks appointments
rows: 2000
greeting: {en: "Clinic reception.", zh: "您好，这里是诊所前台。"}
templates:
  en:
    user.request.default: ["I need an appointment.", "Do you have any openings?", "What is free?"]
    system.inform.default: ["Opening {value} is free."]
  zh:
    user.request.default: ["我想看病。", "还有号吗？", "有什么空位？"]
    system.inform.default: ["{value}号时段有空。"]
slots:
  - name: department
    description: the kind of care
    values: [general practice, dentistry, dermatology, eye care, paediatrics]
    wording:
      en:
        names: [department]
        values:
          general practice: [GP, family doctor]
          dentistry: [dentist, dental, teeth, tooth, toothache]
          dermatology: [dermatologist, skin, skin doctor]
          eye care: [eye doctor, eye, eyes, optician, ophthalmology]
          paediatrics: [pediatrics, paediatrician, pediatrician, children's doctor]
        templates:
          system.request: ["Which department do you need?"]
          user.inform: ["{value}[, please].", "It's for {value}.", "The department is {value}."]
      zh:
        names: [科室]
        values:
          general practice: [全科, 内科]
          dentistry: [牙科, 口腔科, 牙医, 看牙, 牙疼]
          dermatology: [皮肤科, 皮肤]
          eye care: [眼科, 眼睛]
          paediatrics: [儿科, 小儿科]
        templates:
          system.request: ["您要看哪个科室？"]
          user.inform: ["[我要](挂|看){value}。", "{value}。"]
  - name: day
    description: the day of the visit
    kind: date
    wording:
      en:
        names: [day, date]
        templates:
          system.request: ["Which day suits you?", "On which day can you come?"]
          user.inform: ["{value}[, please].", "I can come {value}.", "How about {value}?"]
      zh:
        names: [日期]
        templates:
          system.request: ["您想约哪天？", "您哪天方便？"]
          user.inform: ["{value}[吧]。", "我{value}有空。", "{value}可以吗？"]
  - name: time
    description: the time of the visit
    kind: time
    min: "08:00"
    max: "18:00"
    wording:
      en:
        names: [time]
        templates:
          system.request: ["What time suits you?"]
          user.inform: ["At {value}[, please].", "{value} would suit me."]
          user.inform.range: ["Some time {value}.", "{value}[, please]."]
      zh:
        names: [时间]
        templates:
          system.request: ["您几点方便？"]
          user.inform: ["{value}[吧]。", "我{value}能到。"]
  - name: doctor
    description: who will see the patient
    role: requestable
    values: [Dr Amber, Dr Birch, Dr Cedar, Dr Hazel, Dr Linden, Dr Rowan]
    wording:
      en:
        names: [doctor]
        templates:
          user.request: ["Who will see me?", "Which doctor is it?", "Who is that with?"]
          system.inform: ["You would see {value}."]
      zh:
        names: [医生]
        values: {Dr Amber: 安医生, Dr Birch: 白医生, Dr Cedar: 蔡医生, Dr Hazel: 何医生, Dr Linden: 林医生, Dr Rowan: 罗医生}
        templates:
          user.request: ["是哪位医生？", "谁给我看？", "哪个大夫？"]
          system.inform: ["由{value}接诊。"]
  - name: fee
    description: euros for the visit
    role: requestable
    kind: integer
    values: [40, 55, 70, 90]
    wording:
      en:
        names: [fee, price, cost]
        templates:
          user.request: ["How much is it?", "What does the visit cost?"]
          system.inform: ["The fee is {value} euros."]
      zh:
        names: [费用, 挂号费]
        templates:
          user.request: ["多少钱？", "费用是多少？"]
          system.inform: ["费用是{value}欧元。"]
  - name: name
    description: the patient's name
    role: supplied
    sensitive: true
    lasts: true
    examples: [Ada Okoye, Tomas Berg, Priya Nair, Chen Wei, Lucia Romero]
    wording:
      en:
        names: [name]
        templates:
          system.request: ["What is the patient's name?"]
          user.inform: ["My name is {value}.", "It's for {value}.", "The patient is {value}.", "{value}."]
      zh:
        names: [姓名, 名字]
        templates:
          system.request: ["请问就诊人的姓名？"]
          user.inform: ["我叫{value}。", "(姓名|就诊人)是{value}。", "{value}。"]
  - name: phone
    description: a number to call back
    role: supplied
    sensitive: true
    lasts: true
    pattern: '\+?[0-9]{7,15}'
    examples: ["5550100", "2025550123"]
    wording:
      en:
        names: [phone number, phone, mobile]
        templates:
          system.request: ["What is your phone number?"]
          user.inform: ["My number is {value}.", "You can reach me on {value}.", "{value}."]
      zh:
        names: [电话, 手机号, 手机]
        templates:
          system.request: ["请留一下您的电话。"]
          user.inform: ["[我的](电话|手机号)是{value}。", "{value}。"]
  - name: reference
    description: the code of a booking
    role: supplied
    lasts: true
    pattern: '[A-Z][0-9]{5}'
    examples: [K20481, R77310]
    wording:
      en:
        names: [reference, booking code]
        templates:
          system.request: ["What is your booking reference?"]
      zh:
        names: [预约编号, 编号]
        templates:
          system.request: ["请问您的预约编号是多少？"]
intents:
  - name: book
    transactional: true
    required: [department, day, name, phone]
    optional: [time]
    phrases:
      en: [book an appointment, see a doctor, make an appointment]
      zh: [预约, 挂号, 看医生, 约个号, 约一个]
  - name: cancel
    transactional: true
    required: [reference]
    phrases:
      en: [cancel an appointment, cancel my booking]
      zh: [取消预约, 退号, 取消挂号]
  - name: status
    required: [reference]
    phrases:
      en: [check an appointment, know when my appointment is, see if my booking is confirmed]
      zh: [查询预约, 查一下预约状态, 查我的预约, 看看我的预约是什么时候]
answers:
  - name: hours
    questions:
      en: ["What are your opening hours?", "When are you open?", "What time do you close?", "Are you open on weekends?"]
      zh: [你们几点开门, 营业时间是什么, 几点下班, 周末上班吗]
    text: {en: "We are open every day from 8 am to 6 pm.", zh: "我们每天上午8点到下午6点开诊。"}
  - name: parking
    questions:
      en: ["Is there parking?", "Where can I park my car?"]
      zh: [可以停车吗, 有停车场吗]
    text: {en: "There is free parking behind the building.", zh: "楼后有免费停车位。"}
  - name: insurance
    questions:
      en: ["Do you take insurance?", "Is the visit covered by my insurer?"]
      zh: [能用医保吗, 可以报销吗]
    text: {en: "We take most insurance. Please bring your card.", zh: "大部分保险都可以使用，请带上保险卡。"}
