# Optional: runs `deskhand serve` in the cluster, after desktops.yaml. See docs/scaling.md.
# Replace the image in both places, and first make the token:
#   kubectl -n deskhand create secret generic deskhand --from-literal token="$(openssl rand -hex 32)"
apiVersion: v1
kind: ConfigMap
metadata:
  name: deskhand
  namespace: deskhand
data:
  config.yaml: |
    browseUse: false
    computer:
      sandbox_provider: kubernetes
      desktop_image: localhost/deskhand-desktop:latest
      sandbox_pool: 2
---
apiVersion: v1
kind: Service
metadata:
  name: deskhand
  namespace: deskhand
spec:
  selector:
    app: deskhand
  ports:
    - port: 7410
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: deskhand
  namespace: deskhand
spec:
  # A session belongs to one runtime. For more, give each its own Service and callers.
  replicas: 1
  serviceName: deskhand
  selector:
    matchLabels:
      app: deskhand
  template:
    metadata:
      labels:
        app: deskhand
    spec:
      serviceAccountName: deskhand
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: runtime
          image: localhost/deskhand-desktop:latest
          imagePullPolicy: IfNotPresent
          command: [tini, --, /opt/deskhand/java/bin/java, "@/opt/deskhand/jvm.options", "-XX:MaxRAMPercentage=70", -jar, /opt/deskhand/deskhand.jar]
          args: [serve, --sandbox, --tools, "computer,batch", --host, 0.0.0.0, --port, "7410", --allow-host, deskhand.deskhand.svc]
          env:
            - name: DESKHAND_CONFIG_DIR
              value: /etc/deskhand
            - name: DESKHAND_TOKEN
              valueFrom:
                secretKeyRef:
                  name: deskhand
                  key: token
          readinessProbe:
            tcpSocket:
              port: 7410
            periodSeconds: 2
          resources:
            requests:
              cpu: 250m
              memory: 512Mi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: config
              mountPath: /etc/deskhand
            # The home folder holds the record from which sessions are restored.
            - name: home
              mountPath: /home/desk
      volumes:
        - name: config
          configMap:
            name: deskhand
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
