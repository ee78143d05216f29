services:
  annotators:
    weather:
      connector: {protocol: python, class_name: "skills.weather:Forecast"}
      dialog_formatter: last
      response_formatter: sky
      state_manager_method: add_annotation
    mood: {connector: {protocol: http, url: URL/mood}, dialog_formatter: each, state_manager_method: add_annotation}
    topic: {connector: {protocol: http, url: URL/topic}, dialog_formatter: distant, response_formatter: distant, state_manager_method: add_annotation}
  answer:
    connector: {protocol: python, class_name: PredefinedOutputConnector, output: Sorry.}
    state_manager_method: add_failure_bot_utterance
    tags: [last_chance]
