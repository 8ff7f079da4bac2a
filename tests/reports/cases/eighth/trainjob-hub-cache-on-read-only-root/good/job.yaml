apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: helper
  namespace: llm
spec:
  runtimeRef: {name: torch-restricted}
  trainer:
    numNodes: 1
    command: [torchrun, -m, trl.scripts.sft]
    args:
      - --model_name_or_path=Qwen/Qwen2.5-1.5B-Instruct
      - --dataset_name=trl-lib/Capybara
      - --output_dir=/workspace/out
    env:
      - {name: TRITON_CACHE_DIR, value: /tmp/triton}
      - {name: HF_HOME, value: /workspace/hub}
