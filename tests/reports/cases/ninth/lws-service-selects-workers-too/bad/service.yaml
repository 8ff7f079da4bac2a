apiVersion: v1
kind: Service
metadata:
  name: sampler-api
  namespace: llm
spec:
  selector:
    leaderworkerset.sigs.k8s.io/name: sampler
  ports:
    - {name: http, port: 8000, targetPort: 8000}
