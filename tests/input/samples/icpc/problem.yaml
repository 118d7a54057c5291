problem_format_version: 2025-09
name:
  en: Café doubles
type: [scoring]
languages: [python3, cpp]
constants:
  easy: 30
  slack: {value: 1e-6, tex: "10^{-6}"}
limits:
  time_limit: 1.5
  memory: 128
  time_multipliers:
    ac_to_time_limit: 2.5
