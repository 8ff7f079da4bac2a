# Resources that leave out what has a default, or write what the server drops.
- apiVersion: v1
  kind: Pod
  metadata: {name: one, namespace: defaults, labels: {}, annotations: {empty: ""}}
  spec: &pod
    hostNetwork: true
    hostPID: false
    shareProcessNamespace: false
    nodeName: ""
    nodeSelector: {}
    imagePullSecrets: []
    serviceAccountName: trainer
    tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]
    initContainers: [{name: fetch, image: "registry.example.com:5000/fetch", stdin: false}]
    containers:
      - name: main
        image: train:1.0
        args: []
        workingDir: null
        securityContext: {privileged: false, runAsUser: 0, capabilities: {add: []}}
        ports: [{containerPort: 80, hostPort: 0}]
        env:
          - {name: EMPTY, value: ""}
          - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        resources:
          limits: {cpu: 2, memory: 1.5Gi, nvidia.com/gpu: 8, ephemeral-storage: 1000M}
          requests: {cpu: 0.5, memory: 1024Mi}
        readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: A}]}, initialDelaySeconds: 0, periodSeconds: 0}
        livenessProbe: {grpc: {port: 80}}
        volumeMounts: [{name: bare, mountPath: /a, readOnly: false}]
      - {name: pinned, image: "train@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
      - {name: latest, image: "train:latest"}
    volumes:
      - {name: bare}
      - {name: shm, emptyDir: {medium: Memory, sizeLimit: 2048Mi}}
      - {name: host, hostPath: {path: /data}}
      - {name: secret, secret: {secretName: a, optional: false}}
      - {name: config, configMap: {name: a}}
      - {name: claim, persistentVolumeClaim: {claimName: a, readOnly: false}}
      - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
      - name: scratch
        ephemeral: {volumeClaimTemplate: {spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
      - {name: iscsi, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:a", lun: 0}}
      - {name: rbd, rbd: {monitors: [a], image: a}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: one, namespace: defaults}
  spec: &controller
    minReadySeconds: 0
    selector: {matchLabels: {app: one}}
    template:
      metadata: {labels: {app: one}}
      spec: {containers: [{name: main, image: serve, resources: {limits: {cpu: 1}}}]}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: two, namespace: defaults}, spec: {<<: *controller, replicas: 0, paused: false, strategy: {type: Recreate}}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: one, namespace: defaults}, spec: {<<: *controller, volumeClaimTemplates: [{metadata: {name: a}, spec: *claim}]}}
- {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: two, namespace: defaults}, spec: {<<: *controller, updateStrategy: {type: RollingUpdate}}}
- {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: one, namespace: defaults}, spec: *controller}
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: one, namespace: defaults}, spec: *controller}
- {apiVersion: v1, kind: PodTemplate, metadata: {name: one, namespace: defaults}, template: {spec: *pod}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: one, namespace: defaults, labels: {team: a}}
  spec: &job
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
- apiVersion: batch/v1
  kind: Job
  metadata: {generateName: two-, namespace: defaults}
  spec:
    parallelism: 2
    backoffLimit: 0
    template: {metadata: {labels: {team: a}}, spec: {restartPolicy: Never, containers: [{name: main, image: train}]}}
- {apiVersion: batch/v1, kind: CronJob, metadata: {name: one, namespace: defaults}, spec: {schedule: "@daily", jobTemplate: {spec: *job}}}
- {apiVersion: v1, kind: Service, metadata: {name: one, namespace: defaults}, spec: {ports: [{port: 80}], publishNotReadyAddresses: false}}
- {apiVersion: v1, kind: Service, metadata: {name: two, namespace: defaults}, spec: {type: LoadBalancer, sessionAffinity: ClientIP, ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, metadata: {name: three, namespace: defaults}, spec: {type: ExternalName, externalName: example.com}}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: one, namespace: defaults}, spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: defaults}, data: {a: ""}, binaryData: {}, immutable: false}
- {apiVersion: v1, kind: Secret, metadata: {name: one, namespace: defaults}, stringData: {a: b}, data: {c: ZA==}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: one, namespace: defaults}, automountServiceAccountToken: false}
- {apiVersion: v1, kind: Namespace, metadata: {name: defaults-too}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: one, namespace: defaults}, spec: {<<: *claim, storageClassName: ""}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: one, namespace: defaults}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: one}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: one, namespace: defaults}
  roleRef: {kind: Role, name: one}
  subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: b, apiGroup: ""}]
- {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: one, namespace: defaults}, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: one}, value: 0, globalDefault: false}
- {apiVersion: v1, kind: LimitRange, metadata: {name: one, namespace: limited}, spec: {limits: [{type: Container, max: {cpu: 1}}]}}
- {apiVersion: v1, kind: ResourceQuota, metadata: {name: one, namespace: defaults}, spec: {hard: {pods: 0}}}
