# A pipeline that needs no server: an annotator, two skills, and the choice of the more confident.
dialog_formatters:
  last_text: {task: "utterances[-1].text"}
response_formatters:
  hours:
    result: "[{text: 'We open at nine.', confidence: contains(words, 'open') && `0.9` || `0.1`}]"
  repeat:
    result: "[{text: join('', ['You said: ', text]), confidence: `0.5`}]"
services:
  last_chance_service:
    connector: {protocol: python, class_name: PredefinedTextConnector, response_text: Something went wrong.}
    state_manager_method: add_bot_utterance_last_chance
    tags: [last_chance]
  annotators:
    words:
      connector: {protocol: python, class_name: WordsConnector}
      dialog_formatter: last_text
      state_manager_method: add_annotation
  skills:
    hours:
      connector: {protocol: python, class_name: WordsConnector}
      dialog_formatter: last_text
      response_formatter: hours
      state_manager_method: add_hypothesis
      previous_services: [annotators]
    echo:
      connector: {protocol: python, class_name: WordsConnector}
      dialog_formatter: last_text
      response_formatter: repeat
      state_manager_method: add_hypothesis
      previous_services: [annotators]
  response_selector:
    connector: {protocol: python, class_name: ConfidenceResponseSelectorConnector}
    state_manager_method: add_bot_utterance
    previous_services: [skills]
