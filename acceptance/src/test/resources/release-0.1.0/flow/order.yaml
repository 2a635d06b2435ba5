# A Deskhand flow. Run it with: deskhand replay FILE [--input NAME=TEXT]
version: 1
inputs:
  name: "Zoë \"Z\" ${x}"
  key: # not saved; give it at each replay
steps:
  - browse_open:
      url: "http://127.0.0.1:33361/order"
  - browse_type:
      target: "role=textbox[name=\"Name\"s]"
      text: "${name}"
  - browse_type:
      target: "role=textbox[name=\"Key\"s]"
      text: "${key}"
  - browse_select:
      target: "role=combobox[name=\"Size\"s]"
      values: ["1.50"]
  - browse_click:
      target: "role=checkbox[name=\"Gift\"s]"
  - browse_click:
      target: "role=button[name=\"Save\"s]"
  - browse_wait:
      text: "Saved for"
      timeout_ms: 5000
  - computer_start:
      image: desktop
      session_id: c1
  # a call of computer_click could not be recorded: the point (40, 50) was in no window, and on no item of a menu
  - stop:
      reason: "a call of computer_click could not be recorded: the point (40, 50) was in no window, and on no item of a menu"
  # a call of computer_key could not be recorded: no window had the focus
  - stop:
      reason: "a call of computer_key could not be recorded: no window had the focus"
