# Where the desktops' pods run, and the least that Deskhand needs to run them. See docs/scaling.md.
apiVersion: v1
kind: Namespace
metadata:
  name: deskhand-desktops
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Namespace
metadata:
  name: deskhand
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: deskhand
  namespace: deskhand
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: deskhand
  namespace: deskhand-desktops
rules:
  # patch sets the label that takes a pod off the network.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, patch, delete]
  # A WebSocket opens with GET; newer clusters ask for create as well.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: deskhand
  namespace: deskhand-desktops
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: deskhand
subjects:
  - kind: ServiceAccount
    name: deskhand
    namespace: deskhand
---
# Nothing connects to a desktop: Deskhand enters through the API server.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: no-ingress
  namespace: deskhand-desktops
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
# Policies add up, so any other egress policy here must leave out the pods with this label.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: offline
  namespace: deskhand-desktops
spec:
  podSelector:
    matchLabels:
      deskhand.dev/network: "off"
  policyTypes: [Egress]
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: desktops
  namespace: deskhand-desktops
spec:
  hard:
    pods: "100"
