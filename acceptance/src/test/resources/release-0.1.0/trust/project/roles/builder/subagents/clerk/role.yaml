name: Clerk
prompt: Take notes.
notifications:
  channels: [{kind: log}]
