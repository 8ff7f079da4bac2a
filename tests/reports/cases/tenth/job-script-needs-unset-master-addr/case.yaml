# Transposed: the reporter's own engine started the nodes.
what: >-
  The launch script requires MASTER_ADDR, and nothing sets it in a plain indexed Job, so every pod exits at
  once.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 19}
evidence: https://github.com/getainode/ainode/issues/185
confirmed: report
