# Writes a note in an editor on a private desktop, and brings it back as note.txt.
#   deskhand replay write-note.yaml --input text="Buy oat milk"
version: 1
inputs:
  text: "Hello from a flow"
steps:
  - computer_start: {image: desktop, network: false}
  - computer_launch: {command: [mousepad, /home/desk/exchange/note.txt], timeout_ms: 60000}
  - computer_type: {text: "${text}"}
  # The editor's title starts with a star for as long as the note is unsaved.
  - check: {app_name: mousepad, selector: "window[name^='*']"}
  - computer_key: {keys: [ctrl, s]}
  - check: {app_name: mousepad, selector: "window[name^='*']", gone: true}
  - computer_files: {action: get, name: note.txt, path: note.txt}
