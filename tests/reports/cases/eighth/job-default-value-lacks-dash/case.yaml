# Transposed from a script on one machine.
what: >-
  The master address's default lacks its dash, which makes it a substring of an unset variable; it is empty, and
  torchrun finds no value for --master_addr.
effect: fails
targets: {kubernetes: "1.34"}
where: {file: finetune.sh, line: 5}
evidence: https://github.com/QwenLM/Qwen/pull/952
confirmed: ran
