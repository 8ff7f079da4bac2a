# Whose queues the teams get: volcano or kueue. The scheduler itself must be installed already.
scheduler: volcano

# Each team gets a queue of its name, and namespaces: one of its name, unless `namespaces` lists others.
teams:
  - name: team-a
    quota: {cpu: 256, memory: 2Ti, nvidia.com/gpu: 16}
  - name: team-b
    quota: {cpu: 128, memory: 1Ti, nvidia.com/gpu: 8}

priorityClasses:
  - {name: training-low, value: 1000, description: Sweeps and experiments that can wait.}
  - {name: training-normal, value: 10000, description: Ordinary runs.}
  - {name: training-high, value: 100000, preempts: true, description: Runs with a deadline.}

# Namespaces, queues and priority classes outlive the release, and their place in these values.
# With false, removing a team deletes its namespaces, with their jobs and claims.
keep: true

volcano:
  # What the cluster runs. It decides whether a clean-up is needed, and which.
  version: "1.15"
  # Volcano's --webhook-service-name. On 1.5 and 1.6 its chart sets RELEASE-admission-service.
  service: volcano-admission-service
  cleanup:
    # listed: the release holds the configurations by name, empty, so they are deleted with it.
    # hook:   a Job deletes them when the release is deleted.
    # auto:   listed on 1.5, hook on 1.6, and none from 1.7, whose own manifests hold them.
    method: auto
    # From 1.12: at each install and upgrade, delete the three configurations that Volcano's manifests dropped.
    # Leave it off if your --enabled-admission still has /pods/mutate, /pods/validate or /podgroups/mutate.
    removeRetired: false
    # Where the Job runs. It must outlive Volcano and be exempt from its webhooks.
    namespace: kube-system
    # Within one minor release of the cluster.
    image: registry.k8s.io/kubectl:v1.34.1
    imagePullSecrets: []
    tolerations: []

kueue:
  version: "0.19"
  # Teams in one cohort borrow each other's idle quota. With "" each has just its own.
  cohort: training
  # Pools of nodes. A team gets the first, unless its `flavors` lists others.
  flavors:
    - name: default-flavor

argocd:
  # Set it if Argo CD renders this chart: its hooks and annotations are then used in place of Helm's.
  enabled: false
  version: "3.5"
