version: 1
name: Everything
environment: {asr_acc: 0.9, asr_std: 0.05}
proposition:
  yn_question: 0.11
  reject_style: {reject: 0.75, reject+inform: 0.25}
  multi_slots: {1: 0.5, 3: 0.5}
  dont_care: 0.12
  multi_goals: {2: 1}
  ranges: 0.13
  purpose: 0.5
  no_match: 0.15
  early_answer: 5
interaction: {hesitation: 0.21, self_restart: 0.22, self_correct: 0.23, chat: 0.24, clarify: 0.01, ask_repeat: 0.02, ask_rephrase: 0.03}
social: {self_disclosure: 0.31, ref_shared: 0.32, violation_sn: 0.33}
