hooks:
  recovery:
    session_error:
      chain:
        - {strategy: compact}
        - {strategy: fallback_model, config: {model: local/spare}}
