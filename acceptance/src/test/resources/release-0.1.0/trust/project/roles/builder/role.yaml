name: Builder
prompt: Build for {env:CUSTOMER}.
shared: &shared
  events: [tool.execute.before]
  priority: 010
hooks:
  custom:
    - name: guard
      module: hooks/guard.js
      config: {plus: +5, half: .5, price: 1.50, big: 1e3, huge: 12345678901234567890, upper: TRUE, none: ~, word: no, quoted: "7", text: "größe"}
      <<: *shared
notifications:
  channels:
    - kind: file
      path: {env:JOURNAL}
