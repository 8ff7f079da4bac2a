apiVersion: batch/v1
kind: Job
metadata:
  name: galaxies
  namespace: astro
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/astro/galaxies:1.2.0
          command: [python, train.py]
          resources:
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: sss, mountPath: /var/lib/sss/pipes}
        - name: sssd
          image: registry.example.com/base/sssd:2.9.4
          command: [/usr/sbin/sssd, --interactive]
          volumeMounts:
            - {name: sss, mountPath: /var/lib/sss/pipes}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 16Gi}
        - name: sss
          emptyDir: {}
