graph:
  schemas:
    memo@2: {type: object, required: [title]}
  completion_policies: [trust-last-message]
  approvals:
    approvers: [declarer]
    required_for: [releaser]
