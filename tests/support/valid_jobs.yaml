# Valid resources that use many fields, for tests that change them. `pod` and `small` stand for the two templates.
pod:
  metadata:
    labels: {team: research, sidecar.istio.io/inject: "false"}
    annotations: {example.com/note: any text}
  spec:
    restartPolicy: Never
    serviceAccountName: trainer
    activeDeadlineSeconds: 86400
    terminationGracePeriodSeconds: 60
    dnsPolicy: ClusterFirst
    dnsConfig: {nameservers: [10.0.0.10], searches: [example.com], options: [{name: ndots, value: "2"}]}
    hostAliases: [{ip: 10.0.0.5, hostnames: [store.example.com]}]
    imagePullSecrets: [{name: registry}]
    nodeSelector: {pool: h100}
    securityContext: {runAsUser: 1000, fsGroup: 1000, fsGroupChangePolicy: Always, seccompProfile: {type: RuntimeDefault}}
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      - {key: spot, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 60}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]
        preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 10, preference: {matchExpressions: [{key: fast, operator: Exists}]}}
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 50
            podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {team: research}}}
    topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {team: research}}}
    initContainers:
      - {name: fetch, image: "example.com/fetch:1.0", args: [corpus], volumeMounts: [{name: data, mountPath: /data}]}
    containers:
      - name: MAIN
        image: example.com/train:1.0
        imagePullPolicy: IfNotPresent
        command: [train, --epochs, "3"]
        workingDir: /work
        ports: [{name: metrics, containerPort: 9100, protocol: TCP}, {name: debug, containerPort: 5678}]
        env:
          - {name: LEVEL, value: info}
          - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: TOKEN, valueFrom: {secretKeyRef: {name: hub, key: token}}}
          - {name: CORES, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "1"}}}
        envFrom: [{configMapRef: {name: settings}, prefix: APP_}]
        resources:
          requests: {cpu: 500m, memory: 8Gi, nvidia.com/gpu: 1}
          limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1, hugepages-2Mi: 64Mi}
        securityContext: {allowPrivilegeEscalation: false, privileged: false, capabilities: {add: [IPC_LOCK]}}
        livenessProbe: {httpGet: {path: /, port: metrics, scheme: HTTP}, periodSeconds: 10, successThreshold: 1}
        readinessProbe: {tcpSocket: {port: 9100}}
        lifecycle: {preStop: {exec: {command: [save]}}}
        volumeMounts:
          - {name: shm, mountPath: /dev/shm}
          - {name: data, mountPath: /data, subPath: corpus, readOnly: true}
          - {name: keys, mountPath: /keys, mountPropagation: None}
    volumes:
      - {name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}
      - {name: data, persistentVolumeClaim: {claimName: corpus}}
      - {name: keys, secret: {secretName: keys, defaultMode: 256, items: [{key: id, path: id}]}}
      - {name: host, hostPath: {path: /scratch, type: Directory}}
      - {name: share, nfs: {server: files.example.com, path: /export}}
      - name: mixed
        projected:
          sources:
            - configMap: {name: settings}
            - serviceAccountToken: {path: token, expirationSeconds: 3600}
            - downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}
      - name: scratch
        ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
small:
  spec:
    restartPolicy: Never
    containers: [{name: MAIN, image: "example.com/train:1.0", command: [train], resources: {limits: {cpu: 1}}}]
resources:
  - apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    spec:
      nprocPerNode: "1"
      runPolicy: &run
        cleanPodPolicy: Running
        backoffLimit: 12
        activeDeadlineSeconds: 3600
        suspend: false
        schedulingPolicy: {queue: research, minResources: {cpu: 2}}
      pytorchReplicaSpecs:
        Master: &one {replicas: 1, restartPolicy: Never, template: small}
        Worker: &two {replicas: 2, restartPolicy: Never, template: pod}
  - apiVersion: kubeflow.org/v1
    kind: TFJob
    spec: {runPolicy: *run, successPolicy: AllWorkers, tfReplicaSpecs: {PS: *one, Worker: *two}}
  - apiVersion: kubeflow.org/v1
    kind: MXJob
    spec: {jobMode: MXTrain, runPolicy: *run, mxReplicaSpecs: {Scheduler: *one, Server: *one, Worker: *two}}
  - apiVersion: kubeflow.org/v1
    kind: XGBoostJob
    spec: {runPolicy: *run, xgbReplicaSpecs: {Master: *one, Worker: *two}}
  - apiVersion: kubeflow.org/v1
    kind: PaddleJob
    spec: {runPolicy: *run, paddleReplicaSpecs: {Worker: *two}}
  - apiVersion: kubeflow.org/v1
    kind: JAXJob
    spec: {runPolicy: *run, jaxReplicaSpecs: {Worker: *two}}
  - apiVersion: kubeflow.org/v1
    kind: MPIJob
    spec: {slotsPerWorker: 1, runPolicy: *run, mpiReplicaSpecs: {Launcher: *one, Worker: *two}}
  - apiVersion: kubeflow.org/v2beta1
    kind: MPIJob
    spec: {slotsPerWorker: 1, mpiImplementation: OpenMPI, runPolicy: *run, mpiReplicaSpecs: {Launcher: *one, Worker: *two}}
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    spec: &volcano
      schedulerName: volcano
      queue: research
      minAvailable: 3
      maxRetry: 3
      plugins: {svc: [], env: []}
      policies: [{event: PodEvicted, action: RestartJob}]
      networkTopology: {mode: hard, highestTierAllowed: 1}
      tasks:
        - {name: chief, replicas: 1, template: small, policies: [{event: TaskCompleted, action: CompleteJob}]}
        - {name: worker, replicas: 2, minAvailable: 2, template: pod}
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: CronJob
    spec: {schedule: 0 3 * * *, concurrencyPolicy: Forbid, failedJobsHistoryLimit: 2, jobTemplate: {spec: *volcano}}
  - apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    spec:
      failurePolicy: {maxRestarts: 3, restartStrategy: Recreate}
      successPolicy: {operator: All, targetReplicatedJobs: [workers]}
      replicatedJobs:
        - {name: prepare, template: {spec: {template: small}}}
        - name: workers
          replicas: 1
          dependsOn: [{name: prepare, status: Complete}]
          template: {spec: {parallelism: 2, completions: 2, backoffLimit: 0, template: pod}}
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainingRuntime
    spec:
      mlPolicy: {numNodes: 2, torch: {}}
      podGroupPolicy: {coscheduling: {scheduleTimeoutSeconds: 60}}
      template:
        spec:
          replicatedJobs:
            - name: node
              template:
                metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                spec: {template: pod}
  - apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    spec:
      runtimeRef: {name: ours, kind: ClusterTrainingRuntime}
      managedBy: trainer.kubeflow.org/trainjob-controller
      activeDeadlineSeconds: 3600
      initializer: {dataset: {storageUri: "hf://org/corpus", secretRef: {name: hub}}}
      trainer:
        image: example.com/train:1.0
        command: [torchrun, train.py]
        numNodes: 2
        numProcPerNode: 1
        env: [{name: LEVEL, value: info}, {name: SEED, value: "1"}]
        resourcesPerNode: {limits: {memory: 16Gi, nvidia.com/gpu: 1}}
      runtimePatches:
        - manager: example.com/team
          trainingRuntimeSpec:
            template:
              spec:
                replicatedJobs: [{name: node, template: {spec: {template: {spec: {nodeSelector: {pool: h100}}}}}}]
  - apiVersion: batch/v1
    kind: Job
    spec: {parallelism: 2, completions: 2, completionMode: Indexed, backoffLimit: 3, template: pod}
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec: {weight: 2, reclaimable: true, capability: {cpu: 64, memory: 256Gi}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ResourceFlavor
    spec:
      nodeLabels: {pool: h100}
      nodeTaints: [{key: gpu, effect: NoSchedule}]
      tolerations: [{key: spot, operator: Equal, value: "true", effect: NoExecute, tolerationSeconds: 60}]
      topologyName: racks
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    spec:
      namespaceSelector: {matchLabels: {team: research}}
      cohortName: research
      preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}
      resourceGroups:
        - coveredResources: [cpu, nvidia.com/gpu]
          flavors:
            - name: h100
              resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: 8, borrowingLimit: 8}]
