blueprint_name: b200-cluster
deployment_groups:
  - group: primary
    modules:
      - id: queueing
        source: modules/management/kubectl-apply
        settings:
          kueue:
            install: true
            config_path: ./kueue-configuration.yaml.tftpl
            config_template_vars: {num_cpus: 128, memory: 512Gi}
