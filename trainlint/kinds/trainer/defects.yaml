# Known defects of releases. trainlint/kinds/defects.py explains the keys.
torchtune-without-node-count:
  kinds: [TrainJob]
  when:
    - spec.trainer.numProcPerNode
    - spec.trainer.command.0 ~ tune
    - no spec.trainer.command.2
    - no spec.trainer.numNodes
  fixed: [2.2.0]
  harm: panics in its webhook on a torchtune job with numProcPerNode and no numNodes, so the job is rejected
  remedy: set numNodes too
  source: kubeflow/trainer pkg/runtime/framework/plugins/torch/torchtune.go@v2.1.0
  example: |2
      # base: train-job
      spec:
        runtimeRef: {name: torchtune-llama3.2-1b}
        trainer:
          command: [tune, run]
          numProcPerNode: 2
    +     numNodes: 1

lora-on-several-nodes:
  kinds: [TrainJob]
  when: &lora
    - spec.trainer.numNodes > 1
    - spec.trainer.command.0 ~ tune
    - no spec.trainer.command.2
    - spec.trainer.args.** ~ .*model\.lora_attn_modules.*
  since: "2.1"
  fixed: [2.3.0]
  harm: picks torchtune's recipe for full fine-tuning on several nodes, although the arguments ask for LoRA
  remedy: use one node
  source: https://github.com/kubeflow/trainer/pull/3302
  example: &lora-example |2
      # base: train-job
      spec:
        runtimeRef: {name: torchtune-llama3.3-70b}
        trainer:
          command: [tune, run]
          args: ["model.lora_attn_modules=[q_proj]"]
    -     numNodes: 2
    +     numNodes: 1

lora-on-several-nodes-rejected:
  kinds: [TrainJob]
  when: *lora
  since: "2.3"
  harm: rejects LoRA with torchtune on several nodes
  remedy: use one node
  source: https://github.com/kubeflow/trainer/pull/3302
  example: *lora-example

managed-by-ignored:
  kinds: [TrainJob]
  when: [spec.managedBy ~ kueue.x-k8s.io/multikueue]
  fixed: [2.3.0]
  harm: does not read managedBy, so it also runs a job that MultiKueue sends to another cluster
  remedy: run no Trainer controller on the manager cluster
  source: https://github.com/kubeflow/trainer/pull/3681
  example: |2
      # base: train-job
      metadata: {labels: {kueue.x-k8s.io/queue-name: team}}
    - spec: {managedBy: kueue.x-k8s.io/multikueue}

flux-without-node-count:
  kinds: [TrainJob]
  when: [spec.trainer or spec.runtimeRef, no spec.trainer.numNodes, runtime.spec.mlPolicy.flux]
  since: "2.2"
  harm: panics on a job of a Flux runtime that has no numNodes of its own, so it gets no pods
  remedy: set spec.trainer.numNodes
  seen: 2.2.1
  source: kubeflow/trainer pkg/runtime/framework/plugins/flux/flux.go@v2.3.0
  example: |2
      # base: runtime
      spec: {mlPolicy: {numNodes: 2, flux: {}}}
      ---
      # base: train-job
    - spec: {runtimeRef: {name: custom}, trainer: {command: [train]}}
    + spec: {runtimeRef: {name: custom}, trainer: {command: [train], numNodes: 2}}

gguf-not-downloaded:
  kinds: [TrainJob]
  when:
    - spec.initializer.model.storageUri ~ (?i)hf://.*-gguf
    - runtime.** ~ .*kubeflow/trainer/model-initializer.* or spec.runtimeRef.name ~ torchtune-.*
  harm: leaves out GGUF files when it downloads a model, so the trainer finds no weights
  remedy: name a repository with safetensors
  source: https://github.com/kubeflow/trainer/pull/3910
  example: |2
      # base: train-job
      spec:
        runtimeRef: {name: torchtune-llama3.2-1b}
    -   initializer: {model: {storageUri: "hf://team/llama-GGUF"}}
    +   initializer: {model: {storageUri: "hf://team/llama"}}

ssh-key-open-to-others:
  kinds: [TrainJob]
  when:
    - runtime.spec.mlPolicy.mpi.sshAuthMountPath ~ /root/.ssh/?
    - spec.trainer.numNodes > 1 or runtime.spec.mlPolicy.numNodes > 1 or no runtime.spec.mlPolicy.mpi.runLauncherAsNode ~ true
    - spec.trainer.command.** ~ .*mpi(run|exec).* or runtime.spec.template.** ~ .*mpi(run|exec).*
    - no runtime.spec.template.spec.replicatedJobs.*.template.spec.template.spec.containers.*.securityContext.runAsUser > 0
    - no runtime.spec.template.spec.replicatedJobs.*.template.spec.template.spec.securityContext.runAsUser > 0
    # The mount hides the image's own keys and ssh settings, so only a copy or another key gets around it.
    - no runtime.spec.template.** ~ .*(\bcp |\binstall |/root/.ssh|_agent|IdentityFile|(?<!\S)-i /).*
    - no spec.trainer.** ~ .*(\bcp |\binstall |/root/.ssh|_agent|IdentityFile|(?<!\S)-i /).*
  harm: mounts an ssh key that others can read, which root's ssh ignores, so mpirun cannot log in
  remedy: run as another user, with the key in that user's home
  source: https://github.com/kubeflow/trainer/pull/3649
  example: |2
      # base: runtime
    - spec: {mlPolicy: {mpi: {sshAuthMountPath: /root/.ssh}}}
    + spec: {mlPolicy: {mpi: {sshAuthMountPath: /home/mpiuser/.ssh}}}
      ---
      # base: train-job
      spec: {runtimeRef: {name: custom}, trainer: {command: [mpirun, train]}}

cache-without-table:
  kinds: [TrainJob]
  when: ["spec.initializer.dataset.storageUri ~ cache://[^/]*"]
  since: "2.1"
  harm: accepts a cache address without a table, on which its initializer crashes
  remedy: write cache://SCHEMA/TABLE
  source: https://github.com/kubeflow/trainer/pull/3741
  example: |2
      # base: train-job
      spec:
        runtimeRef: {name: torch-distributed-with-cache}
    -   initializer: {dataset: {storageUri: "cache://reviews"}}
    +   initializer: {dataset: {storageUri: "cache://shop/reviews"}}
