{{- if .Values.singleNode.enabled }}
apiVersion: batch/v1
kind: Job
metadata:
  name: ddp-single
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [torchrun, --standalone, ddp.py]
          {{- with .Values.singleNode.epochs }}
          env:
            - {name: EPOCHS, value: {{ quote . }}}
          {{- end }}
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
{{- end }}
