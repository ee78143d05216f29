version: 1
classes:
  "skills.weather:Forecast": {url: URL/forecast, window: 1}
dialog_formatters:
  last: {task: {sentences: "[human_utterances[-1].text]"}}
  each: {window: all, tasks: "human_utterances[].{said: [text]}"}
  distant: {url: URL/formatter}
response_formatters:
  sky: {result: sky}
  distant: {url: URL/reshape}
