name: Careful
description: Works a desktop, but types no card number.
prompt: Do what you are asked on the desktop. Leave payments to the user.
tools:
  browse_*: false
  computer_clipboard: false
hooks:
  custom:
    - name: no-card-numbers
      module: hooks/no-card-numbers.mjs
      events: [tool.execute.before]
      filter: {tools: [computer_type, computer_act]}
extensions:
  notification_events:
    - name: card_refused
notifications:
  events:
    card_refused:
      titleTemplate: "{role_name} stopped at a payment"
  channels:
    # For a message on your screen, add: - kind: system_toast
    - kind: file
      path: notices.jsonl
